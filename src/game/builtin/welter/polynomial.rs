//! Integer polynomials that stay in machine words for as long as their coefficients fit.

use std::borrow::Cow;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{Signed, ToPrimitive, Zero};

/// Which coefficients of a product are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ring {
    /// Those up to this degree.
    UpTo(usize),
    /// Their sums by degree modulo 4, which is all that the signs of Welter's function see.
    Cyclic,
}

/// Coefficients from degree 0 up, never none. They are `Big` only if they must be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Polynomial {
    Small(Vec<i128>),
    Big(Vec<BigInt>),
}

const SMALL_BITS: u64 = 126;

impl Polynomial {
    fn from_big(coefficients: Vec<BigInt>) -> Self {
        let small = |coefficient: &BigInt| coefficient.to_i128().filter(|_| coefficient.bits() <= SMALL_BITS);
        coefficients.iter().map(small).collect::<Option<_>>().map_or(Self::Big(coefficients), Self::Small)
    }

    pub fn big(&self) -> Cow<'_, [BigInt]> {
        match self {
            Self::Small(coefficients) => coefficients.iter().map(|&coefficient| coefficient.into()).collect(),
            Self::Big(coefficients) => coefficients.into(),
        }
    }

    pub fn terms(&self) -> usize {
        match self {
            Self::Small(coefficients) => coefficients.len(),
            Self::Big(coefficients) => coefficients.len(),
        }
    }

    fn bits(&self) -> u64 {
        match self {
            Self::Small(coefficients) => {
                (128 - coefficients.iter().fold(0, |all, c| all | c.unsigned_abs()).leading_zeros()).into()
            }
            Self::Big(coefficients) => coefficients.iter().map(BigInt::bits).max().unwrap_or(0),
        }
    }

    /// A bound on the bits of any sum of products of a coefficient from each.
    fn product_bits(&self, other: &Self) -> u64 {
        self.bits() + other.bits() + u64::from(self.terms().min(other.terms()).ilog2()) + 1
    }

    /// Negates the coefficients at the chosen indices.
    pub fn negate(&mut self, chosen: impl Fn(usize) -> bool) {
        match self {
            Self::Small(coefficients) => {
                (0..).zip(coefficients).filter(|(i, _)| chosen(*i)).for_each(|(_, c)| *c = -*c)
            }
            Self::Big(coefficients) => {
                (0..).zip(coefficients).filter(|(i, _)| chosen(*i)).for_each(|(_, c)| *c = -std::mem::take(c))
            }
        }
    }

    /// Makes the first coefficient that is not 0 positive, and says whether that took a negation.
    pub fn normalise(&mut self) -> bool {
        let negative = match self {
            Self::Small(coefficients) => coefficients.iter().find(|&&c| c != 0).is_some_and(|&c| c < 0),
            Self::Big(coefficients) => coefficients.iter().find(|c| !c.is_zero()).is_some_and(Signed::is_negative),
        };
        self.negate(|_| negative);
        negative
    }

    /// The product in `ring`.
    pub fn times(&self, other: &Self, ring: Ring) -> Self {
        let full = self.terms() + other.terms() - 1;
        let (terms, wrap) = match ring {
            Ring::UpTo(degree) => (full.min(degree + 1), usize::MAX),
            Ring::Cyclic => (full.min(4), 3),
        };
        let bits = self.product_bits(other);
        match (self, other) {
            (Self::Small(left), Self::Small(right)) if bits <= SMALL_BITS => {
                Self::Small(schoolbook(left, right, terms, wrap))
            }
            _ if terms <= 8 => Self::from_big(schoolbook(&self.big(), &other.big(), terms, wrap)),
            _ => Self::from_big(kronecker(&self.big(), &other.big(), terms, bits)),
        }
    }

    /// Only the coefficients of the product at `degrees`, in that order.
    pub fn times_at(&self, other: &Self, degrees: &[usize]) -> Self {
        /// From this many on, one long multiplication is the cheaper way.
        const MANY: usize = 48;
        match (self, other) {
            (Self::Small(left), Self::Small(right)) if self.product_bits(other) <= SMALL_BITS => {
                Self::Small(convolve_at(left, right, degrees))
            }
            _ if degrees.len() < MANY => Self::from_big(convolve_at(&self.big(), &other.big(), degrees)),
            _ => {
                let product = self.times(other, Ring::UpTo(degrees.iter().copied().max().unwrap_or(0)));
                let product = product.big();
                Self::from_big(degrees.iter().map(|&degree| product[degree].clone()).collect())
            }
        }
    }
}

fn schoolbook<T>(left: &[T], right: &[T], terms: usize, wrap: usize) -> Vec<T>
where
    T: Zero + Clone + std::ops::AddAssign,
    for<'a> &'a T: std::ops::Mul<Output = T>,
{
    let mut product = vec![T::zero(); terms];
    for (i, a) in left.iter().enumerate().filter(|(_, a)| !a.is_zero()) {
        for (degree, b) in (i..).map(|degree| degree & wrap).take_while(|&degree| degree < terms).zip(right) {
            product[degree] += a * b;
        }
    }
    product
}

fn convolve_at<T>(left: &[T], right: &[T], degrees: &[usize]) -> Vec<T>
where
    T: std::iter::Sum,
    for<'a> &'a T: std::ops::Mul<Output = T>,
{
    let coefficient = |&degree: &usize| {
        let indices = (degree + 1).saturating_sub(right.len())..left.len().min(degree + 1);
        indices.map(|i| &left[i] * &right[degree - i]).sum()
    };
    degrees.iter().map(coefficient).collect()
}

/// Multiplies as two long integers, whose digits are wide enough to keep the coefficients apart.
fn kronecker(left: &[BigInt], right: &[BigInt], terms: usize, bits: u64) -> Vec<BigInt> {
    let width = bits as usize / 32 + 1;
    let pack = |coefficients: &[BigInt]| {
        let mut parts = [(); 2].map(|()| vec![0; coefficients.len() * width]);
        for (i, coefficient) in coefficients.iter().enumerate() {
            let digits = &mut parts[usize::from(coefficient.is_negative())][i * width..];
            digits.iter_mut().zip(coefficient.iter_u32_digits()).for_each(|(to, digit)| *to = digit);
        }
        let [positive, negative] = parts.map(|digits| BigInt::new(Sign::Plus, digits));
        positive - negative
    };
    // Adding half the base to each digit keeps negative ones from borrowing.
    let mut half = vec![0; width];
    half[width - 1] = 1 << 31;
    let biased = pack(left) * pack(right) + BigInt::new(Sign::Plus, half.repeat(left.len() + right.len()));
    let half = BigInt::new(Sign::Plus, half);
    let digits = biased.to_u32_digits().1;
    digits.chunks(width).take(terms).map(|digit| BigInt::from(BigUint::from_slice(digit)) - &half).collect()
}
