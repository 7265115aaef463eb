//! The ways to look at a sample: with the piles as they are, in ascending order, or up to a symmetry.

use super::points::Points;
use super::quantity::{Kind, Quantity};
use super::sample::{Number, Sample};
use crate::base::text::joined;

/// No view has more points, which bounds the time and the memory of a guess.
const MOST_POINTS: usize = 20_000;

/// Some points of a sample, and names for their coordinates.
pub struct View {
    pub coordinates: Vec<Quantity>,
    /// The least pile, the largest and the total, where the coordinates are piles.
    pub totals: Option<[Quantity; 3]>,
    pub values: Vec<Number>,
    /// The place of each point in the sample.
    pub places: Vec<usize>,
    /// For each symmetry, the image of each point. A condition then stands for itself at any image.
    images: Vec<Vec<usize>>,
    /// What surrounds a condition that stands for itself at any image.
    frame: [String; 2],
    /// The `let` that must come before a text in these names, and how they start.
    naming: Option<[String; 2]>,
}

/// A letter that names no pile.
fn spare_name(sample: &Sample, letters: &str) -> char {
    let names = sample.vocabulary.coordinates.iter().map(|coordinate| &coordinate.name);
    let is_spare = |letter: &char| names.clone().all(|name| *name != letter.to_string());
    letters.chars().chain('a'..='z').find(is_spare).unwrap_or('_')
}

impl View {
    /// Those that the sample has, and that are small enough.
    pub fn all(sample: &Sample) -> Vec<Self> {
        let (plain, alike) = (Self::plain(sample), interchangeable(sample));
        let mut views = Vec::from_iter((alike.len() > 1).then(|| Self::ascending(sample, &alike)));
        if alike.len() < plain.coordinates.len() && sample.size() <= MOST_POINTS {
            views.extend(Self::symmetric(sample));
        }
        views.insert(0, plain);
        views.retain(|view| view.size() <= MOST_POINTS);
        views
    }

    /// The view in which a strategy is given, if it is small enough. With `is_sorted` that has the piles ascending.
    ///
    /// With `by_value` a position is a point for each number below its value, which is one more coordinate.
    pub fn for_moves(sample: &Sample, is_sorted: bool, by_value: bool) -> Option<Self> {
        let count = sample.vocabulary.coordinates.len();
        let alike = Vec::from_iter(0..if is_sorted && count > 1 { count } else { 0 });
        let copies = |place: usize| 0..if by_value { sample.values[place] } else { 1 };
        let points =
            ascending_places(sample, &alike).into_iter().flat_map(|place| copies(place).map(move |copy| (place, copy)));
        let (places, values): (Vec<usize>, Vec<Number>) = points.take(MOST_POINTS + 1).unzip();
        let mut view = Self::of_places(sample, places).named_ascending(sample, &alike);
        view.coordinates.extend(by_value.then(|| Quantity::named(spare_name(sample, "v"), values)));
        (view.size() <= MOST_POINTS).then_some(view)
    }

    fn plain(sample: &Sample) -> Self {
        Self::of_places(sample, (0..sample.size()).collect())
    }

    fn of_places(sample: &Sample, places: Vec<usize>) -> Self {
        let column = |measure: &dyn Fn(&[Number]) -> Number| -> Vec<Number> {
            places.iter().map(|&place| measure(&sample.points[place])).collect()
        };
        let coordinates = sample.vocabulary.coordinates.iter().enumerate().map(|(index, coordinate)| {
            let kind = if coordinate.is_confined { Kind::Cyclic } else { Kind::Ordered };
            Quantity::named(&coordinate.name, column(&|point| point[index])).of_kind(kind)
        });
        let totals = sample.vocabulary.are_piles.then(|| {
            let largest = column(&|point| point.iter().copied().max().unwrap_or(0));
            let total = column(&|point| point.iter().fold(0, |total, &pile| pile.wrapping_add(total)));
            let least = column(&|point| point.iter().copied().min().unwrap_or(0));
            [Quantity::named("min(position)", least), Quantity::named("max", largest), Quantity::named("total", total)]
        });
        let (coordinates, values) = (coordinates.collect(), places.iter().map(|&place| sample.values[place]).collect());
        Self { coordinates, totals, values, places, images: Vec::new(), frame: Default::default(), naming: None }
    }

    /// The points at which the piles that are `alike` ascend.
    fn ascending(sample: &Sample, alike: &[usize]) -> Self {
        Self::of_places(sample, ascending_places(sample, alike)).named_ascending(sample, alike)
    }

    fn named_ascending(self, sample: &Sample, alike: &[usize]) -> Self {
        let mut view = self;
        let piles = joined(alike.iter().map(|&pile| &view.coordinates[pile].text), ",");
        let (is_whole, list) = (alike.len() == view.coordinates.len(), spare_name(sample, "s"));
        let names: Vec<String> = match alike.len() {
            0 => Vec::new(),
            _ if is_whole && !sample.vocabulary.ascending.is_empty() => sample.vocabulary.ascending.clone(),
            2 => vec![format!("min({piles})"), if is_whole { "max".into() } else { format!("max({piles})") }],
            count => {
                let piles = if is_whole { "position".into() } else { format!("[{piles}]") };
                view.naming = Some([format!("let {list}=sort({piles}): "), format!("{list}[")]);
                (1..=count).map(|place| format!("{list}[{place}]")).collect()
            }
        };
        alike.iter().zip(names).for_each(|(&pile, name)| view.coordinates[pile].text = name);
        view
    }

    /// Up to the game's own symmetry, or else up to rotation if the sample has that.
    fn symmetric(sample: &Sample) -> Option<Self> {
        let (mut view, own) = (Self::plain(sample), &sample.vocabulary.symmetries);
        let count = view.coordinates.len();
        let rotations: Vec<Vec<usize>> = (1..count).map(|start| (start..count).chain(0..start).collect()).collect();
        let orders = if own.is_empty() && sample.vocabulary.are_piles { &rotations } else { own };
        view.images = orders.iter().map(|order| sample.images(order)).collect::<Option<_>>()?;
        view.frame = ["some(".into(), ")".into()];
        if own.is_empty() {
            let list = spare_name(sample, "p");
            view.totals.iter_mut().for_each(|[least, ..]| least.text = format!("min({list})"));
            view.frame = ["any(".into(), format!(" for {list} in rotations(position))")];
            view.coordinates.iter_mut().zip(1..).for_each(|(pile, place)| pile.text = format!("{list}[{place}]"));
        }
        view.has_images().then_some(view)
    }

    pub fn size(&self) -> usize {
        self.places.len()
    }

    pub fn has_images(&self) -> bool {
        !self.images.is_empty()
    }

    /// The points with all their images.
    pub fn closure(&self, points: &Points) -> Points {
        let mut closed = points.clone();
        for image in &self.images {
            closed.add(&Points::of(self.size(), points.iter().map(|point| image[point])));
        }
        closed
    }

    /// The condition that holds where this one does at some image.
    pub fn at_some_image(&self, condition: &str) -> String {
        format!("{}{condition}{}", self.frame[0], self.frame[1])
    }

    /// A text in this view's names, as it must be written in a claim.
    pub fn framed(&self, text: &str) -> String {
        match &self.naming {
            Some([naming, start]) if text.contains(start) => format!("{naming}{text}"),
            _ => text.into(),
        }
    }
}

fn ascending_places(sample: &Sample, alike: &[usize]) -> Vec<usize> {
    (0..sample.size()).filter(|&place| alike.iter().map(|&pile| sample.points[place][pile]).is_sorted()).collect()
}

/// The largest set of piles of which any two can change places, with no change to the values.
fn interchangeable(sample: &Sample) -> Vec<usize> {
    let count = if sample.vocabulary.are_piles { sample.vocabulary.coordinates.len() } else { 0 };
    let can_swap = |one: usize, other: usize| {
        let mut order = Vec::from_iter(0..count);
        order.swap(one, other);
        one == other || sample.images(&order).is_some()
    };
    let mut best = Vec::new();
    for first in 0..count {
        if count - first > best.len() {
            let alike: Vec<usize> = (first..count).filter(|&other| can_swap(first, other)).collect();
            best = if alike.len() > best.len() { alike } else { best };
        }
    }
    best
}
