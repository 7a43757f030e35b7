//! Copying an entry as text, and pasting it into any scene.

use super::prelude::*;
use crate::edit::outline::has_name;
use crate::edit::position::Shift;

#[derive(Serialize, Deserialize)]
struct Clipping {
    entry: Json,
    tracks: Vec<Json>,
    /// The loop's length, for a scene that has no loop yet.
    duration: Option<Json>,
}

/// Give an item or a group, with its tracks, as a text for `scene paste`
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct CopyEntry {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: Subject,
}

impl Action for CopyEntry {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let mut outline = Outline::parse(&draft.scene_source(&self.subject.scene)?)?;
        outline.pin_addresses();
        let path = outline.find(&self.subject.item)?;
        let clipping = Clipping {
            tracks: outline.ids_in(&path).iter().filter_map(|id| Some(outline.track_mut(id)?.data())).collect(),
            entry: outline.entry(&path).data(),
            duration: outline.root.get("motion").and_then(|motion| Some(motion.get("duration")?.data())),
        };
        Ok(Reply::new(json!(clipping).to_string()))
    }
}

/// Add what `scene copy` gave, and perhaps move it. An id that is taken gets a number
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
#[command(group = clap::ArgGroup::new("target"))]
pub struct PasteEntry {
    /// The scene's name
    scene: String,
    /// The text from `scene copy`
    text: String,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    shift: Shift,
}

impl Action for PasteEntry {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let is_whole = |it: &Clipping| it.entry.is_object() && it.tracks.iter().all(Json::is_object);
        let Some(clipping) = serde_json::from_str(&self.text).ok().filter(is_whole) else {
            return refuse("this text is not a copied item", "give what `scene copy` prints");
        };
        draft.edit(&self.scene, |outline, site| {
            let list = outline.list_mut(&ItemPath::default())?;
            let path = ItemPath(vec![list.children().len()]);
            let subject = list.push_data(&clipping.entry).map(|entry| entry.id);
            outline.paths_in(&path).iter().for_each(|member| adapt(outline, member, &clipping));
            self.shift.apply(outline, &outline.items_in(&path), site)?;
            Ok(Reply::new(format!("pasted {}", outline.name(&path))).about(subject))
        })
    }
}

/// Gives a pasted entry a free id and its track, and takes it off a layer that this scene lacks.
fn adapt(outline: &mut Outline, path: &ItemPath, clipping: &Clipping) {
    let layer = outline.entry(path).text("layer").unwrap_or_default();
    if !outline.root.list("layers").iter().any(|known| has_name(known, "id", layer)) {
        outline.entry_mut(path).set("layer", Json::Null, &[]);
    }
    let Some(old) = outline.entry(path).text("id").map(String::from) else { return };
    outline.entry_mut(path).set("id", "", &[]);
    let new = outline.free_id(&old);
    outline.entry_mut(path).set("id", new.as_str(), &[]);
    if let Some(mut track) = clipping.tracks.iter().find(|track| track["item"] == old).cloned() {
        track["item"] = new.into();
        outline.ensure_tracks(|| json!(clipping.duration)).and_then(|tracks| tracks.push_data(&track));
    }
}
