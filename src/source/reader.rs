//! Reading files on the record: each read, and each failure to read, becomes an [`Input`].

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::document::{Document, composed};
use super::files::{Files, tidy};
use super::loaded::{Input, Trail};
use super::memo::Memo;
use super::shape::Shape;
use super::suggest::suggest;
use crate::problem::{Place, Problem, SourceText};

pub struct Reader {
    pub files: Files,
    /// The manifest's folder, which inputs are relative to.
    base: PathBuf,
    /// By relative path, as first seen.
    hashes: Memo<PathBuf, Option<String>>,
}

impl Reader {
    pub fn new(files: Files, base: &Path) -> Self {
        Self { files, base: base.to_owned(), hashes: Memo::default() }
    }

    /// The content of a file, and the input that stands for it.
    pub fn read(&self, path: &Path) -> (Result<Vec<u8>, Problem>, Input) {
        let bytes = self.files.bytes(path).map_err(|problem| problem.hint(self.whereabouts(path)));
        let (path, hash) = (self.relative(path), bytes.as_deref().ok().map(hash_of));
        self.hashes.get(&path, || hash.clone());
        (bytes, Input::File { path, hash })
    }

    /// A failure is blamed on `named_at`, the place that asked for the file, if there is one.
    pub fn bytes(&self, path: &Path, named_at: Option<&Place>, trail: &mut Trail) -> Option<Vec<u8>> {
        let (bytes, input) = self.read(path);
        trail.depend_on(input);
        trail.ok(bytes.map_err(|problem| problem.near(named_at)))
    }

    pub fn document(
        &self,
        path: &Path,
        named_at: Option<&Place>,
        shape: &Shape,
        trail: &mut Trail,
    ) -> Option<Document> {
        let bytes = self.bytes(path, named_at, trail)?;
        Document::parse(trail.ok(SourceText::decode(path, bytes))?, shape, trail)
    }

    /// Adds a file that may appear one day to the paths read.
    pub fn look_for(&self, path: &Path) {
        self.hash(&self.relative(path));
    }

    pub fn hash(&self, relative: &PathBuf) -> Option<String> {
        self.hashes.get(relative, || self.files.bytes(&self.absolute(relative)).as_deref().ok().map(hash_of))
    }

    pub fn paths_read(&self) -> Vec<PathBuf> {
        self.hashes.keys().iter().map(|relative| self.absolute(relative)).collect()
    }

    /// The way from the manifest's folder to `path`; or `path` itself, where `..` would lead elsewhere through a link.
    pub fn relative(&self, path: &Path) -> PathBuf {
        let relative = pathdiff::diff_paths(path, &self.base);
        relative.filter(|relative| self.absolute(relative) == path).unwrap_or_else(|| path.to_owned())
    }

    /// A hint for a file that cannot be read. macOS and Windows forgive slips of case and accents that Linux does not.
    fn whereabouts(&self, path: &Path) -> String {
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let siblings = path.parent().and_then(|folder| self.files.list(folder, 1).ok()).unwrap_or_default();
        let (wanted, names) = (name(path), siblings.iter().map(|path| name(path)).collect_vec());
        let hint = if names.contains(&wanted) {
            None
        } else if names.iter().any(|name| composed(name) == composed(&wanted)) {
            Some("a file of that name stores its accents in another way; rename it by typing the name anew".into())
        } else {
            suggest(&wanted, names.iter().map(String::as_str))
        };
        hint.unwrap_or_else(|| format!("from the manifest, its path is `{}`", self.relative(path).display()))
    }

    fn absolute(&self, relative: &Path) -> PathBuf {
        tidy(&self.base.join(relative))
    }
}

pub fn hash_of(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
}
