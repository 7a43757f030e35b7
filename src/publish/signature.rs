//! Telling pixpub's files from other people's by their content, which is all that a fresh checkout has to go by.

use std::path::Path;

use itertools::Itertools;

use crate::disk;
use crate::picture::png::PNG_TEXT;
use crate::problem::Problem;

/// The elements and attributes of a converted picture: its root's, which may also have a size, and the rest.
const ROOT_NAMES: [&str; 5] = ["svg", "xmlns", "viewBox", "shape-rendering", "fill-rule"];
const INNER_NAMES: &str = "svg style defs g use path id href x y transform class opacity fill d";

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
    /// Neither reformatting nor git's conflict markers hide it.
    pub fn is_on(self, bytes: &[u8]) -> bool {
        match self {
            Self::Scene => tags_from_root(&our_side(bytes)).next().is_some_and(|root| root.contains(&"data-pixpub")),
            Self::Conversion => {
                let text = our_side(bytes);
                let mut tags = tags_from_root(&text);
                let root = tags.next().unwrap_or_default();
                root.into_iter().filter(|name| !["width", "height"].contains(name)).eq(ROOT_NAMES)
                    && tags.flatten().all(|name| INNER_NAMES.split(' ').contains(name))
            }
            Self::Png => String::from_utf8_lossy(bytes).contains(&format!("tEXt{}", PNG_TEXT.join("\0"))),
            Self::Schema => serde_json::from_str::<serde_json::Value>(&our_side(bytes))
                .is_ok_and(|schema| schema["title"].as_str().is_some_and(|title| title.starts_with("pixpub "))),
        }
    }

    /// Fails if a write to `path` would lose a file that lacks the signature. `otherwise` is what to do but move it away.
    pub fn refuse_foreign(self, path: &Path, otherwise: &str) -> Result<(), Problem> {
        if !path.is_file() || disk::read(path).is_some_and(|bytes| bytes.is_empty() || self.is_on(&bytes)) {
            return Ok(());
        }
        let name = path.file_name().unwrap_or_default().display();
        let problem = Problem::error(format!("`{name}` would overwrite a file that is not pixpub's"));
        let hint =
            format!("move that file away, or {otherwise}; if it is an old output that another tool changed, delete it");
        Err(problem.hint(hint).in_file(path))
    }
}

/// A file's text without a BOM, and of each conflict that git has left in it, our side.
pub fn our_side(bytes: &[u8]) -> String {
    let mut is_theirs = false;
    let is_ours = |line: &&str| {
        let marker = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].iter().position(|marker| line.starts_with(marker));
        is_theirs = marker.map_or(is_theirs, |marker| matches!(marker, 1 | 2));
        marker.is_none() && !is_theirs
    };
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').lines().filter(is_ours).join("\n")
}

/// The names in each tag from `<svg>` on: the element's, and then its attributes'.
fn tags_from_root(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let tags = text.split('<').filter_map(|rest| rest.split_once('>')).map(|(tag, _)| {
        let unquoted = tag.split(['"', '\'']).step_by(2);
        unquoted.flat_map(|part| part.split(['=', '/'])).flat_map(str::split_whitespace).collect_vec()
    });
    tags.skip_while(|names| names.first() != Some(&"svg"))
}
