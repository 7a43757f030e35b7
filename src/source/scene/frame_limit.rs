//! Refuses a scene whose items have too many frames together. Its SVG holds every frame of every item, so a large grid of
//! an object with many states would exhaust the memory. A key of an object's own move costs as much, and counts as a frame.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::model::{Ambient, Item, Layer, Look, Object, Scene, State, TrackKey};
use crate::problem::Place;
use crate::source::context::LoadContext;
use crate::{graph, limits};

/// `whole` is blamed for an item that has no place of its own.
pub fn check(scene: &Scene, whole: &Place, cx: &mut LoadContext) {
    let (mut known, mut total) = (FxHashMap::default(), 0);
    for item in scene.items() {
        let mut of = |object| *known.entry(Arc::as_ptr(object)).or_insert_with(|| frames(object));
        let own: usize = if item.track.is_empty() { of(&item.object) } else { item.objects().map(of).sum() };
        total += own * item.repeat.as_ref().map_or(1, |repeat| repeat.offsets.len());
        total += frames_of_rounds(item, scene.duration);
        if total > limits::ITEM_FRAMES {
            let message = format!("`{}` brings the frames of the scene's items to {total}", item.name());
            let advice = "each item holds all its states, so place `NAME#STATE` where one will do";
            let hint = format!("the limit is {}; {advice}", limits::ITEM_FRAMES);
            return cx.error(item.origin.place().unwrap_or(whole).clone(), message, hint);
        }
    }
}

/// In all its layers, facings and states. A state holds its own copy of those that follow it.
fn frames(object: &Object) -> usize {
    let keys = |ambient: &Option<Ambient>| ambient.as_ref().map_or(0, |ambient| ambient.keys.len());
    let of_layer = |layer: &Layer| {
        layer.frames.len() + keys(&layer.ambient) + layer.actions.iter().map(|action| action.keys.len()).sum::<usize>()
    };
    match &object.look {
        _ if !object.states.is_empty() => {
            (0..object.states.len()).flat_map(|first| chain(object, first)).map(frames_of_state).sum()
        }
        Look::Layers(layers) => layers.iter().map(of_layer).sum(),
        Look::Rig(rig) => rig.all_parts().map(|part| frames(&part.object) + keys(&part.ambient)).sum(),
    }
}

fn frames_of_state(state: &State) -> usize {
    frames(&state.object) + state.moves.len()
}

/// A state and those that follow it.
fn chain(object: &Object, first: usize) -> impl Iterator<Item = &State> {
    graph::chain(first, |state| object.states[state].then).map(|state| &object.states[state])
}

/// At most how many frames a track's states take where each round is written out, since it does not fit the scene's loop.
fn frames_of_rounds(item: &Item, duration: u32) -> usize {
    if item.track.iter().all(|key| key.state.is_none()) {
        return 0;
    }
    let ends = item.track.iter().skip(1).map(|key| key.t).chain([duration]);
    let of_key = |(key, end): (&TrackKey, u32)| {
        let first = key.state.map_or(item.first_state(&key.pose), |(state, _)| state);
        key.pose.states.get(first)?;
        let last = chain(&key.pose, first).last()?;
        let is_written_out = if last.once { last.then.is_some() } else { !duration.is_multiple_of(last.length) };
        let rounds = |state: &State| frames_of_state(state) * (end.saturating_sub(key.t) / state.length) as usize;
        chain(&key.pose, first).filter(|_| is_written_out).map(rounds).max()
    };
    item.track.iter().zip(ends).filter_map(of_key).sum()
}
