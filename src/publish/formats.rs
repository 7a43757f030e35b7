//! What differs between the formats that a scene is published in.
//!
//! To add one, give [`Format`] a variant with its extension, and fill in the matches here. The cache, the
//! ledger, budgets and reports treat every format but SVG alike.

use std::path::Path;

use crate::model::Scene;
use crate::picture::canvas::Canvas;
use crate::picture::film::{Camera, FilmFormat};
use crate::picture::{png, render};
use crate::problem::Problem;
use crate::source::{Format, Framing, Manifest, Output, Shot};
use crate::stage::Stage;

/// The attribute on the root of every published SVG.
pub const SVG_MARK: &str = "data-pixpub";

pub struct Image {
    pub bytes: Vec<u8>,
    pub size: [u32; 2],
    pub warnings: Vec<Problem>,
}

impl Format {
    pub fn folder(self, manifest: &Manifest) -> &Path {
        match self {
            Self::Svg => &manifest.dir,
            Self::Png | Self::Gif | Self::Apng => &manifest.images,
        }
    }

    /// See [`Destination::mark`](crate::disk::Destination::mark).
    pub fn mark(self) -> &'static str {
        match self {
            Self::Svg => SVG_MARK,
            // An optimiser strips an image's text.
            Self::Png | Self::Gif | Self::Apng => "",
        }
    }
}

/// An output in any format but SVG. `stage` is the scene in its own theme and states.
pub fn image(output: &Output, scene: &Scene, stage: &Stage, manifest: &Manifest) -> Result<Image, Problem> {
    let Shot { framing, timing, ref theme, ref states } = output.shot;
    let stage = if theme.is_none() && states.is_empty() {
        stage.preview(None)
    } else {
        let theme = theme.clone().or_else(|| scene.theme.clone());
        render::in_states(&Scene { theme, themes: Vec::new(), ..scene.clone() }, states)?.preview(None)
    };
    if let Some(error) = stage.problems.iter().find(|problem| problem.is_error()) {
        return Err(error.clone());
    }
    let canvas = Canvas::new(stage.view, Framing { background: framing.background.or(manifest.card), ..framing })?;
    let mut image = Image { bytes: Vec::new(), size: canvas.size(), warnings: Vec::new() };
    let camera = Camera { stage: &stage, canvas, timing, progress: &|_| {} };
    match output.format {
        Format::Gif => image.warnings = camera.film(FilmFormat::Gif, &mut image.bytes)?.warnings,
        Format::Apng => image.warnings = camera.film(FilmFormat::Apng, &mut image.bytes)?.warnings,
        Format::Png | Format::Svg => {
            image.bytes = canvas.still(stage.picture(timing.from.into()), png::encode_published)?
        }
    }
    Ok(image)
}
