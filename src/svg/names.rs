//! Ids, classes and keyframe names.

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

/// Path data is full of digits, so gzip pays less for two of them than for one letter.
pub fn numbered(prefix: &str, number: usize) -> String {
    format!("{prefix}{number}")
}
