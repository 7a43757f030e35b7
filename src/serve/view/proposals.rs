//! What waits for a decision: agents' proposals, and the steps that undo and redo would take.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Picture, ProblemView};
use crate::edit::History;
use crate::picture::render;
use crate::pixels::{Raster, Rect, Region};
use crate::serve::response::Refusal;
use crate::serve::state::{State, site_id};
use crate::source::{Files, Site};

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
    let draw = |site: &Option<Site>, name| render::scene(site.as_ref()?, name, 0.0, None).ok();
    let names = shown["scenes"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let scenes = names.map(|name| comparison(name, draw(&before, name), draw(&after, name)));
    let diff = shown["diff"].as_str().unwrap_or_default().into();
    Ok(ProposalDetails { diff, scenes: scenes.collect(), problems: super::problems(&refusal) })
}

fn comparison(name: &str, before: Option<Raster>, after: Option<Raster>) -> Comparison {
    let changed = before.as_ref().zip(after.as_ref()).and_then(|(before, after)| difference(before, after));
    let [before, after] = [before, after].map(|picture| Picture::inline(&picture?).ok());
    Comparison { name: name.into(), before, after, changed: changed.map(Rect::view_box) }
}

/// The bounds of the pixels that differ, from the viewBox's corner. `None` if the viewBoxes differ.
fn difference(before: &Raster, after: &Raster) -> Option<Rect> {
    let view = Some(before.rect()).filter(|view| *view == after.rect())?;
    let differing: Region = view.points().filter(|&point| before.get(point) != after.get(point)).collect();
    Some(differing.bounds().moved(-view.corner())).filter(|rect| !rect.is_empty())
}
