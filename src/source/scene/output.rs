//! The files that a scene publishes.

use std::path::Path;

use crate::problem::Place;
use crate::source::context::LoadContext;
use crate::source::syntax::Field;

/// A file to publish.
#[derive(Clone, Debug)]
pub struct Output {
    /// A path with `/` that stays inside the folder it is joined to, on any system.
    pub name: String,
    pub place: Place,
}

/// The SVG and the PNG.
pub fn outputs(root: Field, cx: &mut LoadContext) -> [Option<Output>; 2] {
    let fields = [(root.get("output"), ".svg"), (root.get("image").and_then(|image| image.get("file")), ".png")];
    fields.map(|(field, extension)| output(field?, extension, cx))
}

fn output(field: Field, extension: &str, cx: &mut LoadContext) -> Option<Output> {
    let name = field.name()?.replace('\\', "/");
    let name = name.trim_start_matches("./");
    if name.contains(':') || name.split('/').any(|part| matches!(part, "" | "." | "..")) {
        let hint = format!("give a name such as `hero{extension}` or `icons/boat{extension}`");
        cx.error(field, format!("`{name}` is not a file name inside the publish folder"), hint);
    } else if !name.to_ascii_lowercase().ends_with(extension) {
        let hint = format!("try `{}`", Path::new(name).with_extension(&extension[1..]).display());
        cx.error(field, format!("`{name}` does not end in `{extension}`"), hint);
    }
    Some(Output { name: name.into(), place: field.place() })
}
