//! A picture, an animation or a Tiled map as an SVG, with no site.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::path::Path;

use super::{Svg, weight};
use crate::import::{LayerFilter, Selection, Sheet};
use crate::problem::Problem;
use crate::source::{self, Files};
use crate::stage::Stage;
use crate::{import, limits, svg};

/// The options of `pixpub convert`.
#[derive(Clone, Debug, Default)]
pub struct ConvertOptions {
    /// The tag of an Aseprite file or an atlas to play, in place of all its frames.
    pub tag: Option<String>,
    /// Layers or groups of a map or an Aseprite file to leave out.
    pub hide_layers: Vec<String>,
    /// If there are any, the only layers or groups to draw, even if they were saved hidden.
    pub show_layers: Vec<String>,
    /// Cuts a still sheet into frames of this width and height, row by row, and plays them.
    pub cell: Option<[u32; 2]>,
    /// Pixels above and to the left of the first `cell`.
    pub margin: u32,
    /// Pixels between one `cell` and the next.
    pub spacing: u32,
    /// Plays only so many cells. Without `cell`, divides the sheet's width into so many frames.
    pub frames: Option<u32>,
    /// Milliseconds for each frame, in place of a file's own times. The default for a sheet is 200.
    pub ms: Option<u32>,
    /// Sets `width` and `height` to this many times the picture's size. The default is 1.
    pub scale: Option<u32>,
    /// Writes no `width` and `height`, whatever the `scale`, so that the SVG fills its container.
    pub responsive: bool,
    /// Writes no `<use>`.
    pub flat: bool,
    /// Converts art however heavy its SVG is, and does not warn of it.
    pub force: bool,
}

/// Turns a PNG, GIF or Aseprite file, an atlas or a Tiled map into an SVG. It writes no file.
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
    let ConvertOptions { tag, hide_layers, show_layers, scale, responsive, flat, force, .. } = options.clone();
    let sheet = sheet(options)?;
    let selection = Selection { tag, layers: LayerFilter { hide: hide_layers, show: show_layers }, numbered: false };
    scale.map(|scale| within("scale", scale, 1..=limits::SVG_SCALE)).transpose()?;
    // Ids come from the content, so that SVGs can share a page whatever their files are called.
    let content = RefCell::new(blake3::Hasher::new());
    let read = |path: &Path| {
        let bytes = read_with_hint(path, input.parent().unwrap_or(input))?;
        content.borrow_mut().update(&bytes);
        Ok(bytes.into())
    };
    let scene = import::scene(input, &read, &selection, sheet, force)
        .map_err(|problems| if is_site_source(input) { point_to_build(input) } else { problems })?;
    let stage = Stage::new(&scene);
    if stage.problems.iter().any(Problem::is_error) {
        return Err(stage.problems.into_iter().map(|problem| problem.in_file(input)).collect());
    }
    let scale = (!responsive).then(|| scale.unwrap_or(1));
    let Selection { tag, layers: LayerFilter { hide, show }, .. } = selection;
    let layers = if hide.is_empty() && show.is_empty() { String::new() } else { format!(" {hide:?} {show:?}") };
    let cut = if sheet == Sheet::default() { String::new() } else { format!(" {sheet:?}") };
    let prefix_seed = format!("{} {tag:?}{layers}{cut}", content.borrow().finalize());
    let mut svg = Svg::of(&stage, &svg::Options { prefix_seed, scale, flat, ..Default::default() }, Vec::new());
    if !force {
        svg.warnings.extend(weight::review(&stage, &svg.text).map(|problem| problem.in_file(input)));
    }
    Ok(svg)
}

fn sheet(options: &ConvertOptions) -> Result<Sheet, Problem> {
    let pixels = |what, value, least| within(what, value, least..=limits::SIDE as u32).map(|value| value as i32);
    let cell = |[width, height]: [u32; 2]| -> Result<_, Problem> {
        Ok([pixels("cell's width", width, 1)?, pixels("cell's height", height, 1)?])
    };
    let frames = options.frames.map(|frames| within("number of frames", frames, 1..=limits::FRAMES as u32));
    Ok(Sheet {
        crop: None,
        cell: options.cell.map(cell).transpose()?,
        margin: pixels("margin", options.margin, 0)?,
        spacing: pixels("spacing", options.spacing, 0)?,
        frames: frames.transpose()?.map(|frames| frames as usize),
        ms: options.ms.map(|ms| within("time of a frame", ms, 1..=limits::DURATION)).transpose()?,
    })
}

fn within(what: &str, value: u32, range: RangeInclusive<u32>) -> Result<u32, Problem> {
    let message = || format!("the {what} must be from {} to {}", range.start(), range.end());
    if range.contains(&value) { Ok(value) } else { Err(Problem::error(message())) }
}

fn read_with_hint(path: &Path, folder: &Path) -> Result<Vec<u8>, Problem> {
    let files = Files::default();
    files.bytes(path).map_err(|problem| Problem { hint: files.letter_case_hint(path, folder), ..problem })
}

fn is_site_source(input: &Path) -> bool {
    source::is_json(input) && Files::default().bytes(input).is_ok_and(|bytes| !import::may_be_art(input, &bytes))
}

fn point_to_build(input: &Path) -> Vec<Problem> {
    let problem = Problem::error("`convert` takes only PNG, GIF and Aseprite files, atlases and Tiled maps");
    problem.hint("if this is a scene, `pixpub build` publishes it with its site").in_file(input).into()
}
