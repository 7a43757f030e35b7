//! An entry's `text`, as a sprite.

use crate::art::font::{Align, CAPITAL_HEIGHT, Layout};
use crate::model::{Body, Layer, Look, Object};
use crate::problem::Place;
use crate::source::context::LoadContext;
use crate::source::files::palette;
use crate::source::object::Assets;
use crate::source::rows;
use crate::source::syntax::Field;
use crate::{art, limits};

/// Characters of a text that messages and lists call it by.
const NAME_LENGTH: usize = 24;

pub fn read(assets: &Assets, entry: Field, cx: &mut LoadContext) -> Option<Object> {
    let color = entry.get("color").and_then(|name| palette::color(&assets.palette, name, cx));
    let (field, scale) = (entry.get("text")?, entry.get("scale").map_or(Some(1), Field::whole)?);
    let (text, layout) = (field.name()?, layout(field, align(entry), cx)?);
    let [width, height] = [layout.bounds.width(), layout.bounds.height()].map(|side| i64::from(side * scale));
    cx.ok_at(field, limits::check_picture(width, height))?;
    Some(Object::new(
        quoted_start(&text),
        Body::Sprite { footprint: [1, 1], height: CAPITAL_HEIGHT * scale - 1 },
        Look::Layers(art::compact(vec![Layer::still(layout.draw(color?, scale))])),
    ))
}

/// What messages and lists call a text: its start, in quotes.
pub fn quoted_start(text: &str) -> String {
    let start: String = text.chars().take(NAME_LENGTH).map(|c| if c == '\n' { ' ' } else { c }).collect();
    format!("\"{start}{}\"", if start.len() < text.len() { "…" } else { "" })
}

fn align(entry: Field) -> Align {
    match entry.get("align").and_then(Field::text) {
        Some("center") => Align::Center,
        Some("right") => Align::Right,
        _ => Align::Left,
    }
}

fn layout(field: Field, align: Align, cx: &mut LoadContext) -> Option<Layout> {
    let text = field.name()?;
    let length = text.chars().count();
    if length > limits::TEXT_CHARACTERS {
        let hint = format!("the limit is {}", limits::TEXT_CHARACTERS);
        cx.error(field, format!("this text has {length} characters"), hint);
        return None;
    }
    let lacking = match Layout::new(&text, align) {
        Ok(layout) => return Some(layout),
        Err(lacking) => lacking,
    };
    let (_, range) = rows::places(field)?.into_iter().find(|(character, _)| *character == lacking)?;
    let message = format!("the font has no {lacking:?} (U+{:04X})", u32::from(lacking));
    cx.error(Place { range, ..field.place() }, message, "it has ASCII and Latin-1; draw anything else as a sprite");
    None
}
