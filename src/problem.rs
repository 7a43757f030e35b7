//! What is wrong and where: the one diagnostic type behind the terminal, JSON, the page and MCP.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A text file as it was read.
#[derive(Debug, Default)]
pub struct SourceText {
    pub path: PathBuf,
    pub text: String,
}

impl SourceText {
    pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<Arc<Self>, Problem> {
        let text = String::from_utf8(bytes).map_err(|error| {
            let line = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
            let problem = Problem::error("the file is not UTF-8 text").hint("save it with the encoding UTF-8");
            Problem { line: Some(line), ..problem.in_file(path) }
        })?;
        Ok(Arc::new(Self { path: path.to_owned(), text }))
    }
}

/// A range of bytes in a text file.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub source: Arc<SourceText>,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// The message says what is wrong, and the hint what to do. Lines and columns count from 1, in characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Problem {
    pub severity: Severity,
    pub file: Option<PathBuf>,
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub message: String,
    pub hint: Option<String>,
    pub snippet: Option<Box<Snippet>>,
}

/// Bytes that a snippet keeps on each side of its place. A minified file is one long line.
const SNIPPET_REACH: usize = 400;

/// The line that a problem is on, or the middle of a long one, and the bytes of it to underline.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Snippet {
    pub text: String,
    pub range: Range<usize>,
}

impl Problem {
    pub fn error(message: impl Into<String>) -> Self {
        let message = message.into();
        Self { severity: Severity::Error, file: None, line: None, column: None, message, hint: None, snippet: None }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::error(message).into_warning()
    }

    pub(crate) fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn in_file(self, path: impl Into<PathBuf>) -> Self {
        Self { file: Some(path.into()), ..self }
    }

    pub fn at(self, place: &Place) -> Self {
        let (before, after) = place.source.text.split_at(place.range.start);
        let lead = before.rsplit(['\n', '\r']).next().unwrap_or_default().trim_start_matches('\u{feff}');
        let line_ends = before.matches('\n').count() + before.matches('\r').count() - before.matches("\r\n").count();
        let shown = &lead[lead.ceil_char_boundary(lead.len().saturating_sub(SNIPPET_REACH))..];
        let rest = after[..after.floor_char_boundary(SNIPPET_REACH)].split(['\n', '\r']).next().unwrap_or_default();
        let range = shown.len()..shown.len() + rest.len().min(place.range.len());
        Self {
            line: Some(line_ends + 1),
            column: Some(lead.chars().count() + 1),
            snippet: Some(Box::new(Snippet { text: format!("{shown}{rest}"), range })),
            ..self.in_file(&place.source.path)
        }
    }

    /// The byte of `source` at which the problem starts, if it is in that file. The inverse of [`Self::at`].
    pub fn offset_in(&self, source: &SourceText) -> Option<usize> {
        self.file.as_ref().filter(|file| **file == source.path)?;
        let text = &source.text;
        let line_ends = text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        let start = std::iter::once(0).chain(line_ends.map(|(at, _)| at + 1)).nth(self.line? - 1)?;
        let rest = text[start..].trim_start_matches('\u{feff}');
        Some(text.len() - rest.len() + rest.char_indices().nth(self.column? - 1)?.0)
    }

    /// At `place`, if there is one.
    pub fn near(self, place: Option<&Place>) -> Self {
        match place {
            Some(place) => self.at(place),
            None => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl From<Problem> for Vec<Problem> {
    fn from(problem: Problem) -> Self {
        vec![problem]
    }
}

/// For a message: `` `a`, `b` or `c` ``.
pub fn one_of(names: impl Iterator<Item = impl std::fmt::Display>) -> String {
    let names: Vec<_> = names.map(|name| format!("`{name}`")).collect();
    match names.as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => names.concat(),
    }
}
