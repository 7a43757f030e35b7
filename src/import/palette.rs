//! Palette files: GIMP's `.gpl`, lists of hex values, and both kinds of `.pal` (Paint Shop Pro's and Microsoft's).

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::{damaged, has_extension, text};
use crate::limits;
use crate::pixels::Color;
use crate::problem::{Place, Problem, SourceText};

/// A colour and whatever its line says after it.
type Swatch<'a> = (Color, &'a str);

/// A palette file's colours as `c0`, `c1`, …, and again under each name that the file gives to only one colour.
pub fn palette(path: &Path, bytes: &[u8]) -> Result<Vec<(String, Color)>, Vec<Problem>> {
    let source;
    let swatches = if bytes.starts_with(b"RIFF") {
        riff(bytes).ok_or_else(|| damaged("palette", "its colours are missing").in_file(path))?
    } else {
        // Old palettes name their colours in other encodings.
        source = text(path, String::from_utf8_lossy(bytes).as_bytes())?;
        from_text(&source)?
    };
    if swatches.is_empty() {
        return Err(vec![Problem::error("the palette has no colours").in_file(path)]);
    }
    let numbered = swatches.iter().enumerate().map(|(index, (color, _))| (format!("c{index}"), *color));
    Ok(numbered.chain(named(&swatches)).collect())
}

fn named(swatches: &[Swatch]) -> Vec<(String, Color)> {
    let names = swatches.iter().flat_map(|(color, label)| label.split(',').map(|name| (name.trim(), *color)));
    let names = names.filter(|(name, color)| is_usable(name, *color)).unique().collect_vec();
    let uses = names.iter().counts_by(|(name, _)| *name);
    names.into_iter().filter(|(name, _)| uses[name] == 1).map(|(name, color)| (name.to_owned(), color)).collect()
}

/// Editors fill in `Untitled` or the colour's own value where there is no name.
fn is_usable(name: &str, color: Color) -> bool {
    let is_numbered = name.strip_prefix('c').is_some_and(|digits| digits.parse::<usize>().is_ok());
    let is_filler = name.is_empty() || name.eq_ignore_ascii_case("untitled") || hex(name) == Some(color);
    !(is_numbered || is_filler || name.starts_with('#'))
}

fn from_text(source: &Arc<SourceText>) -> Result<Vec<Swatch<'_>>, Vec<Problem>> {
    let lines = source.text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect_vec();
    match lines[..] {
        [header, ref rest @ ..] if header.starts_with("GIMP Palette") => {
            let has_alpha = rest.contains(&"Channels: RGBA");
            // Any other line is a comment, or a property such as `Author:`.
            let rows = rest.iter().copied().filter(|line| line.starts_with(|c: char| c.is_ascii_digit() || c == '-'));
            swatches(source, rows, "`255 128 0 orange`", |row| decimal(row, has_alpha))
        }
        // Like Aseprite, this trusts the rows and not their count.
        ["JASC-PAL", _version, _count, ref rows @ ..] => {
            swatches(source, rows.iter().copied(), "`255 128 0`", |row| decimal(row, true).or(decimal(row, false)))
        }
        _ if has_extension(&source.path, &["hex"]) => {
            let is_comment = |line: &str| [";", "//", "# "].iter().any(|it| line.starts_with(it));
            // A line of nothing but too few digits is a mistyped colour. Skipping it would renumber the rest.
            let is_digits = |line: &str| line != "#" && line.chars().all(|c| c.is_ascii_hexdigit() || c == '#');
            let is_row = |line: &&str| !is_comment(line) && (first_hex(line).is_some() || is_digits(line));
            swatches(source, lines.iter().copied().filter(is_row), "`ff8000`", |row| Some((first_hex(row)?, "")))
        }
        _ => Err(vec![
            Problem::error("the file is not a palette that pixpub knows")
                .hint("a .gpl file starts with `GIMP Palette`, and a .pal file with `JASC-PAL`, a version and a count")
                .in_file(&source.path),
        ]),
    }
}

fn swatches<'a>(
    source: &Arc<SourceText>,
    rows: impl Iterator<Item = &'a str>,
    example: &str,
    parse: impl Fn(&'a str) -> Option<Swatch<'a>>,
) -> Result<Vec<Swatch<'a>>, Vec<Problem>> {
    let (good, bad): (Vec<_>, Vec<_>) = rows.map(|row| parse(row).ok_or(row)).partition_result();
    let explain = |row| {
        Problem::error("this line is not a colour").hint(format!("write it like {example}")).at(&place(source, row))
    };
    if bad.is_empty() { Ok(good) } else { Err(bad.into_iter().take(limits::PROBLEMS).map(explain).collect()) }
}

/// The place of `part`, which is a slice of the source's text.
fn place(source: &Arc<SourceText>, part: &str) -> Place {
    let start = part.as_ptr().addr() - source.text.as_ptr().addr();
    Place { source: source.clone(), range: start..start + part.len() }
}

fn decimal(mut row: &str, has_alpha: bool) -> Option<Swatch<'_>> {
    let mut rgba = [u8::MAX; 4];
    for channel in &mut rgba[..3 + usize::from(has_alpha)] {
        let (number, rest) = row.split_once(char::is_whitespace).unwrap_or((row, ""));
        // GIMP takes a value that is out of range for the nearest one.
        *channel = number.parse::<i32>().ok()?.clamp(0, 255) as u8;
        row = rest.trim_start();
    }
    Some((rgba.into(), row))
}

/// Aseprite takes the first six hex digits that stand together on a line. Here exactly eight have an alpha.
fn first_hex(line: &str) -> Option<Color> {
    let digits = line.split(|c: char| !c.is_ascii_hexdigit()).find(|digits| digits.len() >= 6)?;
    hex(digits).or_else(|| hex(&digits[..6]))
}

fn hex(text: &str) -> Option<Color> {
    let digits = text.trim_start_matches('#');
    let color = csscolorparser::parse(&format!("#{digits}")).ok()?;
    matches!(digits.len(), 6 | 8).then(|| color.to_rgba8().into())
}

/// After the headers come a count, and four bytes a colour of which the last is not alpha.
fn riff(bytes: &[u8]) -> Option<Vec<Swatch<'static>>> {
    let (count, entries) = bytes.get(8..)?.strip_prefix(b"PAL data")?.get(6..)?.split_first_chunk()?;
    let entries = entries.as_chunks().0.get(..u16::from_le_bytes(*count).into())?;
    Some(entries.iter().map(|&[red, green, blue, _]| (Color::new(red, green, blue, u8::MAX), "")).collect())
}
