//! How items and groups answer the page and its visitor.

use crate::pixels::Point;

/// What the pointer and the keyboard do to an item or a group.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Interaction {
    /// The state while the pointer is over it or it has the focus. The item has that state, or some member does.
    pub hover: Option<String>,
    /// The state from a click until the focus leaves. The item has that state, or some member does.
    pub click: Option<String>,
    /// A relative, `http`, `https` or `mailto` link. It has a `title`, and is not inside another link.
    pub href: Option<String>,
    /// Any text that is not blank.
    pub title: Option<String>,
}

/// A move that plays once when the page asks, holds its last key until `duration`, and then rests.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    /// Words of `a` to `z` and digits, joined by hyphens.
    pub name: String,
    pub duration: u32,
    /// Times and moves. The times start at 0, rise, and stay below `duration`.
    pub keys: Vec<(u32, Point)>,
}
