//! What differs between the formats that a scene is published in.
//!
//! To add one, give [`Format`] a variant with its key in the scene file, and fill in the matches here. The cache, the
//! ledger, budgets and reports treat every format but SVG alike.

use std::path::Path;

use crate::picture::png;
use crate::pixels::Color;
use crate::problem::Problem;
use crate::source::{Format, Manifest, Output};
use crate::stage::Stage;
use crate::svg;

/// The attribute on the root of every published SVG.
pub const SVG_MARK: &str = "data-pixpub";

pub enum Encoded {
    /// An SVG comes with the figures that reports show.
    Svg(svg::Svg),
    Image(Vec<u8>),
}

impl Format {
    pub fn folder(self, manifest: &Manifest) -> &Path {
        match self {
            Self::Svg => &manifest.dir,
            Self::Png => &manifest.images,
        }
    }

    /// See [`Destination::mark`](crate::disk::Destination::mark).
    pub fn mark(self) -> &'static str {
        match self {
            Self::Svg => SVG_MARK,
            // An optimiser strips a PNG's text.
            Self::Png => "",
        }
    }
}

pub fn encode(output: &Output, stage: &Stage, manifest: &Manifest, options: &svg::Options) -> Result<Encoded, Problem> {
    match output.format {
        Format::Svg => Ok(Encoded::Svg(svg::write(stage, options))),
        Format::Png => still(stage, output.scale, manifest.card).map(Encoded::Image),
    }
}

/// The picture at time 0, as a PNG.
fn still(stage: &Stage, scale: u32, ground: Option<Color>) -> Result<Vec<u8>, Problem> {
    png::size(stage.view, scale)?;
    let mut picture = stage.preview(None).picture(0.0);
    if let Some(ground) = ground {
        stage.view.points().for_each(|point| picture.set(point, picture.get(point).over(ground)));
    }
    png::encode_published(&picture, scale)
}
