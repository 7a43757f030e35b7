//! Compiling a scene whose files are not on the disk.

use std::path::Path;

use super::svg_options;
use crate::picture::{Svg, render};
use crate::problem::Problem;
use crate::source::{self, Files, Site};

/// Compiles one scene of a site that is held in memory, to the same bytes that a build would publish.
///
/// `files` are the site's files, by their paths from its folder. `manifest.json5` may be left out, and the scene needs
/// no `output`. Nothing on the disk is read or written.
///
/// ```
/// let files = [
///     ("objects/lawn.json5", "{ kind: 'block', size: [2, 2, 0], faces: { top: '#6a4' } }"),
///     ("scenes/park.json5", "{ items: [{ object: 'lawn', at: { tile: [0, 0, 0] } }] }"),
/// ];
/// let svg = pixpub::compile(files, "park").unwrap();
/// assert!(svg.text.contains("#6a4"));
///
/// let problems = pixpub::compile([files[1]], "park").unwrap_err();
/// assert_eq!(problems[0].message, "unknown object `lawn`");
/// assert_eq!(problems[0].file, Some("scenes/park.json5".into()));
/// ```
pub fn compile(
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl Into<Vec<u8>>)>,
    scene: &str,
) -> Result<Svg, Vec<Problem>> {
    let root = source::tidy(Path::new("/site"));
    let manifest = root.join("manifest.json5");
    let empty = Files::in_memory().with(&manifest, "{}");
    let files = files.into_iter().fold(empty, |files, (path, bytes)| files.with(&root.join(path), bytes));
    let from_root = |mut problems: Vec<Problem>| {
        for file in problems.iter_mut().filter_map(|problem| problem.file.as_mut()) {
            *file = file.strip_prefix(&root).unwrap_or(file).to_owned();
        }
        problems
    };
    let site = Site::open(&manifest, files).into_result().map_err(from_root)?;
    let loaded = site.scene(scene);
    let mut problems = loaded.problems;
    let staged = loaded.value.and_then(|file| Some((render::stage(&file, &mut problems)?, file)));
    let Some((stage, file)) = staged else { return Err(from_root(problems)) };
    Ok(Svg::of(&stage, &svg_options(&site.manifest, &source::composed(scene), &file), from_root(problems)))
}
