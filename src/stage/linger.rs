//! Fewer keyframes for copies. Opaque art exactly covers its own copies further back, so those need not hide for it.

use crate::model::{Interaction, Item, Look, Object};
use crate::motion::{Span, Windows};
use crate::pixels::Raster;

/// Whether drawing the item twice on one placement looks the same as once. A page may make a hook see-through.
pub fn covers_itself(item: &Item) -> bool {
    let is_plain = item.class.is_none() && item.data.is_empty() && item.interaction == Interaction::default();
    is_plain && item.objects().all(|object| is_opaque(object))
}

fn is_opaque(object: &Object) -> bool {
    match &object.look {
        _ if !object.states.is_empty() => object.states.iter().all(|state| is_opaque(&state.object)),
        Look::Layers(layers) => layers.iter().all(|layer| {
            let is_solid = |art: &Raster| art.pixels().iter().all(|color| !color.is_half_clear());
            layer.class.is_none() && layer.frames.iter().all(|frame| is_solid(&frame.art))
        }),
        Look::Rig(rig) => rig.all_parts().all(|part| is_opaque(&part.object)),
    }
}

/// The windows in which a copy is `needed`, stretched over those in which it is `allowed` wherever that saves a change.
pub fn lingering(needed: &Windows, allowed: &Windows) -> Windows {
    let period = needed.period();
    let stretched = |room: &Span| {
        let (first, last) = (needed.within(room.clone()).next()?, needed.within(room.clone()).last()?);
        Some(if room.start == 0 { 0 } else { first.start }..if room.end == period { period } else { last.end })
    };
    Windows::new(period, allowed.spans().iter().filter_map(stretched))
}
