//! Telling pixpub's files from other people's by their content, which is all that a fresh checkout has to go by.

use std::path::Path;

use super::disk;
use crate::problem::Problem;

/// The keyword and the text of a chunk in every PNG.
pub const PNG_TEXT: [&str; 2] = ["Software", "pixpub"];

/// A kind of file that pixpub names by itself.
#[derive(Clone, Copy)]
pub enum Signature {
    Scene,
    Png,
    /// The SVG of `convert`.
    Conversion,
    Schema,
}

impl Signature {
    /// Git's conflict markers hide none of them.
    pub fn is_on(self, bytes: &[u8]) -> bool {
        let text = String::from_utf8_lossy(bytes);
        let root = text.split('>').next().unwrap_or_default();
        match self {
            Self::Scene => root.contains(" data-pixpub="),
            Self::Png => text.contains(&format!("tEXt{}", PNG_TEXT.join("\0"))),
            Self::Conversion => {
                root.contains(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 "#)
                    && root.ends_with(r#" shape-rendering="crispEdges" fill-rule="evenodd""#)
            }
            Self::Schema => text.contains(r#""title": "pixpub "#),
        }
    }

    /// Fails if a write to `path` would lose a file that lacks the signature. `otherwise` is what to do but move it away.
    pub fn refuse_foreign(self, path: &Path, otherwise: &str) -> Result<(), Problem> {
        if !path.is_file() || disk::read(path).is_some_and(|bytes| bytes.is_empty() || self.is_on(&bytes)) {
            return Ok(());
        }
        let name = path.file_name().unwrap_or_default().display();
        let problem = Problem::error(format!("`{name}` would overwrite a file that is not pixpub's"));
        Err(problem.hint(format!("move that file away, or {otherwise}")).in_file(path))
    }
}
