//! Numbers, names and paths as every view writes them.

use itertools::Itertools;

pub use crate::disk::{shown, shown_from};
use crate::problem::Problem;
use crate::publish::{Cost, Gauge, Output, Report, Status};

/// `1,234,567`.
pub fn number(value: u64) -> String {
    value.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// `+1,234`, `-5` or `0`.
pub fn signed(value: i64) -> String {
    let sign = ["-", "", "+"][(value.signum() + 1) as usize];
    format!("{sign}{}", number(value.unsigned_abs()))
}

/// `1 scene`, `2 scenes`.
pub fn count(amount: usize, noun: &str) -> String {
    let noun = match (amount, noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))) {
        (1, _) => noun.to_owned(),
        (_, Some(stem)) => format!("{stem}ies"),
        (_, None) => format!("{noun}s"),
    };
    format!("{} {noun}", number(amount as u64))
}

/// `12.5%`.
pub fn share(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

/// With control characters spelled out, so that a name cannot start a line or steer a terminal.
pub fn printable(text: &str) -> String {
    let mut printable = String::new();
    for letter in text.chars() {
        if letter.is_control() { printable.extend(letter.escape_default()) } else { printable.push(letter) }
    }
    printable
}

/// A message, with `code` applied to the names that it has between backticks and `plain` to the rest.
pub fn marked_up(message: &str, plain: fn(&str) -> String, code: fn(&str) -> String) -> String {
    message.split('`').zip([plain, code].into_iter().cycle()).map(|(part, style)| style(part)).collect()
}

/// `scenes/a.json5:12`.
pub fn place(problem: &Problem) -> Option<String> {
    let line = problem.line.map(|line| format!(":{line}"));
    Some(shown(problem.file.as_ref()?) + &line.unwrap_or_default())
}

/// The limit that is closest to being passed, or furthest past.
pub fn tightest(gauges: &[Gauge]) -> Option<&Gauge> {
    gauges.iter().max_by_key(|gauge| gauge.percent())
}

/// `1,200 of 1,000, 200 over`.
pub fn standing(gauge: &Gauge) -> String {
    let excess = if gauge.is_over() { format!(", {} over", number(gauge.excess)) } else { String::new() };
    format!("{} of {}{excess}", number(gauge.actual), number(gauge.limit))
}

pub fn cost_name(cost: &Cost) -> &str {
    cost.name.as_deref().unwrap_or(cost.kind)
}

/// The moving items, the most copied first.
pub fn most_copied(copies: &[(String, usize)]) -> impl Iterator<Item = &(String, usize)> {
    copies.iter().sorted_by_key(|(_, count)| std::cmp::Reverse(count))
}

/// What to look at first in an output that is over its budget.
pub fn largest_costs(output: &Output) -> &[Cost] {
    &output.costs[..output.costs.len().min(5)]
}

/// The whole run in a few words.
pub fn verdict(report: &Report) -> String {
    let over = report.files().map(|file| &file.over_budget).chain(report.totals.iter().map(|total| &total.over_budget));
    let outputs = count(report.files().count(), "output");
    match (report.status, over.filter(|gauges| !gauges.is_empty()).count()) {
        (Status::Failed, _) => count(report.problems.iter().filter(|problem| problem.is_error()).count(), "error"),
        (_, 0) if report.files().all(|file| file.budgets.is_empty()) => outputs,
        (_, 0) => format!("{outputs}, within budget"),
        (_, over) => format!("{outputs}, {over} over budget"),
    }
}

/// What an output asks of a visitor's browser.
pub fn workload(output: &Output) -> [String; 3] {
    let redraws = format!("{} a second", count(output.redraws, "redraw"));
    [count(output.elements, "element"), count(output.animations, "animation"), redraws]
}

#[cfg(test)]
mod tests {
    #[test]
    fn nouns_take_their_plurals() {
        let counted =
            [(1, "copy"), (2, "copy"), (5, "key"), (1000, "scene")].map(|(amount, noun)| super::count(amount, noun));
        assert_eq!(counted, ["1 copy", "2 copies", "5 keys", "1,000 scenes"]);
    }
}
