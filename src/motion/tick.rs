//! A scene's `tick`: all its changes fall on multiples of one time, so a browser redraws it only that often.

use itertools::Itertools;

use super::{Leg, Span, Stop, Time, Trajectory, from_ms};
use crate::pixels::Point;

/// A move at two speeds changes between them often enough to stay within this many pixels of an even pace.
const MOST_DRIFT: i64 = 12;

/// The default rounds nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tick(Option<Time>);

impl Tick {
    pub fn new(ms: Option<u32>) -> Self {
        Self(ms.map(from_ms))
    }

    /// The length of a loop, which is at least one tick.
    pub fn period(self, length: Time) -> Time {
        self.round(length).max(self.0.unwrap_or(0))
    }

    /// A part of a loop of this `length`. It is empty if both its ends are nearest to the same tick.
    pub fn span(self, span: &Span, length: Time) -> Span {
        self.round(span.start)..if span.end == length { self.period(length) } else { self.round(span.end) }
    }

    pub fn trajectory(self, trajectory: Trajectory) -> Trajectory {
        let Some(tick) = self.0 else { return trajectory };
        let mut legs: Vec<Leg> = Vec::new();
        for leg in trajectory.legs {
            let leg = Leg { span: self.span(&leg.span, trajectory.period), ..leg };
            if leg.span.is_empty() {
                lengthen_last_step(&mut legs, leg.by);
            } else if leg.glides() {
                legs.extend(sampled(&leg, tick));
            } else {
                legs.extend(paced(&leg, tick));
            }
        }
        let period = self.period(trajectory.period);
        Trajectory { period, phase: self.round(trajectory.phase) % period, legs }
    }

    pub fn round(self, time: Time) -> Time {
        self.0.map_or(time, |tick| (time + tick / 2) / tick * tick)
    }
}

/// A leg that takes no time becomes part of the step before it.
fn lengthen_last_step(legs: &mut Vec<Leg>, by: Point) {
    let Some(last) = legs.pop_if(|_| by != Point::ZERO) else { return };
    let [steps, _] = last.steps;
    let Stop { span, offset } = last.stops().last().expect("a leg has a stop");
    if steps > 1 {
        legs.push(Leg {
            span: last.span.start..span.start,
            from: last.from,
            by: offset - last.from,
            steps: [steps - 1; 2],
        });
    }
    legs.push(Leg { span, from: offset, by: last.from + last.by + by - offset, steps: [1; 2] });
}

/// A glide, as it stands at each tick.
fn sampled(leg: &Leg, tick: Time) -> Vec<Leg> {
    let next_tick = |time: Time| (time + tick - 1) / tick * tick;
    let stops = leg.stops().map(|stop| Stop { span: next_tick(stop.span.start)..next_tick(stop.span.end), ..stop });
    Leg::through(stops.filter(|stop| !stop.span.is_empty()), leg.from + leg.by)
}

/// A straight move as legs whose steps fall on ticks.
///
/// CSS gives a leg one even pace. 16 steps do not divide evenly among 12 ticks, so 4 ticks take two steps at once and 8
/// take one. With fewer steps than ticks, some steps wait a tick longer than the others.
fn paced(leg: &Leg, tick: Time) -> Vec<Leg> {
    let (steps, ticks) = (i64::from(leg.steps[0]), (leg.span.end - leg.span.start) / tick);
    let step = Point::new(leg.by.x / leg.steps[0], leg.by.y / leg.steps[0]);
    // Each change takes a share of whichever there are more of. Some take one more than the rest.
    let (changes, shared) = (steps.min(ticks), steps.max(ticks));
    let (share, larger) = (shared / changes, shared % changes);
    let counts = [larger, changes - larger];
    let pixels = i64::from(leg.by.x.abs().max(leg.by.y.abs()));
    let drift = i128::from(counts[0] * counts[1]) * i128::from(pixels) / i128::from(changes * shared);
    let turns = (drift as i64 + MOST_DRIFT - 1).div_euclid(MOST_DRIFT).clamp(1, counts[0].min(counts[1]).max(1));

    // The two speeds take turns, and the first and the last turn are half as long as the others.
    let done_by = |turn: i64| counts[turn as usize % 2] * (turn + 1).min(turns) / turns;
    let lengths = (0..=turns).map(|turn| (turn, done_by(turn) - if turn < 2 { 0 } else { done_by(turn - 2) }));
    let (mut start, mut from) = (leg.span.start, leg.from);
    let to_leg = |(turn, count): (i64, i64)| {
        let taken = count * (share + 1 - turn % 2);
        let (moved, waited) = if steps > ticks { (taken as i32, count) } else { (count as i32, taken) };
        let by = step * moved;
        let leg = Leg { span: start..start + waited * tick, from, by, steps: [count as i32; 2] };
        (start, from) = (leg.span.end, from + by);
        leg
    };
    lengths.filter(|&(_, count)| count > 0).map(to_leg).collect_vec()
}
