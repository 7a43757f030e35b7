//! A map's layers as one list from the bottom up, each with what it inherits from its groups.

use super::element::Element;
use super::lattice::{Spot, add};
use crate::pixels::Color;
use crate::problem::Problem;

#[derive(Clone)]
pub struct Layer<'a> {
    pub element: &'a Element,
    pub visible: bool,
    /// Whether the scene names it, or a group round it, as standing.
    pub standing: bool,
    pub offset: Spot,
    pub opacity: f64,
    /// Red, green, blue and alpha, from 0 to 1.
    tint: [f64; 4],
}

/// What a layer does to the colours of its art.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wash {
    tint: [u8; 4],
    pub opacity: u8,
}

/// Groups are listed too, before their members.
pub fn flatten<'a>(map: &'a Element, standing: &[String]) -> Result<Vec<Layer<'a>>, Problem> {
    let root = Layer { element: map, visible: true, standing: false, offset: [0.; 2], opacity: 1., tint: [1.; 4] };
    let mut layers = Vec::new();
    root.list_members(standing, &mut layers)?;
    Ok(layers)
}

impl<'a> Layer<'a> {
    pub fn name(&self) -> &'a str {
        self.element.get("name").unwrap_or_default()
    }

    /// With the `opacity` of one of its objects.
    pub fn wash(&self, opacity: f64) -> Wash {
        // Tiled paints with an opacity in 256ths, rounded down.
        let opacity = ((self.opacity * opacity).clamp(0., 1.) * 256.) as u32 * 255 / 256;
        Wash { tint: self.tint.map(|channel| (channel * 255.).round() as u8), opacity: opacity as u8 }
    }

    fn list_members(&self, standing: &[String], layers: &mut Vec<Self>) -> Result<(), Problem> {
        for element in &self.element.children {
            if matches!(&*element.name, "layer" | "objectgroup" | "imagelayer" | "group") {
                let layer = self.member(element, standing)?;
                layers.push(layer.clone());
                layer.list_members(standing, layers)?;
            }
        }
        Ok(())
    }

    fn member(&self, element: &'a Element, standing: &[String]) -> Result<Self, Problem> {
        let visible = self.visible && element.flag("visible").unwrap_or(true);
        if let Some(mode) = element.get("mode").filter(|mode| visible && *mode != "normal") {
            return Err(element.unsupported(&format!("the blend mode `{mode}`"), "set the layer's mode to Normal"));
        }
        // Early image layers had a position in place of an offset.
        let is_early = element.name == "imagelayer" && element.get("offsetx").is_none();
        let [x, y] = if is_early { ["x", "y"] } else { ["offsetx", "offsety"] };
        let tint = element.get("tintcolor").and_then(color).unwrap_or([u8::MAX; 4]);
        Ok(Self {
            element,
            visible,
            standing: self.standing || standing.iter().any(|name| element.get("name") == Some(name)),
            offset: add(self.offset, [element.real(x)?.unwrap_or(0.), element.real(y)?.unwrap_or(0.)]),
            opacity: self.opacity * element.real("opacity")?.unwrap_or(1.),
            tint: std::array::from_fn(|channel| self.tint[channel] * f64::from(tint[channel]) / 255.),
        })
    }
}

/// `#RRGGBB` or `#AARRGGBB`. Tiled ignores anything else.
pub fn color(text: &str) -> Option<[u8; 4]> {
    let digits = text.strip_prefix('#')?;
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, u8::MAX]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}

impl Wash {
    pub const NONE: Self = Self { tint: [u8::MAX; 4], opacity: u8::MAX };

    pub fn tint(self, color: Color) -> Color {
        if self.tint == Self::NONE.tint {
            return color;
        }
        // Tiled tints a half-clear pixel as if it lay on white, and then gives it its alpha back.
        let [red, green, blue, _] = color.over(Color::from([u8::MAX; 4])).rgba();
        let untinted = [red, green, blue, color.alpha()];
        std::array::from_fn(|channel| times(untinted[channel], self.tint[channel])).into()
    }

    pub fn fade(self, color: Color) -> Color {
        let [red, green, blue, alpha] = color.rgba();
        // Tiled keeps colours multiplied by alpha, which rounds those of half-clear pixels.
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
