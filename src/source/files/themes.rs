//! The manifest's `themes`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::palette::{self, Palette};
use crate::limits;
use crate::model::Theme;
use crate::pixels::Color;
use crate::source::context::{LoadContext, Loaded};
use crate::source::syntax::Field;

/// By name.
pub type Themes = BTreeMap<String, Theme>;

const WHITE: Color = Color::new(255, 255, 255, 255);

pub fn read(manifest: Field, palette: &Loaded<Arc<Palette>>, cx: &mut LoadContext) -> Themes {
    let members = manifest.few_members_of("themes", limits::THEMES, cx);
    let theme = |(name, key, field): (&str, Field, Field)| {
        cx.check_word(key, "theme", name);
        let kept = field.items_of("keep").filter_map(|color| palette::color(palette, color, cx));
        let mut colors: BTreeMap<_, _> = kept.map(|color| (color, color)).collect();
        colors.extend(field.get("colors").map(|colors| palette::swaps(palette, colors, cx)).unwrap_or_default());
        let multiply = field.get("multiply").and_then(|color| palette::color(palette, color, cx)).unwrap_or(WHITE);
        let state = field.get("state").and_then(|field| state(field, cx));
        (name.to_owned(), Theme { name: name.into(), state, colors, multiply })
    };
    members.into_iter().map(theme).collect()
}

fn state(field: Field, cx: &mut LoadContext) -> Option<String> {
    let name = field.name()?;
    cx.check_word(field, "state", &name);
    Some(name.into())
}
