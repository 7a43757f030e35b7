//! Choosing among the sites that a `manifests/` folder may hold.

use std::path::PathBuf;

use itertools::Itertools;

use crate::disk::shown;
use crate::problem::Problem;
use crate::source::{Files, Site};

/// The sites that can be opened, and the problems of the others.
pub fn open_all(manifests: &[PathBuf], files: &Files) -> (Vec<Site>, Vec<Problem>) {
    let opened = manifests.iter().map(|manifest| Site::open(manifest, files.clone()).into_result());
    let (sites, problems): (_, Vec<_>) = opened.partition_result();
    (sites, problems.concat())
}

/// The one site that `has` the scene or object `name`. If none has, the first, which can then say what it lacks.
pub fn open_holder(
    manifests: &[PathBuf],
    files: &Files,
    name: &str,
    has: impl Fn(&Site) -> bool,
) -> Result<Site, Vec<Problem>> {
    let (sites, problems) = open_all(manifests, files);
    let (mut holders, others): (Vec<_>, Vec<_>) = sites.into_iter().partition(has);
    if holders.len() > 1 {
        let manifests = holders.into_iter().map(|site| site.manifest.path).collect_vec();
        return Err(ask_for_site(format!("{} sites have a `{name}`", manifests.len()), &manifests).into());
    }
    holders.pop().or(others.into_iter().next().filter(|_| problems.is_empty())).ok_or(problems)
}

/// The manifests whose sites pass a test.
pub fn sites_with(manifests: &[PathBuf], has: impl Fn(&Site) -> bool) -> Vec<PathBuf> {
    open_all(manifests, &Files::default()).0.into_iter().filter(has).map(|site| site.manifest.path).collect()
}

pub fn ask_for_site(message: String, manifests: &[PathBuf]) -> Problem {
    let choices = manifests.iter().map(|manifest| format!("`--site {}`", shown(manifest))).join(" or ");
    Problem::error(message).hint(format!("choose one with {choices}"))
}
