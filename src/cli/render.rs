use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::value_parser;
use serde_json::json;

use super::{Global, Outcome, absolute_path, console, size};
use crate::disk::{self, Kept};
use crate::limits;
use crate::model::{Facing, Format, Medium};
use crate::picture::canvas::Canvas;
use crate::picture::film::{Camera, Film};
use crate::picture::png;
use crate::picture::render::{RenderOptions, Subject};
use crate::pixels::Color;
use crate::problem::Problem;
use crate::publish::Status;
use crate::report::{count, printable, shown};
use crate::source::{self, Framing, Site, Timing};

/// A larger image waits in a temporary file until it is whole.
const BYTES_IN_MEMORY: usize = 4 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The scene to draw
    #[arg(required_unless_present = "object")]
    scene: Option<String>,
    /// Draw this object alone, in place of a scene
    #[arg(long, value_name = "NAME", conflicts_with_all = ["scene", "variant"])]
    object: Option<String>,
    /// The way that a rig faces
    #[arg(long, value_parser = Facing::NAMES, conflicts_with = "scene")]
    facing: Option<String>,
    /// The moment that a PNG shows, in milliseconds [default: 0]
    #[arg(long, value_name = "MS", value_parser = time, allow_negative_numbers = true)]
    time: Option<f64>,
    /// The millisecond at which a film starts [default: 0]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(..=i64::from(limits::DURATION)))]
    from: Option<u32>,
    /// The millisecond at which a film ends [default: after one whole loop]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(..=i64::from(limits::DURATION)))]
    to: Option<u32>,
    /// A film's frames a second [default: a frame at each change]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(limits::FPS)))]
    fps: Option<u32>,
    /// Draw each pixel as a square of N [default: the largest that fits `--size`, or else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=256))]
    scale: Option<u32>,
    /// Centre the picture in an image of this size, such as 1200x630
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// A CSS or palette colour to put behind the picture [default: transparent, or white in a video]
    #[arg(long, value_name = "COLOUR")]
    background: Option<String>,
    /// The variant of each run to show, or `all` [default: the scene's `variant`, or else the first]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Draw what a page shows `--time` after it has put this state in `data-state`; may be repeated
    #[arg(long, value_name = "NAME")]
    state: Vec<String>,
    /// Draw in one of the manifest's themes
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    #[arg(long, value_name = "FILE", value_parser = absolute_path())]
    #[arg(help = format!("The picture or film to write, whose name ends in {}", extensions()))]
    out: PathBuf,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let subject = match (args.object, args.scene) {
        (Some(name), _) => Subject::Object { name, facing: args.facing.as_deref().and_then(Facing::named) },
        (None, name) => Subject::Scene { name: name.expect("clap requires one"), variant: args.variant },
    };
    let format = format_of(&args.out)?;
    let is_still = format.medium() == Medium::Still;
    if !is_still && args.time.is_some() {
        return Err(Problem::error("`--time` is only for a still picture").hint("use `--from` and `--to`").into());
    } else if is_still && args.from.or(args.to).or(args.fps).is_some() {
        let hint = format!("use `--time`, or end `--out` in {}", Format::extensions_of(&[Medium::Film, Medium::Video]));
        return Err(Problem::error("`--from`, `--to` and `--fps` are only for a film").hint(hint).into());
    }
    let look = RenderOptions { states: args.state, theme: args.theme, ..RenderOptions::default() };
    let site = subject.site(&global.manifests()?)?;
    let stage = &subject.stage(&site, &look)?;
    let background = args.background.map(|text| color(&text, &site)).transpose()?;
    let canvas = Canvas::new(stage.view, Framing { scale: args.scale, size: args.size, background })?;
    let (store, path) = (global.store_for(&args.out)?, shown(&args.out));
    let (time, timing) =
        (args.time.unwrap_or(0.0), Timing { from: args.from.unwrap_or(0), to: args.to, fps: args.fps });
    let progress = console::Progress::start("{percent}%");
    let camera = Camera { stage, canvas, time, timing, png: png::encode, progress: &|total| progress.step(total) };
    let mut file = BufWriter::new(tempfile::spooled_tempfile(BYTES_IN_MEMORY));
    let Film { size: [width, height], frames, ms, mut warnings } = camera.write(format, &mut file)?;
    drop(progress);
    file.flush().map_err(|error| disk::failure("write", &args.out, &error))?;
    warnings.extend(Kept::warnings(store.write_from(&args.out, file.get_mut(), "", "")?));
    let (mut data, mut facts) =
        (json!({ "path": path, "width": width, "height": height }), format!("{width} × {height}"));
    if !is_still {
        (data["frames"], data["duration"]) = (frames.into(), ms.into());
        facts += &format!(", {} in {ms} ms", count(frames, "frame"));
    }
    // A stream, such as `/dev/stdout`, must get nothing but the picture.
    let text =
        if disk::is_stream(&args.out) { String::new() } else { format!("wrote {} ({facts})\n", printable(&path)) };
    global.finish(Status::Fine, &warnings, data, text)
}

/// The format that the file's name asks for. A name without an extension, such as a stream's, gets a PNG.
fn format_of(path: &Path) -> Result<Format, Problem> {
    let format = path.extension().map_or(Some(Format::Png), |_| Format::of(&path.to_string_lossy()));
    format.filter(|format| *format != Format::Svg).ok_or_else(|| {
        let hint = format!("end `--out` in {}; `pixpub build` makes the SVGs", extensions());
        Problem::error("`render` writes a PNG or a film").hint(hint).in_file(path)
    })
}

fn extensions() -> String {
    Format::extensions_of(&[Medium::Still, Medium::Film, Medium::Video])
}

/// CSS is asked first, so that `white` is the same in every site.
fn color(text: &str, site: &Site) -> Result<Color, Problem> {
    let css = csscolorparser::parse(text).ok().map(|color| color.to_rgba8().into());
    let named = || site.colors().find(|(name, _)| *name == source::composed(text)).map(|(_, color)| color);
    let hint = "give a colour of the palette, or a CSS colour such as '#f4efe6' or ivory";
    css.or_else(named).ok_or_else(|| source::unknown("colour", text, site.colors().map(|(name, _)| name), hint))
}

fn time(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|ms: &f64| ms.is_finite() && *ms >= 0.0).ok_or("expected milliseconds, from 0")
}
