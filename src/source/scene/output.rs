//! The files that a scene publishes.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::problem::Place;
use crate::source::context::LoadContext;
use crate::source::syntax::Field;

/// A file to publish.
#[derive(Clone, Debug)]
pub struct Output {
    pub format: Format,
    /// A path with `/` that stays inside the folder it is joined to, on any system.
    pub name: String,
    /// The side of a pixel's square, in an image.
    pub scale: u32,
    pub place: Place,
}

/// A kind of file that a scene is published as. `publish/formats.rs` makes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Format {
    Svg,
    /// The picture at time 0.
    Png,
}

impl Format {
    pub const ALL: [Self; 2] = [Self::Svg, Self::Png];

    /// The format that a file's name ends in.
    pub fn of(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        Self::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(extension))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
        }
    }
}

pub fn outputs(root: Field, cx: &mut LoadContext) -> Vec<Output> {
    Format::ALL.into_iter().filter_map(|format| output(root, format, cx)).collect()
}

fn output(root: Field, format: Format, cx: &mut LoadContext) -> Option<Output> {
    let (field, scale, extension) = match format {
        Format::Svg => (root.get("output")?, None, ".svg"),
        Format::Png => (root.get("image")?.get("file")?, root.get("image")?.get("scale"), ".png"),
    };
    let name = field.name()?.replace('\\', "/");
    let name = name.trim_start_matches("./");
    if name.contains(':') || name.split('/').any(|part| matches!(part, "" | "." | "..")) {
        let hint = format!("give a name such as `hero{extension}` or `icons/boat{extension}`");
        cx.error(field, format!("`{name}` is not a file name inside the publish folder"), hint);
    } else if !name.to_ascii_lowercase().ends_with(extension) {
        let hint = format!("try `{}`", Path::new(name).with_extension(&extension[1..]).display());
        cx.error(field, format!("`{name}` does not end in `{extension}`"), hint);
    }
    Some(Output { format, name: name.into(), scale: scale.and_then(Field::whole).unwrap_or(1), place: field.place() })
}
