//! Finding a site's manifest.

use std::fs;
use std::path::{Path, PathBuf};

use super::filesystem::{Files, unreadable};
use crate::import;
use crate::json;
use crate::problem::Problem;
use crate::source::paths::{is_hidden, is_json, is_named, tidy};

/// The manifests that `site` names or holds. Without it, those of the current folder or the nearest above with any.
pub fn find_manifests(site: Option<&Path>) -> Result<Vec<PathBuf>, Problem> {
    let start = tidy(site.unwrap_or(Path::new(".")));
    if !fs::metadata(&start).map_err(|error| unreadable(&start, &error))?.is_dir() {
        return Ok(vec![start]);
    }
    let (levels, place) = if site.is_some() { (1, "") } else { (usize::MAX, " or above it") };
    for folder in start.ancestors().take(levels) {
        let found = manifests_in(folder)?;
        if !found.is_empty() {
            return Ok(found);
        }
    }
    let hint = if start.join("manifest.json").is_file() {
        "`manifest.json` was taken for a web app's: if it is pixpub's, add `\"format\": 2` to it"
    } else {
        "name one with `--site PATH`, or start a site with `pixpub init`"
    };
    Err(Problem::error(format!("there is no manifest in `{}`{place}", start.display())).hint(hint))
}

fn manifests_in(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let own = Files::default().list(folder, 1)?;
    let json5 = own.iter().find(|path| is_named(path, "manifest.json5"));
    if let Some(manifest) =
        json5.or_else(|| own.iter().find(|path| is_named(path, "manifest.json") && may_be_ours(path)))
    {
        return Ok(vec![manifest.clone()]);
    }
    let below = Files::default().list(&folder.join("manifests"), 1)?;
    let listed = if below.is_empty() && folder.ends_with("manifests") { own } else { below };
    Ok(listed.into_iter().filter(|path| is_json(path)).collect())
}

/// Web apps have a `manifest.json` too. If it does not parse, its text is searched, so that a broken manifest of ours
/// still gets its syntax error.
fn may_be_ours(path: &Path) -> bool {
    let source = Files::default().text(path).ok().filter(|source| !source.text.trim().is_empty());
    let Some(source) = source else { return true };
    let root = json::parse(&source);
    ["format", "source"]
        .iter()
        .any(|key| root.as_ref().map_or(source.text.contains(key), |root| root.get(key).is_some()))
}

/// Whether a file at `path` would be taken up from `folder`, which is a site's `objects/`, `scenes/` or `manifests/`.
pub fn is_found_in(folder: &Path, path: &Path) -> bool {
    let Ok(inside) = path.strip_prefix(folder) else { return false };
    let is_too_deep = folder.ends_with("manifests") && inside.iter().count() > 1;
    let is_wanted = is_json(path) || (folder.ends_with("objects") && import::is_picture(path));
    is_wanted && !is_too_deep && !inside.ancestors().any(is_hidden)
}
