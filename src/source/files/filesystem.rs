//! The loader's only access to the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use crate::import::Atlas;
use crate::limits;
use crate::problem::{Problem, SourceText};
use crate::source::paths::{is_hidden, tidy};

/// The disk, under an overlay of files that are not saved.
#[derive(Clone, Debug, Default)]
pub struct Files {
    overlay: BTreeMap<PathBuf, Arc<[u8]>>,
    overlay_only: bool,
}

impl Files {
    /// No files but those that [`Files::with`] adds.
    pub fn in_memory() -> Self {
        Self { overlay_only: true, ..Self::default() }
    }

    /// These files, with one added or replaced.
    pub fn with(mut self, path: &Path, bytes: impl Into<Vec<u8>>) -> Self {
        self.overlay.insert(tidy(path), bytes.into().into());
        self
    }

    pub fn text(&self, path: &Path) -> Result<Arc<SourceText>, Problem> {
        SourceText::decode(path, self.bytes(path)?)
    }

    /// Refuses a file past the limit without reading it.
    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        let bytes = match self.overlay.get(&tidy(path)) {
            Some(bytes) => Ok(bytes.to_vec()),
            None if self.overlay_only => Err(io::ErrorKind::NotFound.into()),
            None => read_within_limit(path),
        };
        bytes.map_err(|error| unreadable(path, &error))
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.overlay_within(path).next().is_some() || (!self.overlay_only && path.is_dir())
    }

    /// The files in `folder`, to a `depth` that is 1 for its own. Links are followed, and the hidden files that editors
    /// and systems leave about are not listed. A folder that does not exist has none.
    pub fn list(&self, folder: &Path, depth: usize) -> Result<BTreeSet<PathBuf>, Problem> {
        let is_near = |path: &&PathBuf| path.components().count() - folder.components().count() <= depth;
        let mut found: BTreeSet<_> = self.overlay_within(folder).filter(is_near).cloned().collect();
        if self.overlay_only || folder.symlink_metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            return Ok(found);
        }
        let entries = WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true).into_iter();
        for entry in entries.filter_entry(|entry| !is_hidden(entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => found.extend([entry.into_path()]),
                Err(error) => match (error.path().unwrap_or(folder), error.io_error()) {
                    // A link to a folder above would go in a circle, and holds no new files.
                    (_, None) => {}
                    (path, _) if path != folder && is_hidden(path) => {}
                    (path, _) if error.depth() == depth && path.is_dir() => {}
                    // A broken link matters only if it is needed, and reading it will say so then.
                    (path, _) if path != folder && path.is_symlink() && !path.is_dir() => {
                        found.extend([path.to_owned()])
                    }
                    (path, Some(error)) => return Err(unreadable(path, error)),
                },
            }
        }
        Ok(found)
    }

    /// Whether a `.json` file is the data of an exported sprite sheet.
    pub fn is_atlas(&self, path: &Path) -> bool {
        Atlas::may_be(path) && self.bytes(path).is_ok_and(|bytes| Atlas::is(path, &bytes))
    }

    /// A hint for a missing file that macOS and Windows would find. It names that file from the folder `base`.
    pub fn letter_case_hint(&self, path: &Path, base: &Path) -> Option<String> {
        let path = tidy(path);
        let found = self.in_any_case(&path).filter(|found| *found != path)?;
        let shown = pathdiff::diff_paths(&found, tidy(base)).unwrap_or(found);
        Some(format!("did you mean `{}`?", shown.display()))
    }

    /// `path` as its folders and its file are really spelt.
    fn in_any_case(&self, path: &Path) -> Option<PathBuf> {
        if self.overlay_within(path).next().is_some() || (!self.overlay_only && path.exists()) {
            return Some(path.to_owned());
        }
        let (folder, name) = (self.in_any_case(path.parent()?)?, path.file_name()?.to_string_lossy().to_lowercase());
        let unsaved = self.overlay_within(&folder).filter_map(|path| path.iter().nth(folder.iter().count()));
        let saved = (!self.overlay_only).then(|| fs::read_dir(&folder).ok()).flatten().into_iter().flatten().flatten();
        let names = unsaved.map(OsString::from).chain(saved.map(|entry| entry.file_name()));
        names.filter(|it| it.to_string_lossy().to_lowercase() == name).min().map(|name| folder.join(name))
    }

    fn overlay_within(&self, folder: &Path) -> impl Iterator<Item = &PathBuf> {
        self.overlay.keys().filter(move |path| path.starts_with(folder))
    }
}

fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a named pipe would wait for ever.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if metadata.len() > limits::FILE_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20)));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(limits::FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn unreadable(path: &Path, error: &io::Error) -> Problem {
    let name = path.file_name().unwrap_or(path.as_os_str()).display();
    match error.kind() {
        io::ErrorKind::NotFound => Problem::error(format!("`{name}` does not exist")).in_file(path),
        _ => Problem::error(format!("cannot read `{name}`: {error}")).in_file(path),
    }
}
