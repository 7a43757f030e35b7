//! One file's text before and after, and writing a set of such changes safely.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use similar::TextDiff;

use crate::disk;
use crate::problem::Problem;
use crate::report::shown;
use crate::source::Files;

/// `None` is a file that does not exist.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub path: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Change {
    pub fn reversed(&self) -> Self {
        Self { path: self.path.clone(), before: self.after.clone(), after: self.before.clone() }
    }

    /// In the unified format.
    pub fn diff(&self) -> String {
        let sides = [&self.before, &self.after];
        let [old, new] = sides.map(|text| text.as_deref().unwrap_or_default());
        let [from, to] = sides.map(|text| if text.is_some() { shown(&self.path) } else { "/dev/null".into() });
        lines_diff(old, new).unified_diff().header(&from, &to).to_string()
    }

    /// Whether the disk still has the text that this starts from.
    pub fn is_current(&self) -> bool {
        read(&self.path).is_ok_and(|text| text == self.before)
    }
}

/// Finding the shortest diff of a long, shuffled list takes quadratic time, so after a second a longer diff is accepted.
pub fn lines_diff<'a>(old: &'a str, new: &'a str) -> TextDiff<'a, 'a, str> {
    TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(old, new)
}

/// Adds `change` to `changes`, as one with any earlier change of its file. One that ends where it began is dropped.
pub fn combine(changes: &mut Vec<Change>, change: Change) {
    match changes.iter_mut().find(|earlier| earlier.path == change.path) {
        Some(earlier) => earlier.after = change.after,
        None => changes.push(change),
    }
    changes.retain(|change| change.before != change.after);
}

/// The disk as it would be after `changes`.
pub fn overlay(changes: &[Change]) -> Files {
    let texts = changes.iter().filter_map(|change| Some((&change.path, change.after.as_deref()?)));
    texts.fold(Files::default(), |files, (path, text)| files.with(path, text))
}

pub fn read(path: &Path) -> Result<Option<String>, Problem> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        _ => Ok(Some(Files::default().text(path)?.text.clone())),
    }
}

/// Writes all the changes, or none if a file cannot be written or is not what it was. Hold the site's lock meanwhile.
pub fn write(changes: &[Change]) -> Result<(), Problem> {
    disk::sweep(&changes.iter().map(|change| disk::resolve(&change.path)).collect_vec());
    let texts = changes.iter().filter_map(|change| Some((&change.path, change.after.as_ref()?)));
    let prepared: Vec<_> = texts.map(|(path, text)| disk::prepare(path, text.as_bytes())).try_collect()?;
    // A text editor does not take the lock, so check the files again just before replacing them.
    if let Some(stale) = changes.iter().find(|change| !change.is_current()) {
        return Err(changed_meanwhile(&stale.path));
    }
    prepared.into_iter().try_for_each(disk::Prepared::commit)?;
    let mut gone = changes.iter().filter(|change| change.after.is_none()).map(|change| &change.path);
    gone.try_for_each(|path| std::fs::remove_file(path).map_err(|error| disk::failure("remove", path, &error)))
}

pub fn changed_meanwhile(path: &Path) -> Problem {
    Problem::error("the file has changed since it was read, so this edit was not made")
        .hint("look at the scene again, and repeat the edit")
        .in_file(path)
}
