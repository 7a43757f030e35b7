//! A scene's `layers`, which the editor shows.

use std::collections::BTreeMap;

use crate::limits;
use crate::source::context::LoadContext;
use crate::source::syntax::Field;

/// A named set of items, for editing.
#[derive(Clone, Debug)]
pub struct SceneLayer {
    pub id: String,
    pub name: String,
    /// The id of another layer. Parents form no circle.
    pub parent: Option<String>,
}

pub fn read(root: Field, cx: &mut LoadContext) -> Vec<SceneLayer> {
    let mut parents = BTreeMap::new();
    let layer = |field: Field<'_>| {
        let id = field.get("id")?.name()?.into_owned();
        let parent = field.get("parent").and_then(Field::name).map(String::from);
        if parents.insert(id.clone(), parent.clone()).is_some() {
            cx.error(field.get("id")?, format!("another layer has the id `{id}`"), "ids are unique in a scene");
        }
        Some(SceneLayer { name: field.get("name").and_then(Field::string).unwrap_or_else(|| id.clone()), id, parent })
    };
    let layers = root.items_of("layers").filter_map(layer).collect();
    for field in root.items_of("layers").filter_map(|layer| layer.get("parent")) {
        let Some(parent) = field.name() else { continue };
        let mut line = std::iter::successors(Some(parent.as_ref()), |id| parents.get(*id)?.as_deref());
        if !parents.contains_key(parent.as_ref()) {
            let known = parents.keys().map(String::as_str);
            cx.unknown(Some(&field.place()), "layer", &parent, known, "add it to the scene's `layers`");
        } else if line.nth(limits::NESTING).is_some() {
            let message = format!("the parents of this layer go in a circle, or more than {} deep", limits::NESTING);
            cx.error(field, message, "remove a `parent`");
        }
    }
    layers
}
