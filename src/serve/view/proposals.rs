//! What waits for a decision: agents' proposals, and the steps that undo and redo would take.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::publish::render;
use crate::serve::reply::Refusal;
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
    let picture =
        |site: &Option<Site>, name| super::picture(&render::scene(site.as_ref()?, name, 0.0, None).ok()?).ok();
    let names = shown["scenes"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let scenes =
        names.map(|name| json!({ "name": name, "before": picture(&before, name), "after": picture(&after, name) }));
    Ok(json!({ "diff": shown["diff"], "scenes": scenes.collect_vec(), "problems": super::problems(&refusal) }))
}
