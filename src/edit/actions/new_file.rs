//! New source files, named and written like their neighbours.

use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::edit::draft::Draft;
use crate::edit::text::{Node, Style};
use crate::edit::{Outcome, refuse};
use crate::report::shown;
use crate::source::{file_identity, is_json};

/// Well below what file systems allow.
const LONGEST_NAME: usize = 200;

/// The name that `folder/name` gives a scene or an object, if every system can have such a file.
pub fn checked_name(path: &str) -> Outcome<&str> {
    let is_plain = |part: &str| {
        (1..=LONGEST_NAME).contains(&part.len())
            && !part.starts_with(['.', ' '])
            && !part.ends_with(['.', ' '])
            && !is_device(part)
            && !part.contains(|c: char| c.is_control() || "\\:*?\"<>|#".contains(c))
    };
    if !path.split('/').all(is_plain) || is_json(Path::new(path)) {
        return refuse(
            format!("`{path}` cannot be a name"),
            "give one such as `pine` or `plants/pine`, with no extension",
        );
    }
    Ok(path.rsplit('/').next().unwrap_or(path))
}

/// Windows keeps these names for devices, whatever extension follows.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    let port = stem.strip_suffix(|digit| ('1'..='9').contains(&digit));
    matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

/// Writes the members of `data` that are not null to `stem`, with the extension and the style of the site's other files.
/// Gives the whole path.
pub fn create(draft: &mut Draft, stem: PathBuf, mut data: Json) -> Outcome<PathBuf> {
    let site = &draft.site;
    let scenes = site.scene_names().into_iter().filter_map(|name| site.scene_path(name));
    let model = scenes.clone().chain([site.manifest.path.as_path()]).find(|path| is_json(path));
    let extension = model.and_then(Path::extension).map_or("json5".into(), |end| end.to_ascii_lowercase());
    let path = stem.with_added_extension(extension);
    let is_alike = |other: &&Path| file_identity(other) == file_identity(&path);
    let objects = site.object_names().into_iter().filter_map(|name| site.object_path(name));
    if let Some(taken) = scenes.chain(objects).find(is_alike).or(draft.read(&path)?.and(Some(&path))) {
        return refuse(format!("`{}` exists already", shown(taken)), "choose another name");
    }
    data.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
    let style = model.and_then(|model| Node::parse(&draft.source(model).ok()?).ok()?.style());
    draft.write(&path, None, Some(style.unwrap_or_else(|| Style::plain(&path)).file(&data)));
    Ok(path)
}
