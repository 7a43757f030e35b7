//! Telling which key of a track or an ambient is which, when times can change too.

use itertools::Itertools;
use serde_json::Value as Json;

use crate::edit::text::Node;

/// What identifies a key in all three versions.
#[derive(Clone, Copy)]
pub enum KnownBy {
    Time,
    Position,
}

/// `None` if neither is safe: one side changed times, and keys were also added, removed or changed along with them.
pub fn known_by(base: &Node, sides: [&Node; 2]) -> Option<KnownBy> {
    let (base, sides) = (Keys::of(base), sides.map(Keys::of));
    if sides.iter().all(|side| side.keeps_times_of(&base)) {
        return Some(KnownBy::Time);
    }
    sides.iter().all(|side| side.times == base.times || side.states == base.states).then_some(KnownBy::Position)
}

struct Keys {
    times: Vec<Json>,
    /// Each key without its time.
    states: Vec<Json>,
}

impl Keys {
    fn of(list: &Node) -> Self {
        let split = |mut key: Json| (key.as_object_mut().and_then(|key| key.remove("t")).unwrap_or_default(), key);
        let (times, states) = list.children().iter().map(|key| split(key.data())).unzip();
        Self { times, states }
    }

    /// Whether no key can have gone to another time: times were only added or only removed, and then no state that left
    /// one time turned up at another.
    fn keeps_times_of(&self, base: &Self) -> bool {
        let [old, new] = [base, self].map(|keys| keys.times.iter().zip(&keys.states).into_group_map());
        let [left, came] = [(&old, &new, base), (&new, &old, self)].map(|(own, other, keys)| {
            let changed = keys.times.iter().filter(|time| other.get(time) != own.get(time));
            changed.flat_map(|time| &own[time]).counts()
        });
        let is_one_way = old.keys().all(|time| new.contains_key(time)) || new.keys().all(|time| old.contains_key(time));
        self.times == base.times || (is_one_way && !left.keys().any(|state| came.contains_key(state)))
    }
}
