//! The CSS classes that animate elements. Equal keyframes and equal rules are written once.

use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::keyframes::{Stop, keyframes, move_stops, percent, seconds, show_stops, signed_seconds};
use super::names;
use super::sleep::Sleep;
use crate::motion::{MILLISECOND, Tick, Time, Trajectory, Windows};
use crate::pixels::Point;
use crate::stage::page::Actions;

/// With a tick, all animations run this far ahead. A display's frame often falls right on a tick. Changes that rounding
/// has brought forward would then make that frame and exact ones the next, which doubles the redraws.
const TICK_LEAD: Time = MILLISECOND / 5;

/// The keyframes of an animation that only shows its element while it runs.
const SHOWN: &str = "0%,to{scale:1}";

/// When animations start, and for how long they run if not for ever.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Timing {
    pub start: Time,
    pub length: Option<Time>,
}

#[derive(Default)]
pub struct StyleSheet {
    prefix: String,
    lead: Time,
    /// The phase that the elements being written are in.
    pub phase: Timing,
    /// Whether they are in a case of a switch.
    pub in_case: bool,
    /// svgo cannot read keyframes inside `@media`, so they are kept apart from the rules.
    keyframes_text: String,
    rules: String,
    names: usize,
    /// By their bodies.
    keyframes: FxHashMap<String, String>,
    /// By their declarations.
    classes: FxHashMap<String, String>,
    /// The copies of an item share its trajectory, which need not be worked out again for each.
    trajectories: FxHashMap<(Trajectory, Timing), String>,
}

impl StyleSheet {
    pub fn new(prefix: &str, tick: Tick) -> Self {
        Self { prefix: prefix.to_owned(), lead: if tick == Tick::default() { 0 } else { TICK_LEAD }, ..Self::default() }
    }

    pub fn bytes(&self) -> usize {
        self.keyframes_text.len() + self.rules.len()
    }

    /// Nothing for a still scene.
    pub fn css(&self) -> String {
        if self.rules.is_empty() {
            return String::new();
        }
        format!("{}@media(prefers-reduced-motion:no-preference){{{}}}", self.keyframes_text, self.rules)
    }

    /// A class that moves an element from where it is at time 0, and shows it in the windows.
    pub fn class(&mut self, trajectory: Option<&Trajectory>, windows: Option<&Windows>) -> String {
        let names_before = self.names;
        let moving = trajectory.map(|trajectory| self.moving(trajectory));
        let animations = moving.into_iter().chain(windows.map(|windows| self.showing(windows))).join(",");
        // Without CSS, `display="none"` hides what does not show at time 0. An opacity of 0 would make Chromium blur.
        let hidden = if windows.is_some_and(|windows| !windows.contains(0)) { ";display:inline;scale:0" } else { "" };
        self.class_for(self.declaration(&animations) + hidden, names_before)
    }

    /// A class that keeps Tab and screen readers from an element outside the windows. A `scale` of 0 does not.
    pub fn reachable_class(&mut self, windows: &Windows) -> String {
        let names_before = self.names;
        let stop = |time| (time, format!("visibility:{}", if windows.contains(time) { "inherit" } else { "hidden" }));
        let stops = [0].into_iter().chain(windows.changes().filter(|&time| time > 0)).map(stop).collect();
        let animation = self.animation(stops, windows.period(), 1, 0);
        self.class_for(self.declaration(&animation), names_before)
    }

    /// A class that shows an element during a phase. The last phase shows without CSS, and the others do not.
    /// `event` is the name that the page hears when the phase ends.
    pub fn phase_class(&mut self, Timing { start, length }: Timing, event: Option<&str>) -> String {
        let names_before = self.names;
        let declarations = match length {
            None => {
                let name = self.keyframes_name("0%,to{scale:0}".into());
                self.declaration(&format!("{} {name}", seconds(start - self.lead)))
            }
            Some(length) => {
                let name = match event {
                    Some(event) => self.event_keyframes(event),
                    None => self.keyframes_name(SHOWN.into()),
                };
                self.declaration(&format!("{} {} {name}", seconds(length), signed_seconds(start - self.lead)))
                    + ";display:inline;scale:0"
            }
        };
        self.class_for(declarations, names_before)
    }

    /// A class that sways an element by its ambient, and plays an action in its place when the page asks.
    /// `event` gives the name that the page hears when an action ends.
    pub fn actions_class(&mut self, actions: &Actions, event: impl Fn(&str) -> Option<String>) -> String {
        // One element must take a whole glide here, or an action could not replace it.
        let stepped = |trajectory: &Trajectory| Trajectory { legs: trajectory.even_legs().collect(), ..*trajectory };
        let ambient =
            actions.ambient.as_ref().filter(|ambient| ambient.moves()).map(|ambient| self.moving(&stepped(ambient)));
        let rest = actions.ambient.as_ref().map_or(Point::ZERO, |ambient| ambient.offset_at(0));
        let outer = self.phase;
        let plays = actions.by_name.iter().map(|(name, action)| {
            self.phase = Timing { start: 0, length: Some(action.period) };
            let (usual, stops) = move_stops(&stepped(action), rest);
            let played = self.animation(stops, action.period, usual, 0);
            let heard = event(name).map(|event| format!("{} {}", seconds(action.period), self.event_keyframes(&event)));
            (name, self.declaration(&ambient.iter().cloned().chain([played]).chain(heard).join(",")))
        });
        let plays = plays.collect_vec();
        self.phase = outer;
        let ambient = ambient.map(|ambient| self.declaration(&ambient));
        let key = format!("{ambient:?}{plays:?}");
        if let Some(class) = self.classes.get(&key) {
            return class.clone();
        }
        let class = self.name();
        self.rules.extend(ambient.map(|ambient| format!(".{class}{{{ambient}}}")));
        self.rules.extend(plays.iter().map(|(name, list)| format!(r#"[data-play~="{name}"] .{class}{{{list}}}"#)));
        self.classes.insert(key, class.clone());
        class
    }

    /// Keyframes under a name of the author's, as a CSS identifier.
    fn event_keyframes(&mut self, event: &str) -> String {
        let escape = |(index, letter): (usize, char)| match letter {
            'a'..='z' | 'A'..='Z' | '_' => letter.to_string(),
            '0'..='9' | '-' if index > 0 => letter.to_string(),
            _ => format!("\\{:06x}", u32::from(letter)),
        };
        let name: String = event.chars().enumerate().map(escape).collect();
        if self.keyframes.insert(name.clone(), String::new()).is_none() {
            let _ = write!(self.keyframes_text, "@keyframes {name}{{{SHOWN}}}");
        }
        name
    }

    /// Chromium runs the animations inside a `<g>` that is not displayed, so a hidden case turns them off by a property.
    fn declaration(&self, animations: &str) -> String {
        if self.in_case {
            format!("animation:var(--{},{animations})", self.prefix)
        } else {
            format!("animation:{animations}")
        }
    }

    fn class_for(&mut self, declarations: String, names_before: usize) -> String {
        if let Some(class) = self.classes.get(&declarations) {
            return class.clone();
        }
        // Taking the name of its own new keyframes costs gzip the least.
        let class = if self.names > names_before { names::numbered(&self.prefix, self.names - 1) } else { self.name() };
        let _ = write!(self.rules, ".{class}{{{declarations}}}");
        self.classes.insert(declarations, class.clone());
        class
    }

    /// Classes that let a browser stop animating a group's contents while they are out of sight.
    pub fn sleep(&mut self) -> Sleep {
        let sleep = Sleep { wait: self.name(), doze: self.name() };
        self.keyframes_text += &sleep.keyframes();
        self.rules += &sleep.rules(&self.prefix);
        sleep
    }

    fn name(&mut self) -> String {
        self.names += 1;
        names::numbered(&self.prefix, self.names - 1)
    }

    fn moving(&mut self, trajectory: &Trajectory) -> String {
        let key = (trajectory.clone(), self.phase);
        if let Some(animation) = self.trajectories.get(&key) {
            return animation.clone();
        }
        let (usual, stops) = move_stops(trajectory, trajectory.offset_at(0));
        let animation = self.animation(stops, trajectory.period, usual, trajectory.phase);
        self.trajectories.insert(key, animation.clone());
        animation
    }

    fn showing(&mut self, windows: &Windows) -> String {
        self.animation(show_stops(windows), windows.period(), 1, 0)
    }

    fn animation(&mut self, stops: Vec<Stop>, period: Time, steps: i32, phase: Time) -> String {
        let body =
            keyframes(stops.into_iter().map(|(time, declarations)| (percent(time, period, self.lead), declarations)));
        let (name, delay) = (self.keyframes_name(body), self.phase.start - phase - self.lead);
        let delay = if delay == 0 { String::new() } else { format!(" {}", signed_seconds(delay)) };
        let rounds = self.phase.length.map_or("infinite".into(), |length| ((length + period - 1) / period).to_string());
        format!("{}{delay} {rounds} steps({steps}){name}", seconds(period))
    }

    fn keyframes_name(&mut self, body: String) -> String {
        self.keyframes.get(&body).cloned().unwrap_or_else(|| {
            let name = self.name();
            let _ = write!(self.keyframes_text, "@keyframes {name}{{{body}}}");
            self.keyframes.insert(body, name.clone());
            name
        })
    }
}
