//! Listing and showing objects.

use std::path::PathBuf;
use std::sync::Arc;

use super::prelude::*;
use crate::edit::sort;
use crate::model::{Body, Object};
use crate::picture::render;
use crate::report::{count, shown};
use crate::source::Site;

/// List the site's objects
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct List {}

impl Action for List {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let (mut objects, mut rows) = (Vec::new(), Vec::new());
        for name in draft.site.object_names() {
            let (object, file) = (draft.site.object(name).value, draft.site.object_path(name).map(shown));
            let words = object.as_deref().map_or("has errors".into(), words);
            objects.push(describe(name, file.as_deref(), object.as_deref()));
            rows.push([name.into(), words, file.unwrap_or_default()]);
        }
        Ok(Reply::new(count(objects.len(), "object")).table(rows).with(json!({ "objects": objects })))
    }
}

/// Show an object's kind, size, states and file, and the scenes that use it
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Show {
    /// The object's name
    name: String,
}

impl Action for Show {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let (object, path) = find(&draft.site, &self.name)?;
        let view = render::object_stage(&draft.site, &self.name, None, &Default::default())?.view;
        let scenes = draft.scenes_using(std::slice::from_ref(&path));
        let (width, height, anchor) = (view.width(), view.height(), -view.corner());
        let text = if draft.site.is_object_text(&path) { draft.read(&path)? } else { None };
        let mut rows = vec![
            ["file".into(), shown(&path)],
            ["pixels".into(), format!("{width} × {height}, with the anchor at x {}, y {}", anchor.x, anchor.y)],
            ["scenes".into(), if scenes.is_empty() { "none".into() } else { scenes.join(", ") }],
        ];
        if !object.states.is_empty() {
            rows.push(["states".into(), object.states.iter().map(|state| &state.name).join(", ")]);
        }
        let reply = Reply::new(format!("`{}`: {}", self.name, words(&object))).table(rows);
        let bounds = [view.left, view.top, width, height];
        let reply = reply.with(describe(&self.name, Some(&shown(&path)), Some(&object)));
        Ok(reply.with(json!({ "bounds": bounds, "scenes": scenes, "source": text })))
    }
}

/// An object and its file. The file of `hero#walk` is that of `hero`.
pub(super) fn find(site: &Site, name: &str) -> Outcome<(Arc<Object>, PathBuf)> {
    let loaded = site.object(name);
    let path = site.object_path(name).or_else(|| site.object_path(name.split_once('#')?.0));
    loaded.value.zip(path.map(PathBuf::from)).ok_or_else(|| sort::errors(loaded.problems))
}

/// The key that says how much room it takes, and its value.
fn room(object: &Object) -> (&'static str, &[i32]) {
    match &object.body {
        Body::Sprite { footprint, .. } => ("footprint", footprint),
        Body::Block { size } => ("size", size),
    }
}

fn words(object: &Object) -> String {
    let (key, numbers) = room(object);
    let states =
        if object.states.is_empty() { String::new() } else { format!(", {}", count(object.states.len(), "state")) };
    format!("{}, {key} {}{states}", object.kind(), numbers.iter().format(" × "))
}

fn describe(name: &str, file: Option<&str>, object: Option<&Object>) -> Json {
    let mut json = json!({ "name": name, "file": file, "kind": object.map(Object::kind) });
    if let Some((key, numbers)) = object.map(room) {
        json[key] = numbers.into();
    }
    if let Some(object) = object.filter(|object| !object.states.is_empty()) {
        json["states"] = object.states.iter().map(|state| state.name.as_str()).collect();
    }
    json
}
