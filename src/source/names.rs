//! Comparing names, and suggesting the one that was meant.

use std::borrow::Cow;
use std::path::Path;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::problem::Problem;

/// Longer words get no suggestion, since comparing two takes the square of their length.
const LONGEST_WORD: usize = 100;

/// A hint that names the one of `known` that `word` is probably a typo for.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let typos = (word.chars().count() + 1) / 3;
    nearest(word, known, typos).map(|name| format!("did you mean `{name}`?"))
}

/// The error for a name that is not one of `known`, with the nearest one or else with `hint`.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>, hint: &str) -> Problem {
    Problem::error(format!("unknown {what} `{name}`")).hint(suggest(name, known).unwrap_or_else(|| hint.into()))
}

/// A hint for a `word` that is none of `known`: the one that was meant, or else the first few. `None` if there are none.
pub fn suggest_or_list<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    const LISTED: usize = 12;
    let known = known.into_iter().unique().collect_vec();
    let more = if known.len() > LISTED { " and more" } else { "" };
    let list = || format!("it has `{}`{more}", known.iter().take(LISTED).format("`, `"));
    suggest(word, known.iter().copied()).or_else(|| known.first().map(|_| list()))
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

/// The same for all names that may be one file: macOS and Windows ignore case, and macOS also how accents are encoded.
pub fn file_identity(name: impl AsRef<Path>) -> String {
    composed(&name.as_ref().to_string_lossy().to_lowercase()).into_owned()
}

/// Whether the name of a state or a theme may hold a character. A page lists such names with spaces between them, and
/// CSS selects by them.
pub fn fits_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_')
}

/// Whether XML 1.0 can hold a character. It cannot hold most control characters, even escaped.
pub fn fits_xml(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}
