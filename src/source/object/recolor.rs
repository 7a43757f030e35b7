//! An object's `recolor`.

use std::collections::BTreeMap;

use super::assets::Assets;
use crate::model::Layer;
use crate::pixels::Color;
use crate::source::context::LoadContext;
use crate::source::files::palette;
use crate::source::syntax::Field;

/// Colours, and what each becomes.
pub struct Recolor(BTreeMap<Color, Color>);

impl Recolor {
    /// `roots` go from an object down to what it extends. Each swaps the colours that the next one shows.
    pub fn read(assets: &Assets, roots: &[Field], cx: &mut LoadContext) -> Self {
        let mut later = Self(BTreeMap::new());
        for field in roots.iter().filter_map(|root| root.get("recolor")) {
            let mut swaps = palette::swaps(&assets.palette, field, cx);
            swaps.values_mut().for_each(|to| *to = later.color(*to));
            later.0.append(&mut swaps);
        }
        later
    }

    pub fn layer(&self, layer: Layer) -> Layer {
        if self.0.is_empty() { layer } else { layer.map_art(|art| art.recolored(|color| self.color(color))) }
    }

    fn color(&self, color: Color) -> Color {
        self.0.get(&color).copied().unwrap_or(color)
    }
}
