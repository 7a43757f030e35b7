//! How a build treats SVGs and images differently, and the making of images.

use std::path::Path;

use crate::model::{Format, Scene};
use crate::picture::canvas::Canvas;
use crate::picture::film::{Camera, Film};
use crate::picture::{png, render};
use crate::problem::Problem;
use crate::source::{Framing, Manifest, Output, Shot};
use crate::stage::Stage;

/// The attribute on the root of every published SVG.
pub const SVG_MARKER: &str = "data-pixpub";

impl Format {
    pub fn folder(self, manifest: &Manifest) -> &Path {
        if self == Self::Svg { &manifest.dir } else { &manifest.images }
    }

    /// See [`Destination::marker`](crate::disk::Destination::marker). An image has none, since optimisers strip text.
    pub fn marker(self) -> &'static str {
        if self == Self::Svg { SVG_MARKER } else { "" }
    }
}

/// An output in any format but SVG. `stage` is the scene in its own theme and states.
pub fn image(output: &Output, scene: &Scene, stage: &Stage, manifest: &Manifest) -> Result<(Vec<u8>, Film), Problem> {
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
    let (time, png, mut bytes) = (timing.from.into(), png::encode_published, Vec::new());
    let film =
        Camera { stage: &stage, canvas, time, timing, png, progress: &|_| {} }.write(output.format, &mut bytes)?;
    Ok((bytes, film))
}
