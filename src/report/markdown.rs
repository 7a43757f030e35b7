//! A report for a pull request's comment or a job summary.

use itertools::Itertools;

use super::baseline::{self, Change, ChangeKind};
use super::words::{self, number, printable, signed};
use crate::problem::Problem;
use crate::publish::{Cost, Gauge, Output, Published, Report};

/// The most bytes in each of the report's five lists. GitHub takes 65,536 characters in a comment.
const LIST_BYTES: usize = 9_000;
/// A problem's message is cut here, so that it fits in its list even when escaped.
const MESSAGE_BYTES: usize = 1_000;
/// How many of an output's costs, and of its moving items, are named.
const NAMED: usize = 10;

pub fn report(report: &Report, changes: Option<&[Change]>) -> String {
    let over = report.outputs.iter().filter(|output| !output.file.over_budget.is_empty());
    let problems = report.problems.iter().sorted_by_key(|problem| !problem.is_error());
    let details = report.outputs.iter().sorted_by_key(|output| output.file.over_budget.is_empty()).map(details);
    let sections = [
        format!("### pixpub: {}\n", words::verdict(report)),
        changes.map(|changes| baseline::summary(changes) + "\n").unwrap_or_default(),
        overview(report, changes.unwrap_or_default()),
        shortened(problems.map(problem), |rest| format!("- and {rest} more\n")),
        shortened(over.map(largest_costs), |rest| format!("Over budget too: {rest} more.\n")),
        shortened(details, |rest| format!("`pixpub report` shows the costs of {rest} more.\n")),
    ];
    sections.iter().filter(|section| !section.is_empty()).join("\n")
}

/// The entries that fit in [`LIST_BYTES`], and a line that counts the rest.
fn shortened(entries: impl Iterator<Item = String>, rest: impl Fn(usize) -> String) -> String {
    let (mut text, mut left_out) = (String::new(), 0);
    for entry in entries {
        if text.len() + entry.len() <= LIST_BYTES { text += &entry } else { left_out += 1 }
    }
    if left_out > 0 { text + &rest(left_out) } else { text }
}

fn overview(report: &Report, changes: &[Change]) -> String {
    let svgs = report.outputs.iter().map(|output| (&output.file, Some(output)));
    let files =
        svgs.chain(report.images.iter().map(|image| (image, None))).enumerate().map(|(position, (file, svg))| {
            let change = changes.get(position).filter(|change| change.change != ChangeKind::Same);
            ((file.over_budget.is_empty(), change.is_none()), file_row(file, svg, change))
        });
    let removed = changes.iter().filter(|change| change.change == ChangeKind::Removed).map(|change| {
        let [_, raw, gzip, brotli] = change.words();
        ((true, false), row([&format!("{} (removed)", code(&change.label)), &raw, &gzip, &brotli, "", ""]))
    });
    // What is over budget or has changed comes first, so that a long table leaves out only what is dull.
    let files = files.chain(removed).sorted_by_key(|(dullness, _)| *dullness).map(|(_, row)| row);
    let totals = report.totals.iter().map(|total| {
        let [raw, gzip, brotli] = baseline::sum_of_svgs(changes, &total.site);
        let (site, all) = (code(&total.site), baseline::sum_of_files(changes, &total.site));
        let svgs = row([
            &format!("**SVGs of** {site}"),
            &size(Some(total.raw), raw),
            &size(Some(total.gzip), gzip),
            &size(total.brotli, brotli),
            &budgets(&total.budgets),
            "",
        ]);
        let files = row([&format!("**All files of** {site}"), &size(Some(total.all_files), Some(all)), "", "", "", ""]);
        if total.all_files > total.raw { svgs + &files } else { svgs }
    });
    let more = |rest| row([&format!("and {rest} more"), "", "", "", "", ""]);
    let head = row(["Output", "Raw", "Gzip", "Brotli", "Budget", "Copies"]) + "|:--|--:|--:|--:|:--|--:|\n";
    head + &shortened(files, more) + &shortened(totals, more)
}

fn file_row(file: &Published, svg: Option<&Output>, change: Option<&Change>) -> String {
    let mark = change.map(|change| {
        let was = change.was.as_ref().map(|name| format!(" from {}", code(name)));
        format!(" ({}{})", change.change.name(), was.unwrap_or_default())
    });
    let [raw, gzip, brotli] = Change::growth(change);
    row([
        code(&file.label) + &mark.unwrap_or_default(),
        size(Some(file.raw), raw),
        size(svg.map(|svg| svg.gzip), gzip),
        size(svg.and_then(|svg| svg.brotli), brotli),
        budgets(&file.budgets),
        svg.map(|svg| svg.copy_count().to_string()).unwrap_or_default(),
    ])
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
    let (start, rest) = problem.message.split_at(problem.message.floor_char_boundary(MESSAGE_BYTES));
    let message = words::marked_up(start, escaped, code) + if rest.is_empty() { "" } else { "…" };
    format!("- **{level}**{}: {message}\n", place.unwrap_or_default())
}

fn largest_costs(output: &Output) -> String {
    let cost = |cost| format!("{} ({})", cost_name(cost), words::share(cost.bytes, output.file.raw));
    let costs = words::largest_costs(output).iter().map(cost).join(", ");
    format!("The largest costs of {} are {costs}.\n\n", code(&output.file.label))
}

fn details(output: &Output) -> String {
    let cost = |name, bytes| row([name, number(bytes), words::share(bytes, output.file.raw)]);
    let (largest, rest) = output.costs.split_at(output.costs.len().min(NAMED));
    let mut costs: String = largest.iter().map(|each| cost(cost_name(each), each.bytes)).collect();
    if !rest.is_empty() {
        costs += &cost(format!("{} more", number(rest.len() as u64)), rest.iter().map(|cost| cost.bytes).sum());
    }
    let named = words::most_copied(&output.copies).take(NAMED).map(|(item, count)| format!("{} {count}", code(item)));
    let more = (output.copies.len() > NAMED).then(|| format!("and {} more", output.copies.len() - NAMED));
    let copies = named.chain(more).join(", ");
    let copies = if copies.is_empty() { copies } else { format!("Copies: {copies}\n\n") };
    let name = escaped(&output.file.label);
    format!(
        "<details><summary>Where the bytes of <code>{name}</code> go</summary>\n\n\
         | Spent on | Bytes | Share |\n|:--|--:|--:|\n{costs}\n{copies}</details>\n\n"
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
