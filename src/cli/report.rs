use std::path::PathBuf;

use super::{Compiling, Global, Outcome, absolute_path, console};
use crate::disk::Kept;
use crate::publish::Task;
use crate::report::baseline::Baseline;
use crate::report::{html, json, markdown, terminal};
use crate::source::Files;

#[derive(clap::Args)]
pub struct Args {
    /// [default: by the extension of --out, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// An earlier JSON report to compare with
    #[arg(long, value_name = "FILE", value_parser = absolute_path())]
    baseline: Option<PathBuf>,
    /// Write the report here, in place of printing it
    #[arg(long, value_name = "FILE", value_parser = absolute_path())]
    out: Option<PathBuf>,
    #[command(flatten)]
    compiling: Compiling,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    #[value(alias = "md")]
    Markdown,
    Html,
}

impl Format {
    /// Text that every report in this format has.
    fn marker(self) -> &'static str {
        match self {
            Self::Text => "(sizes in bytes)",
            Self::Json => r#""unpublished""#,
            Self::Markdown => "### pixpub: ",
            Self::Html => "<title>pixpub report",
        }
    }
}

pub fn run(args: Args, global: &Global) -> Outcome {
    if global.json && args.out.is_none() && args.format.is_some_and(|format| format != Format::Json) {
        let message = "`--json` and this `--format` would both be printed: drop one, or add `--out FILE`\n";
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    let by_extension = || clap::ValueEnum::from_str(args.out.as_ref()?.extension()?.to_str()?, true).ok();
    let format = args.format.or_else(by_extension).or(global.json.then_some(Format::Json)).unwrap_or(Format::Text);
    let baseline = args.baseline.map(|path| Baseline::parse(&*Files::default().text(&path)?)).transpose()?;
    let mut report = global.publish(&args.compiling.options(Task::Report)?)?;
    let changes = baseline.map(|baseline| baseline.changes(&report));
    let changes = changes.as_deref();
    let text = || match format {
        Format::Text => terminal::report(&report, changes),
        Format::Json => {
            serde_json::to_string_pretty(&json::report(&report, changes)).expect("a report is plain data") + "\n"
        }
        Format::Markdown => markdown::report(&report, changes),
        Format::Html => html::report(&report, changes),
    };
    if let Some(path) = &args.out {
        let plain = anstream::adapter::strip_str(&text()).to_string();
        let kept = global.write(path, plain.as_bytes(), format.marker())?;
        report.add(Kept::warnings(kept));
        global.print(&report.problems, || json::report(&report, changes), String::new)?;
    } else if format == Format::Json {
        console::annotate(&report.problems);
        console::print_json(&json::report(&report, changes))?;
    } else {
        console::problems(&report.problems);
        if format == Format::Text { console::print(&text()) } else { console::print_raw(text()) }?;
    }
    Ok(report.status)
}
