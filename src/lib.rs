//! pixpub compiles isometric pixel-art scenes to tiny, exact, animated SVGs.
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
mod source;
mod stage;
mod svg;
#[cfg(test)]
mod testing;
mod watch;

use std::path::Path;

#[doc(hidden)]
pub use cli::main;
pub use problem::{Problem, Severity, Snippet};
pub use publish::{
    Cost, Gauge, Measure, Options, Output, Published, Report, SceneName, Status, Task, Total, Unpublished,
};

/// Builds, checks or measures a site. `site` is a manifest or a folder to look in, as for `--site`.
///
/// Whatever goes wrong is in the report, and the scenes that are sound are still published.
pub fn run(site: &Path, options: &Options) -> Report {
    match source::find_manifests(Some(site)) {
        Ok(manifests) => publish::run(&manifests, options),
        Err(problem) => Report::failure(vec![problem]),
    }
}

/// What the targets in `.ci/fuzz/` reach for.
#[cfg(feature = "fuzzing")]
pub mod fuzzing {
    pub use crate::edit::{Frontend, Session, merge};
    pub use crate::problem::SourceText;
    pub use crate::source::{Files, Loaded, Site, json};
    pub use crate::stage::Stage;
}
