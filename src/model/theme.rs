//! Other looks for a scene's colours.

use std::collections::BTreeMap;

use crate::pixels::{Color, Raster};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theme {
    /// Letters, digits, `-` and `_`.
    pub name: String,
    /// Acts as `data-state` on the root. A scene need not have such a state.
    pub state: Option<String>,
    /// The colours that are not multiplied, and what each becomes. A kept colour becomes itself.
    pub colors: BTreeMap<Color, Color>,
    pub multiply: Color,
}

impl Theme {
    pub fn art(&self, plain: &Raster) -> Raster {
        Raster::from_fn(plain.rect(), |point| self.color(plain.get(point)))
    }

    /// What `plain` looks like in this theme. Its alpha stays.
    pub fn color(&self, plain: Color) -> Color {
        let (channels, factors) = (plain.rgba(), self.multiply.rgba());
        let times = |index: usize| ((u32::from(channels[index]) * u32::from(factors[index]) + 127) / 255) as u8;
        let [red, green, blue, _] = self.colors.get(&plain).map_or_else(|| std::array::from_fn(times), |to| to.rgba());
        if plain.is_clear() { plain } else { Color::new(red, green, blue, plain.alpha()) }
    }
}
