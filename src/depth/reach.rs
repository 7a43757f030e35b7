//! The pixels that an object may paint, whatever the time and its facing.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::model::{Action, Ambient, Item, Layer, Look, Object, Repeat, State};
use crate::motion::Trajectory;
use crate::pixels::{Point, Region};

/// Works out each object's reach once.
#[derive(Default)]
pub struct Reaches(FxHashMap<*const Object, Arc<Region>>);

impl Reaches {
    /// From the item's anchor: all its poses, and all the offsets of its ambient and its repeats.
    pub fn of_item(&mut self, item: &Item) -> Arc<Region> {
        let poses = item.objects().map(|object| self.of_object(object)).collect_vec();
        let single = match (&poses[..], &item.ambient) {
            ([only], None) if item.actions.is_empty() => only.clone(),
            _ => Arc::new(swayed(together(poses.iter().map(Arc::as_ref)), item.ambient.as_ref(), &item.actions)),
        };
        match &item.repeat {
            Some(repeat) => Arc::new(repeated(&single, repeat)),
            None => single,
        }
    }

    fn of_state(&mut self, state: &State) -> Region {
        let reach = self.of_object(&state.object);
        if state.moves.is_empty() { Region::clone(&reach) } else { Trajectory::of_state(state).sweep(&reach) }
    }

    fn of_object(&mut self, object: &Arc<Object>) -> Arc<Region> {
        if let Some(known) = self.0.get(&Arc::as_ptr(object)) {
            return known.clone();
        }
        let reach = Arc::new(match &object.look {
            _ if !object.states.is_empty() => {
                together(&object.states.iter().map(|state| self.of_state(state)).collect_vec())
            }
            Look::Layers(layers) => together(&layers.iter().map(of_layer).collect_vec()),
            Look::Rig(rig) => {
                let parts = rig.all_parts().map(|part| {
                    let own = self.of_object(&part.object);
                    let turned = if part.flip { own.mirrored() } else { Region::clone(&own) };
                    (swayed(turned, part.ambient.as_ref(), &[]), part.at)
                });
                Region::union(parts.collect_vec().iter().map(|(reach, at)| (reach, *at)))
            }
        });
        self.0.insert(Arc::as_ptr(object), reach.clone());
        reach
    }
}

fn of_layer(layer: &Layer) -> Region {
    let frames = layer.frames.iter().map(|frame| Region::of(&frame.art, |color| !color.is_clear())).collect_vec();
    swayed(together(&frames), layer.ambient.as_ref(), &layer.actions)
}

fn repeated(reach: &Region, Repeat { offsets, drifts }: &Repeat) -> Region {
    let drifted = drifts.iter().fold(reach.clone(), |reach, drift| Trajectory::of_drift(*drift).sweep(&reach));
    Region::union(offsets.iter().map(|&offset| (&drifted, offset)))
}

fn together<'a>(regions: impl IntoIterator<Item = &'a Region>) -> Region {
    Region::union(regions.into_iter().map(|region| (region, Point::ZERO)))
}

fn swayed(reach: Region, ambient: Option<&Ambient>, actions: &[Action]) -> Region {
    let played =
        actions.iter().map(|action| Trajectory::held(action.duration, &action.keys).sweep(&reach)).collect_vec();
    let usual = ambient.map_or(reach.clone(), |ambient| Trajectory::of_ambient(ambient).sweep(&reach));
    if played.is_empty() { usual } else { together(played.iter().chain([&usual])) }
}
