use std::sync::Arc;

use itertools::Itertools;

use super::{Leg, Span, Tick, Trajectory, Windows};
use crate::model::{Facing, Group, Item, Look, Object, Scene, TrackKey};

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
    pub windows: Windows,
}

impl Track {
    pub fn of(item: &Item, scene: &Scene) -> Option<Self> {
        let keys = Some(&item.track).filter(|keys| !keys.is_empty())?;
        let trajectory =
            Trajectory::new(scene.duration, &keys.iter().map(|key| (key.t, key.offset, key.show)).collect_vec());
        let (tick, period) = (Tick::new(scene.tick), super::period(scene));
        let spans = || trajectory.legs.iter().map(|leg| tick.span(&leg.span, trajectory.period));
        let shown = Windows::new(period, spans().zip(keys).filter_map(|(span, key)| key.show.then_some(span)));

        let mut looks: Vec<(&Arc<Object>, Facing, Vec<Span>)> = Vec::new();
        for ((key, facing), span) in keys.iter().zip(facings(item, &trajectory)).zip(spans()) {
            let facing = if matches!(key.pose.look, Look::Rig(_)) { facing } else { Facing::Forward };
            match looks.iter_mut().find(|look| Arc::ptr_eq(look.0, &key.pose) && look.1 == facing) {
                Some(look) => look.2.push(span),
                None => looks.push((&key.pose, facing, vec![span])),
            }
        }
        let poses = looks.into_iter().map(|(object, facing, spans)| Pose {
            object: object.clone(),
            facing,
            windows: Windows::new(period, spans),
        });
        let poses = poses.filter(|pose| !pose.windows.is_never()).collect();
        Some(Self { poses, shown, trajectory: tick.trajectory(trajectory) })
    }

    /// It has no poses.
    pub fn of_group(Group { track: keys, .. }: &Group, scene: &Scene) -> Option<Self> {
        let moves =
            Some(keys.iter().map(|key| (key.t, key.offset, key.show)).collect_vec()).filter(|it| !it.is_empty())?;
        let (trajectory, tick) = (Trajectory::new(scene.duration, &moves), Tick::new(scene.tick));
        let shown = trajectory.legs.iter().zip(keys).filter(|(_, key)| key.show);
        let shown = Windows::new(super::period(scene), shown.map(|(leg, _)| tick.span(&leg.span, trajectory.period)));
        Some(Self { poses: Vec::new(), shown, trajectory: tick.trajectory(trajectory) })
    }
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
