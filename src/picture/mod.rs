//! Pictures out: a scene or an object as a PNG or a film, and an artist's file as an SVG.
//! Nothing here writes to the site.

pub mod canvas;
pub mod convert;
pub mod film;
pub mod png;
pub mod render;
pub mod weight;

use crate::problem::Problem;
use crate::stage::Stage;
use crate::svg;

/// An SVG in memory.
#[derive(Clone, Debug)]
pub struct Svg {
    pub text: String,
    /// The viewBox's width.
    pub width: u32,
    /// The viewBox's height.
    pub height: u32,
    pub warnings: Vec<Problem>,
}

/// A PNG file in memory.
#[derive(Clone, Debug)]
pub struct Png {
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

impl Svg {
    pub(crate) fn of(stage: &Stage, options: &svg::Options, mut warnings: Vec<Problem>) -> Self {
        let svg = svg::write(stage, options);
        warnings.extend(svg.workload.stall_warning());
        let (width, height) = (stage.view.width().unsigned_abs(), stage.view.height().unsigned_abs());
        Self { text: svg.text, width, height, warnings }
    }
}
