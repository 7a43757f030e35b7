use std::cell::RefCell;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;

use super::{Global, Outcome, absolute_path, finish_writes_on_interrupt};
use crate::disk;
use crate::problem::Problem;
use crate::publish::{Signature, Status};
use crate::report::{count, printable, shown};
use crate::source::Files;
use crate::stage::Stage;
use crate::{import, limits, svg};

#[derive(clap::Args)]
pub struct Args {
    /// PNG, GIF or Aseprite files, or Tiled maps
    #[arg(required = true, value_name = "INPUT", value_parser = absolute_path())]
    inputs: Vec<PathBuf>,
    /// The SVG to write, or a folder for them all [default: beside each input]
    #[arg(long, short, value_name = "FILE_OR_DIR", value_parser = absolute_path())]
    out: Option<PathBuf>,
    /// The tag of an Aseprite file to play [default: all its frames]
    #[arg(long, value_name = "NAME")]
    tag: Option<String>,
    /// Set width and height to N times the picture's size
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::SVG_SCALE)))]
    scale: Option<u32>,
    /// Write no <use>, for hosts that strip it
    #[arg(long)]
    flat: bool,
    /// Convert a picture even if it is not pixel art
    #[arg(long)]
    force: bool,
}

#[derive(Serialize)]
struct Converted {
    input: String,
    path: String,
    width: i32,
    height: i32,
    raw: usize,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let jobs = plan(&args)?;
    finish_writes_on_interrupt();
    let attempt = |(input, output): &(&Path, PathBuf)| {
        let mut problems = Vec::new();
        let converted = convert(input, output, &args, &mut problems).map_err(|errors| problems.extend(errors));
        (converted.ok(), problems)
    };
    // Starting threads takes longer than converting one sprite.
    let (outputs, problems): (Vec<_>, Vec<_>) =
        if jobs.len() == 1 { jobs.iter().map(attempt).unzip() } else { jobs.par_iter().map(attempt).unzip() };
    let outputs = outputs.into_iter().flatten().collect_vec();
    // Maps may share a broken tileset.
    let problems = problems.into_iter().flatten().unique().collect_vec();
    let status = if outputs.len() == jobs.len() { Status::Fine } else { Status::Failed };
    let line = |Converted { path, width, height, raw, .. }: &Converted| {
        format!("wrote {} ({width} × {height}, {})\n", printable(path), count(*raw, "byte"))
    };
    let files = outputs.iter().filter(|_| !args.out.as_deref().is_some_and(is_device));
    global.finish(status, &problems, json!({ "outputs": outputs }), files.map(line).join(""))
}

/// Each input with its output. Nothing is converted if any would replace an input or another output.
fn plan(args: &Args) -> Result<Vec<(&Path, PathBuf)>, Vec<Problem>> {
    let inputs = args.inputs.iter().unique().collect_vec();
    let jobs = inputs.iter().map(|input| Ok((input.as_path(), output(input, args.out.as_deref())?)));
    let jobs: Vec<_> = jobs.collect::<Result<_, Problem>>()?;
    // Many file systems take names that differ only in case for one file.
    let identity = |path: &Path| disk::resolve(path).to_string_lossy().to_lowercase();
    let mut owners: FxHashMap<_, _> = inputs.iter().map(|input| (identity(input), None)).collect();
    let clashes = jobs.iter().filter_map(|(input, output)| {
        let problem = match owners.insert(identity(output), Some(*input))? {
            Some(other) => Problem::error(format!(
                "`{}` and `{}` would both become `{}`",
                shown(other),
                shown(input),
                shown(output)
            ))
            .hint("give `--out` a folder, and convert inputs that share a name one at a time"),
            None if input == output => Problem::error("this is an SVG already")
                .hint("`convert` takes PNG, GIF and Aseprite files, and Tiled maps"),
            None => {
                Problem::error(format!("the output `{}` is an input", shown(output))).hint("choose another `--out`")
            }
        };
        Some(problem.in_file(input))
    });
    let clashes = clashes.collect_vec();
    if clashes.is_empty() { Ok(jobs) } else { Err(clashes) }
}

fn output(input: &Path, out: Option<&Path>) -> Result<PathBuf, Problem> {
    let beside = input.with_extension("svg");
    let Some(out) = out else { return Ok(beside) };
    let is_svg = out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    if (is_svg && !out.is_dir()) || is_device(out) {
        Ok(out.into())
    } else if out.is_file() || (import::is_picture(out) && !out.is_dir()) {
        let hint = "give `--out` a folder, or a name that ends in `.svg`";
        Err(Problem::error("`convert` writes only SVGs").hint(hint).in_file(out))
    } else {
        Ok(out.join(beside.file_name().unwrap_or_default()))
    }
}

/// Such as `/dev/stdout`, which must get nothing but the SVG.
fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file() && !path.is_dir()
}

fn convert(input: &Path, output: &Path, args: &Args, warnings: &mut Vec<Problem>) -> Result<Converted, Vec<Problem>> {
    // Ids come from the content, so that SVGs can share a page whatever their files are called.
    let content = RefCell::new(blake3::Hasher::new());
    let read = |path: &Path| {
        let bytes = Files::default().bytes(path)?;
        content.borrow_mut().update(&bytes);
        Ok(bytes.into())
    };
    if args.out.as_deref() != Some(output) {
        Signature::Conversion.refuse_foreign(output, "name it with `--out` to replace it")?;
    }
    let (scene, review) = import::scene(input, &read, args.tag.as_deref())?;
    match review.filter(|_| !args.force) {
        Some(problem) if problem.is_error() => {
            let hint = format!("{}; `--force` converts it anyway", problem.hint.as_deref().unwrap_or_default());
            return Err(vec![problem.hint(hint)]);
        }
        warning => warnings.extend(warning),
    }
    let stage = Stage::new(&scene);
    if stage.problems.iter().any(Problem::is_error) {
        return Err(stage.problems.into_iter().map(|problem| problem.in_file(input)).collect());
    }
    let prefix_seed = format!("{} {:?}", content.borrow().finalize(), args.tag);
    let svg =
        svg::write(&stage, &svg::Options { prefix_seed, scale: args.scale, flat: args.flat, ..Default::default() });
    disk::write_chosen(output, svg.text.as_bytes())?;
    let (width, height) = (stage.view.width(), stage.view.height());
    Ok(Converted { input: shown(input), path: shown(output), width, height, raw: svg.text.len() })
}
