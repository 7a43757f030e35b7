//! Rows of characters with `keys`, as sprites' maps and scenes' grids are typed.

use std::ops::Range;

use itertools::Itertools;

use super::context::LoadContext;
use super::syntax::Field;

/// The character of a pixel or a cell with nothing in it.
pub const EMPTY: char = '.';

/// The character that a member of `keys` gives a meaning, such as "a colour".
pub fn key_character(name: &str, key: Field, meaning: &str, cx: &mut LoadContext) -> Option<char> {
    match name.chars().exactly_one() {
        Ok(EMPTY) => cx.error(key, format!("`.` cannot have {meaning}"), "it is always empty; use another character"),
        Ok(character) => return Some(character),
        Err(_) => cx.error(key, format!("the key `{name}` is not one character"), "use a single letter, digit or sign"),
    }
    None
}

/// The characters of a row that must be `width` long, with their [`places`].
pub fn characters(row: Field, width: usize, hint: &str, cx: &mut LoadContext) -> Option<Vec<(char, Range<usize>)>> {
    let characters = places(row)?;
    if characters.len() != width {
        cx.error(row, format!("this row's length is {}, not {width}", characters.len()), hint);
        return None;
    }
    Some(characters)
}

/// Each character of a text, with its bytes in the file; or with the whole text's, if escapes make the two differ.
pub fn places(field: Field) -> Option<Vec<(char, Range<usize>)>> {
    let (text, place) = (field.name()?, field.place());
    let start = place.range.start + 1;
    let is_literal = place.source.text[start..].starts_with(text.as_ref());
    let bytes = |at, c: char| if is_literal { start + at..start + at + c.len_utf8() } else { place.range.clone() };
    Some(text.char_indices().map(|(at, character)| (character, bytes(at, character))).collect())
}
