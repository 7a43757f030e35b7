//! The index of outputs that site generators read.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Report, signature};
use crate::disk;
use crate::problem::Problem;
use crate::source::composed;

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

/// By output name.
type Index = BTreeMap<String, Entry>;

/// A scene that is broken, or not among those `chosen`, keeps the entry that it has, as it keeps its file.
pub fn write(path: &Path, report: &Report, chosen: &[String]) -> Result<(), Problem> {
    disk::refuse_source(path, &report.files_read, &report.folders_listed)?;
    let refuse = |message: &str, hint: &str| Problem::error(message).hint(hint).in_file(path);
    let from_index = |file: &Path| disk::relative(file, disk::folder_of(path));
    let Some(mut index) = read(path) else {
        let hint = "choose another name for the index, or delete the file";
        return Err(refuse("this file is not an index that pixpub wrote", hint));
    };
    if let Some(name) = report.files().map(|file| &file.output).duplicates().next() {
        let message = format!("two sites publish a `{name}`, so they cannot share an index");
        return Err(refuse(&message, "build each with `--site` and an index of its own"));
    }
    let is_broken = |scene: &str| report.broken.iter().any(|broken| broken.scene == scene);
    let is_chosen = |scene: &str| chosen.is_empty() || chosen.iter().any(|name| composed(name) == scene);
    let removed = report.removed.iter().map(|file| from_index(file)).collect_vec();
    index.retain(|_, Entry { scene, path, .. }| {
        (!report.complete || is_broken(scene) || !is_chosen(scene)) && !removed.contains(path)
    });
    index.extend(report.files().map(|file| {
        let (scene, path, hash) = (file.scene.clone(), from_index(&file.path), file.hash.clone());
        (file.output.clone(), Entry { scene, path, size: file.raw, view_box: file.view_box, hash })
    }));
    let text = serde_json::to_string_pretty(&index).expect("an index is plain data") + "\n";
    disk::write_if_changed(path, text.as_bytes())
}

/// Nothing for a file of another kind.
fn read(path: &Path) -> Option<Index> {
    let text = signature::our_side(&disk::read(path).unwrap_or_default());
    if text.trim().is_empty() { Some(Index::new()) } else { serde_json::from_str(&text).ok() }
}
