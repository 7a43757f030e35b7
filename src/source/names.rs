//! Comparing names, and suggesting the one that was meant.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Longer words get no suggestion, since comparing two takes the square of their length.
const LONGEST_WORD: usize = 100;

/// A hint that names the one of `known` that `word` is probably a typo for.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let typos = (word.chars().count() + 1) / 3;
    nearest(word, known, typos).map(|name| format!("did you mean `{name}`?"))
}

/// The nearest of `known` that is at most `typos` wrong, missing, extra or swapped letters away, whatever their case.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>, typos: usize) -> Option<&'a str> {
    let word = Some(word.to_lowercase()).filter(|word| word.len() <= LONGEST_WORD)?;
    let distances = known.into_iter().map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    distances.filter(|(distance, _)| *distance <= typos).min().map(|(_, name)| name)
}

/// `é` is one character when typed and two in a macOS file name. This gives the first form (NFC) for both.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { Cow::Owned(text.nfc().collect()) }
}

/// Whether XML 1.0 can hold a character. It cannot hold most control characters, even escaped.
pub fn fits_xml(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}
