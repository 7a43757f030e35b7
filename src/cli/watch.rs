use std::io::Write;

use super::build::Publishing;
use super::{Global, Outcome, console};
use crate::problem::Problem;
use crate::report::baseline::Baseline;
use crate::report::{json, terminal};
use crate::serve::Server;
use crate::watch::Watch;

#[derive(clap::Args)]
pub struct Args {
    /// Serve the preview on this port of 127.0.0.1 [default: 4816, or another if that is busy]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only rebuild, with no preview
    #[arg(long, conflicts_with_all = ["port", "open"])]
    no_serve: bool,
    /// Open the preview in the browser
    #[arg(long)]
    open: bool,
    /// Look at the files four times a second, for drives that send no file events
    #[arg(long)]
    poll: bool,
    #[command(flatten)]
    publishing: Publishing,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let options = args.publishing.options()?;
    let watch = Watch::new(global.site.as_deref(), options.clone(), args.poll)?;
    let server = (!args.no_serve).then(|| Server::start(args.port, options)).transpose()?;
    if let Some(server) = &server {
        announce(server, args.open, global)?;
    }
    let mut sizes: Option<Baseline> = None;
    let stopped = watch.run(|rebuild| {
        server.iter().for_each(|server| server.update(rebuild));
        let report = &*rebuild.report;
        if global.json {
            return console::print_json(&json::report(report, None));
        }
        console::problems(&report.problems);
        let text = match &sizes {
            Some(sizes) => terminal::rebuild(report, &sizes.changes(report), rebuild.took),
            None => terminal::build(report, rebuild.took) + "Watching for changes. Ctrl-C stops.\n",
        };
        sizes.get_or_insert_default().update(report);
        console::print(&text)
    });
    Err(stopped.into())
}

fn announce(server: &Server, open: bool, global: &Global) -> Result<(), Problem> {
    let url = server.url();
    if open && open::that_detached(server.single_use_url()).is_err() {
        console::problems(&[Problem::warning("cannot open a browser").hint(format!("go to {url}"))]);
    }
    let line = format!("Preview and editor at {url}\n");
    if global.json {
        // Standard output is for the reports alone.
        let _ = std::io::stderr().write_all(line.as_bytes());
        return Ok(());
    }
    console::print(&line)
}
