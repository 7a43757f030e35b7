//! What a walker shows for each way that it goes.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::lap::RouteKey;
use crate::model::{Facing, Item, Look, Object, Projection, TrackKey};
use crate::pixels::Point;

/// The ends of states' names, and the ways that they point on the screen.
const DIRECTIONS: [(&str, Point); 8] = [
    ("right", Point::new(1, 0)),
    ("left", Point::new(-1, 0)),
    ("down", Point::new(0, 1)),
    ("up", Point::new(0, -1)),
    ("down-right", Point::new(2, 1)),
    ("down-left", Point::new(-2, 1)),
    ("up-right", Point::new(2, -1)),
    ("up-left", Point::new(-2, -1)),
];
const VERBS: [&str; 2] = ["idle", "walk"];

pub struct Looks {
    projection: Projection,
    /// Each object's mirror image, made when it is first needed.
    mirrored: FxHashMap<*const Object, Arc<Object>>,
}

impl Looks {
    pub fn new(projection: Projection) -> Self {
        Self { projection, mirrored: FxHashMap::default() }
    }

    /// The item's key, but for its move.
    pub fn key(&mut self, item: &Item, &RouteKey { t, heading, walks, .. }: &RouteKey) -> TrackKey {
        let way = self.projection.direction(heading);
        let object = &item.object;
        let picked = pick(object, VERBS[usize::from(walks)], way);
        let pose = match picked {
            Some((_, true)) => self.mirrored.entry(Arc::as_ptr(object)).or_insert_with(|| object.mirrored().into()),
            _ => object,
        };
        // A cycle that runs on from time 0 is one animation however often it is shown, and does not stumble at corners.
        let state = picked.map(|(state, _)| (state, if object.states[state].once { t } else { 0 }));
        let facing = [Facing::Left, Facing::Forward, Facing::Right][(way.x.signum() + 1) as usize];
        TrackKey {
            t,
            offset: Point::ZERO,
            show: true,
            pose: pose.clone(),
            facing: is_rig(object).then_some(facing),
            state,
        }
    }
}

fn is_rig(object: &Object) -> bool {
    matches!(object.look, Look::Rig(_))
}

/// Whether a route changes how the object looks.
pub fn follows_routes(object: &Object) -> bool {
    is_rig(object) || cycles(object).next().is_some()
}

/// The milliseconds in each of the states that routes pick from. One that stands still counts as 1.
pub fn cycles(object: &Object) -> impl Iterator<Item = u32> {
    let states =
        object.states.iter().filter(|state| VERBS.iter().any(|verb| state.name.split('-').next() == Some(verb)));
    states.map(|state| match &state.object.look {
        Look::Layers(layers) if state.moves.is_empty() && layers.iter().all(|layer| layer.frames.len() == 1) => 1,
        _ => state.length,
    })
}

/// The state for `verb` that points most nearly this `way`, and whether it must be mirrored to do so.
fn pick(object: &Object, verb: &str, way: Point) -> Option<(usize, bool)> {
    let own = DIRECTIONS.map(|(name, points)| Some((object.state(&format!("{verb}-{name}"))?, points)));
    let as_drawn = own.into_iter().flatten().map(|(state, points)| (state, points, false));
    let flipped = as_drawn.clone().map(|(state, points, _)| (state, Point::new(-points.x, points.y), true));
    // This grows with the cosine of the angle between the two.
    let nearness = |points: Point| {
        let product = points.x * way.x + points.y * way.y;
        5 * product * product.abs() / (points.x * points.x + points.y * points.y)
    };
    let nearest = as_drawn.chain(flipped).min_by_key(|&(_, points, _)| Reverse(nearness(points)));
    nearest.map(|(state, _, flip)| (state, flip)).or_else(|| Some((object.state(verb)?, false)))
}
