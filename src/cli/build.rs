use std::path::PathBuf;
use std::time::Instant;

use super::{Compiling, Global, Outcome, absolute_path};
use crate::problem::Problem;
use crate::publish::{Options, Task};
use crate::report::terminal;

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
    /// Publish SVGs and images here, whatever the manifest says
    #[arg(long, value_name = "DIR", value_parser = absolute_path())]
    out: Option<PathBuf>,
    /// Also write a JSON index of the outputs, for a site generator
    #[arg(long, value_name = "FILE", value_parser = absolute_path())]
    index: Option<PathBuf>,
    /// Keep the cache here [default: .pixpub]
    #[arg(long, value_name = "DIR", value_parser = absolute_path())]
    cache_dir: Option<PathBuf>,
    #[command(flatten)]
    compiling: Compiling,
}

impl Publishing {
    pub fn options(self) -> Result<Options, Problem> {
        super::finish_writes_on_interrupt();
        Ok(Options {
            out: self.out,
            index: self.index,
            cache_dir: self.cache_dir,
            ..self.compiling.options(Task::Build)?
        })
    }
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let started = Instant::now();
    let options = Options { scenes: args.scenes, no_cache: args.no_cache, ..args.publishing.options()? };
    global.manifests()?.iter().for_each(|manifest| crate::edit::move_old_proposals(manifest));
    let report = global.publish(&options)?;
    global.show(&report, || terminal::build(&report, started.elapsed()))
}
