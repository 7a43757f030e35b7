use std::path::PathBuf;

use serde_json::json;

use super::{Global, Outcome, absolute_path};
use crate::disk::{self, Kept};
use crate::model::Facing;
use crate::picture::Png;
use crate::picture::render::{self, RenderOptions, Subject};
use crate::problem::Problem;
use crate::publish::Status;
use crate::report::{printable, shown};

#[derive(clap::Args)]
pub struct Args {
    /// The scene to draw
    #[arg(required_unless_present = "object")]
    scene: Option<String>,
    /// Draw this object alone, in place of a scene
    #[arg(long, value_name = "NAME", conflicts_with_all = ["scene", "variant"])]
    object: Option<String>,
    /// The way that a rig faces
    #[arg(long, value_enum, conflicts_with = "scene")]
    facing: Option<Way>,
    /// The moment to draw, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0.0, value_parser = time, allow_negative_numbers = true)]
    time: f64,
    /// Draw each pixel as a square of N
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=256))]
    scale: u32,
    /// The variant of each run to show, or `all` [default: the scene's `variant`, or else the first]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Draw what a page shows `--time` after it has put this state in `data-state`; may be repeated
    #[arg(long, value_name = "NAME")]
    state: Vec<String>,
    /// Draw in one of the manifest's themes
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// The PNG to write
    #[arg(long, value_name = "FILE", value_parser = absolute_path())]
    out: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Way {
    Left,
    Right,
    Forward,
    Auto,
}

pub fn run(args: Args, global: &Global) -> Outcome {
    let subject = match (args.object, args.scene) {
        (Some(name), _) => Subject::Object { name, facing: args.facing.map(Facing::from) },
        (None, name) => Subject::Scene { name: name.expect("clap requires one"), variant: args.variant },
    };
    let options = RenderOptions { time: args.time, scale: args.scale, states: args.state, theme: args.theme };
    let Png { bytes, width, height } = render::to_png(&global.manifests()?, &subject, &options)?;
    if args.out.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("png")) {
        let hint = "give `--out` a name that ends in `.png`; `pixpub build` makes the SVGs";
        return Err(Problem::error("`render` writes a PNG").hint(hint).in_file(&args.out).into());
    }
    let warnings = Kept::warnings(global.write(&args.out, &bytes, "")?);
    let path = shown(&args.out);
    let line = format!("wrote {} ({width} × {height})\n", printable(&path));
    // A stream, such as `/dev/stdout`, must get nothing but the picture.
    let text = if disk::is_stream(&args.out) { String::new() } else { line };
    global.finish(Status::Fine, &warnings, json!({ "path": path, "width": width, "height": height }), text)
}

fn time(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|ms: &f64| ms.is_finite() && *ms >= 0.0).ok_or("expected milliseconds, from 0")
}

impl From<Way> for Facing {
    fn from(way: Way) -> Self {
        match way {
            Way::Left => Self::Left,
            Way::Right => Self::Right,
            Way::Forward => Self::Forward,
            Way::Auto => Self::Auto,
        }
    }
}
