//! Three-way merging of scenes, by item and not by line.
//!
//! Each `version` is taken apart. `matching` finds each item in all three by a few `rules`, `entries` merges the items
//! and their groups, `values` their keys, `grids` their cells, and `order` the lists. Where the sides conflict, the merge
//! is made twice, once in favour of each, and the lines on which the results differ are marked.

mod entries;
mod grids;
mod keyframes;
mod layer_renames;
mod matching;
mod order;
mod rules;
#[cfg(test)]
mod tests;
mod values;
mod version;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use similar::{ChangeTag, DiffTag};

use self::values::{Conflict, Merger};
use self::version::Version;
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
    /// An error means that the text has conflicts marked in it, and a warning that it is not sorted.
    pub problems: Vec<Problem>,
}

const HINT: &str = "keep one side between each `<<<<<<<` and `>>>>>>>`, then run `pixpub scene sort --all`";

/// Merges the versions of the scene at `path`, and sorts the result.
pub fn merge(path: &Path, versions: Versions, site: &Site) -> Merged {
    let [_, ours, theirs] = versions;
    let conflict = |[ours, theirs]: [&str; 2], reason: &str| Merged {
        text: marked(ours, theirs),
        problems: vec![Problem::error(reason).hint(HINT).in_file(path)],
    };
    let mut outline = match attempt(path, versions, false) {
        Ok((outline, None)) => outline,
        Ok((outline, Some(reason))) => {
            let print = |outline: Outline| outline.root.to_string();
            let as_ours = print(outline);
            let is_sound = |text: &String| {
                let errors = sort::load(site, path, text).err();
                errors.is_none_or(|errors| new_error(&errors, path, versions, site).is_none())
            };
            let texts = attempt(path, versions, true).ok().map(|(as_theirs, _)| [as_ours, print(as_theirs)]);
            let texts = texts.filter(|texts| texts[0] != texts[1] && texts.iter().all(is_sound));
            return conflict(texts.as_ref().map_or([ours, theirs], |[one, other]| [one.as_str(), other]), &reason);
        }
        Err(reason) => return conflict([ours, theirs], &reason),
    };
    let errors = match sort::sort(&mut outline, site, path) {
        Ok(sorted) => return Merged { text: sorted.text, problems: Vec::new() },
        Err(errors) => errors,
    };
    match new_error(&errors, path, versions, site) {
        Some(new) => conflict([ours, theirs], &format!("the two sides' changes do not go together: {}", new.message)),
        None => {
            let reason = errors.first().map_or("", |error| &error.message);
            let warning = Problem::warning(format!("the scene is merged but not sorted: {reason}"));
            Merged { text: outline.root.to_string(), problems: vec![warning.in_file(path)] }
        }
    }
}

/// git merges a scene before it writes the other side's new objects, so an error that a side has alone is no conflict.
fn new_error<'a>(errors: &'a [Problem], path: &Path, [_, sides @ ..]: Versions, site: &Site) -> Option<&'a Problem> {
    let known: Vec<_> = sides.iter().filter_map(|text| sort::load(site, path, text).err()).flatten().collect();
    errors.iter().find(|error| known.iter().all(|known| known.message != error.message))
}

/// The merge of a scene or an object, neither checked nor sorted, or else why there is none.
pub(super) fn cleanly(path: &Path, versions: Versions) -> Result<String, String> {
    let (outline, conflicts) = attempt(path, versions, false)?;
    conflicts.map_or_else(|| Ok(outline.root.to_string()), Err)
}

/// The merge in favour of one side, with a message if anything conflicted. Or else why it cannot be made at all.
fn attempt(
    path: &Path,
    [base, ours, theirs]: Versions,
    favours_theirs: bool,
) -> Result<(Outline, Option<String>), String> {
    let refusal = |reason: &str| format!("the two sides cannot be merged by item: {reason}");
    let mut cache = version::FactsCache::default();
    let mut read = |text: &str, name: &str| {
        let outline = Outline::parse(&Arc::new(SourceText { path: path.into(), text: text.into() })).ok();
        let outline = outline.filter(|outline| outline.root.is_object());
        outline
            .map(|outline| Version::of(outline, &mut cache))
            .ok_or_else(|| refusal(&format!("{name} cannot be read")))
    };
    // git gives an empty base for a file that both sides added.
    let base = read(if base.is_empty() { "{}" } else { base }, "the version that they started from")?;
    let mut versions = [base, read(ours, "our side")?, read(theirs, "their side")?];
    drop(cache);

    let style = versions[1].root.style().expect("it is an object");
    let mut merger = Merger { style, favours_theirs, conflicts: Vec::new() };
    let identities = matching::identities(&versions);
    layer_renames::follow_renames(&mut versions, &identities, &mut merger);
    let merged = entries::merge(&versions, &identities, &mut merger);
    let merged = merged.ok_or_else(|| refusal("they put groups inside each other"))?;
    Ok((merged, describe(&merger.conflicts)))
}

fn describe(conflicts: &[Conflict]) -> Option<String> {
    const SHOWN: usize = 20;
    let names = conflicts.iter().map(Conflict::to_string).unique().collect_vec();
    let more = (names.len() > SHOWN).then(|| format!("and {} more", names.len() - SHOWN));
    let list = names.iter().take(SHOWN).chain(&more).join("; ");
    (!names.is_empty()).then(|| format!("both sides changed the same thing: {list}"))
}

/// For versions that are not all text: our bytes and theirs, with markers round the lines that differ.
pub fn marked_bytes(sides: [&[u8]; 2]) -> Vec<u8> {
    // Latin-1 has a character for each byte, so every byte comes back as it was.
    let [ours, theirs] = sides.map(|bytes| bytes.iter().copied().map(char::from).collect::<String>());
    marked(&ours, &theirs).chars().map(|byte| byte as u8).collect()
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
