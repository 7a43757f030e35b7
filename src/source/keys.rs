//! The keys of tracks and ambients.

use itertools::Itertools;

use super::context::{LoadContext, all};
use super::syntax::Field;
use crate::limits;
use crate::model::{Action, Ambient, step_counts};
use crate::pixels::Point;
use crate::problem::Place;

/// Reads the tracks and ambients of one scene or object, and counts their steps against the limit.
#[derive(Default)]
pub struct StepCounter {
    total: usize,
}

impl StepCounter {
    pub fn ambient(&mut self, field: Field, cx: &mut LoadContext) -> Option<Ambient> {
        let duration = field.get("duration")?.whole()?;
        let offset = field.get("offset").and_then(Field::whole::<i64>).unwrap_or(0).rem_euclid(i64::from(duration));
        Some(Ambient { duration, offset: offset as u32, keys: self.moves(field.get("keys")?, duration, cx)? })
    }

    /// The `actions` of an item or a layer. Those with errors are left out.
    pub fn actions(&mut self, holder: Field, cx: &mut LoadContext) -> Vec<Action> {
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9'));
        let members = holder.few_members_of("actions", limits::ACTIONS, cx);
        let action = |(name, key, field): (&str, Field, Field)| {
            if !name.split('-').all(is_word) {
                let hint = "use lower-case words joined by hyphens, such as `tip-over`";
                cx.error(key, format!("an action cannot be called `{name}`"), hint);
            }
            let duration = field.get("duration")?.whole()?;
            Some(Action { name: name.into(), duration, keys: self.moves_once(field.get("keys")?, duration, cx)? })
        };
        members.into_iter().filter_map(action).collect()
    }

    /// The time of each key of a loop, and its move or else that of the key before.
    pub fn moves(&mut self, keys: Field, duration: u32, cx: &mut LoadContext) -> Option<Vec<(u32, Point)>> {
        self.read_moves(keys, duration, "the loop returns to its first key by itself", cx)
    }

    /// [`Self::moves`] for keys that play once.
    pub fn moves_once(&mut self, keys: Field, duration: u32, cx: &mut LoadContext) -> Option<Vec<(u32, Point)>> {
        self.read_moves(keys, duration, "give it an earlier time; the last key is held until the end", cx)
    }

    fn read_moves(
        &mut self,
        keys: Field,
        duration: u32,
        late_hint: &str,
        cx: &mut LoadContext,
    ) -> Option<Vec<(u32, Point)>> {
        let (mut before, mut offset) = (None, Point::ZERO);
        let moves = all(keys.items().enumerate().map(|(index, key)| {
            offset = key.get("move").and_then(Field::point).unwrap_or(offset);
            let field = key.get("t")?;
            let t = field.whole()?;
            match before.replace(t) {
                None if index == 0 && t != 0 => {
                    cx.error(field, "the first key must have `t: 0`", "add a key for the start of the loop")
                }
                Some(before) if t <= before => {
                    cx.error(
                        field,
                        format!("{t} is not after {before}, the time of the key before"),
                        "list keys by rising time",
                    );
                }
                _ if t >= duration => {
                    cx.error(field, format!("{t} is not below the duration of {duration}"), late_hint);
                }
                _ => {}
            }
            Some((t, offset))
        }))?;
        self.count(keys, steps(&moves), cx);
        Some(moves)
    }

    /// The times at which a track of `duration` starts in a loop of `period`, which is a multiple of that.
    pub fn repeat(
        &mut self,
        keys: Field,
        moves: &[(u32, Point)],
        duration: u32,
        period: u32,
        cx: &mut LoadContext,
    ) -> Option<impl Iterator<Item = u32> + use<>> {
        let times = (period / duration) as usize;
        if moves.len() * times > limits::KEYS {
            let message =
                format!("repeated to fill a loop of {period} ms, this track has {} keys", moves.len() * times);
            let hint = format!("the limit is {}; give the scenes durations that divide the longest", limits::KEYS);
            cx.error(keys, message, hint);
            return None;
        }
        self.add(&keys.place(), moves, times - 1, cx).map(|()| (0..period).step_by(duration as usize))
    }

    /// Counts the steps of keys that pixpub has made, `times` over. `None` if the total is past the limit.
    pub fn add(&mut self, place: &Place, moves: &[(u32, Point)], times: usize, cx: &mut LoadContext) -> Option<()> {
        // Such a key counts even if it does not move, since no file's size limits their number.
        self.count(place.clone(), times * steps(moves).max(moves.len()), cx);
        (self.total <= limits::STEPS).then_some(())
    }

    fn count(&mut self, keys: impl Into<Place>, steps: usize, cx: &mut LoadContext) {
        let was_within = self.total <= limits::STEPS;
        self.total += steps;
        if was_within && self.total > limits::STEPS {
            let message = format!("these keys bring the file's motion to {} steps", self.total);
            cx.error(keys, message, format!("the limit is {}; shorten the moves", limits::STEPS));
        }
    }
}

fn steps(moves: &[(u32, Point)]) -> usize {
    let legs = moves.iter().circular_tuple_windows().map(|(from, to)| (to.1 - from.1, to.0.wrapping_sub(from.0)));
    let counts = legs.filter(|(by, _)| *by != Point::ZERO).map(|(by, ms)| step_counts(by, ms, true));
    counts.map(|[x, y]| if x == y { x } else { x + y } as usize).sum()
}
