//! The tile objects of an object layer, with what they take from their templates. Shapes and text are not art.

use std::rc::Rc;

use super::assets::Assets;
use super::cells::Gid;
use super::element::Element;
use super::layout::PointF;
use crate::problem::Problem;

pub struct TileObject<'a> {
    pub element: &'a Element,
    pub gid: Gid,
    /// The template whose tileset `gid` counts in, if it is not the map's.
    pub template: Option<Rc<Element>>,
    pub position: PointF,
    pub size: PointF,
    pub turns: u8,
    pub opacity: f64,
}

impl<'a> TileObject<'a> {
    /// Nothing if the object is hidden or has no tile.
    pub fn read(element: &'a Element, assets: &mut Assets) -> Result<Option<Self>, Problem> {
        let template = element.path("template").map(|path| assets.document(path, "template", element)).transpose()?;
        let model = template.as_ref().and_then(|template| template.child("object"));
        let holder = |name: &str| model.filter(|_| element.get(name).is_none()).unwrap_or(element);
        let real = |name: &str, default: f64| holder(name).real(name).map(|value| value.unwrap_or(default));

        let gid = Gid(holder("gid").whole("gid")?.unwrap_or(0));
        if gid.number() == 0 || holder("visible").flag("visible") == Some(false) {
            return Ok(None);
        }
        let degrees = real("rotation", 0.)?;
        if degrees % 90. != 0. {
            let hint = "turn it by a multiple of 90°, or draw the turned art as a tile";
            return Err(element.unsupported(&format!("a tile object with a rotation of {degrees}°"), hint));
        }
        Ok(Some(Self {
            element,
            gid,
            position: [real("x", 0.)?, real("y", 0.)?],
            size: [real("width", 0.)?, real("height", 0.)?],
            turns: (degrees / 90.).rem_euclid(4.) as u8,
            opacity: real("opacity", 1.)?,
            template: template.filter(|_| element.get("gid").is_none()),
        }))
    }
}
