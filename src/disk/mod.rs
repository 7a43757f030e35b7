//! Files on disk. This file writes them so that a reader, or a crash, meets the old file or the new one and never a part.
//! [`replace`] holds the rule for what an output may replace, which every command follows.

pub mod checksummed;
mod ledger;
mod paths;
mod replace;
mod sources;
mod state;
mod store;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use itertools::Itertools;
pub use ledger::{Ledger, Record};
pub use paths::{folder_of, relative, resolve, shown, shown_from};
pub use replace::{Destination, Kept, remove_output};
pub use sources::{Sources, refuse_source};
pub use state::{lock, site_root, state_folder, user_folder};
pub use store::{Store, is_stream};
use tempfile::NamedTempFile;

use crate::problem::Problem;
pub use crate::source::hash;

const TEMPORARY: &str = ".pixpub-";

/// How many writes are in flight, so that [`exit_between_writes`] can wait for them.
static WRITING: Mutex<usize> = Mutex::new(0);
static ALL_WRITTEN: Condvar = Condvar::new();
static EXITING: AtomicBool = AtomicBool::new(false);

/// New content in a temporary file, ready to take a file's place. Dropping it changes nothing.
pub struct Prepared {
    temporary: NamedTempFile,
    path: PathBuf,
    _in_flight: InFlight,
}

struct InFlight;

/// Writes a file, with its folders, whatever is at `path`. A link there is replaced, not followed.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    write_from(path, bytes)
}

fn write_from(path: &Path, content: impl Read) -> Result<(), Problem> {
    while EXITING.load(Ordering::Relaxed) {
        std::thread::park();
    }
    Prepared::new(path, content).map_err(|error| failure("write", path, &error))?.commit()
}

/// Starts to save a user's own file: follows a link, keeps the permissions, and gets the new text onto the disk.
pub fn prepare(path: &Path, bytes: &[u8]) -> Result<Prepared, Problem> {
    let attempt = || {
        let permissions = path.metadata().ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let prepared = Prepared::new(&resolve(path), bytes)?;
        let file = prepared.temporary.as_file();
        permissions.into_iter().try_for_each(|permissions| file.set_permissions(permissions))?;
        file.sync_all().map(|()| prepared)
    };
    attempt().map_err(|error| failure("write", path, &error))
}

/// The content of a regular file. Anything else gives `None`, since opening a pipe could wait for ever.
pub fn read(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok()).flatten()
}

/// Like [`hash`], without holding the content in memory.
fn hash_of(content: impl Read) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(content)?.finalize().to_hex().to_string())
}

/// Deletes the temporary files that killed writes to `paths` left behind. Hold the [`lock`] meanwhile.
pub fn sweep(paths: &[PathBuf]) {
    let folders = paths.iter().map(|path| folder_of(path)).dedup().unique();
    for entry in folders.filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten() {
        let name = entry.file_name();
        let Some(name) = name.to_str().filter(|name| name.starts_with(TEMPORARY)) else { continue };
        if paths.iter().any(|path| name.starts_with(&temporary_prefix(path))) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Ends the process once no write is half done. A [`write()`] that has not begun never will.
pub fn exit_between_writes(code: i32) -> ! {
    EXITING.store(true, Ordering::Relaxed);
    let _all_done = ALL_WRITTEN.wait_timeout_while(writing(), Duration::from_secs(5), |count| *count > 0);
    std::process::exit(code)
}

/// A failed attempt to `verb` a file, with what to do about it.
pub fn failure(verb: &str, path: &Path, error: &io::Error) -> Problem {
    use io::ErrorKind::*;
    let name = path.file_name().unwrap_or(path.as_os_str()).display();
    let problem = Problem::error(format!("cannot {verb} `{name}`: {error}")).in_file(path);
    match error.kind() {
        PermissionDenied | ReadOnlyFilesystem => problem.hint("check the permissions of the file and its folder"),
        StorageFull | QuotaExceeded => problem.hint("free some space on the disk and try again"),
        AlreadyExists | NotADirectory => problem.hint("a file stands where a folder is needed: move it away"),
        IsADirectory => problem.hint("a folder has that name: move it away, or choose another name"),
        _ => problem,
    }
}

impl Prepared {
    fn new(path: &Path, mut content: impl Read) -> io::Result<Self> {
        let in_flight = InFlight::new();
        let mut temporary = temporary_beside(path).or_else(|_| {
            fs::create_dir_all(folder_of(path))?;
            temporary_beside(path)
        })?;
        io::copy(&mut content, temporary.as_file_mut())?;
        Ok(Self { temporary, path: path.to_owned(), _in_flight: in_flight })
    }

    pub fn commit(self) -> Result<(), Problem> {
        self.temporary.persist(&self.path).map(drop).map_err(|refusal| failure("write", &self.path, &refusal.error))
    }
}

impl InFlight {
    fn new() -> Self {
        *writing() += 1;
        Self
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        *writing() -= 1;
        ALL_WRITTEN.notify_all();
    }
}

fn writing() -> MutexGuard<'static, usize> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has the permissions of any new file, not tempfile's private ones, so that a web server can read it.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(&temporary_prefix(path)).make_in(folder_of(path), |path| File::create_new(path))
}

fn temporary_prefix(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    format!("{TEMPORARY}{:.8}-", hash(name.as_encoded_bytes()))
}
