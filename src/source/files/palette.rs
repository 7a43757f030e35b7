//! Colours by name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reader::Reader;
use crate::import;
use crate::pixels::Color;
use crate::problem::{Place, Problem};
use crate::source::context::{LoadContext, Loaded};
use crate::source::names::composed;
use crate::source::paths::is_named;
use crate::source::syntax::{Field, grammar};

/// What a source folder's own palette may be called. The first that exists is used.
const OWN_NAMES: [&str; 5] = ["palette.json5", "palette.json", "palette.gpl", "palette.hex", "palette.pal"];
const NOT_COLORS: [&str; 3] = ["$schema", "notes", "colorNotes"];
const HEX_HINT: &str = "write it as `#RGB`, `#RRGGBB` or `#RRGGBBAA`";

pub type Palette = BTreeMap<String, Color>;

/// The source folder's own palette, if it has one.
pub fn find_own(reader: &Reader, source: &Path, cx: &mut LoadContext) -> Option<PathBuf> {
    OWN_NAMES.iter().for_each(|name| reader.look_for(&source.join(name)));
    let files = cx.ok(reader.files.list(source, 1))?;
    let mut found = OWN_NAMES.iter().flat_map(|name| files.iter().filter(|path| is_named(path, name)));
    let used = found.next()?;
    for unused in found {
        let problem =
            Problem::warning(format!("this palette is not used, because `{}` is", used.file_name()?.display()));
        cx.report(problem.hint("name the one you want as the manifest's `palette`").in_file(unused));
    }
    Some(used.clone())
}

pub fn read(reader: &Reader, path: &Path, named_at: Option<&Place>, cx: &mut LoadContext) -> Option<Palette> {
    if import::is_palette(path) {
        let colors = import::palette(path, &reader.bytes(path, named_at, cx)?);
        let colors = colors.map_err(|problems| cx.report_all(problems)).ok()?;
        return Some(colors.into_iter().map(|(name, color)| (composed(&name).into_owned(), color)).collect());
    }
    let document = reader.document(path, named_at, &grammar::PALETTE, cx)?;
    let mut palette = Palette::new();
    for entry @ (.., value) in document.root().members().filter(|(name, ..)| !NOT_COLORS.contains(name)) {
        let plain = value.text().map(|_| entry);
        for (name, key, value) in plain.into_iter().chain(value.members()) {
            if palette.insert(name.into(), hex(value, cx).unwrap_or_default()).is_some() {
                cx.error(key, format!("the colour `{name}` is in the palette twice"), "names are shared by all tiers");
            }
        }
    }
    Some(palette)
}

/// The colour that `field` names or spells in hex.
pub fn color(palette: &Loaded<Arc<Palette>>, field: Field, cx: &mut LoadContext) -> Option<Color> {
    let name = field.name()?;
    if name.starts_with('#') {
        return hex(field, cx);
    }
    let palette = cx.include(palette)?;
    let color = palette.get(name.as_ref()).copied();
    if color.is_none() {
        let hint = "add it to the palette, or write it as `#RRGGBB`";
        cx.unknown(Some(&field.place()), "colour", &name, palette.keys().map(String::as_str), hint);
    }
    color
}

fn hex(field: Field, cx: &mut LoadContext) -> Option<Color> {
    let text = field.text()?;
    let is_hex = |digits: &&str| matches!(digits.len(), 3 | 6 | 8) && digits.bytes().all(|it| it.is_ascii_hexdigit());
    let color = text.strip_prefix('#').filter(is_hex).and_then(|_| csscolorparser::parse(text).ok());
    if color.is_none() {
        cx.error(field, format!("`{text}` is not a hex colour"), HEX_HINT);
    }
    Some(color?.to_rgba8().into())
}
