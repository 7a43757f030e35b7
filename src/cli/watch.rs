use super::build::{Publishing, write_index};
use super::{Global, Outcome, console};
use crate::report::baseline::Baseline;
use crate::report::{json, terminal};
use crate::watch::Watch;

#[derive(clap::Args)]
pub struct Args {
    /// Ask the system for no file events, and only look at the files a few times a second
    #[arg(long)]
    poll: bool,
    #[command(flatten)]
    publishing: Publishing,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let index = args.publishing.index.clone();
    let watch = Watch::new(global.site.as_deref(), args.publishing.options()?, args.poll)?;
    let mut sizes: Option<Baseline> = None;
    let stopped = watch.run(|rebuild| {
        let mut report = (*rebuild.report).clone();
        report.add(index.as_ref().and_then(|path| write_index(path, &report, &[]).err()));
        if global.json {
            return console::print_json(&json::report(&report, None));
        }
        console::problems(&report.problems);
        let text = match &sizes {
            Some(sizes) => terminal::rebuild(&report, &sizes.changes(&report), rebuild.took),
            None => terminal::build(&report, rebuild.took) + "Watching for changes. Ctrl-C stops.\n",
        };
        sizes.get_or_insert_default().update(&report);
        console::print(&text)
    });
    Err(stopped.into())
}
