//! A layer's tint colour and opacity, applied with Tiled's rounding.

use crate::pixels::Color;

/// What a layer does to the colours of its art.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tint {
    pub color: [u8; 4],
    pub opacity: u8,
}

impl Tint {
    pub const NONE: Self = Self { color: [u8::MAX; 4], opacity: u8::MAX };

    pub fn colorize(self, color: Color) -> Color {
        if self.color == Self::NONE.color {
            return color;
        }
        // Tiled tints a translucent pixel as if it lay on white, and then gives it its alpha back.
        let [red, green, blue, _] = color.over(Color::from([u8::MAX; 4])).rgba();
        let untinted = [red, green, blue, color.alpha()];
        std::array::from_fn(|channel| times(untinted[channel], self.color[channel])).into()
    }

    pub fn fade(self, color: Color) -> Color {
        let [red, green, blue, alpha] = color.rgba();
        // Tiled keeps colours multiplied by alpha, which rounds those of translucent pixels.
        let round = |value| match u32::from(alpha) {
            0 | 255 => value,
            whole => ((u32::from(times(value, alpha)) * 255 + whole / 2) / whole) as u8,
        };
        Color::new(round(red), round(green), round(blue), times(alpha, self.opacity))
    }
}

/// `value` times `part` / 255.
pub fn times(value: u8, part: u8) -> u8 {
    ((u32::from(value) * u32::from(part) + 127) / 255) as u8
}
