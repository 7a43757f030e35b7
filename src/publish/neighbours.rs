//! The other sites that publish to the same folders, though this run was not asked for them.
//!
//! Such sites may have no folder of their own in common, and a note in the publish folder would be published. So each
//! build notes its publish folders in the user's folder.

use std::collections::BTreeSet;
use std::path::PathBuf;

use itertools::Itertools;

use super::job::Job;
use crate::disk::{self, checksummed};
use crate::model::Format;
use crate::sites;
use crate::source::{self, Files, Site};

const KEY: &str = "sites 1";

/// A manifest, and the folder that it publishes one format to. Links are followed in both.
type Publisher = (PathBuf, Format, PathBuf);

/// A file that a neighbour's scene names.
pub struct NeighbourFile {
    pub manifest: PathBuf,
    pub scene: String,
    pub path: PathBuf,
}

/// Notes the sites of a build, and forgets those that are gone.
pub fn register(jobs: &[Job]) {
    let ours: BTreeSet<_> = jobs.iter().flat_map(|job| publishers(&job.site)).collect();
    if !ours.is_subset(&registered())
        && let Ok(_lock) = disk::lock(&disk::user_folder())
    {
        let others = registered().into_iter().filter(|(manifest, _, folder)| manifest.exists() && folder.exists());
        checksummed::store(&disk::user_folder().join("sites"), KEY, &others.chain(ours).collect_vec());
    }
}

/// What the neighbours' scenes name now. Neighbours are the registered sites, and those in the same `manifests/`.
pub fn outputs(jobs: &[Job]) -> Vec<NeighbourFile> {
    let open = |manifests: &[PathBuf]| sites::open_all(manifests, &Files::default()).0;
    let ours = jobs.iter().flat_map(|job| publishers(&job.site)).collect_vec();
    let is_other = |manifest: &PathBuf| ours.iter().all(|(own, ..)| *own != disk::resolve(manifest));
    let overlaps = |folder: &PathBuf| ours.iter().any(|(.., own)| own.starts_with(folder) || folder.starts_with(own));

    let roots = jobs.iter().map(|job| disk::site_root(&job.site.manifest.path)).unique();
    let siblings = roots.flat_map(|root| source::find_manifests(Some(&root))).flatten().filter(is_other).collect_vec();
    let mut known = registered();
    known.extend(open(&siblings).iter().flat_map(publishers));

    let mut outputs = Vec::new();
    for (manifest, format, folder) in
        known.iter().filter(|(manifest, _, folder)| overlaps(folder) && is_other(manifest))
    {
        let Some(site) = open(std::slice::from_ref(manifest)).pop() else { continue };
        for scene in site.scene_names() {
            let named = site.outputs(scene).into_iter().filter(|output| output.format == *format);
            let paths = named.map(|output| folder.join(output.name));
            outputs.extend(paths.map(|path| NeighbourFile { manifest: manifest.clone(), scene: scene.into(), path }));
        }
    }
    outputs
}

fn registered() -> BTreeSet<Publisher> {
    checksummed::load(&disk::user_folder().join("sites"), KEY).unwrap_or_default()
}

fn publishers(site: &Site) -> impl Iterator<Item = Publisher> {
    let manifest = &site.manifest;
    Format::published().map(|format| (disk::resolve(&manifest.path), format, disk::resolve(format.folder(manifest))))
}
