//! The tracks of a scene's `motion`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::iproduct;

use super::entries::EntryReader;
use super::interaction;
use crate::model::{Facing, GroupKey, Object, TrackKey};
use crate::source::context::{LoadContext, all};
use crate::source::syntax::Field;

pub fn by_item<'a>(root: Field<'a>, cx: &mut LoadContext) -> BTreeMap<Cow<'a, str>, Field<'a>> {
    let mut tracks = BTreeMap::new();
    for track in root.get("motion").into_iter().flat_map(|motion| motion.items_of("tracks")) {
        if let Some(field) = track.get("item")
            && let Some(id) = field.name()
            && tracks.insert(id.clone(), track).is_some()
        {
            cx.error(field, format!("`{id}` has a track already"), "put all its keys in one track");
        }
    }
    tracks
}

impl<'a> EntryReader<'a> {
    /// A group's keys, repeated to fill the scene's loop.
    pub(super) fn group_keys(&mut self, track: Field) -> Option<Vec<GroupKey>> {
        let keys = track.get("keys")?;
        let members = keys.items().flat_map(Field::members);
        for (name, key, _) in members.filter(|(name, ..)| !matches!(*name, "t" | "move" | "show")) {
            self.cx.error(key, format!("a group has no `{name}`"), "give a member a track of its own for that");
        }
        let (once, starts) = self.moves(keys)?;
        Some(iproduct!(starts, &once).map(|(start, key)| key.later(start)).collect())
    }

    /// An item's keys, repeated to fill the scene's loop. Each is filled in from the one before, and the first from the
    /// item's `pose` and `facing`.
    pub(super) fn item_keys(
        &mut self,
        track: Field<'a>,
        mut pose: Option<Arc<Object>>,
        mut facing: Option<Facing>,
    ) -> Option<Vec<TrackKey>> {
        let keys = track.get("keys")?;
        let (moves, starts) = self.moves(keys)?;
        // The name of the state and when it began. It lasts through a change of pose if the new pose has such a state.
        let mut begun = None;
        let once = all(keys.items().zip(moves).map(|(key, GroupKey { t, offset, show })| {
            if let Some(name) = key.get("pose") {
                pose = self.object(name);
            }
            facing = self.facing(key, pose.as_deref()).or(facing);
            let pose = pose.clone()?;
            if let Some(index) = interaction::state(key, Some(&pose), self.cx) {
                begun = Some((pose.states[index].name.clone(), t));
            }
            let state = begun.as_ref().and_then(|(name, since)| Some((pose.state(name)?, *since)));
            Some(TrackKey { t, offset, show, pose, facing, state })
        }))?;
        Some(iproduct!(starts, &once).map(|(start, key)| key.later(start)).collect())
    }

    /// The `t`, `move` and `show` of each key, and the times in the scene's loop at which the track starts.
    fn moves(&mut self, keys: Field) -> Option<(Vec<GroupKey>, Vec<u32>)> {
        let moves = self.steps.moves(keys, self.file.duration?, self.cx)?;
        let starts = self.steps.repeat(keys, &moves, self.file.duration?, self.read.duration, self.cx)?;
        let mut show = true;
        let once = keys.items().zip(moves).map(|(key, (t, offset))| {
            show = key.get("show").and_then(Field::flag).unwrap_or(show);
            GroupKey { t, offset, show }
        });
        Some((once.collect(), starts.collect()))
    }
}
