//! The CSS through which a page and its visitor switch states, play actions and move the focus.
//!
//! Triggers stand inside `:where()`, so that all the rules of a switch weigh the same and the last that holds wins.

use std::fmt::Write;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::themes;
use crate::model::{ItemPath, Theme};
use crate::stage::page::{Case, Pointed, Switch, Target, Trigger};

pub struct Controls<'a> {
    prefix: &'a str,
    themes: &'a [Theme],
    /// The rules that apply with reduced motion too.
    rules: String,
    names: usize,
    /// The number in the class that all the cases of a switch have. Each case has another class beside it.
    switches: FxHashMap<Arc<Switch>, usize>,
    /// For each thing that marks a target, the number in its class.
    marks: FxHashMap<Mark, usize>,
}

#[derive(PartialEq, Eq, Hash)]
enum Mark {
    Trigger(Trigger),
    /// The target takes the focus. Its entry is given if it has copies.
    Focus(Option<ItemPath>),
}

impl<'a> Controls<'a> {
    pub fn new(prefix: &'a str, themes: &'a [Theme]) -> Self {
        Self {
            prefix,
            themes,
            rules: String::new(),
            names: 0,
            switches: FxHashMap::default(),
            marks: FxHashMap::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.rules.len()
    }

    /// svgo deletes what is hidden unless a rule in `@media` may show it, and resvg skips such rules.
    pub fn css(&self) -> String {
        if self.rules.is_empty() { String::new() } else { format!("@media all{{{}}}", self.rules) }
    }

    /// The attributes of a case's `<g>`.
    pub fn case(&mut self, case: &Case) -> String {
        let number = self.switches.get(&case.switch).copied().unwrap_or_else(|| self.add_switch(&case.switch));
        let (all, hidden) = (self.class(number), if case.shows() { "" } else { r#" display="none""# });
        format!(r#"{hidden} class="{all} {all}-{}""#, case.index)
    }

    /// The classes of a target, and that of its focus ring if it has one.
    pub fn target(&mut self, target: &Target) -> (Vec<String>, Option<String>) {
        let triggers = [target.hover.clone().map(Trigger::Hover), target.click.clone().map(Trigger::Click)];
        let mut classes = triggers.into_iter().flatten().map(|trigger| self.mark(Mark::Trigger(trigger))).collect_vec();
        let ring = target.takes_focus().then(|| {
            let is_new = !self.marks.contains_key(&Mark::Focus(target.copied.clone()));
            let class = self.mark(Mark::Focus(target.copied.clone()));
            // A browser's own outline would go round the whole of a filmstrip, and round one copy only.
            let focused = match target.copied {
                Some(_) => format!("{} ", self.anywhere(&format!(".{class}:focus-visible"))),
                None => format!(".{class}:focus-visible>"),
            };
            if is_new {
                let _ = write!(self.rules, ".{class}{{outline:0;cursor:pointer}}.{class}-0{{display:none}}{focused}.{class}-0{{display:inline}}");
            }
            classes.push(class.clone());
            format!("{class}-0")
        });
        (classes, ring)
    }

    fn add_switch(&mut self, switch: &Arc<Switch>) -> usize {
        let number = self.number();
        self.switches.insert(switch.clone(), number);
        let (all, prefix) = (self.class(number), self.prefix);
        let show = |when: &str, case: usize| {
            format!(
                "{when}.{all}{{display:none;--{prefix}:none}}{when}.{all}-{case}{{display:inline;--{prefix}:inherit}}"
            )
        };
        let mut rules = show("", switch.default);
        for (trigger, case) in &switch.rules {
            let when = self.selector(trigger);
            rules += &show(&format!(":where({when}) "), *case);
            let sets_it =
                |theme: &&Theme| matches!(trigger, Trigger::State(name) if theme.state.as_ref() == Some(name));
            for theme in self.themes.iter().filter(sets_it) {
                rules += &themes::under(theme, self.prefix, |when| show(&format!(":where({when}) "), *case));
            }
        }
        self.rules += &rules;
        number
    }

    /// Matches an element round the item while the trigger holds.
    fn selector(&mut self, trigger: &Trigger) -> String {
        let (Pointed { copied, .. }, pseudo) = match trigger {
            Trigger::State(name) => return format!(r#"[data-state~="{name}"]"#),
            Trigger::Play(name) => return format!(r#"[data-play~="{name}"]"#),
            Trigger::Hover(pointed) => (pointed, ":is(:hover,:focus-visible)"),
            Trigger::Click(pointed) => (pointed, ":focus"),
        };
        let target = format!(".{}{pseudo}", self.mark(Mark::Trigger(trigger.clone())));
        if copied.is_some() { self.anywhere(&target) } else { target }
    }

    /// Matches the picture as a whole while something in it matches `selector`.
    fn anywhere(&self, selector: &str) -> String {
        format!(".{}:has({selector})", themes::picture_class(self.prefix))
    }

    fn mark(&mut self, mark: Mark) -> String {
        let number = self.marks.get(&mark).copied().unwrap_or_else(|| self.number());
        self.marks.insert(mark, number);
        self.class(number)
    }

    fn number(&mut self) -> usize {
        self.names += 1;
        self.names - 1
    }

    fn class(&self, number: usize) -> String {
        format!("{}_{number}", self.prefix)
    }
}
