//! The times of keys, and the length of the loop.

use super::keyframes::{Track, time};
use super::prelude::*;
use crate::edit::text::Node;
use crate::model::INSTANT;

/// Move a key of a track to another time, between the keys before and after it
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct MoveKey {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    subject: Subject,
    /// The key's time, in milliseconds
    #[arg(value_name = "MS")]
    t: u32,
    /// Its new time
    #[arg(value_name = "NEW_MS")]
    to: u32,
}

impl Action for MoveKey {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        self.subject.edit(draft, |outline, path, _| {
            let track = Track::find(outline, path)?;
            let (index, Track { name, keys, .. }) = (track.index_at(self.t)?, track);
            if index == 0 {
                return refuse("a track needs its key at 0 ms", "set another key at the new time");
            }
            // A key keeps what it leaves out from the key before, so passing another would change both.
            let [before, after] = [index - 1, index + 1].map(|index| keys.children().get(index).and_then(time));
            let to = i64::from(self.to);
            if let Some(other) = before.filter(|&t| t >= to).or(after.filter(|&t| t <= to)) {
                let hint = "move that one first, or remove this key and set a new one";
                return refuse(format!("the key at {} ms cannot reach or pass the key at {other} ms", self.t), hint);
            }
            keys.children_mut()[index].set("t", to, &[]);
            Ok(format!("moved the key of {name} from {} to {to} ms", self.t))
        })
    }
}

/// Change the length of the scene's loop. The keys keep their times, unless they are stretched with it
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Loop {
    /// The scene's name
    scene: String,
    /// Milliseconds in the loop
    #[arg(value_name = "MS")]
    duration: std::num::NonZeroU32,
    /// Move each key in proportion, so that the same motion plays slower or faster
    #[arg(long)]
    #[serde(default)]
    stretch: bool,
}

impl Action for Loop {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let new = i64::from(self.duration.get());
        draft.edit(&self.scene, |outline, _| {
            let motion = outline.root.ensure("motion", json!({ "duration": new }), &key_order::SCENE);
            let old = motion.as_ref().and_then(|motion| motion.get("duration")?.data().as_i64()).filter(|&ms| ms > 0);
            motion.into_iter().for_each(|motion| motion.set("duration", new, &[]));
            for track in outline.tracks_mut().into_iter().flat_map(Node::children_mut) {
                self.retime(track, old.unwrap_or(new), new)?;
            }
            let how = if self.stretch { ", and stretched its keys" } else { "" };
            Ok(Reply::new(format!("made the loop {new} ms long{how}")))
        })
    }
}

impl Loop {
    fn retime(&self, track: &mut Node, old: i64, new: i64) -> Outcome<()> {
        let id = track.text("item").unwrap_or_default().to_owned();
        // The loader explains a track whose times cannot be read.
        let Some(keys) = track.get_mut("keys").map(Node::children_mut) else { return Ok(()) };
        let Some(times) = keys.iter().map(time).collect::<Option<Vec<_>>>() else { return Ok(()) };
        let times = if self.stretch { stretched(&times, old, new) } else { times };
        if self.stretch && times.iter().chain([&new]).tuple_windows().any(|(t, next)| t >= next) {
            return refuse(format!("in {new} ms, two keys of `{id}` would fall together"), "choose a longer loop");
        }
        if let Some(late) = times.iter().find(|&&t| t >= new) {
            let hint = "stretch the keys with `--stretch`, or move or remove that one";
            return refuse(format!("`{id}` has a key at {late} ms, which a loop of {new} ms does not reach"), hint);
        }
        keys.iter_mut().zip(times).for_each(|(key, t)| key.set("t", t, &[]));
        Ok(())
    }
}

/// The times in a loop of `new` ms. A key that comes an instant before the next makes a jump, so it stays that close.
fn stretched(times: &[i64], old: i64, new: i64) -> Vec<i64> {
    let (mut stretched, mut next) = (times.to_vec(), (old, new));
    for t in stretched.iter_mut().skip(1).rev() {
        let gap = next.0.saturating_sub(*t);
        let is_jump = (1..=i64::from(INSTANT)).contains(&gap);
        let in_proportion = t.saturating_mul(new).saturating_add(old / 2) / old;
        next = (*t, if is_jump { next.1 - gap.min((gap * new / old).max(1)) } else { in_proportion });
        *t = next.1;
    }
    stretched
}
