//! A scene's layers: named sets of items that never change the picture.

use super::prelude::*;
use crate::edit::outline::has_name;
use crate::edit::params::text_or_nothing;
use crate::edit::position::Shift;
use crate::edit::text::Node;
use crate::report::count;
use crate::source::unknown;

#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
struct LayerAddress {
    /// The scene's name
    scene: String,
    /// The layer's id
    layer: String,
}

/// Add a layer
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct New {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: LayerAddress,
    /// What the editor calls it; by default its id
    #[arg(long)]
    name: Option<String>,
    /// The id of the layer to put it in
    #[arg(long, value_name = "LAYER")]
    parent: Option<String>,
}

impl Action for New {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let id = &self.subject.layer;
        if id.is_empty() {
            return refuse("a layer's id cannot be empty", "give a word, such as `trees`");
        }
        draft.edit(&self.subject.scene, |outline, _| {
            let data = json!({ "id": id, "name": self.name.as_ref().unwrap_or(id) });
            if let Some(layers) = outline.root.ensure("layers", json!([]), &key_order::SCENE)
                && let Some(layer) = layers.push_data(&data)
            {
                layer.set("parent", self.parent.as_deref().map(text_or_nothing), &key_order::LAYER);
            }
            Ok(Reply::new(format!("added the layer `{id}`")))
        })
    }
}

/// Change what the editor calls a layer. Its id stays
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Rename {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: LayerAddress,
    /// The new name
    name: String,
}

impl Action for Rename {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let id = &self.subject.layer;
        draft.edit(&self.subject.scene, |outline, _| {
            let (layers, index) = find(outline, id)?;
            let name = if self.name.is_empty() { id } else { &self.name };
            layers.children_mut()[index].set("name", name.as_str(), &key_order::LAYER);
            Ok(Reply::new(format!("named the layer `{id}` `{name}`")))
        })
    }
}

/// Move the items of a layer and of the layers in it, or put the layer in another
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Move {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: LayerAddress,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    shift: Shift,
    /// The id of the layer to put it in, or an empty text for none
    #[arg(long, value_name = "LAYER")]
    parent: Option<String>,
}

impl Action for Move {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let id = &self.subject.layer;
        draft.edit(&self.subject.scene, |outline, site| {
            let (layers, index) = find(outline, id)?;
            let mut ways = Vec::new();
            if let Some(parent) = &self.parent {
                layers.children_mut()[index].set("parent", text_or_nothing(parent), &key_order::LAYER);
                ways.push(if parent.is_empty() { "to the top".into() } else { format!("into `{parent}`") });
            }
            let items = items_on(outline, &family(outline, id));
            ways.extend(self.shift.apply(outline, &items, site)?.map(|distance| format!("by {distance}")));
            if ways.is_empty() {
                return refuse("there is nowhere to move it to", "give `--by-tile`, `--by-px` or `--parent`");
            }
            let items = count(items.len(), "item");
            Ok(Reply::new(format!("moved the layer `{id}` ({items}) {}", ways.join(" and "))))
        })
    }
}

/// Remove a layer. Its items and the layers in it pass to its parent
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Remove {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: LayerAddress,
    /// Delete its items too
    #[arg(long)]
    #[serde(default)]
    with_items: bool,
}

impl Action for Remove {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let id = &self.subject.layer;
        draft.edit(&self.subject.scene, |outline, _| {
            let (layers, index) = find(outline, id)?;
            let parent = layers.children()[index].get("parent").map_or(Json::Null, Node::data);
            layers.remove(index);
            let children = layers.children_mut().iter_mut().filter(|layer| has_name(layer, "parent", id));
            children.for_each(|layer| layer.set("parent", parent.clone(), &key_order::LAYER));

            let items = items_on(outline, std::slice::from_ref(id));
            for path in items.iter().rev() {
                match self.with_items {
                    true => outline.remove(path)?,
                    false => outline.entry_mut(path).set("layer", parent.clone(), &key_order::ENTRY),
                }
            }
            let (fate, items) = (if self.with_items { "and" } else { "and kept" }, count(items.len(), "item"));
            Ok(Reply::new(format!("removed the layer `{id}` {fate} its {items}")))
        })
    }
}

/// The list of layers, and the index of this one.
fn find<'a>(outline: &'a mut Outline, id: &str) -> Outcome<(&'a mut Node, usize)> {
    let layers = outline.root.list("layers");
    let known = layers.iter().filter_map(|layer| layer.text("id"));
    let index = layers.iter().position(|layer| has_name(layer, "id", id));
    let index = index.ok_or_else(|| unknown("layer", id, known, "`scene items` lists the layers"))?;
    Ok((outline.root.get_mut("layers").expect("it holds the layer"), index))
}

/// The ids of a layer and of all the layers in it.
fn family(outline: &Outline, id: &str) -> Vec<String> {
    let (mut family, mut others) = (vec![id.to_owned()], outline.root.list("layers").iter().collect_vec());
    let mut next = 0;
    while let Some(parent) = family.get(next).cloned() {
        let children = others.extract_if(.., |layer| has_name(layer, "parent", &parent));
        family.extend(children.filter_map(|layer| layer.text("id")).map(String::from));
        next += 1;
    }
    family
}

fn items_on(outline: &Outline, layers: &[String]) -> Vec<ItemPath> {
    let is_on = |entry: &Node| layers.iter().any(|layer| has_name(entry, "layer", layer));
    outline.entries().into_iter().filter(|(_, entry)| is_on(entry)).map(|(path, _)| path).collect()
}
