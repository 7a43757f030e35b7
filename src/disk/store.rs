//! Writing an output that is no part of a build: a report, a rendered picture, a conversion, a schema or the index.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::{Destination, Kept, Ledger, Record, failure, folder_of, hash, hash_of, lock, relative, resolve, state};
use crate::problem::Problem;
use crate::source::Manifest;

/// Where pixpub records such outputs, and keeps the files that they replace.
pub struct Store {
    ledgers: PathBuf,
    pub kept: PathBuf,
}

impl Store {
    /// Kept files go beside the state folder, unless they would be published there. Git does not ignore them, so
    /// `git clean -X` leaves them alone.
    pub fn of_site(manifest: &Manifest, state_folder: &Path) -> Self {
        let beside = state::site_root(&manifest.path).join(".pixpub-kept");
        let is_published = [&manifest.dir, &manifest.images].iter().any(|folder| beside.starts_with(resolve(folder)));
        Self {
            ledgers: resolve(state_folder).join("written"),
            kept: if is_published { Self::of_user().kept } else { beside },
        }
    }

    /// For a command that has no site. Anything beside its output might be published.
    pub fn of_user() -> Self {
        let folder = resolve(&state::user_folder());
        Self { ledgers: folder.join("written"), kept: folder.join("kept") }
    }

    pub fn record_of(&self, path: &Path) -> Option<Record> {
        let (file, ledger) = self.open(path, "");
        ledger.get(&file).cloned()
    }

    /// Writes by [the rule](super::replace), through a link if `path` is one.
    pub fn write(
        &self,
        path: &Path,
        bytes: &[u8],
        origin: &str,
        marker: &'static str,
    ) -> Result<Option<Kept>, Problem> {
        self.write_from(path, io::Cursor::new(bytes), origin, marker)
    }

    /// Like [`Self::write`], for content that may be too large to hold in memory.
    pub fn write_from(
        &self,
        path: &Path,
        mut content: impl Read + Seek,
        origin: &str,
        marker: &'static str,
    ) -> Result<Option<Kept>, Problem> {
        let hashed = content.rewind().and_then(|()| hash_of(&mut content));
        let new =
            hashed.and_then(|hash| content.rewind().map(|()| hash)).map_err(|error| failure("write", path, &error))?;
        if is_stream(path) {
            return write_stream(path, content).map(|()| None).map_err(|error| failure("write", path, &error));
        }
        // Where the lock cannot be taken the ledger cannot be saved either, so the next write keeps a copy.
        let _lock = lock(&self.ledgers);
        let (file, mut ledger) = self.open(path, marker);
        let changes = !File::open(&file.path).and_then(hash_of).is_ok_and(|old| old == new);
        let kept = if changes { file.make_room(&ledger, &self.kept)? } else { None };
        ledger.record(&file, origin, &new);
        ledger.save();
        if changes {
            super::write_from(&file.path, content)?;
        }
        Ok(kept)
    }

    /// Records are spread over 256 ledgers, so that converting one sprite does not read the records of thousands.
    fn open(&self, path: &Path, marker: &'static str) -> (Destination, Ledger) {
        let path = resolve(path);
        let ledger = self.ledgers.join(&hash(relative(&path, &self.ledgers).as_bytes())[..2]);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        (Destination { folder: folder_of(&path).to_owned(), name, path, marker }, Ledger::open(&ledger, &self.ledgers))
    }
}

/// Whether `path` is a device, a pipe, or a stream such as `/dev/stdout`, even one that the shell sends to a file.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|stream| path.starts_with(stream))
        || (path.exists() && !path.is_file() && !path.is_dir())
}

fn write_stream(path: &Path, mut content: impl Read) -> io::Result<()> {
    if path == Path::new("/dev/stdout") {
        return io::copy(&mut content, &mut io::stdout()).and_then(|_| io::stdout().flush());
    }
    io::copy(&mut content, &mut File::options().append(true).open(path)?).map(drop)
}
