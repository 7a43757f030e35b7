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
            let color = value.text().and_then(|text| hex(text, value, cx));
            if palette.insert(name.into(), color.unwrap_or_default()).is_some() {
                cx.error(key, format!("the colour `{name}` is in the palette twice"), "names are shared by all tiers");
            }
        }
    }
    Some(palette)
}

/// The colour that `field` names or spells in hex.
pub fn color(palette: &Loaded<Arc<Palette>>, field: Field, cx: &mut LoadContext) -> Option<Color> {
    color_named(palette, &field.name()?, field, cx)
}

/// The colours of an object such as `{ leaf: '#fa0' }`, and what each becomes. Those with errors are left out.
pub fn swaps(palette: &Loaded<Arc<Palette>>, field: Field, cx: &mut LoadContext) -> BTreeMap<Color, Color> {
    let mut swaps = BTreeMap::new();
    for (name, key, value) in field.members() {
        let (Some(from), Some(to)) = (color_named(palette, name, key, cx), color(palette, value, cx)) else { continue };
        if from.is_clear() {
            cx.error(key, format!("`{name}` is clear"), "only painted pixels can change their colour");
        } else if swaps.insert(from, to).is_some_and(|earlier| earlier != to) {
            cx.error(key, format!("`{name}` is the same colour as an earlier key"), "keep one of them");
        }
    }
    swaps
}

fn color_named(palette: &Loaded<Arc<Palette>>, name: &str, at: Field, cx: &mut LoadContext) -> Option<Color> {
    if name.starts_with('#') {
        return hex(name, at, cx);
    }
    let palette = cx.include(palette)?;
    let color = palette.get(name).copied();
    if color.is_none() {
        let hint = "add it to the palette, or write it as `#RRGGBB`";
        cx.unknown(Some(&at.place()), "colour", name, palette.keys().map(String::as_str), hint);
    }
    color
}

fn hex(text: &str, at: Field, cx: &mut LoadContext) -> Option<Color> {
    let is_hex = |digits: &&str| matches!(digits.len(), 3 | 6 | 8) && digits.bytes().all(|it| it.is_ascii_hexdigit());
    let color = text.strip_prefix('#').filter(is_hex).and_then(|_| csscolorparser::parse(text).ok());
    if color.is_none() {
        cx.error(at, format!("`{text}` is not a hex colour"), HEX_HINT);
    }
    Some(color?.to_rgba8().into())
}
