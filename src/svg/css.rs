//! Trajectories and windows as CSS animations. Equal keyframes and equal rules are written once.
//!
//! Things move by `translate` and hide by `scale: 0`. Animating `transform` or `opacity` would make Chromium cut the
//! picture into layers, which it blurs at fractional zoom; `visibility` would let a child show inside a hidden parent.

use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::names;
use crate::motion::{Leg, MILLISECOND, Tick, Time, Trajectory, Windows};
use crate::pixels::Point;

/// With a tick, all animations run this far ahead. A display's frame often falls right on a tick. Changes that rounding
/// has brought forward would then make that frame and exact ones the next, which doubles the redraws.
const TICK_LEAD: Time = MILLISECOND / 5;

#[derive(Default)]
pub struct StyleSheet {
    prefix: String,
    lead: Time,
    /// svgo cannot read keyframes inside `@media`, so they are kept apart from the rules.
    keyframes_text: String,
    rules: String,
    names: usize,
    /// By their bodies.
    keyframes: FxHashMap<String, String>,
    /// By their declarations.
    classes: FxHashMap<String, String>,
    /// The copies of an item share its trajectory, which need not be worked out again for each.
    trajectories: FxHashMap<Trajectory, String>,
}

impl StyleSheet {
    pub fn new(prefix: &str, tick: Tick) -> Self {
        Self { prefix: prefix.to_owned(), lead: if tick == Tick::default() { 0 } else { TICK_LEAD }, ..Self::default() }
    }

    pub fn bytes(&self) -> usize {
        self.keyframes_text.len() + self.rules.len()
    }

    /// The `<style>` element, or nothing for a still scene.
    pub fn element(&self) -> String {
        if self.rules.is_empty() {
            return String::new();
        }
        format!("<style>{}@media(prefers-reduced-motion:no-preference){{{}}}</style>", self.keyframes_text, self.rules)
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
        let _ = write!(self.rules, ".{class}{{{declarations}}}");
        self.classes.insert(declarations, class.clone());
        class
    }

    /// A class that lets a browser stop animating an element's contents while they are out of sight.
    /// It applies only inside a page, since in an `<img>` it makes Chromium redraw every frame.
    pub fn sleeping_class(&mut self) -> String {
        let class = self.name();
        let _ = write!(self.rules, ":not(:root)>.{class}{{content-visibility:auto}}");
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
        let body =
            keyframes(stops.into_iter().map(|(time, declarations)| (percent(time, period, self.lead), declarations)));
        let name = self.keyframes.get(&body).cloned().unwrap_or_else(|| {
            let name = self.name();
            let _ = write!(self.keyframes_text, "@keyframes {name}{{{body}}}");
            self.keyframes.insert(body, name.clone());
            name
        });
        let delay = if phase + self.lead == 0 { String::new() } else { format!(" -{}", seconds(phase + self.lead)) };
        format!("{}{delay} infinite steps({steps}){name}", seconds(period))
    }
}

/// A keyframe's time and its declarations.
type Stop = (Time, String);

/// Stops with the same declarations share a block.
fn keyframes(stops: impl Iterator<Item = (String, String)>) -> String {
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
fn show_stops(windows: &Windows) -> Vec<Stop> {
    let changes = windows.changes().filter(|&time| time > 0);
    changes.map(|time| (time, format!("scale:{}", u8::from(windows.contains(time))))).collect()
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

fn seconds(time: Time) -> String {
    format!("{}s", decimal(time, 9))
}

/// `value` with a point before its last `places` digits, and no needless zero.
fn decimal(value: i64, places: u32) -> String {
    let unit = 10_i64.pow(places);
    let text = format!("{}.{:0width$}", value / unit, value % unit, width = places as usize);
    let short = text.trim_matches('0').trim_end_matches('.');
    if short.is_empty() { "0" } else { short }.to_owned()
}
