//! Every site's scenes and objects, with their thumbnails and sizes.

use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::pixels::Color;
use crate::problem::Problem;
use crate::publish::{Report, disk};
use crate::serve::reply::{self, Refusal};
use crate::serve::snapshot::{Kind, Snapshot, Subject};
use crate::serve::state::{self, State};
use crate::source::{Files, Loaded, Site};

#[derive(Deserialize)]
pub struct Call {
    /// With the scenes' pictures and sizes. These change with every edit, and the editor does not show them.
    #[serde(default)]
    full: bool,
}

pub fn gallery(state: &State, call: Call) -> Result<Value, Refusal> {
    let build = state.build();
    let sites = build.manifests.iter().filter_map(|manifest| Site::open(manifest, Files::default()).value);
    let sites = sites.map(|site| describe(state, &site, &build.report, call.full)).collect_vec();
    Ok(json!({ "sites": sites, "problems": reply::problems(&build.report.problems) }))
}

fn describe(state: &State, site: &Site, report: &Report, full: bool) -> Value {
    let manifest = &site.manifest;
    let key = state::site_key(&manifest.path);
    let card =
        |kind, name: &str| card(state, site, &Subject { site: key.clone(), kind, name: name.into(), variant: None });
    let scenes = site.scene_names().into_par_iter().map(|name| {
        if !full {
            return json!({ "name": name });
        }
        let mut card = card(Kind::Scene, name);
        card["output"] = json!(super::checks::output(report, manifest, name));
        card
    });
    let objects = site.object_names().into_par_iter().map(|name| {
        let mut card = card(Kind::Object, name);
        let folder = site.object_path(name).and_then(Path::parent);
        card["folder"] = json!(folder.map(|folder| disk::relative(folder, &site.folders()[0])));
        card
    });
    let [ground, grid, dark] = [manifest.card, manifest.grid, manifest.dark_page].map(|color| color.map(css));
    json!({
        "key": key,
        "name": manifest.name,
        "colors": { "card": ground, "grid": grid, "dark": dark },
        "total": report.totals.iter().find(|total| full && total.site == manifest.name),
        "scenes": scenes.collect::<Vec<_>>(),
        "objects": objects.collect::<Vec<_>>(),
    })
}

fn card(state: &State, site: &Site, subject: &Subject) -> Value {
    let kept = state.thumbnails.current(subject, site, || {
        let Loaded { value, problems, inputs } = Snapshot::load(site, subject, None);
        Loaded { value: value.and_then(|snapshot| snapshot.thumbnail()), problems, inputs }
    });
    let url = |hash: &str| format!("/thumbnail/{hash}?{}", state.guard.token);
    let picture = kept.value.map(|kept| json!({ "url": url(&kept.hash), "size": kept.size }));
    json!({ "name": subject.name, "picture": picture, "broken": kept.problems.iter().any(Problem::is_error) })
}

fn css(color: Color) -> String {
    format!("#{:08x}", u32::from_be_bytes(color.rgba()))
}
