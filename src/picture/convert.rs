//! A picture, an animation or a Tiled map as an SVG, with no site.

use std::cell::RefCell;
use std::path::Path;

use super::Svg;
use crate::problem::Problem;
use crate::source::{self, Files};
use crate::stage::Stage;
use crate::{import, limits, svg};

/// The options of `pixpub convert`.
#[derive(Clone, Debug, Default)]
pub struct ConvertOptions {
    /// The tag of an Aseprite file to play, in place of all its frames.
    pub tag: Option<String>,
    /// Sets `width` and `height` to this many times the picture's size. The default is 1.
    pub scale: Option<u32>,
    /// Writes no `width` and `height`, whatever the `scale`, so that the SVG fills its container.
    pub responsive: bool,
    /// Writes no `<use>`.
    pub flat: bool,
    /// Converts a picture even if it is not pixel art.
    pub force: bool,
}

/// Turns a PNG, GIF or Aseprite file, or a Tiled map, into an SVG. It writes no file.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let hero = folder.path().join("hero.gif");
/// # let frame = gif::Frame::from_indexed_pixels(2, 1, [0, 0], None);
/// # gif::Encoder::new(std::fs::File::create(&hero)?, 2, 1, &[255, 0, 0]).unwrap().write_frame(&frame).unwrap();
/// let options = pixpub::ConvertOptions { scale: Some(4), ..Default::default() };
/// let svg = pixpub::convert(&hero, &options).unwrap();
///
/// assert_eq!((svg.width, svg.height), (2, 1));
/// assert!(svg.text.contains(r#"width="8" height="4""#));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn convert(input: &Path, options: &ConvertOptions) -> Result<Svg, Vec<Problem>> {
    let ConvertOptions { ref tag, scale, responsive, flat, force } = *options;
    if scale.is_some_and(|scale| !(1..=limits::SVG_SCALE).contains(&scale)) {
        return Err(Problem::error(format!("the scale must be from 1 to {}", limits::SVG_SCALE)).into());
    }
    // Ids come from the content, so that SVGs can share a page whatever their files are called.
    let content = RefCell::new(blake3::Hasher::new());
    let read = |path: &Path| {
        let bytes = Files::default().bytes(path)?;
        content.borrow_mut().update(&bytes);
        Ok(bytes.into())
    };
    let (scene, not_pixel_art) = import::scene(input, &read, tag.as_deref())
        .map_err(|problems| if is_site_source(input) { point_to_build(input) } else { problems })?;
    let warning = not_pixel_art.filter(|_| !force);
    if let Some(problem) = warning.clone().filter(Problem::is_error) {
        let hint = format!("{}; `--force` converts it anyway", problem.hint.as_deref().unwrap_or_default());
        return Err(problem.hint(hint).into());
    }
    let stage = Stage::new(&scene);
    if stage.problems.iter().any(Problem::is_error) {
        return Err(stage.problems.into_iter().map(|problem| problem.in_file(input)).collect());
    }
    let scale = (!responsive).then(|| scale.unwrap_or(1));
    let prefix_seed = format!("{} {tag:?}", content.borrow().finalize());
    Ok(Svg::of(&stage, &svg::Options { prefix_seed, scale, flat, ..Default::default() }, Vec::from_iter(warning)))
}

/// A Tiled map may be a `.json` file too, but it always has a `tilewidth`.
fn is_site_source(input: &Path) -> bool {
    source::is_json(input) && Files::default().text(input).is_ok_and(|source| !source.text.contains("tilewidth"))
}

fn point_to_build(input: &Path) -> Vec<Problem> {
    let problem = Problem::error("`convert` takes only PNG, GIF and Aseprite files, and Tiled maps");
    problem.hint("if this is a scene, `pixpub build` publishes it with its site").in_file(input).into()
}
