//! The white space and comments between the tokens of well-formed JSON5.

use json5::char::{is_json5_line_terminator as is_break, is_json5_whitespace as is_space};

/// Each whole comment, and each other character, with its offset.
fn pieces(gap: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (at, &gap[at..]);
        at += if rest.starts_with("//") {
            rest.find(is_break).unwrap_or(rest.len())
        } else if let Some(inside) = rest.strip_prefix("/*") {
            inside.find("*/").map_or(rest.len(), |length| length + "/**/".len())
        } else {
            rest.chars().next()?.len_utf8()
        };
        Some((start, &gap[start..at]))
    })
}

pub fn comments(gap: &str) -> impl Iterator<Item = &str> {
    pieces(gap).map(|(_, piece)| piece).filter(|piece| piece.starts_with('/'))
}

/// What stands before and after the comma, if there is one.
pub fn split_comma(gap: &str) -> Option<(&str, &str)> {
    pieces(gap).find(|(_, piece)| *piece == ",").map(|(at, _)| (&gap[..at], &gap[at + 1..]))
}

/// The rest of the line and all after it, if the line ends here.
pub fn split_line(gap: &str) -> Option<(&str, &str)> {
    pieces(gap).find(|(_, piece)| piece.starts_with(is_break)).map(|(at, _)| gap.split_at(at))
}

pub fn split_leading_space(gap: &str) -> (&str, &str) {
    gap.split_at(gap.len() - gap.trim_start_matches(is_space).len())
}

pub fn split_trailing_space(gap: &str) -> (&str, &str) {
    gap.split_at(gap.trim_end_matches(is_space).len())
}

pub fn has_break(gap: &str) -> bool {
    split_line(gap).is_some()
}

/// Whether anything written after it would become part of a comment.
pub fn ends_in_line_comment(gap: &str) -> bool {
    pieces(gap).last().is_some_and(|(_, piece)| piece.starts_with("//"))
}

/// The indentation of the last line that starts in it.
pub fn last_indent(gap: &str) -> Option<&str> {
    let (at, end) = pieces(gap).filter(|(_, piece)| piece.starts_with(is_break)).last()?;
    Some(split_leading_space(&gap[at + end.len()..]).0)
}

/// With `old` replaced by `new` at the start of each line that is not blank, and `newline` ending each.
/// Comments stay as they are inside.
pub fn reindented(gap: &str, old: &str, new: &str, newline: &str) -> String {
    let (mut text, mut rest) = (String::new(), gap);
    while let Some((line, next)) = split_line(rest) {
        rest = next.strip_prefix("\r\n").or_else(|| next.strip_prefix(is_break)).unwrap_or(next);
        text.extend([line, newline]);
        if let Some(deeper) = rest.strip_prefix(old).filter(|deeper| !deeper.starts_with(is_break)) {
            text.push_str(new);
            rest = deeper;
        }
    }
    text + rest
}
