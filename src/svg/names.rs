//! Ids, classes and keyframe names. They have no capitals, as a page without a doctype ignores the case of classes.

const DIGITS: &[u8; 36] = b"abcdefghijklmnopqrstuvwxyz0123456789";

/// One of twelve million. Its second character is a digit, so it starts no CSS keyword and hardly any page's class.
pub fn prefix(seed: &str) -> String {
    let hash = blake3::hash(seed.as_bytes());
    let alphabets = [&DIGITS[..26], &DIGITS[26..], DIGITS, DIGITS, DIGITS];
    let pick = |(alphabet, pair): (&[u8], &[u8])| {
        alphabet[(usize::from(pair[0]) << 8 | usize::from(pair[1])) % alphabet.len()]
    };
    alphabets.into_iter().zip(hash.as_bytes().chunks(2)).map(pick).map(char::from).collect()
}

/// The shortest names first.
pub fn numbered(prefix: &str, number: usize) -> String {
    let stem = (number / DIGITS.len()).checked_sub(1).map_or_else(|| prefix.to_owned(), |rest| numbered(prefix, rest));
    format!("{stem}{}", char::from(DIGITS[number % DIGITS.len()]))
}
