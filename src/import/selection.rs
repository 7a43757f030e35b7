//! The part of a file that the user asks for: a tag, and layers by name.

use itertools::Itertools;

use crate::problem::Problem;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Selection {
    /// One of the loops of an Aseprite file or an atlas.
    pub tag: Option<String>,
    pub layers: LayerFilter,
    /// In place of a loop, each frame once, as the file numbers them, and the file's tags.
    pub numbered: bool,
}

/// As in Tiled's `tmxrasterizer`, letter case does not matter, and a group's name stands for its members too.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LayerFilter {
    /// Left out, even if they are in `show`.
    pub hide: Vec<String>,
    /// If there are any, only these are drawn, even if they were saved hidden.
    pub show: Vec<String>,
}

/// Whether a layer is drawn, which for a group its members inherit.
#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Drawn,
    /// A member that is named in `show` is drawn all the same.
    Hidden,
    /// It is named in `hide`, or a group round it is.
    Excluded,
}

impl LayerFilter {
    /// What the outermost layers inherit.
    pub fn root(&self) -> Visibility {
        if self.show.is_empty() { Visibility::Drawn } else { Visibility::Hidden }
    }

    pub fn visibility(&self, name: &str, saved_visible: bool, group: Visibility) -> Visibility {
        let is_in = |names: &[String]| names.iter().any(|wanted| is_same(wanted, name));
        if group == Visibility::Excluded || is_in(&self.hide) {
            Visibility::Excluded
        } else if is_in(&self.show) || (saved_visible && group == Visibility::Drawn) {
            Visibility::Drawn
        } else {
            Visibility::Hidden
        }
    }

    /// Each name that is not among a file's `layers`, with its error.
    pub fn unknown(&self, layers: &[&str]) -> impl Iterator<Item = (&str, Problem)> {
        let names = self.hide.iter().chain(&self.show);
        let unknown = names.filter(|wanted| !layers.iter().any(|name| is_same(wanted, name)));
        unknown.map(|name| (name.as_str(), not_found("layer", name, layers.iter().copied())))
    }

    /// The error for the first such name.
    pub fn first_unknown(&self, layers: &[&str]) -> Option<Problem> {
        self.unknown(layers).next().map(|(_, problem)| problem)
    }
}

fn is_same(first: &str, second: &str) -> bool {
    first.to_lowercase() == second.to_lowercase()
}

/// The error for a tag or a layer that a file does not have, with those that it has.
pub fn not_found<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Problem {
    let known = known.into_iter().unique().map(|name| format!("`{name}`")).join(", ");
    let hint = if known.is_empty() { format!("the file has no {what}s") } else { format!("the file has {known}") };
    Problem::error(format!("there is no {what} `{name}`")).hint(hint)
}
