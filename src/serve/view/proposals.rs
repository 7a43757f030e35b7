//! What waits for a decision: agents' proposals, and the steps that undo and redo would take.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::pixels::{Raster, Rect, Region};
use crate::publish::render;
use crate::serve::reply::{self, Refusal};
use crate::serve::state::{State, site_key};
use crate::source::{Files, Site};

#[derive(Deserialize)]
pub struct Pending {
    /// The site that is open.
    site: Option<String>,
}

#[derive(Deserialize)]
pub struct Show {
    site: String,
    id: String,
}

pub fn pending(state: &State, Pending { site }: Pending) -> Result<Value, Refusal> {
    let mut proposals = Vec::new();
    for key in state.build().manifests.iter().map(|manifest| site_key(manifest)) {
        // A site that cannot be opened says so elsewhere.
        let Ok(list) = state.with_session(&key, |session| session.run("proposal_list", json!({})))? else { continue };
        for mut proposal in list.json()["proposals"].as_array().cloned().unwrap_or_default() {
            proposal["site"] = json!(key);
            proposals.push(proposal);
        }
    }
    let history = site.map(|site| state.with_session(&site, |session| session.history())).transpose()?;
    Ok(json!({ "proposals": proposals, "history": history.map_or(json!({}), |history| json!(history)) }))
}

/// Its diff, and each scene that it touches before and after.
pub fn proposal(state: &State, Show { site, id }: Show) -> Result<Value, Refusal> {
    let (shown, applied) = state.with_session(&site, |session| {
        (session.run("proposal_show", json!({ "id": id })), session.proposal_files(&id))
    })?;
    let (shown, manifest) = (shown?.json(), state.manifest(&site)?);
    let refusal = applied.as_ref().err().cloned().unwrap_or_default();
    let [before, after] = [Ok(Files::default()), applied].map(|files| Site::open(&manifest, files.ok()?).value);
    let draw = |site: &Option<Site>, name| render::scene(site.as_ref()?, name, 0.0, None).ok();
    let names = shown["scenes"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let scenes = names.map(|name| comparison(name, draw(&before, name), draw(&after, name)));
    Ok(json!({ "diff": shown["diff"], "scenes": scenes.collect_vec(), "problems": reply::problems(&refusal) }))
}

fn comparison(name: &str, before: Option<Raster>, after: Option<Raster>) -> Value {
    let changed = before.as_ref().zip(after.as_ref()).and_then(|(before, after)| difference(before, after));
    let [before, after] = [before, after].map(|picture| super::picture(&picture?).ok());
    json!({ "name": name, "before": before, "after": after, "changed": changed.map(Rect::view_box) })
}

/// Round the pixels that differ between two pictures of one viewBox, counted from its corner.
fn difference(before: &Raster, after: &Raster) -> Option<Rect> {
    let view = Some(before.rect()).filter(|view| *view == after.rect())?;
    let differing: Region = view.points().filter(|&point| before.get(point) != after.get(point)).collect();
    Some(differing.bounds().moved(-view.corner())).filter(|rect| !rect.is_empty())
}
