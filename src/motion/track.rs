use std::sync::Arc;

use itertools::Itertools;

use super::{Clock, Leg, Span, Tick, Time, Trajectory, Windows, from_ms, playback, shared};
use crate::model::{Facing, Group, Item, Look, Object, Scene, TrackKey};
use crate::pixels::Point;

/// What an item's keys make it do over the scene's loop.
#[derive(Debug)]
pub struct Track {
    pub trajectory: Trajectory,
    pub shown: Windows,
    /// Their windows fill the loop.
    pub poses: Vec<Pose>,
}

#[derive(Debug)]
pub struct Pose {
    pub object: Arc<Object>,
    pub facing: Facing,
    /// The state that the track picks, and how its frames are timed. Without one, the page may pick.
    pub state: Option<(usize, Clock)>,
    pub windows: Windows,
}

impl Track {
    pub fn of(item: &Item, scene: &Scene) -> Option<Self> {
        let keys = Some(&item.track).filter(|keys| !keys.is_empty())?;
        let moves = keys.iter().map(|key| (key.t, key.offset, key.show)).collect_vec();
        let trajectory = Trajectory::new(scene.duration, &moves);
        let (tick, period) = (Tick::new(scene.tick), super::period(scene));
        let spans = trajectory.legs.iter().map(|leg| tick.span(&leg.span, trajectory.period));

        let picks_states = keys.iter().any(|key| key.state.is_some());
        let mut poses: Vec<(Pose, Vec<Span>)> = Vec::new();
        for ((key, facing), span) in keys.iter().zip(facings(item, &trajectory)).zip(spans) {
            let facing = if matches!(key.pose.look, Look::Rig(_)) { facing } else { Facing::Forward };
            let states = if picks_states { states_during(item, key, &span, tick, period) } else { None };
            for (state, span) in states.unwrap_or_else(|| vec![(None, span)]) {
                let pose = Pose { object: key.pose.clone(), facing, state, windows: Windows::always(period) };
                match poses.iter_mut().find(|(known, _)| known.is_like(&pose)) {
                    Some((known, spans)) => {
                        known.restart_too(pose);
                        spans.push(span);
                    }
                    None => poses.push((pose, vec![span])),
                }
            }
        }
        let poses = poses.into_iter().map(|(pose, spans)| Pose { windows: Windows::new(period, spans), ..pose });
        let poses = poses.filter(|pose| !pose.windows.is_never()).collect();
        Some(Self { poses, ..Self::without_poses(trajectory, &moves, scene) })
    }

    pub fn of_group(group: &Group, scene: &Scene) -> Option<Self> {
        let moves = group.track.iter().map(|key| (key.t, key.offset, key.show)).collect_vec();
        (!moves.is_empty()).then(|| Self::without_poses(Trajectory::new(scene.duration, &moves), &moves, scene))
    }

    fn without_poses(trajectory: Trajectory, moves: &[(u32, Point, bool)], scene: &Scene) -> Self {
        let tick = Tick::new(scene.tick);
        let shown = trajectory.legs.iter().zip(moves).filter(|&(_, &(.., shows))| shows);
        let shown = Windows::new(super::period(scene), shown.map(|(leg, _)| tick.span(&leg.span, trajectory.period)));
        Self { poses: Vec::new(), shown, trajectory: tick.trajectory(trajectory) }
    }
}

impl Pose {
    fn is_like(&self, other: &Self) -> bool {
        let same_state = match (&self.state, &other.state) {
            (Some((one, Clock::Restarted { .. })), Some((another, Clock::Restarted { .. }))) => one == another,
            (one, another) => one == another,
        };
        Arc::ptr_eq(&self.object, &other.object) && self.facing == other.facing && same_state
    }

    fn restart_too(&mut self, later: Self) {
        if let (Some((_, Clock::Restarted { spans, .. })), Some((_, Clock::Restarted { spans: more, .. }))) =
            (&mut self.state, later.state)
        {
            // A state that runs on through a key comes again with the same start.
            spans.pop_if(|last| last.start == more[0].start);
            spans.extend(more);
        }
    }
}

/// A state with its clock, and when it shows.
type Shown = (Option<(usize, Clock)>, Span);

/// What a key's pose shows until the next key, if it has states.
fn states_during(item: &Item, key: &TrackKey, span: &Span, tick: Tick, period: Time) -> Option<Vec<Shown>> {
    let states = Some(&key.pose.states).filter(|states| !states.is_empty())?;
    let (first, begun) = key.state.unwrap_or((item.first_state(&key.pose), 0));
    let parts = playback(states, first, tick).during(&(tick.round(from_ms(begun))..span.end));
    let timed = parts.into_iter().filter_map(|(state, part, is_held)| {
        let (length, within) = (tick.period(from_ms(states[state].length)), shared(&part, span)?);
        let clock = match part.start % length {
            _ if is_held => Clock::Held,
            // A loop that fits the scene's needs no keyframes of its own for each round.
            0 if period % length == 0 => Clock::Free,
            delay if period % length == 0 && !states[state].once => Clock::Delayed(delay),
            _ => Clock::Restarted { period, spans: vec![part] },
        };
        Some((Some((state, clock)), within))
    });
    Some(timed.collect())
}

/// The way that the item faces from each key on, with `auto` settled.
fn facings(item: &Item, trajectory: &Trajectory) -> Vec<Facing> {
    let moves = trajectory.moves();
    let turn = |(key, leg): (&TrackKey, &Leg)| match key.pose.facing(key.facing.or(item.facing)) {
        Facing::Auto if leg.by.x < 0 => Some(Facing::Left),
        Facing::Auto if leg.by.x > 0 => Some(Facing::Right),
        Facing::Auto if leg.by.y != 0 || !moves => Some(Facing::Forward),
        Facing::Auto => None,
        told => Some(told),
    };
    let turns = item.track.iter().zip(&trajectory.legs).map(turn).collect_vec();
    let mut facing = turns.iter().rev().find_map(|turn| *turn).unwrap_or(Facing::Forward);
    let keep = |turn: Option<Facing>| {
        facing = turn.unwrap_or(facing);
        facing
    };
    turns.into_iter().map(keep).collect()
}
