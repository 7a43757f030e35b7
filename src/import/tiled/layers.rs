//! A map's layers as one list from the bottom up, each with what it inherits from its groups.

use super::element::Element;
use super::layout::{PointF, add};
use super::tint::Tint;
use crate::import::selection::{LayerFilter, Visibility};
use crate::problem::Problem;

#[derive(Clone)]
pub struct Layer<'a> {
    pub element: &'a Element,
    visibility: Visibility,
    /// Whether the scene names it, or a group round it, as standing.
    pub standing: bool,
    pub offset: PointF,
    pub opacity: f64,
    /// Red, green, blue and alpha, from 0 to 1.
    tint: [f64; 4],
}

/// Groups are listed too, before their members.
pub fn flatten<'a>(map: &'a Element, filter: &LayerFilter, standing: &[String]) -> Result<Vec<Layer<'a>>, Problem> {
    let visibility = filter.root();
    let root = Layer { element: map, visibility, standing: false, offset: [0.; 2], opacity: 1., tint: [1.; 4] };
    let mut layers = Vec::new();
    root.list_members(filter, standing, &mut layers)?;
    Ok(layers)
}

impl<'a> Layer<'a> {
    pub fn name(&self) -> &'a str {
        self.element.get("name").unwrap_or_default()
    }

    pub fn is_drawn(&self) -> bool {
        self.visibility == Visibility::Drawn
    }

    /// An image layer's image, if it has been given one.
    pub fn image(&self) -> Option<&'a Element> {
        self.element.child("image").filter(|image| image.path("source").is_some() || !image.children.is_empty())
    }

    /// Whether an image layer repeats across, and down.
    pub fn repeats(&self) -> [bool; 2] {
        ["repeatx", "repeaty"].map(|name| self.element.flag(name) == Some(true))
    }

    /// With the `opacity` of one of its objects.
    pub fn tint(&self, opacity: f64) -> Tint {
        // Tiled paints with an opacity in 256ths, rounded down.
        let opacity = ((self.opacity * opacity).clamp(0., 1.) * 256.) as u32 * 255 / 256;
        Tint { color: self.tint.map(|channel| (channel * 255.).round() as u8), opacity: opacity as u8 }
    }

    fn list_members(&self, filter: &LayerFilter, standing: &[String], layers: &mut Vec<Self>) -> Result<(), Problem> {
        for element in &self.element.children {
            if matches!(&*element.name, "layer" | "objectgroup" | "imagelayer" | "group") {
                let layer = self.member(element, filter, standing)?;
                layers.push(layer.clone());
                layer.list_members(filter, standing, layers)?;
            }
        }
        Ok(())
    }

    fn member(&self, element: &'a Element, filter: &LayerFilter, standing: &[String]) -> Result<Self, Problem> {
        let (name, saved_visible) = (element.get("name").unwrap_or_default(), element.flag("visible").unwrap_or(true));
        let visibility = filter.visibility(name, saved_visible, self.visibility);
        if let Some(mode) = element.get("mode").filter(|mode| visibility == Visibility::Drawn && *mode != "normal") {
            return Err(element.unsupported(&format!("the blend mode `{mode}`"), "set the layer's mode to Normal"));
        }
        // Early image layers had a position in place of an offset.
        let is_early = element.name == "imagelayer" && element.get("offsetx").is_none();
        let [x, y] = if is_early { ["x", "y"] } else { ["offsetx", "offsety"] };
        let tint = element.get("tintcolor").and_then(color).unwrap_or([u8::MAX; 4]);
        Ok(Self {
            element,
            visibility,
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
