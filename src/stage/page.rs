//! The wrappers through which a scene answers its page and its visitor.

use std::sync::Arc;

use crate::model::ItemPath;
use crate::motion::{Time, Trajectory, Windows};
use crate::pixels::Rect;

/// One of the looks that an item switches between. Only one case of a switch shows, and it starts from its beginning
/// each time that it comes on.
#[derive(Clone, Debug)]
pub struct Case {
    pub switch: Arc<Switch>,
    pub index: usize,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Switch {
    /// The case that shows without a trigger.
    pub default: usize,
    /// The case that shows while the page leaves the scene's own attributes as they are.
    pub shown: usize,
    /// Each trigger with its case. Of those that hold, the last wins.
    pub rules: Vec<(Trigger, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    /// This name is in a `data-state` round the item.
    State(String),
    /// This name is in a `data-play` round the item.
    Play(String),
    Hover(Pointed),
    Click(Pointed),
}

/// A state that a [`Target`] asks for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pointed {
    pub state: String,
    /// The target's entry, if it is written more than once. All its copies must then answer together.
    pub copied: Option<ItemPath>,
}

/// A part of a state's playback. Its children's loops are timed from its start.
#[derive(Clone, Debug)]
pub struct Phase {
    pub start: Time,
    /// For a state that plays once: its name, for the page's event, and when it ends. The last phase has no end.
    pub ends: Option<(String, Time)>,
}

/// Moves that the page can play. Each takes the place of the ambient while it lasts.
#[derive(Clone, Debug)]
pub struct Actions {
    pub ambient: Option<Trajectory>,
    pub by_name: Vec<(String, Trajectory)>,
}

/// An item or a group that takes the pointer.
#[derive(Clone, Debug)]
pub struct Target {
    pub href: Option<String>,
    pub title: Option<String>,
    pub hover: Option<Pointed>,
    pub click: Option<Pointed>,
    /// The entry, if it is written more than once.
    pub copied: Option<ItemPath>,
    /// Whether another of its copies is the one that Tab and screen readers reach.
    pub is_spare: bool,
    /// When the item shows, in any copy.
    pub present: Windows,
    /// Round all that it may paint, for the ring that shows the keyboard's focus.
    pub bounds: Rect,
}

impl Trigger {
    /// Those that an author's attributes set off.
    pub fn set_by(attributes: &[(String, String)]) -> impl Iterator<Item = Self> {
        let words =
            attributes.iter().flat_map(|(name, value)| value.split_ascii_whitespace().map(move |word| (name, word)));
        words.filter_map(|(name, word)| match name.as_str() {
            "data-state" => Some(Self::State(word.into())),
            "data-play" => Some(Self::Play(word.into())),
            _ => None,
        })
    }
}

impl Case {
    pub fn shows(&self) -> bool {
        self.index == self.switch.shown
    }
}

impl Phase {
    pub fn contains(&self, time: Time) -> bool {
        time >= self.start && self.ends.as_ref().is_none_or(|(_, end)| time < *end)
    }
}

impl Target {
    pub fn takes_focus(&self) -> bool {
        self.href.is_some() || self.hover.is_some() || self.click.is_some()
    }

    /// When Tab and screen readers may reach it, if that changes.
    pub fn reachable(&self) -> Option<&Windows> {
        Some(&self.present).filter(|present| !self.is_spare && !present.is_always())
    }
}
