//! Listing a scene's entries, a page at a time.

use std::num::NonZeroUsize;
use std::ops::Range;

use super::prelude::*;
use crate::depth::{self, NodeKind, Written};
use crate::edit::outline::is_group;
use crate::edit::workspace::Frontend;
use crate::edit::{position, sort, version};
use crate::model::{At, Scene};
use crate::report::count;

/// Entries in one answer to an agent that gives no `limit`.
const AGENT_PAGE: usize = 200;

/// List a scene's items from back to front, each with its path in the file
///
/// A grid or an included scene is one entry. If there are more entries than the limit, `next` is the offset to go on from.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Items {
    /// The scene's name
    scene: String,
    /// The number of entries to pass over, counting groups and their members
    #[arg(long, value_name = "N", default_value_t)]
    #[serde(default)]
    offset: usize,
    /// The most entries to list; by default all of them, or 200 over MCP
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,
}

impl Action for Items {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let source = draft.scene_source(&self.scene)?;
        let loaded = sort::load(&draft.site, &source.path, &source.text)?;
        let (scene, outline) = (sort::scene_of(&loaded), Outline::parse(&source)?);
        let total = count(outline.item_count(), "item");
        let usual = if draft.workspace.frontend == Frontend::Agent { AGENT_PAGE } else { usize::MAX };
        let page = self.offset..self.offset.saturating_add(self.limit.map_or(usual, usize::from));
        let (mut listing, sorted) =
            (Listing { outline, scene, page, seen: 0, rows: Vec::new() }, depth::List::of(scene)?);
        let items = listing.list(&sorted, &ItemPath::default());
        let next = Some(listing.page.end).filter(|&end| end < listing.seen);
        let is_sorted = depth::disorder(scene, &sorted).is_none();

        let layers = loaded.value.iter().flat_map(|file| &file.layers);
        let names = layers.clone().map(|layer| &layer.id).join(", ");
        let layers = layers.map(|layer| json!({ "id": layer.id, "name": layer.name, "parent": layer.parent }));
        let disorder = "the file is in another order; `pixpub scene sort` puts it in this one";
        let reply = Reply::new(format!("`{}` has {total}, from back to front", self.scene))
            .table(listing.rows)
            .lines(next.map(|next| format!("{} more from `--offset {next}`", listing.seen - next)))
            .lines((!names.is_empty()).then(|| format!("layers: {names}")))
            .lines((!is_sorted).then(|| disorder.into()));
        let projection = scene.projection;
        let mut data = json!({
            "scene": self.scene,
            "version": version(&source.text),
            "sorted": is_sorted,
            "view": projection.view.name(),
            "origin": [projection.origin.x, projection.origin.y],
            "tile": [projection.tile.width, projection.tile.height],
            "duration": (listing.outline.root.get("motion").is_some() || scene.duration > 1).then_some(scene.duration),
            "layers": layers.collect_vec(),
            "total": listing.seen,
            "next": next,
        });
        // The macro would copy the entries.
        data["items"] = items.into();
        Ok(reply.with(data))
    }
}

struct Listing<'a> {
    outline: Outline,
    scene: &'a Scene,
    /// The entries to list, counted with each group before its members.
    page: Range<usize>,
    /// The entries so far, listed or not.
    seen: usize,
    rows: Vec<[String; 4]>,
}

impl Listing<'_> {
    fn list(&mut self, list: &depth::List, holder: &ItemPath) -> Vec<Json> {
        list.written(self.scene, holder).iter().filter_map(|entry| self.entry(entry)).collect()
    }

    /// None unless it is on the page. A group of an earlier page is given again round its members on this one.
    fn entry(&mut self, entry: &Written) -> Option<Json> {
        let mut listed = self.page.contains(&self.seen).then(|| self.describe(entry));
        self.seen += 1;
        self.rows.extend(listed.as_ref().map(row));
        if let Written::Node(depth::Node { kind: NodeKind::Group(_, members), path, .. }) = entry {
            let members = self.list(members, path);
            if listed.is_some() || !members.is_empty() {
                listed.get_or_insert_with(|| self.describe(entry))["items"] = members.into();
            }
        }
        listed
    }

    /// As the file has it, with its path and what follows from it.
    fn describe(&mut self, entry: &Written) -> Json {
        let (path, placed): (_, Option<(&str, At)>) = match entry {
            Written::Expansion(expansion) => (&expansion.path, Some((expansion.kind, expansion.at))),
            Written::Node(node) => match node.kind {
                NodeKind::Item(item, _) => (&node.path, Some((item.object.kind(), item.at))),
                _ => (&node.path, None),
            },
        };
        let mut data = json!({ "path": path.to_string() });
        // An item is read from its text, since taking every node apart would double the memory.
        let node = self.outline.entry(path);
        if is_group(node) {
            let own = node.children().iter().filter(|member| member.key() != Some("items"));
            own.for_each(|member| data[member.key().unwrap_or_default()] = member.data());
        } else if let Json::Object(members) = node.data() {
            members.into_iter().for_each(|(key, value)| data[key] = value);
        }
        if let Some((kind, at)) = placed {
            let point = self.scene.projection.point(at);
            data["kind"] = kind.into();
            data["point"] = json!([point.x, point.y]);
            data["position"] = position::words(at).into();
        }
        if let Some(keys) = data["id"].as_str().and_then(|id| self.outline.track_mut(id)?.get("keys")) {
            data["keys"] = keys.data();
        }
        data
    }
}

fn row(entry: &Json) -> [String; 4] {
    let words = |value: &Json| value.as_str().map_or_else(|| value.to_string(), |text| text.replace('\n', "\\n"));
    let own = key_order::ENTRY
        .iter()
        .map(|&key| (key, &entry[key]))
        .filter(|(key, value)| *key != "object" && value.is_string());
    let attributes = entry["group"].as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value));
    let keys = entry["keys"].as_array().map(|keys| count(keys.len(), "key"));
    let width = entry["grid"][0].as_str().map(|row| row.chars().count());
    let size = width.zip(entry["grid"].as_array()).map(|(cols, rows)| format!("{cols} × {}", rows.len()));
    let notes = attributes.chain(own).map(|(key, value)| format!("{key} {}", words(value))).chain(size).chain(keys);
    let kind = if entry["text"].is_string() { "text" } else { entry["kind"].as_str().unwrap_or("group") };
    let name = entry["object"].as_str().map_or_else(|| format!("({kind})"), String::from);
    let path = words(&entry["path"]);
    let name = "  ".repeat(path.matches('.').count()) + &name;
    [path, name, entry["position"].as_str().unwrap_or_default().into(), { notes }.join(", ")]
}
