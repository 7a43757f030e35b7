//! Trajectories and windows as the text of `@keyframes`.
//!
//! Things move by `translate` and hide by `scale: 0`. Animating `transform` or `opacity` would make Chromium cut the
//! picture into layers, which it blurs at fractional zoom; `visibility` would let a child show inside a hidden parent.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::motion::{Leg, MILLISECOND, Time, Trajectory, Windows};
use crate::pixels::Point;

/// A keyframe's time and its declarations.
pub type Stop = (Time, String);

/// Stops with the same declarations share a block.
pub fn keyframes(stops: impl Iterator<Item = (String, String)>) -> String {
    let mut blocks: Vec<(String, Vec<String>)> = Vec::new();
    let mut block_of: FxHashMap<String, usize> = FxHashMap::default();
    // Of stops that round to one selector, the last counts.
    for (selector, declarations) in stops.coalesce(|a, b| if a.0 == b.0 { Ok(b) } else { Err((a, b)) }) {
        let block = *block_of.entry(declarations).or_insert_with_key(|declarations| {
            blocks.push((declarations.clone(), Vec::new()));
            blocks.len() - 1
        });
        blocks[block].1.push(selector);
    }
    blocks.iter().map(|(declarations, selectors)| format!("{}{{{declarations}}}", selectors.join(","))).join("")
}

/// The class's own `scale` serves until the first stop.
pub fn show_stops(windows: &Windows) -> Vec<Stop> {
    let changes = windows.changes().filter(|&time| time > 0);
    changes.map(|time| (time, format!("scale:{}", u8::from(windows.contains(time))))).collect()
}

/// The commonest number of steps in a leg, which the rule sets for all, and the stops.
/// The element stands at the offset `rest` without them.
pub fn move_stops(trajectory: &Trajectory, rest: Point) -> (i32, Vec<Stop>) {
    let moving = trajectory.legs.iter().map(steps_of).filter(|&steps| steps > 0);
    let usual = moving.sorted().dedup_with_count().max().map_or(1, |(_, steps)| steps);
    let declare = |offset: Point, steps: i32| {
        let timing = if steps == usual { String::new() } else { format!(";animation-timing-function:steps({steps})") };
        format!("translate:{}{timing}", translate(offset - rest))
    };
    let mut stops = Vec::new();
    let (legs, count) = (&trajectory.legs, trajectory.legs.len());
    for (before, leg, after) in
        (0..count).map(|index| (&legs[(index + count - 1) % count], &legs[index], &legs[(index + 1) % count]))
    {
        // Standing still takes any timing, so it may share a block with the leg that follows.
        let steps = [steps_of(leg), steps_of(after)].into_iter().find(|&steps| steps > 0).unwrap_or(usual);
        let implied = if leg.span.start == 0 {
            leg.from == rest && (steps_of(leg) == 0 || steps == usual)
        } else {
            steps_of(before) == 0 && steps_of(leg) == 0
        };
        if !implied {
            stops.push((leg.span.start, declare(leg.from, steps)));
        }
    }
    let last = &legs[count - 1];
    // A single step to the end shows nothing of where that is.
    if last.from + last.by != rest && steps_of(last) != 1 {
        stops.push((trajectory.period, declare(last.from + last.by, usual)));
    }
    (usual, stops)
}

/// 0 for standing still. The leg must not glide.
fn steps_of(leg: &Leg) -> i32 {
    if leg.moves() { leg.steps[0] } else { 0 }
}

fn translate(by: Point) -> String {
    let length = |pixels| if pixels == 0 { "0".to_owned() } else { format!("{pixels}px") };
    if by.y == 0 { length(by.x) } else { format!("{} {}", length(by.x), length(by.y)) }
}

/// The shortest percentage that is not after `time`, nor half a millisecond before it once `lead` is added.
///
/// It depends on nothing else, so what hides at a time and what shows then change over in the same instant.
pub fn percent(time: Time, period: Time, lead: Time) -> String {
    if time == period {
        return "to".into();
    }
    // Firefox keeps a keyframe's offset in 32 bits, which takes up some of the leeway.
    let leeway = i128::from((MILLISECOND * 9 / 20 - lead - (period >> 23)).max(MILLISECOND / 100));
    let (time, period) = (i128::from(time), i128::from(period));
    let close_enough = |places: &u32| {
        let whole = 100 * 10_i128.pow(*places);
        time * whole % period <= leeway * whole
    };
    let places = (0..).find(close_enough).unwrap_or_default();
    format!("{}%", decimal((time * 100 * 10_i128.pow(places) / period) as i64, places))
}

pub fn seconds(time: Time) -> String {
    format!("{}s", decimal(time, 9))
}

pub fn signed_seconds(time: Time) -> String {
    format!("{}{}", if time < 0 { "-" } else { "" }, seconds(time.abs()))
}

/// `value` with a point before its last `places` digits, and no needless zero.
fn decimal(value: i64, places: u32) -> String {
    let unit = 10_i64.pow(places);
    let text = format!("{}.{:0width$}", value / unit, value % unit, width = places as usize);
    let short = text.trim_matches('0').trim_end_matches('.');
    if short.is_empty() { "0" } else { short }.to_owned()
}
