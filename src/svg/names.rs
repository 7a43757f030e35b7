//! Ids, classes and keyframe names.

/// Names of one scene differ in more than case, which a page without a doctype ignores in classes.
const DIGITS: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789";
const MIXED: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// No keyword of `animation` with five to seven letters starts with one of these.
const INITIALS: &[u8] = b"abcfghjkmoqtvwxyzABCFGHJKMOQTVWXYZ";

/// One of eight million.
pub fn prefix(seed: &str) -> String {
    let hash = blake3::hash(seed.as_bytes());
    let alphabets = [INITIALS, MIXED, MIXED, MIXED];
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
