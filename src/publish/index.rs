//! The index of outputs that site generators read.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::job::Job;
use super::{Options, Report};
use crate::disk::{self, Kept, Store};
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
    /// Earlier releases wrote no width or height.
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<u32>,
    hash: String,
    #[serde(rename = "styleHash", skip_serializing_if = "Option::is_none")]
    style_hash: Option<String>,
}

/// By output name.
type Index = BTreeMap<String, Entry>;

/// Text that every entry has.
const MARKER: &str = r#""viewBox": ["#;

/// A scene that is broken, or that the run was not asked for, keeps its entry as it keeps its file.
pub fn write(
    path: &Path,
    jobs: &[Job],
    report: &Report,
    options: &Options,
    store: &Store,
) -> Result<Option<Kept>, Problem> {
    let (chosen, old) = (&options.scenes, disk::read(path).unwrap_or_default());
    let refuse = |message: &str, hint: &str| Problem::error(message).hint(hint).in_file(path);
    let from_index = |file: &Path| disk::relative(file, disk::folder_of(path));
    let parsed: Option<Index> = serde_json::from_slice(&old).ok();
    // A file with entries is no source, and finding every source would slow each build.
    if parsed.as_ref().is_none_or(Index::is_empty) {
        jobs.iter().try_for_each(|job| disk::refuse_source(&job.site, path))?;
    }
    if parsed.is_none() && !old.is_empty() && !chosen.is_empty() {
        let hint = "build every scene to renew a damaged index, or choose another name for the index";
        return Err(refuse("this file cannot be read as an index", hint));
    }
    let marker = if parsed.is_some() { "" } else { MARKER };
    let mut index = parsed.unwrap_or_default();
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
    let svgs = report.outputs.iter().map(|svg| (&svg.file, svg.style_hash.clone()));
    index.extend(svgs.chain(report.images.iter().map(|image| (image, None))).map(|(file, style_hash)| {
        let (width, height) = (Some(file.width), Some(file.height));
        let (scene, path, hash) = (file.scene.clone(), from_index(&file.path), file.hash.clone());
        (
            file.output.clone(),
            Entry { scene, path, size: file.raw, view_box: file.view_box, width, height, hash, style_hash },
        )
    }));
    let text = serde_json::to_string_pretty(&index).expect("an index is plain data") + "\n";
    store.write(path, text.as_bytes(), "index", marker)
}
