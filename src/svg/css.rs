//! Trajectories and windows as CSS animations. Equal keyframes and equal rules are written once.
//!
//! Things move by `translate` and hide by `scale: 0`. Animating `transform` or `opacity` would make Chromium cut the
//! picture into layers, which it blurs at fractional zoom; `visibility` would let a child show inside a hidden parent.

use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::names;
use crate::motion::{Leg, MILLISECOND, Time, Trajectory, Windows};
use crate::pixels::Point;

pub struct Sheet {
    prefix: String,
    text: String,
    names: usize,
    /// By their bodies.
    keyframes: FxHashMap<String, String>,
    /// By their declarations.
    classes: FxHashMap<String, String>,
    /// The copies of an item share its trajectory, which need not be worked out again for each.
    trajectories: FxHashMap<Trajectory, String>,
}

impl Sheet {
    pub fn new(prefix: &str) -> Self {
        let (keyframes, classes, trajectories) = Default::default();
        Self { prefix: prefix.to_owned(), text: String::new(), names: 0, keyframes, classes, trajectories }
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    /// The `<style>` element, or nothing for a still scene.
    pub fn element(&self) -> String {
        if self.text.is_empty() {
            return String::new();
        }
        format!("<style>@media(prefers-reduced-motion:no-preference){{{}}}</style>", self.text)
    }

    /// A class that moves an element from where it is at time 0, and shows it in the windows.
    pub fn class(&mut self, trajectory: Option<&Trajectory>, windows: Option<&Windows>) -> String {
        let names_before = self.names;
        let moving = trajectory.map(|trajectory| self.moving(trajectory));
        let animations = moving.into_iter().chain(windows.map(|windows| self.showing(windows))).join(",");
        // Without CSS, `opacity="0"` hides what does not show at time 0.
        let hidden = if windows.is_some_and(|windows| !windows.contains(0)) { ";opacity:1;scale:0" } else { "" };
        let declarations = format!("animation:{animations}{hidden}");
        if let Some(class) = self.classes.get(&declarations) {
            return class.clone();
        }
        // Taking the name of its own new keyframes costs gzip the least.
        let class = if self.names > names_before { names::numbered(&self.prefix, self.names - 1) } else { self.name() };
        let _ = write!(self.text, ".{class}{{{declarations}}}");
        self.classes.insert(declarations, class.clone());
        class
    }

    fn name(&mut self) -> String {
        self.names += 1;
        names::numbered(&self.prefix, self.names - 1)
    }

    fn moving(&mut self, trajectory: &Trajectory) -> String {
        if let Some(animation) = self.trajectories.get(trajectory) {
            return animation.clone();
        }
        let (usual, stops) = move_stops(trajectory);
        let animation = self.animation(stops, trajectory.period, usual, trajectory.phase);
        self.trajectories.insert(trajectory.clone(), animation.clone());
        animation
    }

    fn showing(&mut self, windows: &Windows) -> String {
        self.animation(show_stops(windows), windows.period(), 1, 0)
    }

    fn animation(&mut self, stops: Vec<Stop>, period: Time, steps: i32, phase: Time) -> String {
        let body = keyframes(stops);
        let name = self.keyframes.get(&body).cloned().unwrap_or_else(|| {
            let name = self.name();
            let _ = write!(self.text, "@keyframes {name}{{{body}}}");
            self.keyframes.insert(body, name.clone());
            name
        });
        let delay = if phase == 0 { String::new() } else { format!(" -{}", seconds(phase)) };
        format!("{}{delay} infinite steps({steps}){name}", seconds(period))
    }
}

/// A keyframe's selector and its declarations.
type Stop = (String, String);

/// Stops with the same declarations share a block.
fn keyframes(stops: Vec<Stop>) -> String {
    let mut blocks: Vec<(String, Vec<String>)> = Vec::new();
    let mut block_of: FxHashMap<String, usize> = FxHashMap::default();
    for (selector, declarations) in stops {
        let block = *block_of.entry(declarations).or_insert_with_key(|declarations| {
            blocks.push((declarations.clone(), Vec::new()));
            blocks.len() - 1
        });
        blocks[block].1.push(selector);
    }
    blocks.iter().map(|(declarations, selectors)| format!("{}{{{declarations}}}", selectors.join(","))).join("")
}

/// The class's own `scale` serves until the first stop.
fn show_stops(windows: &Windows) -> Vec<Stop> {
    let changes = windows.spans().iter().flat_map(|span| [(span.start, 1), (span.end, 0)]);
    let inside = changes.filter(|&(time, _)| 0 < time && time < windows.period());
    let stops = inside.map(|(time, scale)| (percent(time, windows.period()), format!("scale:{scale}"))).collect_vec();
    // Of changes that round to one selector, the last counts.
    let mut last = stops.into_iter().rev().dedup_by(|a, b| a.0 == b.0).collect_vec();
    last.reverse();
    last
}

/// The commonest number of steps in a leg, which the rule sets for all, and the stops.
fn move_stops(trajectory: &Trajectory) -> (i32, Vec<Stop>) {
    let moving = trajectory.legs.iter().map(steps_of).filter(|&steps| steps > 0);
    let usual = moving.sorted().dedup_with_count().max().map_or(1, |(_, steps)| steps);
    let rest = trajectory.offset_at(0);
    let declare = |offset: Point, steps: i32| {
        let timing = if steps == usual { String::new() } else { format!(";animation-timing-function:steps({steps})") };
        format!("translate:{}{timing}", translate(offset - rest))
    };
    let mut stops = Vec::new();
    for (before, leg, after) in trajectory.legs.iter().circular_tuple_windows() {
        // Standing still takes any timing, so it may share a block with the leg that follows.
        let steps = [steps_of(leg), steps_of(after)].into_iter().find(|&steps| steps > 0).unwrap_or(usual);
        let implied = if leg.span.start == 0 {
            leg.from == rest && (steps_of(leg) == 0 || steps == usual)
        } else {
            steps_of(before) == 0 && steps_of(leg) == 0
        };
        if !implied {
            stops.push((percent(leg.span.start, trajectory.period), declare(leg.from, steps)));
        }
    }
    if trajectory.legs[0].from != rest {
        stops.push(("to".to_owned(), declare(trajectory.legs[0].from, usual)));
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

/// The shortest percentage that is not after `time`, nor half a millisecond before it.
///
/// It depends on nothing else, so what hides at a time and what shows then change over in the same instant.
pub fn percent(time: Time, period: Time) -> String {
    // Firefox keeps a keyframe's offset in 32 bits, which takes up some of the leeway.
    let leeway = i128::from((MILLISECOND * 9 / 20 - (period >> 23)).max(MILLISECOND / 100));
    let (time, period) = (i128::from(time), i128::from(period));
    let close_enough = |places: &u32| {
        let whole = 100 * 10_i128.pow(*places);
        time * whole % period <= leeway * whole
    };
    let places = (0..).find(close_enough).unwrap_or_default();
    format!("{}%", decimal((time * 100 * 10_i128.pow(places) / period) as i64, places))
}

fn seconds(time: Time) -> String {
    format!("{}s", decimal(time / MILLISECOND, 3))
}

/// `value` with a point before its last `places` digits, and no needless zero.
fn decimal(value: i64, places: u32) -> String {
    let unit = 10_i64.pow(places);
    let text = format!("{}.{:0width$}", value / unit, value % unit, width = places as usize);
    let short = text.trim_matches('0').trim_end_matches('.');
    if short.is_empty() { "0" } else { short }.to_owned()
}
