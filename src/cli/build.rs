use std::path::{Path, PathBuf};
use std::time::Instant;

use super::{Compiling, Global, Outcome, absolute_path};
use crate::problem::Problem;
use crate::publish::{Options, Report, Task, disk};
use crate::report::{index, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The scenes to build [default: all]
    #[arg(value_name = "SCENE")]
    scenes: Vec<String>,
    #[command(flatten)]
    publishing: Publishing,
    /// Compile every scene, and neither read nor keep cached results
    #[arg(long)]
    no_cache: bool,
}

/// The options that `build` and `watch` share.
#[derive(clap::Args)]
pub struct Publishing {
    /// Publish SVGs and PNGs here, whatever the manifest says
    #[arg(long, value_name = "DIR", value_parser = absolute_path())]
    out: Option<PathBuf>,
    /// Also write a JSON index of the outputs, for a site generator
    #[arg(long, value_name = "FILE", value_parser = absolute_path())]
    pub index: Option<PathBuf>,
    /// Keep the cache here [default: .pixpub]
    #[arg(long, value_name = "DIR", value_parser = absolute_path())]
    cache_dir: Option<PathBuf>,
    #[command(flatten)]
    compiling: Compiling,
}

impl Publishing {
    pub fn options(self) -> Result<Options, Problem> {
        super::finish_writes_on_interrupt();
        Ok(Options { out: self.out, cache_dir: self.cache_dir, ..self.compiling.options(Task::Build)? })
    }
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let started = Instant::now();
    let index = args.publishing.index.clone();
    let options = Options { scenes: args.scenes, no_cache: args.no_cache, ..args.publishing.options()? };
    let mut report = global.publish(&options)?;
    report.add(index.and_then(|path| write_index(&path, &report, &options.scenes).err()));
    global.show(&report, || terminal::build(&report, started.elapsed()))
}

pub fn write_index(path: &Path, report: &Report, scenes: &[String]) -> Result<(), Problem> {
    disk::refuse_source(path, &report.files_read, &report.folders_listed)?;
    let text = index::index(report, scenes, path, disk::read(path).as_deref())?;
    disk::write_if_changed(path, text.as_bytes())
}
