use std::sync::Arc;

use itertools::Itertools;

use super::{Leg, Route, Span, Windows};
use crate::model::{Facing, Item, Key, Look, Object, Scene};
use crate::pixels::Point;
use crate::problem::Problem;

/// What an item's keys make it do over the scene's loop.
#[derive(Debug)]
pub struct Track {
    pub route: Route,
    pub shown: Windows,
    /// Their windows fill the loop.
    pub poses: Vec<Pose>,
}

#[derive(Debug)]
pub struct Pose {
    pub object: Arc<Object>,
    pub facing: Facing,
    pub windows: Windows,
}

impl Track {
    pub fn of(item: &Item, duration: u32) -> Option<Self> {
        let keys = Some(&item.track).filter(|keys| !keys.is_empty())?;
        let route = Route::new(duration, &keys.iter().map(|key| (key.t, key.offset)).collect_vec());
        let spans = || route.legs.iter().map(|leg| leg.span.clone());
        let shown = Windows::new(route.period, spans().zip(keys).filter_map(|(span, key)| key.show.then_some(span)));

        let mut looks: Vec<(&Arc<Object>, Facing, Vec<Span>)> = Vec::new();
        for ((key, facing), span) in keys.iter().zip(facings(item, &route)).zip(spans()) {
            let facing = if matches!(key.pose.look, Look::Rig(_)) { facing } else { Facing::Forward };
            match looks.iter_mut().find(|look| Arc::ptr_eq(look.0, &key.pose) && look.1 == facing) {
                Some(look) => look.2.push(span),
                None => looks.push((&key.pose, facing, vec![span])),
            }
        }
        let poses = looks.into_iter().map(|(object, facing, spans)| Pose {
            object: object.clone(),
            facing,
            windows: Windows::new(route.period, spans),
        });
        Some(Self { poses: poses.collect(), shown, route })
    }
}

/// The way that the item faces from each key on, with `auto` settled.
fn facings(item: &Item, route: &Route) -> Vec<Facing> {
    let moves = route.moves();
    let turn = |(key, leg): (&Key, &Leg)| match key.pose.facing(key.facing.or(item.facing)) {
        Facing::Auto if leg.by.x < 0 => Some(Facing::Left),
        Facing::Auto if leg.by.x > 0 => Some(Facing::Right),
        Facing::Auto if leg.by.y != 0 || !moves => Some(Facing::Forward),
        Facing::Auto => None,
        told => Some(told),
    };
    let turns = item.track.iter().zip(&route.legs).map(turn).collect_vec();
    let mut facing = turns.iter().rev().find_map(|turn| *turn).unwrap_or(Facing::Forward);
    let keep = |turn: Option<Facing>| {
        facing = turn.unwrap_or(facing);
        facing
    };
    turns.into_iter().map(keep).collect()
}

/// A step longer than this is seen as a jump.
const LONG_STEP: i32 = 8;
/// A leg this short (about a frame of the display) is meant as a jump.
const INSTANT: i64 = 20 * super::MILLISECOND;

/// Warnings about long moves that take only a step or two.
pub fn review(scene: &Scene) -> Vec<Problem> {
    let mut problems = Vec::new();
    for item in scene.items() {
        let Some(track) = Track::of(item, scene.duration) else { continue };
        let ends = item.track.iter().cycle().skip(1);
        for ((start, end), leg) in item.track.iter().zip(ends).zip(&track.route.legs) {
            // A leg of one step jumps at its very end, which nobody sees if the item then hides.
            let seen = start.show && (end.show || leg.steps() > 1) && leg.span.end - leg.span.start > INSTANT;
            if seen && jumps(leg) {
                problems.push(jump_warning(item, leg).near(end.place.as_ref()));
            }
        }
    }
    problems
}

fn step_length(leg: &Leg) -> i32 {
    leg.by.x.abs().max(leg.by.y.abs()) / leg.steps().max(1)
}

fn jumps(leg: &Leg) -> bool {
    leg.steps() <= 2 && step_length(leg) > LONG_STEP
}

fn jump_warning(item: &Item, leg: &Leg) -> Problem {
    let Point { x, y } = leg.by;
    let smooth = nearest_smooth(leg);
    let steps = if leg.steps() == 1 { "one step" } else { "two steps" };
    Problem::warning(format!("`{}` moves by ({x}, {y}) in {steps}, so it jumps", item.name())).hint(format!(
        "a move by ({}, {}) takes {} steps; for a jump that you mean, put its keys 1 ms apart",
        smooth.by.x,
        smooth.by.y,
        smooth.steps()
    ))
}

/// The nearest leg whose steps are at most four pixels long.
fn nearest_smooth(leg: &Leg) -> Leg {
    let length = leg.by.x.abs().max(leg.by.y.abs());
    let candidates =
        (-4..=4).cartesian_product(-4..=4_i32).filter(|&step| step != (0, 0)).flat_map(|(x, y): (i32, i32)| {
            let steps = length / x.abs().max(y.abs());
            (steps - 1..=steps + 1).map(move |steps| Leg { by: Point::new(x * steps, y * steps), ..leg.clone() })
        });
    let distance = |other: &Leg| i64::from(other.by.x - leg.by.x).pow(2) + i64::from(other.by.y - leg.by.y).pow(2);
    candidates.min_by_key(|other| (distance(other), step_length(other))).expect("there are candidates")
}
