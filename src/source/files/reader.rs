//! Reads files and records each read, failed ones too, as an [`Input`]. Those make the cache key and the watch list.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::filesystem::Files;
use crate::problem::{Place, Problem, SourceText};
use crate::source::context::{Input, LoadContext};
use crate::source::memo::Memo;
use crate::source::names::{composed, suggest};
use crate::source::paths::tidy;
use crate::source::syntax::{Document, Shape};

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
        let bytes = self.files.bytes(path).map_err(|problem| problem.hint(self.missing_file_hint(path)));
        let (path, hash) = (self.relative(path), bytes.as_deref().ok().map(hash));
        self.hashes.get(&path, || hash.clone());
        (bytes, Input::File { path, hash })
    }

    /// A failure is blamed on `named_at`, the place that asked for the file, if there is one.
    pub fn bytes(&self, path: &Path, named_at: Option<&Place>, cx: &mut LoadContext) -> Option<Vec<u8>> {
        let (bytes, input) = self.read(path);
        cx.depend_on(input);
        cx.ok(bytes.map_err(|problem| problem.near(named_at)))
    }

    pub fn document(
        &self,
        path: &Path,
        named_at: Option<&Place>,
        shape: &Shape,
        cx: &mut LoadContext,
    ) -> Option<Document> {
        let bytes = self.bytes(path, named_at, cx)?;
        Document::parse(cx.ok(SourceText::decode(path, bytes))?, shape, cx)
    }

    /// Adds a file that need not exist to the paths read, so that `watch` notices when it appears.
    pub fn look_for(&self, path: &Path) {
        self.hash(&self.relative(path));
    }

    pub fn hash(&self, relative: &PathBuf) -> Option<String> {
        self.hashes.get(relative, || self.files.bytes(&self.absolute(relative)).as_deref().ok().map(hash))
    }

    pub fn paths_read(&self) -> Vec<PathBuf> {
        self.hashes.keys().iter().map(|relative| self.absolute(relative)).collect()
    }

    /// The way from the manifest's folder to `path`; or `path` itself, where `..` would lead elsewhere through a link.
    pub fn relative(&self, path: &Path) -> PathBuf {
        let relative = pathdiff::diff_paths(path, &self.base);
        relative.filter(|relative| self.absolute(relative) == path).unwrap_or_else(|| path.to_owned())
    }

    pub fn relative_all(&self, paths: &[PathBuf]) -> Vec<PathBuf> {
        paths.iter().map(|path| self.relative(path)).collect()
    }

    /// A hint for a file that cannot be read. macOS and Windows ignore differences of case and accents, and Linux does not.
    fn missing_file_hint(&self, path: &Path) -> String {
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let siblings = path.parent().and_then(|folder| self.files.list(folder, 1).ok()).unwrap_or_default();
        let (wanted, names) = (name(path), siblings.iter().map(|path| name(path)).collect_vec());
        let hint = if names.contains(&wanted) {
            None
        } else if names.iter().any(|name| composed(name) == composed(&wanted)) {
            Some("a file of that name stores its accents in another way; rename it by typing the name anew".into())
        } else {
            self.files.letter_case_hint(path, &self.base).or_else(|| suggest(&wanted, names.iter().map(String::as_str)))
        };
        hint.unwrap_or_else(|| format!("from the manifest, its path is `{}`", self.relative(path).display()))
    }

    fn absolute(&self, relative: &Path) -> PathBuf {
        tidy(&self.base.join(relative))
    }
}

/// BLAKE3, in hex.
pub fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
}
