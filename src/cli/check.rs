use std::path::PathBuf;
use std::time::Instant;

use super::{Compiling, Global, Outcome, absolute_path};
use crate::publish::{Options, Task};
use crate::report::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// The scenes to check [default: all, and every object]
    #[arg(value_name = "SCENE")]
    scenes: Vec<String>,
    /// Also fail if the publish folder does not hold what the sources give
    #[arg(long)]
    published: bool,
    /// The publish folder to compare, whatever the manifest says
    #[arg(long, value_name = "DIR", requires = "published", value_parser = absolute_path())]
    out: Option<PathBuf>,
    #[command(flatten)]
    compiling: Compiling,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let started = Instant::now();
    let options = args.compiling.options(Task::Check { published: args.published })?;
    let report = global.publish(&Options { scenes: args.scenes, out: args.out, ..options })?;
    global.show(&report, || terminal::check(&report, started.elapsed()))
}
