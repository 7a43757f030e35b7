//! What waits for a decision: agents' proposals, and the steps that undo and redo would take.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Picture, ProblemView};
use crate::edit::History;
use crate::model::Scene;
use crate::picture::render;
use crate::pixels::{Raster, Rect, Region};
use crate::problem::Problem;
use crate::serve::response::Refusal;
use crate::serve::state::{State, site_id};
use crate::source::{Files, Loaded, Site};
use crate::stage;

/// Into how many parts a loop is cut, in search of a difference.
const MOMENTS: u32 = 16;
/// Sprites and ambients move in a scene without a loop too.
const SHORTEST_SEARCH_MS: u32 = 2000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct PendingRequest {
    /// The site that is open.
    site: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProposalRequest {
    site: String,
    id: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pending {
    proposals: Vec<Proposal>,
    history: Option<History>,
}

/// A row of the `proposal_list` command, with its site.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Proposal {
    #[serde(default)]
    site: String,
    id: String,
    title: String,
    /// Seconds since 1970.
    created: u64,
    files: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProposalDetails {
    diff: String,
    scenes: Vec<Comparison>,
    /// Why the proposal no longer applies.
    problems: Vec<ProblemView>,
    /// Those that the scenes would have afterwards, and do not have now.
    warnings: Vec<ProblemView>,
}

/// A scene before and after a proposal.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Comparison {
    name: String,
    before: Option<Picture>,
    after: Option<Picture>,
    /// The bounds of the pixels that differ.
    changed: Option<[i32; 4]>,
    /// The moment and the variant that are shown: the first found in which the two differ.
    time: u32,
    variant: Option<String>,
}

pub fn pending(state: &State, PendingRequest { site }: PendingRequest) -> Result<Pending, Refusal> {
    let mut proposals = Vec::new();
    for site in state.build().manifests.iter().map(|manifest| site_id(manifest)) {
        // The gallery shows the errors of a site that cannot be opened.
        let Ok(list) = state.with_session(&site, |session| session.run("proposal_list", json!({})))? else { continue };
        let listed = Vec::<Proposal>::deserialize(&list.json()["proposals"]).expect("the command lists these fields");
        proposals.extend(listed.into_iter().map(|proposal| Proposal { site: site.clone(), ..proposal }));
    }
    let history = site.map(|site| state.with_session(&site, |session| session.history())).transpose()?;
    Ok(Pending { proposals, history })
}

pub fn proposal(state: &State, ProposalRequest { site, id }: ProposalRequest) -> Result<ProposalDetails, Refusal> {
    let (shown, applied) = state.with_session(&site, |session| {
        (session.run("proposal_show", json!({ "id": id })), session.proposal_files(&id))
    })?;
    let (shown, manifest) = (shown?.json(), state.manifest(&site)?);
    let refusal = applied.as_ref().err().cloned().unwrap_or_default();
    let [before, after] = [Ok(Files::default()), applied].map(|files| Site::open(&manifest, files.ok()?).value);
    let names = shown["scenes"].as_array().into_iter().flatten().filter_map(Value::as_str).collect_vec();
    let scenes = names.iter().map(|name| comparison(name, [before.as_ref(), after.as_ref()])).collect();
    let [old, mut new] = [&before, &after].map(|site| site.as_ref().map_or(Vec::new(), |site| warnings(site, &names)));
    new.retain(|warning| old.iter().all(|known| known.message != warning.message));
    let diff = shown["diff"].as_str().unwrap_or_default().into();
    Ok(ProposalDetails { diff, scenes, problems: super::problems(&refusal), warnings: super::problems(&new) })
}

fn warnings(site: &Site, scenes: &[&str]) -> Vec<Problem> {
    let of_scene = |name: &&str| {
        let Loaded { value, mut problems, .. } = site.scene(name);
        if let Some(file) = value.filter(|file| render::stage(file, &mut problems).is_some()) {
            problems.extend(stage::review(&file.scene));
        }
        problems
    };
    scenes.iter().flat_map(of_scene).unique().collect()
}

fn comparison(name: &str, sites: [Option<&Site>; 2]) -> Comparison {
    let scenes = sites.iter().filter_map(|site| Some((*site)?.scene(name).value?.scene)).collect_vec();
    let variants = scenes.iter().flat_map(Scene::variants).unique().map(Some);
    let (times, mut first) = (moments(&scenes), None);
    'search: for variant in [None].into_iter().chain(variants) {
        let stages = sites.map(|site| render::scene_stage(site?, name, variant, &Default::default()).ok());
        for &time in &times {
            let pictures = stages.each_ref().map(|stage| Some(stage.as_ref()?.picture(time.into())));
            let differs = pictures[0] != pictures[1];
            if differs || first.is_none() {
                first = Some((time, variant, pictures));
            }
            if differs {
                break 'search;
            }
        }
    }
    let (time, variant, [before, after]) = first.expect("time 0 is always tried");
    let changed = before.as_ref().zip(after.as_ref()).and_then(|(before, after)| difference(before, after));
    let [before, after] = [before, after].map(|picture| Picture::inline(&picture?).ok());
    let (changed, variant) = (changed.map(Rect::view_box), variant.map(String::from));
    Comparison { name: name.into(), before, after, changed, time, variant }
}

/// Time 0, the times of keys, and then times spread over the loop.
fn moments(scenes: &[Scene]) -> Vec<u32> {
    let keys = scenes.iter().flat_map(Scene::items).flat_map(|item| &item.track).map(|key| key.t);
    let length = scenes.iter().map(|scene| scene.duration).fold(SHORTEST_SEARCH_MS, u32::max);
    let spread = (1..MOMENTS).map(|part| length / MOMENTS * part);
    [0].into_iter().chain(keys.sorted().dedup().take(4 * MOMENTS as usize)).chain(spread).unique().collect()
}

/// The bounds of the pixels that differ, from the viewBox's corner. `None` if the viewBoxes differ.
fn difference(before: &Raster, after: &Raster) -> Option<Rect> {
    let view = Some(before.rect()).filter(|view| *view == after.rect())?;
    let differing: Region = view.points().filter(|&point| before.get(point) != after.get(point)).collect();
    Some(differing.bounds().moved(-view.corner())).filter(|rect| !rect.is_empty())
}
