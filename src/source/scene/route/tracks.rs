//! Writes planned routes into a scene as tracks.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::lap::RouteKey;
use super::looks::{Looks, follows_routes};
use crate::limits;
use crate::model::{Entry, GroupKey, Item, ItemPath, Scene, TrackKey};
use crate::pixels::Point;
use crate::problem::Place;
use crate::source::context::LoadContext;
use crate::source::keys::StepCounter;

/// The place of a route, and what it makes its walker do.
type Plan = (Place, Vec<RouteKey>);

/// Also makes `duration` the scene's loop, in which its own tracks repeat.
/// An error in those repeats is reported at the `longest` route.
pub fn write(
    scene: &mut Scene,
    plans: BTreeMap<ItemPath, Plan>,
    duration: u32,
    longest: &Place,
    steps: &mut StepCounter,
    cx: &mut LoadContext,
) -> Option<()> {
    let before = std::mem::replace(&mut scene.duration, duration);
    let mut writer =
        Writer { plans: &plans, looks: Looks::new(scene.projection), before, duration, longest, steps, cx };
    writer.list(&mut scene.entries, None)
}

struct Writer<'a> {
    plans: &'a BTreeMap<ItemPath, Plan>,
    looks: Looks,
    /// The length of the loop that the scene's own tracks were read for.
    before: u32,
    duration: u32,
    longest: &'a Place,
    steps: &'a mut StepCounter,
    cx: &'a mut LoadContext,
}

impl<'a> Writer<'a> {
    /// `group_plan` is the plan of the group that these entries are in, if it has one.
    fn list(&mut self, entries: &mut [Entry], group_plan: Option<&'a Plan>) -> Option<()> {
        for entry in entries {
            if let Entry::Item(item) = entry {
                self.item(item, group_plan)?;
            }
            for group in entry.groups_mut() {
                let own = self.plans.get(&group.path);
                group.track = match own {
                    Some(plan) => self
                        .counted(plan, true)?
                        .iter()
                        .map(|key| GroupKey { t: key.t, offset: key.offset, show: true })
                        .collect(),
                    None => self.repeated(&group.track, |key| (key.t, key.offset), GroupKey::later)?,
                };
                self.list(&mut group.entries, own.or(group_plan))?;
            }
        }
        Some(())
    }

    fn item(&mut self, item: &mut Item, group_plan: Option<&'a Plan>) -> Option<()> {
        let own = self.plans.get(&item.path);
        let turns_with_group =
            || item.track.is_empty() && item.ambient.is_none() && item.repeat.is_none() && follows_routes(&item.object);
        item.track = match own.or(group_plan.filter(|_| turns_with_group())) {
            Some(plan) => {
                let keys = self.counted(plan, own.is_some())?.iter();
                keys.map(|key| TrackKey {
                    offset: own.map_or(Point::ZERO, |_| key.offset),
                    ..self.looks.key(item, key)
                })
                .collect()
            }
            None => self.repeated(&item.track, |key| (key.t, key.offset), TrackKey::later)?,
        };
        Some(())
    }

    /// The plan's keys, if they are within the limit on steps.
    fn counted(&mut self, (place, keys): &'a Plan, moves: bool) -> Option<&'a [RouteKey]> {
        let moves = keys.iter().map(|key| (key.t, if moves { key.offset } else { Point::ZERO })).collect_vec();
        self.steps.add(place, &moves, 1, self.cx).map(|()| &keys[..])
    }

    fn repeated<K>(&mut self, keys: &[K], to_move: fn(&K) -> (u32, Point), later: fn(&K, u32) -> K) -> Option<Vec<K>> {
        if keys.is_empty() {
            return Some(Vec::new());
        }
        let times = self.duration / self.before;
        if keys.len() * times as usize > limits::KEYS {
            let message = format!(
                "to last as long as this route, a track of an included scene needs {} keys",
                keys.len() * times as usize
            );
            self.cx.error(self.longest.clone(), message, format!("the limit is {}; shorten the route", limits::KEYS));
            return None;
        }
        self.steps.add(self.longest, &keys.iter().map(to_move).collect_vec(), times as usize - 1, self.cx)?;
        Some(iproduct!(0..times, keys).map(|(round, key)| later(key, round * self.before)).collect())
    }
}
