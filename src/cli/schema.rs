use std::path::PathBuf;

use serde_json::{Map, Value};

use super::{Global, Outcome, absolute_path, console};
use crate::disk::Kept;
use crate::problem::Problem;
use crate::publish::Status;
use crate::source;

/// How the title of every schema starts.
const MARKER: &str = "\"pixpub ";

#[derive(clap::Args)]
pub struct Args {
    /// The kind of file [default: all, by kind]
    #[arg(value_parser = ["manifest", "palette", "object", "scene"])]
    kind: Option<String>,
    /// Write each as KIND.schema.json in this folder, in place of printing it
    #[arg(long, value_name = "DIR", value_parser = absolute_path())]
    out: Option<PathBuf>,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let is_chosen = |kind: &str| args.kind.as_deref().is_none_or(|chosen| chosen == kind);
    let schemas = source::schemas().into_iter().filter(|(kind, _)| is_chosen(kind));
    let Some(folder) = &args.out else {
        let all: Map<_, _> = schemas.map(|(kind, schema)| (kind.to_owned(), schema)).collect();
        console::print_raw(text(&args.kind.as_ref().map_or_else(|| all.clone().into(), |kind| all[kind].clone())))?;
        return Ok(Status::Fine);
    };
    if folder.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) && !folder.is_dir() {
        let hint = "for one file, use `pixpub schema KIND > FILE`";
        return Err(Problem::error("`--out` names a folder").hint(hint).in_file(folder).into());
    }
    let (mut written, mut kept) = (Vec::new(), Vec::new());
    for (name, text) in schemas.map(file) {
        let path = folder.join(name);
        match global.write(&path, text.as_bytes(), MARKER) {
            Ok(old) => kept.extend(old),
            Err(problem) => return Err([Kept::warnings(kept), vec![problem]].concat()),
        }
        written.push(path);
    }
    global.show_written(&written, &Kept::warnings(kept), "")
}

/// A schema's file name and text.
pub fn file((kind, schema): (&str, Value)) -> (String, String) {
    (format!("{kind}.schema.json"), text(&schema))
}

fn text(schema: &Value) -> String {
    format!("{schema:#}\n")
}
