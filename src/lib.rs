//! pixpub compiles pixel-art scenes to tiny, exact, animated SVGs.
//!
//! Most people want the `pixpub` command. The library does the same builds from a Rust program, such as a site generator:
//!
//! ```
//! # let site = tempfile::tempdir()?;
//! # let folder = site.path();
//! # std::fs::create_dir(folder.join("objects"))?;
//! # std::fs::create_dir(folder.join("scenes"))?;
//! use std::fs::write;
//!
//! write(folder.join("manifest.json5"), "{ publish: { dir: 'public' } }")?;
//! write(folder.join("objects/lawn.json5"), "{ kind: 'block', size: [2, 2, 0], faces: { top: '#6a4' } }")?;
//! write(
//!     folder.join("scenes/park.json5"),
//!     "{ output: 'park.svg', items: [{ object: 'lawn', at: { tile: [0, 0, 0] } }] }",
//! )?;
//!
//! let report = pixpub::run(folder, &pixpub::Options::default());
//!
//! assert_eq!(report.status, pixpub::Status::Fine, "{:?}", report.problems);
//! assert_eq!(report.outputs[0].file.output, "park.svg");
//! assert!(folder.join("public/park.svg").exists());
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! [`run`] is the only function that writes files. The others give their result in memory: [`compile`] makes the SVG of
//! a scene whose files you supply, [`convert`] that of a picture or a map, and [`render`] draws a PNG.
//!
//! Inside, data flows one way: `source` reads files into the `model`; `depth` sorts it; `stage` plans the copies and gives
//! one tree; `svg` writes that tree; and `publish` does so for a whole site. `docs/architecture.md` maps every module.

mod art;
mod cli;
mod depth;
mod disk;
mod edit;
mod graph;
mod gzip;
mod import;
mod json;
mod limits;
mod mcp;
mod model;
mod motion;
mod picture;
mod pixels;
mod problem;
mod publish;
mod report;
mod serve;
mod sites;
mod source;
mod stage;
mod svg;
#[cfg(test)]
mod testing;
mod watch;

use std::path::Path;

#[doc(hidden)]
pub use cli::main;
pub use model::Facing;
pub use picture::convert::{ConvertOptions, convert};
pub use picture::render::{RenderOptions, Subject};
pub use picture::{Png, Svg};
pub use problem::{Problem, Severity, Snippet};
pub use publish::{
    Cost, Gauge, Measure, Options, Output, Published, Report, SceneName, Status, Task, Total, Unpublished, compile,
};

/// Builds, checks or measures a site. `site` is a manifest or a folder to look in, as for `--site`.
///
/// Whatever goes wrong is in the report, and the scenes without errors are still published.
pub fn run(site: &Path, options: &Options) -> Report {
    match source::find_manifests(Some(site)) {
        Ok(manifests) => publish::run(&manifests, options),
        Err(problem) => Report::failure(vec![problem]),
    }
}

/// Draws a scene or an object as a PNG. `site` is as for [`run`].
///
/// ```
/// # let site = tempfile::tempdir()?;
/// # let folder = site.path();
/// # std::fs::create_dir(folder.join("objects"))?;
/// # std::fs::write(folder.join("manifest.json5"), "{}")?;
/// let dot = "{ kind: 'sprite', keys: { x: '#f00' }, layers: [{ map: ['xx'] }] }";
/// std::fs::write(folder.join("objects/dot.json5"), dot)?;
///
/// let subject = pixpub::Subject::Object { name: "dot".into(), facing: None };
/// let png = pixpub::render(folder, &subject, &pixpub::RenderOptions { scale: 3, ..Default::default() }).unwrap();
///
/// assert_eq!((png.width, png.height), (6, 3));
/// assert!(png.bytes.starts_with(b"\x89PNG"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn render(site: &Path, subject: &Subject, options: &RenderOptions) -> Result<Png, Vec<Problem>> {
    picture::render::to_png(&source::find_manifests(Some(site))?, subject, options)
}

/// What the targets in `.ci/fuzz/` reach for.
#[cfg(feature = "fuzzing")]
pub mod fuzzing {
    pub use crate::edit::{Frontend, Session, merge};
    pub use crate::problem::SourceText;
    pub use crate::publish::compile_scene;
    pub use crate::source::{Files, Loaded, Site};
    pub mod json {
        pub use crate::json::parse;
    }
    pub use crate::stage::Stage;
}
