//! Numbers as the bytes of a stored position's key. Keys sort as their lists of numbers do.

/// A number below this is one byte. For any other, that byte says how many more follow, highest first.
const LONG: u8 = 248;

/// The bytes for some numbers.
pub fn encode(numbers: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for number in numbers {
        if number < LONG.into() {
            bytes.push(number as u8);
        } else {
            let length = 8 - number.leading_zeros() as usize / 8;
            bytes.push(LONG + (length - 1) as u8);
            bytes.extend(&number.to_be_bytes()[8 - length..]);
        }
    }
    bytes
}

/// The numbers, unless the bytes are cut short.
pub fn decode(mut bytes: &[u8]) -> Option<Vec<u64>> {
    let mut numbers = Vec::new();
    while let Some((&first, rest)) = bytes.split_first() {
        let (digits, rest) = match first.checked_sub(LONG) {
            Some(more) => rest.split_at_checked(usize::from(more) + 1)?,
            None => (&bytes[..1], rest),
        };
        numbers.push(digits.iter().fold(0, |number, &digit| number << 8 | u64::from(digit)));
        bytes = rest;
    }
    Some(numbers)
}
