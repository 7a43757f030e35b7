//! The calls that only read, each with the types of its request and its reply.

mod checks;
mod entries;
mod figures;
mod gallery;
mod hidden;
mod overlay;
mod picking;
mod pieces;
mod places;
mod proposals;
mod scene;

use base64::prelude::{BASE64_STANDARD, Engine};
pub use checks::checks;
pub use entries::paths_on_layer;
pub use figures::Figure;
pub use gallery::gallery;
pub use hidden::{Hidden, hidden};
use itertools::Itertools;
pub use overlay::{figures_of, overlay};
pub use picking::{enclosed, pick};
pub use proposals::{pending, proposal};
pub use scene::{SceneReply, scene, svg_of};
use serde::Serialize;

use crate::picture::png;
use crate::pixels::Raster;
use crate::problem::{Problem, Severity};
use crate::report;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picture {
    url: String,
    size: [i32; 2],
}

impl Picture {
    /// As a data URL, for a picture that is shown only once.
    pub fn inline(picture: &Raster) -> Result<Self, Problem> {
        let url = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png::encode(picture, 1)?));
        Ok(Self { url, size: [picture.rect().width(), picture.rect().height()] })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ProblemView {
    severity: Severity,
    message: String,
    hint: Option<String>,
    /// `file:line:column`, as far as they are known.
    place: Option<String>,
    /// The line of source in three parts: before, at and after the fault.
    snippet: Option<[String; 3]>,
}

impl From<&Problem> for ProblemView {
    fn from(problem: &Problem) -> Self {
        let Problem { severity, file, line, column, message, hint, snippet } = problem.clone();
        let numbers = [line, column].into_iter().flatten().map(|number| number.to_string());
        let place = file.map(|file| std::iter::once(report::shown(&file)).chain(numbers).join(":"));
        let snippet = snippet.and_then(|snippet| {
            let (text, range) = (&snippet.text, &snippet.range);
            Some([text.get(..range.start)?, text.get(range.clone())?, text.get(range.end..)?].map(String::from))
        });
        Self { severity, message, hint, place, snippet }
    }
}

pub fn problems(problems: &[Problem]) -> Vec<ProblemView> {
    problems.iter().map(ProblemView::from).collect()
}
