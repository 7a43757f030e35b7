//! A report for a pull request's comment or a job summary.

use itertools::Itertools;

use super::baseline::{self, Change, ChangeKind};
use super::words::{self, number, printable, signed};
use crate::problem::Problem;
use crate::publish::{Cost, Gauge, Output, Report};

pub fn report(report: &Report, changes: Option<&[Change]>) -> String {
    let title = format!("### pixpub: {}\n", words::verdict(report));
    let problems = report.problems.iter().map(problem).collect();
    let over = report.outputs.iter().filter(|output| !output.file.over_budget.is_empty()).map(largest_costs);
    let sections = [title, overview(report, changes.unwrap_or_default()), problems].into_iter().chain(over);
    sections.chain(report.outputs.iter().map(details)).filter(|section| !section.is_empty()).join("\n")
}

fn overview(report: &Report, changes: &[Change]) -> String {
    let mut rows =
        vec![row(["Output", "Raw", "Gzip", "Brotli", "Budget", "Copies"]), "|:--|--:|--:|--:|:--|--:|\n".into()];
    for (position, output) in report.outputs.iter().enumerate() {
        let (file, change) = (&output.file, changes.get(position));
        let new = if change.is_some_and(|change| change.change == ChangeKind::New) { " (new)" } else { "" };
        let change = change.filter(|change| change.change == ChangeKind::Changed);
        rows.push(row([
            code(&file.label) + new,
            size(Some(file.raw), change.map(|change| change.raw)),
            size(Some(output.gzip), change.map(|change| change.gzip)),
            size(output.brotli, change.and_then(|change| change.brotli)),
            budgets(&file.budgets),
            output.copy_count().to_string(),
        ]));
    }
    for change in changes.iter().filter(|change| change.change == ChangeKind::Removed) {
        let [_, raw, gzip, brotli] = change.words();
        rows.push(row([&format!("{} (removed)", code(&change.label)), &raw, &gzip, &brotli, "", ""]));
    }
    for image in &report.images {
        rows.push(row([&code(&image.label), &number(image.raw), "", "", &budgets(&image.budgets), ""]));
    }
    for total in &report.totals {
        let [raw, gzip, brotli] = baseline::sum(changes, &total.site);
        rows.push(row([
            format!("**SVGs of** {}", code(&total.site)),
            size(Some(total.raw), raw),
            size(Some(total.gzip), gzip),
            size(total.brotli, brotli),
            budgets(&total.budgets),
            String::new(),
        ]));
    }
    rows.concat()
}

fn size(bytes: Option<u64>, change: Option<i64>) -> String {
    let change = change.filter(|&change| change != 0).map(|change| format!(" ({})", signed(change)));
    bytes.map(number).unwrap_or_default() + &change.unwrap_or_default()
}

fn budgets(gauges: &[Gauge]) -> String {
    let budget = |gauge: &Gauge| {
        let text = format!("{} {}% of {}", gauge.measure, gauge.percent(), number(gauge.limit));
        if gauge.is_over() { format!("**{text}, {} over**", number(gauge.excess)) } else { text }
    };
    gauges.iter().map(budget).join("<br>")
}

fn problem(problem: &Problem) -> String {
    let level = if problem.is_error() { "Error" } else { "Warning" };
    let place = words::place(problem).map(|place| format!(" in {}", code(&place)));
    let message = words::marked_up(&problem.message, escaped, code);
    format!("- **{level}**{}: {message}\n", place.unwrap_or_default())
}

fn largest_costs(output: &Output) -> String {
    let cost = |cost| format!("{} ({})", cost_name(cost), words::share(cost.bytes, output.file.raw));
    let costs = words::largest_costs(output).iter().map(cost).join(", ");
    format!("The largest costs of {} are {costs}.\n", code(&output.file.label))
}

fn details(output: &Output) -> String {
    let cost = |cost| row([cost_name(cost), number(cost.bytes), words::share(cost.bytes, output.file.raw)]);
    let costs: String = output.costs.iter().map(cost).collect();
    let copies = words::most_copied(&output.copies).map(|(item, count)| format!("{} {count}", code(item))).join(", ");
    let copies = if copies.is_empty() { copies } else { format!("Copies: {copies}\n\n") };
    let name = escaped(&output.file.label);
    format!(
        "<details><summary>Where the bytes of <code>{name}</code> go</summary>\n\n\
         | Spent on | Bytes | Share |\n|:--|--:|--:|\n{costs}\n{copies}</details>\n"
    )
}

fn cost_name(cost: &Cost) -> String {
    cost.name.as_deref().map_or_else(|| cost.kind.to_owned(), code)
}

fn row<const N: usize>(cells: [impl std::fmt::Display; N]) -> String {
    format!("| {} |\n", cells.iter().format(" | "))
}

/// Text as inline code, in which GitHub also makes no links or mentions.
fn code(name: &str) -> String {
    let is_plain = !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "._-/:".contains(letter));
    if is_plain { format!("`{name}`") } else { format!("<code>{}</code>", escaped(name)) }
}

/// Escapes with character references, which both Markdown and HTML show as plain text.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        _ if letter.is_ascii_punctuation() && !".,-:;'/?%".contains(letter) => format!("&#{};", u32::from(letter)),
        _ => letter.into(),
    };
    printable(text).chars().map(escape).collect()
}
