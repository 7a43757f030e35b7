//! The command line. Each command has a file with its `Args` and its `run`.

mod build;
mod check;
mod completions;
mod console;
mod convert;
mod edit;
mod init;
#[cfg(test)]
mod manual;
mod mcp;
mod merge;
mod render;
mod report;
mod schema;
mod watch;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Parser, Subcommand};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::disk::{self, Kept, Store};
use crate::problem::Problem;
use crate::publish::{self, Options, Report, Status, Task};
use crate::report::{json, printable, shown};
use crate::sites::{self, ask_for_site, sites_with};
use crate::source::{self, Files, Site};

const EXIT_CODES: &str = "Exit codes: 0 fine, 1 a problem in the sources or in I/O, 2 usage, 3 over budget.";

/// Publishes pixel-art scenes as tiny, exact, animated SVGs
#[derive(Parser)]
#[command(name = "pixpub", version, after_help = EXIT_CODES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[derive(Subcommand)]
enum Command {
    /// Write a small site to start from
    Init(init::Args),
    /// Publish the site's scenes
    Build(build::Args),
    /// Build, then rebuild whatever a change touches
    Watch(watch::Args),
    /// Report every problem, and publish nothing
    Check(check::Args),
    /// Show sizes against budgets, and what the bytes are spent on
    Report(report::Args),
    /// Draw a scene or an object as a PNG, a GIF, an APNG or a video
    Render(render::Args),
    /// Turn pictures, animations and Tiled maps into SVGs, with no site
    Convert(convert::Args),
    #[command(flatten)]
    Edit(edit::Args),
    /// Merge two versions of a scene by item, as a git merge driver
    Merge(merge::Args),
    /// Serve the edit commands to an AI agent, over MCP on standard input and output
    Mcp,
    /// Print or write the JSON Schemas of the source files
    Schema(schema::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

/// The options that every command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
struct Global {
    /// A manifest, or a folder to look in [default: the current folder, then each one above it]
    #[arg(long, global = true, value_name = "PATH", value_parser = absolute_path())]
    site: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
}

/// The options of the commands that compile a whole site.
#[derive(clap::Args)]
struct Compiling {
    /// Write no <use>, for hosts that strip it
    #[arg(long)]
    flat: bool,
    /// The budgets file [default: the nearest budgets.toml]
    #[arg(long, value_name = "FILE", value_parser = absolute_path())]
    budgets: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<u8>>,
}

/// The problems that stopped a command are printed as its result, and the exit code is 1.
type Outcome = Result<Status, Vec<Problem>>;

pub fn main() -> ExitCode {
    let Cli { command, global } = Cli::parse();
    let outcome = match command {
        Command::Init(args) => init::run(args, &global),
        Command::Build(args) => build::run(args, &global),
        Command::Watch(args) => watch::run(args, &global),
        Command::Check(args) => check::run(args, &global),
        Command::Report(args) => report::run(args, &global),
        Command::Render(args) => render::run(args, &global),
        Command::Convert(args) => convert::run(args, &global),
        Command::Edit(args) => edit::run(args, &global),
        Command::Merge(args) => merge::run(args, &global),
        Command::Mcp => mcp::run(&global),
        Command::Schema(args) => schema::run(args, &global),
        Command::Completions(args) => completions::run(args),
    };
    let status = outcome.unwrap_or_else(|problems| {
        let report = Report::failure(problems);
        if global.show(&report, String::new).is_err() && global.json {
            console::problems(&report.problems);
        }
        Status::Failed
    });
    status.exit_code().into()
}

impl Global {
    fn manifests(&self) -> Result<Vec<PathBuf>, Problem> {
        source::find_manifests(self.site.as_deref())
    }

    /// Writes a file that the user named, unless it is a source of a site. There need not be a site.
    fn write(&self, path: &Path, bytes: &[u8], marker: &'static str) -> Result<Option<Kept>, Problem> {
        self.store_for(path)?.write(path, bytes, "", marker)
    }

    /// Where a write to `path` is recorded. It refuses a source of a site.
    fn store_for(&self, path: &Path) -> Result<Store, Problem> {
        let (sites, _) = sites::open_all(&self.manifests().unwrap_or_default(), &Files::default());
        sites.iter().try_for_each(|site| disk::refuse_source(site, path))?;
        let of_site = |site: &Site| Store::of_site(&site.manifest, &disk::state_folder(&site.manifest.path));
        Ok(sites.first().map_or_else(Store::of_user, of_site))
    }

    /// Does a task for the site, with a progress bar if it takes long.
    fn publish(&self, options: &Options) -> Result<Report, Problem> {
        let progress = console::Progress::start("{pos} of {len} scenes");
        Ok(publish::run_with(&self.manifests()?, options, &Files::default(), &|total| progress.step(total)))
    }

    /// Prints a command's result: as JSON, which holds the problems, or else the problems and then the text.
    fn print<T: Serialize>(
        &self,
        problems: &[Problem],
        json: impl FnOnce() -> T,
        text: impl FnOnce() -> String,
    ) -> Result<(), Problem> {
        if self.json {
            console::annotate(problems);
            console::print_json(&json())
        } else {
            console::problems(problems);
            console::print(&text())
        }
    }

    fn show(&self, report: &Report, view: impl FnOnce() -> String) -> Outcome {
        self.print(&report.problems, || json::report(report, None), view)?;
        Ok(report.status)
    }

    /// Prints the result of a command that makes no report. As JSON it is `status`, the members of `data` and `problems`.
    fn finish(&self, status: Status, problems: &[Problem], data: Value, text: String) -> Outcome {
        let whole = || {
            let parts = [json!({ "status": status }), data, json!({ "problems": json::problems(problems) })];
            parts.iter().filter_map(Value::as_object).flat_map(Map::clone).collect::<Value>()
        };
        self.print(problems, whole, || text)?;
        Ok(status)
    }

    /// Lists the files that a command wrote, and for people adds `advice`.
    fn show_written(&self, paths: &[PathBuf], warnings: &[Problem], advice: &str) -> Outcome {
        let paths = paths.iter().map(|path| shown(path)).collect_vec();
        let lines: String = paths.iter().map(|path| format!("wrote {}\n", printable(path))).collect();
        self.finish(Status::Fine, warnings, json!({ "written": paths }), lines + advice)
    }
}

impl Compiling {
    /// The options for a run. It also starts the threads.
    fn options(self, task: Task) -> Result<Options, Problem> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, |jobs| jobs.get().into()));
        threads
            .build_global()
            .map_err(|error| Problem::error(format!("cannot start threads: {error}")).hint("try a lower `--jobs`"))?;
        Ok(Options { task, flat: self.flat, budgets: self.budgets, ..Options::default() })
    }
}

/// `16,24`, `16x24`, or `16` for a square.
fn size(text: &str) -> Result<[u32; 2], String> {
    let most = crate::limits::SIDE as u32;
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=most).contains(side));
    let (width, height) = text.split_once([',', 'x']).unwrap_or((text, text));
    let sides = side(width).zip(side(height)).map(Into::into);
    sides.ok_or_else(|| format!("expected a width and a height from 1 to {most}, such as 32x16"))
}

/// Paths are absolute from the start, so that they can be compared, and outlast the current folder.
fn absolute_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let refusal = "expected a path; for a stream, name its device, such as /dev/stdout";
        if path.as_os_str() == "-" { Err(refusal) } else { Ok(source::tidy(&path)) }
    })
}

/// Lets Ctrl-C wait for the writes in flight, so that it leaves no temporary file.
fn finish_writes_on_interrupt() {
    const INTERRUPTED: i32 = 130;
    // Without a handler, the next build clears such files away.
    let _ = ctrlc::set_handler(|| disk::exit_between_writes(INTERRUPTED));
}
