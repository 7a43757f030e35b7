//! Three-way merging of scenes, by item and not by line.
//!
//! Each `version` is taken apart, and its `layers` get their merged ids. `pairing` finds each item of the common base in
//! the two sides, `entries` merges the items and their groups, `values` their keys, and `order` the lists. Where the
//! sides clash, the merge is made twice, once in favour of each, and the lines on which the results differ are marked.

mod entries;
mod layers;
mod order;
mod pairing;
#[cfg(test)]
mod tests;
mod values;
mod version;

use std::path::Path;
use std::sync::Arc;

use similar::{ChangeTag, DiffTag};

use super::change::lines_diff;
use super::outline::Outline;
use super::sort;
use super::text::newline_of;
use crate::problem::{Problem, SourceText};
use crate::source::Site;

/// The texts of the common base, of ours and of theirs.
pub type Versions<'a> = [&'a str; 3];

pub struct Merged {
    pub text: String,
    /// An error means that the text has clashes marked in it, and a warning that it is not sorted.
    pub problems: Vec<Problem>,
}

/// Merges the versions of the scene at `path`, and sorts the result.
pub fn merge(path: &Path, versions: Versions, site: &Site) -> Merged {
    let [_, ours, theirs] = versions;
    let clash = |[ours, theirs]: [&str; 2], reason: &str| {
        let hint = "keep one side between each `<<<<<<<` and `>>>>>>>`, then run `pixpub scene sort --all`";
        Merged { text: marked(ours, theirs), problems: vec![Problem::error(reason).hint(hint).in_file(path)] }
    };
    let mut outline = match attempt(path, versions, false) {
        Some((outline, false)) => outline,
        Some((outline, true)) => {
            let other = attempt(path, versions, true).map(|(other, _)| other.root.to_string());
            let is_sound = |text: &String| {
                sort::load(site, path, text)
                    .err()
                    .is_none_or(|errors| new_error(&errors, path, versions, site).is_none())
            };
            let texts = other.map(|other| [outline.root.to_string(), other]);
            let texts = texts.filter(|texts| texts[0] != texts[1] && texts.iter().all(is_sound));
            let texts = texts.as_ref().map_or([ours, theirs], |[one, other]| [one.as_str(), other]);
            return clash(texts, "both sides changed the same thing");
        }
        None => return clash([ours, theirs], "the two sides cannot be merged by item"),
    };
    let errors = match sort::sort(&mut outline, site, path) {
        Ok(sorted) => return Merged { text: sorted.text, problems: Vec::new() },
        Err(errors) => errors,
    };
    match new_error(&errors, path, versions, site) {
        Some(new) => clash([ours, theirs], &format!("the two sides' changes do not go together: {}", new.message)),
        None => {
            let reason = errors.first().map_or("", |error| &error.message);
            let warning = Problem::warning(format!("the scene is merged but not sorted: {reason}"));
            Merged { text: outline.root.to_string(), problems: vec![warning.in_file(path)] }
        }
    }
}

/// git merges a scene before it writes the other side's new objects, so an error that a side has alone is no clash.
fn new_error<'a>(errors: &'a [Problem], path: &Path, [_, sides @ ..]: Versions, site: &Site) -> Option<&'a Problem> {
    let known: Vec<_> = sides.iter().filter_map(|text| sort::load(site, path, text).err()).flatten().collect();
    errors.iter().find(|error| known.iter().all(|known| known.message != error.message))
}

/// The merge of a scene or an object, neither checked nor sorted, if nothing clashes.
pub(super) fn cleanly(path: &Path, versions: Versions) -> Option<String> {
    attempt(path, versions, false).filter(|(_, clashed)| !clashed).map(|(outline, _)| outline.root.to_string())
}

/// The merge, and whether anything clashed. `None` if a version does not parse, or groups end up inside each other.
fn attempt(path: &Path, [base, ours, theirs]: Versions, favours_theirs: bool) -> Option<(Outline, bool)> {
    let parse = |text: &str| {
        let outline = Outline::parse(&Arc::new(SourceText { path: path.into(), text: text.into() })).ok();
        outline.filter(|outline| outline.root.is_object())
    };
    // git gives an empty base for a file that both sides added.
    let outlines = [parse(if base.is_empty() { "{}" } else { base })?, parse(ours)?, parse(theirs)?];
    let mut merger = values::Merger { style: outlines[1].root.style()?, favours_theirs, clashed: false };
    let mut versions = outlines.map(version::Version::of);
    layers::follow_renames(&mut versions, &mut merger);
    let merged = entries::merge(versions, &mut merger)?;
    Some((merged, merger.clashed))
}

/// The lines that the two share, and git's markers round those that differ.
fn marked(ours: &str, theirs: &str) -> String {
    let newline = newline_of(ours);
    let (diff, mut text) = (lines_diff(ours, theirs), String::new());
    for step in diff.ops() {
        let side = |without| diff.iter_changes(step).filter(move |line| line.tag() != without).map(|line| line.value());
        let [one, other] = [ChangeTag::Insert, ChangeTag::Delete].map(|without| side(without).collect::<String>());
        if step.tag() == DiffTag::Equal {
            text.push_str(&one);
            continue;
        }
        for lines in ["<<<<<<< ours", &one, "=======", &other, ">>>>>>> theirs"] {
            text.extend([lines, if lines.is_empty() || lines.ends_with('\n') { "" } else { newline }]);
        }
    }
    text
}
