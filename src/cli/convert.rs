use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;

use super::{Global, Outcome, absolute_path, finish_writes_on_interrupt, size};
use crate::disk::{self, Kept, Record, Store, is_stream};
use crate::picture::Svg;
use crate::picture::convert::ConvertOptions;
use crate::problem::Problem;
use crate::publish::Status;
use crate::report::{count, printable, shown};
use crate::source::file_identity;
use crate::{import, limits};

/// Text that every converted SVG has.
const MARKER: &str = "crispEdges";

#[derive(clap::Args)]
pub struct Args {
    /// PNG, GIF or Aseprite files, atlases or Tiled maps
    #[arg(required = true, value_name = "INPUT", value_parser = absolute_path())]
    inputs: Vec<PathBuf>,
    /// The SVG to write, or a folder for them all [default: beside each input]
    #[arg(long, short, value_name = "FILE_OR_DIR", value_parser = absolute_path())]
    out: Option<PathBuf>,
    /// The tag of an Aseprite file or an atlas to play [default: all its frames]
    #[arg(long, value_name = "NAME")]
    tag: Option<String>,
    /// Leave out a layer or group of a map or an Aseprite file; may be repeated
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
    /// Draw only this layer or group, even if it was saved hidden; may be repeated
    #[arg(long, value_name = "NAME")]
    show_layer: Vec<String>,
    /// Cut a sprite sheet into frames of this size, row by row, and play them
    #[arg(long, value_name = "W,H", value_parser = size)]
    cell: Option<[u32; 2]>,
    /// Pixels above and to the left of the first cell [default: 0]
    #[arg(long, value_name = "N", requires = "cell")]
    margin: Option<u32>,
    /// Pixels between one cell and the next [default: 0]
    #[arg(long, value_name = "N", requires = "cell")]
    spacing: Option<u32>,
    /// Play only the first N cells; without `--cell`, divide the sheet's width into N frames
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Milliseconds for each frame [default: the file's own times, or 200]
    #[arg(long, value_name = "MS")]
    ms: Option<u32>,
    /// Set width and height to N times the picture's size [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::SVG_SCALE)))]
    scale: Option<u32>,
    /// Write no width and height, so that the SVG fills its container
    #[arg(long, conflicts_with = "scale")]
    responsive: bool,
    /// Write no <use>, for hosts that strip it
    #[arg(long)]
    flat: bool,
    /// Convert art however heavy its SVG is, and do not warn of it
    #[arg(long)]
    force: bool,
}

#[derive(Serialize)]
struct Converted {
    input: String,
    path: String,
    width: u32,
    height: u32,
    raw: usize,
    #[serde(skip)]
    kept: Option<Kept>,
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
    let mut outputs = outputs.into_iter().flatten().collect_vec();
    let kept = Kept::warnings(outputs.iter_mut().filter_map(|output| output.kept.take()));
    // Maps may share a broken tileset.
    let problems = problems.into_iter().flatten().unique().chain(kept).collect_vec();
    let status = if outputs.len() == jobs.len() { Status::Fine } else { Status::Failed };
    let line = |Converted { path, width, height, raw, .. }: &Converted| {
        format!("wrote {} ({width} × {height}, {})\n", printable(path), count(*raw, "byte"))
    };
    let files = outputs.iter().filter(|_| !args.out.as_deref().is_some_and(is_stream));
    global.finish(status, &problems, json!({ "outputs": outputs }), files.map(line).join(""))
}

/// Each input with its output. Nothing is converted if any would replace an input or another output.
fn plan(args: &Args) -> Result<Vec<(&Path, PathBuf)>, Vec<Problem>> {
    let inputs = args.inputs.iter().unique().collect_vec();
    let jobs = inputs.iter().map(|input| Ok((input.as_path(), output(input, args.out.as_deref())?)));
    let jobs: Vec<_> = jobs.collect::<Result<_, Problem>>()?;
    let identity = |path: &Path| file_identity(disk::resolve(path));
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
                .hint("`convert` takes PNG, GIF and Aseprite files, atlases and Tiled maps"),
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
    if (is_svg && !out.is_dir()) || is_stream(out) {
        Ok(out.into())
    } else if out.is_file() || (import::is_picture(out) && !out.is_dir()) {
        let hint = "give `--out` a folder, or a name that ends in `.svg`";
        Err(Problem::error("`convert` writes only SVGs").hint(hint).in_file(out))
    } else {
        Ok(out.join(beside.file_name().unwrap_or_default()))
    }
}

fn convert(input: &Path, output: &Path, args: &Args, warnings: &mut Vec<Problem>) -> Result<Converted, Vec<Problem>> {
    let Args { cell, frames, ms, scale, responsive, flat, force, .. } = *args;
    let options = ConvertOptions {
        tag: args.tag.clone(),
        hide_layers: args.hide_layer.clone(),
        show_layers: args.show_layer.clone(),
        cell,
        margin: args.margin.unwrap_or(0),
        spacing: args.spacing.unwrap_or(0),
        frames,
        ms,
        scale,
        responsive,
        flat,
        force,
    };
    let Svg { text, width, height, warnings: found } = crate::convert(input, &options)?;
    warnings.extend(found);
    let (store, origin) = (Store::of_user(), disk::resolve(input));
    let is_named = args.out.as_deref() == Some(output);
    if !is_named && disk::read(output).is_some_and(|old| !old.is_empty() && old != text.as_bytes()) {
        store.record_of(output).map_or(Ok(()), |record| refuse_if_in_use(output, &record, &origin))?;
    }
    let kept = store.write(output, text.as_bytes(), &origin.to_string_lossy(), if is_named { "" } else { MARKER })?;
    Ok(Converted { input: shown(input), path: shown(output), width, height, raw: text.len(), kept })
}

/// Fails if an earlier conversion has been edited since, or belongs to another input.
fn refuse_if_in_use(output: &Path, record: &Record, input: &Path) -> Result<(), Problem> {
    let owner = Path::new(&record.origin);
    let message = if !record.matches(output) {
        "this SVG has been changed since pixpub wrote it".into()
    } else if owner != input && owner.exists() {
        format!("this is the SVG of `{}`", shown(owner))
    } else {
        return Ok(());
    };
    Err(Problem::error(message).hint("name it with `--out` to replace it, or choose another name").in_file(output))
}
