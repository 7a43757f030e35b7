//! The one rule for outputs: pixpub destroys no bytes that it cannot prove it wrote.
//!
//! | The file in the way | What happens |
//! |---|---|
//! | Is one of the site's [`Sources`](super::Sources) | The write is refused |
//! | Is empty, or its hash is in the [`Ledger`] | It is replaced |
//! | Has its name in the ledger, or the [`Destination::marker`] in it | It is [`Kept`], and then replaced |
//! | Is anything else | The write is refused |

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

use super::{Ledger, Record, failure, folder_of, hash, hash_of, prepare, read, shown};
use crate::problem::Problem;

/// Where an output goes.
pub struct Destination {
    pub folder: PathBuf,
    /// May lead into subfolders, with `/`.
    pub name: String,
    pub path: PathBuf,
    /// Text that every output of this kind holds, or `""` if there is none. A marker proves nothing: it only tells an
    /// old output, which is kept and replaced, from an unrelated file, which is left where it is.
    pub marker: &'static str,
}

/// Where the old content of a replaced file is now.
pub struct Kept {
    file: PathBuf,
    /// Absent if git's last commit has the same bytes.
    copy: Option<PathBuf>,
}

impl Destination {
    pub fn new(folder: &Path, name: &str, marker: &'static str) -> Self {
        let path = name.split('/').fold(folder.to_owned(), |path, part| path.join(part));
        Self { folder: folder.to_owned(), name: name.to_owned(), path, marker }
    }

    /// What a write would destroy that pixpub cannot prove it wrote. Fails if that may not even be kept and replaced.
    pub fn unproven_content(&self, ledger: &Ledger) -> Result<Option<Vec<u8>>, Problem> {
        let path = &self.path;
        if !path.is_file() || File::open(path).and_then(hash_of).is_ok_and(|hash| ledger.wrote(self, &hash)) {
            return Ok(None);
        }
        let old = fs::read(path).map_err(|error| failure("read", path, &error))?;
        if old.is_empty() {
            Ok(None)
        } else if ledger.get(self).is_some() || String::from_utf8_lossy(&old).contains(self.marker) {
            Ok(Some(old))
        } else {
            let problem = Problem::error(format!("`{}` would overwrite a file that is not pixpub's", self.name));
            Err(problem.hint("give the output another name, or move or delete that file").in_file(path))
        }
    }

    /// Makes a write safe. A copy of unproven content goes in `kept_folder`, unless git has the content.
    pub fn make_room(&self, ledger: &Ledger, kept_folder: &Path) -> Result<Option<Kept>, Problem> {
        let Some(old) = self.unproven_content(ledger)? else { return Ok(None) };
        let file = self.path.clone();
        let copy = (!is_committed(&file, &old)).then(|| keep_copy(&file, &old, kept_folder)).transpose()?;
        Ok(Some(Kept { file, copy }))
    }
}

impl Kept {
    /// One warning for each copy, and one for all the files that git has, of which a fresh checkout may have many.
    pub fn warnings(kept: impl IntoIterator<Item = Self>) -> Vec<Problem> {
        let warn = |files: &str, place: &str| {
            Problem::warning(format!("pixpub has no record of writing what was in {files}; {place}"))
        };
        let (mut warnings, mut committed) = (Vec::new(), Vec::new());
        for Self { file, copy } in kept {
            let name = format!("`{}`", shown(&file));
            let Some(copy) = copy else {
                committed.push(name);
                continue;
            };
            let warning = warn(&name, &format!("the old file is kept as `{}`", shown(&copy)));
            warnings.push(warning.hint("delete the kept file if you do not need it").in_file(file));
        }
        if !committed.is_empty() {
            let more = if committed.len() > 3 { format!(" and {} more", committed.len() - 3) } else { String::new() };
            warnings
                .push(warn(&(committed.iter().take(3).join(", ") + &more), "git's last commit has the old content"));
        }
        warnings
    }
}

/// Deletes an old output, and the subfolders that this empties. False if the file is no longer what pixpub wrote.
pub fn remove_output(record: &Record, path: &Path) -> Result<bool, Problem> {
    if !record.matches(path) {
        return Ok(false);
    }
    fs::remove_file(path).map_err(|error| failure("remove", path, &error))?;
    let _ = path.ancestors().skip(1).take(record.name.matches('/').count()).try_for_each(fs::remove_dir);
    Ok(true)
}

fn is_committed(path: &Path, bytes: &[u8]) -> bool {
    let object = format!("HEAD:./{}", path.file_name().unwrap_or_default().display());
    let git = || Command::new("git").args(["cat-file", "blob", &object]).current_dir(folder_of(path)).output();
    path.ancestors().any(|folder| folder.join(".git").exists()) && git().is_ok_and(|output| output.stdout == bytes)
}

/// A copy is named after its content, so the same bytes are kept once. A copy that was edited since is left alone.
fn keep_copy(path: &Path, bytes: &[u8], folder: &Path) -> Result<PathBuf, Problem> {
    let (hash, name) = (hash(bytes), path.file_name().unwrap_or_default().display());
    let mut copy = folder.join(format!("{hash:.8}-{name}"));
    for number in 2.. {
        if !copy.exists() || read(&copy).is_some_and(|kept| kept == bytes) {
            break;
        }
        copy = folder.join(format!("{hash:.8}-{number}-{name}"));
    }
    prepare(&copy, bytes).and_then(super::Prepared::commit).map(|()| copy).map_err(|problem| {
        Problem::error(format!("pixpub has no record of writing `{name}`, and cannot keep a copy of it"))
            .hint(format!("move or delete the file; in `{}`: {}", shown(folder), problem.message))
            .in_file(path)
    })
}
