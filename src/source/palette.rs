//! Colours by name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::document::{Field, composed};
use super::files::is_named;
use super::grammar;
use super::loaded::Trail;
use super::reader::Reader;
use super::site::Site;
use crate::import;
use crate::pixels::Color;
use crate::problem::{Place, Problem};

/// What a source folder's own palette may be called. The first that exists is used.
const OWN_NAMES: [&str; 5] = ["palette.json5", "palette.json", "palette.gpl", "palette.hex", "palette.pal"];
const NOT_COLORS: [&str; 3] = ["$schema", "notes", "colorNotes"];
const HEX_HINT: &str = "write it as `#RGB`, `#RRGGBB` or `#RRGGBBAA`";

pub type Palette = BTreeMap<String, Color>;

/// The source folder's own palette, if it has one.
pub fn find_own(reader: &Reader, source: &Path, trail: &mut Trail) -> Option<PathBuf> {
    OWN_NAMES.iter().for_each(|name| reader.look_for(&source.join(name)));
    let files = trail.ok(reader.files.list(source, 1))?;
    let mut found = OWN_NAMES.iter().flat_map(|name| files.iter().filter(|path| is_named(path, name)));
    let used = found.next()?;
    for unused in found {
        let problem =
            Problem::warning(format!("this palette is not used, because `{}` is", used.file_name()?.display()));
        trail.report(problem.hint("name the one you want as the manifest's `palette`").in_file(unused));
    }
    Some(used.clone())
}

pub fn read(reader: &Reader, path: &Path, named_at: Option<&Place>, trail: &mut Trail) -> Option<Palette> {
    if import::is_palette(path) {
        let colors = import::palette(path, &reader.bytes(path, named_at, trail)?);
        let colors = colors.map_err(|problems| trail.report_all(problems)).ok()?;
        return Some(colors.into_iter().map(|(name, color)| (composed(&name).into_owned(), color)).collect());
    }
    let document = reader.document(path, named_at, &grammar::PALETTE, trail)?;
    let mut palette = Palette::new();
    for entry @ (.., value) in document.root().members().filter(|(name, ..)| !NOT_COLORS.contains(name)) {
        let plain = value.text().map(|_| entry);
        for (name, key, value) in plain.into_iter().chain(value.members()) {
            if palette.insert(name.into(), hex(value, trail).unwrap_or_default()).is_some() {
                trail.error(
                    key,
                    format!("the colour `{name}` is in the palette twice"),
                    "names are shared by all tiers",
                );
            }
        }
    }
    Some(palette)
}

/// The colour that `field` names or spells in hex.
pub fn color(site: &Site, field: Field, trail: &mut Trail) -> Option<Color> {
    let name = field.name()?;
    if name.starts_with('#') {
        return hex(field, trail);
    }
    let palette = trail.include(&site.palette)?;
    let color = palette.get(name.as_ref()).copied();
    if color.is_none() {
        let hint = "add it to the palette, or write it as `#RRGGBB`";
        trail.unknown(Some(&field.place()), "colour", &name, palette.keys().map(String::as_str), hint);
    }
    color
}

fn hex(field: Field, trail: &mut Trail) -> Option<Color> {
    let text = field.text()?;
    let color = text.strip_prefix('#').and_then(parse_digits);
    if color.is_none() {
        trail.error(field, format!("`{text}` is not a hex colour"), HEX_HINT);
    }
    color
}

fn parse_digits(digits: &str) -> Option<Color> {
    let digits: Vec<u8> = digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
    let pair = |channel: usize| digits[2 * channel] * 16 + digits[2 * channel + 1];
    match digits[..] {
        [red, green, blue] => Some(Color::new(red * 17, green * 17, blue * 17, u8::MAX)),
        [_, _, _, _, _, _] => Some(Color::new(pair(0), pair(1), pair(2), u8::MAX)),
        [_, _, _, _, _, _, _, _] => Some(Color::new(pair(0), pair(1), pair(2), pair(3))),
        _ => None,
    }
}
