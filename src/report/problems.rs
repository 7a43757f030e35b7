//! Problems for a terminal, each with its line of source.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::words::{printable, shown};
use crate::problem::Problem;

/// With ANSI styles, and a blank line after it.
pub fn render(problem: &Problem) -> String {
    let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(printable(&problem.message)));
    let path = problem.file.as_deref().map(|file| printable(&shown(file)));
    match (path, problem.line, &problem.snippet) {
        (Some(path), Some(line), Some(snippet)) => {
            let range = snippet.range.start..snippet.text.ceil_char_boundary(snippet.range.end);
            let source = Snippet::source(&snippet.text).line_start(line).path(path);
            group = group.element(source.annotation(AnnotationKind::Primary.span(range)));
        }
        (Some(path), Some(line), None) => {
            group = group.element(Origin::path(path).line(line).char_column(problem.column.unwrap_or(1)));
        }
        (Some(path), None, _) => group = group.element(Origin::path(path)),
        (None, ..) => {}
    }
    let hint = problem.hint.as_deref().map(|hint| Level::HELP.message(printable(hint)));
    // With no file, the margin that leads down to the hint has nothing to hang from.
    let text = Renderer::styled().render(&[group.elements(hint)]);
    let lines = text.lines().enumerate().filter(|(index, _)| problem.file.is_some() || *index != 1);
    lines.flat_map(|(_, line)| [line, "\n"]).chain(["\n"]).collect()
}
