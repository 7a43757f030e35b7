//! The index of outputs that site generators read.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::problem::Problem;
use crate::publish::{Report, disk};

#[derive(Serialize, Deserialize)]
struct Entry {
    scene: String,
    /// From the index's own folder.
    path: String,
    size: u64,
    #[serde(rename = "viewBox")]
    view_box: [i32; 4],
    hash: String,
}

/// The text of the index at `path`, by output name. A scene that is broken, or not among those `chosen`, keeps the
/// entry that it has in the `old` text, as it keeps its file.
pub fn index(report: &Report, chosen: &[String], path: &Path, old: Option<&[u8]>) -> Result<String, Problem> {
    let refuse = |message: String, hint: &str| Problem::error(message).hint(hint).in_file(path);
    let old = old.filter(|old| !old.trim_ascii().is_empty()).map(serde_json::from_slice).transpose();
    let old: Option<BTreeMap<String, Entry>> = old.map_err(|_| {
        refuse(
            "this file is not an index that pixpub wrote".into(),
            "choose another name for the index, or delete the file",
        )
    })?;
    let passed_over =
        |scene| !report.complete || report.broken.contains(scene) || !(chosen.is_empty() || chosen.contains(scene));
    let old = old.unwrap_or_default();
    let mut entries = BTreeMap::new();
    for file in report.files() {
        let (scene, hash) = (file.scene.clone(), file.hash.clone());
        let path = disk::relative(&file.path, disk::folder_of(path));
        if entries.insert(&file.output, Entry { scene, path, size: file.raw, view_box: file.view_box, hash }).is_some()
        {
            let message = format!("two sites publish a `{}`, so they cannot share an index", file.output);
            return Err(refuse(message, "build each with `--site` and an index of its own"));
        }
    }
    let kept = old.iter().filter(|(_, entry)| passed_over(&entry.scene));
    let all: BTreeMap<_, _> = kept.chain(entries.iter().map(|(name, entry)| (*name, entry))).collect();
    Ok(serde_json::to_string_pretty(&all).expect("an index is plain data") + "\n")
}
