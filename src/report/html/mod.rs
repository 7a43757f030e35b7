//! A report as one page that needs no other file and runs no script.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use itertools::Itertools;

use super::baseline::{self, Change, ChangeKind};
use super::words::{self, count, number, printable, signed};
use crate::problem::Problem;
use crate::publish::{Cost, Gauge, Measure, Output, Published, Report, Status, Total};

/// How many of an output's costs are shown before the rest are folded away.
const COSTS_SHOWN: usize = 8;

pub fn report(report: &Report, changes: Option<&[Change]>) -> String {
    let since = changes.map(|changes| format!("<p>{}</p>", baseline::summary(changes)));
    let changes = changes.unwrap_or_default();
    let images =
        (report.outputs.len()..).zip(&report.images).map(|(position, each)| image(each, changes.get(position)));
    let outputs = report.outputs.iter().enumerate().map(|(position, each)| output(each, changes.get(position)));
    let removed = changes.iter().filter(|change| change.change == ChangeKind::Removed).map(removed);
    let slots = [
        ("style", format!("<style>{}</style>", include_str!("report.css"))),
        ("sites", text(&report.totals.iter().map(|total| &total.site).join(", "))),
        ("status", if report.status == Status::Fine { "fine" } else { "over" }.into()),
        ("verdict", words::verdict(report)),
        ("baseline", since.unwrap_or_default()),
        ("totals", report.totals.iter().map(|each| total(each, changes)).collect()),
        ("problems", report.problems.iter().map(problem).collect()),
        ("outputs", outputs.collect()),
        ("others", images.chain(removed).collect()),
        ("version", env!("CARGO_PKG_VERSION").into()),
    ];
    fill(include_str!("page.html"), &slots)
}

fn total(total: &Total, changes: &[Change]) -> String {
    let (site, growth) = (text(&total.site), baseline::sum_of_svgs(changes, &total.site));
    let amounts = [Some(total.raw), Some(total.gzip), total.brotli];
    let mut sections = section(&format!("All the SVGs of {site}"), &sizes(amounts, growth, &total.budgets));
    if total.all_files > total.raw {
        let growth = [Some(baseline::sum_of_files(changes, &total.site)), None, None];
        sections +=
            &section(&format!("All the files of {site}"), &sizes([Some(total.all_files), None, None], growth, &[]));
    }
    sections
}

fn section(heading: &str, body: &str) -> String {
    format!(r#"<section class="total"><h2>{heading}</h2>{body}</section>"#)
}

fn badges(change: Option<&Change>, over_budget: &[Gauge]) -> String {
    let change = change.map(|change| format!(r#"<span class="badge">{}</span>"#, text(&change.words()[0])));
    let over = (!over_budget.is_empty()).then(|| r#"<span class="badge over">over budget</span>"#.to_owned());
    change.into_iter().chain(over).join(" ")
}

fn output(output: &Output, change: Option<&Change>) -> String {
    let file = &output.file;
    let [_, _, width, height] = file.view_box;
    let facts = [words::workload(output).join(" · "), count(output.copy_count(), "copy")];
    let slots = [
        ("name", text(&file.label)),
        ("badges", badges(change, &file.over_budget)),
        ("facts", format!("{width} × {height} · {}", facts.join(" · "))),
        ("picture", BASE64_STANDARD.encode(output.preview.as_deref().unwrap_or_default())),
        ("width", (width * (480 / width.max(height).max(1)).clamp(1, 8)).to_string()),
        ("sizes", sizes([Some(file.raw), Some(output.gzip), output.brotli], Change::growth(change), &file.budgets)),
        ("heading", if file.over_budget.is_empty() { "Where the bytes go" } else { "Its largest costs" }.into()),
        ("costs", costs(output)),
        ("copies", copies(&output.copies)),
    ];
    fill(include_str!("output.html"), &slots)
}

/// A tile for raw, gzip and brotli, and one for each limit on copies.
fn sizes(amounts: [Option<u64>; 3], changes: [Option<i64>; 3], gauges: &[Gauge]) -> String {
    let sizes = itertools::izip!([Measure::Raw, Measure::Gzip, Measure::Brotli], amounts, changes);
    let copies =
        gauges.iter().filter(|gauge| !gauge.measure.is_size()).map(|gauge| (gauge.measure, Some(gauge.actual), None));
    let tile = |(measure, amount, change): (Measure, Option<u64>, Option<i64>)| {
        let change = change.filter(|&change| change != 0).map(|change| {
            format!(r#" <small class="{}">{}</small>"#, if change > 0 { "over" } else { "fine" }, signed(change))
        });
        let meter = gauges.iter().find(|gauge| gauge.measure == measure).map(meter).unwrap_or_default();
        Some(format!(
            "<div><dt>{measure}</dt><dd><b>{}</b>{}{meter}</dd></div>",
            number(amount?),
            change.unwrap_or_default()
        ))
    };
    format!(r#"<dl class="sizes">{}</dl>"#, sizes.chain(copies).filter_map(tile).join(""))
}

fn meter(gauge: &Gauge) -> String {
    let (class, excess) = if gauge.is_over() {
        ("over", format!("<br><strong>{} over</strong>", number(gauge.excess)))
    } else {
        ("fine", String::new())
    };
    format!(
        "{}<small>{}% of {}{excess}</small>",
        bar(class, gauge.percent().min(100) as f64),
        gauge.percent(),
        number(gauge.limit)
    )
}

fn bar(class: &str, percent: f64) -> String {
    format!(r#"<span class="bar {class}"><i style="width:{percent:.1}%"></i></span>"#)
}

fn costs(output: &Output) -> String {
    let largest = output.costs.first().map_or(1, |cost| cost.bytes);
    let row = |cost: &Cost| {
        let (name, bar) = (text(words::cost_name(cost)), bar(cost.kind, 100.0 * cost.bytes as f64 / largest as f64));
        let (bytes, share) = (number(cost.bytes), words::share(cost.bytes, output.file.raw));
        format!(
            r#"<tr><th scope="row" class="{}">{name}</th><td>{bar}</td><td>{bytes}</td><td>{share}</td></tr>"#,
            cost.kind
        )
    };
    let table = |costs: &[Cost]| format!(r#"<table class="costs">{}</table>"#, costs.iter().map(row).join(""));
    match output.costs.split_at_checked(COSTS_SHOWN) {
        Some((first, rest)) if rest.len() > 1 => {
            let bytes = number(rest.iter().map(|cost| cost.bytes).sum());
            format!(
                "{}<details><summary>{} more, {bytes} bytes</summary>{}</details>",
                table(first),
                rest.len(),
                table(rest)
            )
        }
        _ => table(&output.costs),
    }
}

fn copies(copies: &[(String, usize)]) -> String {
    if copies.is_empty() {
        return String::new();
    }
    let items = words::most_copied(copies);
    let items = items.map(|(item, count)| format!("<li>{} <b>{count}</b></li>", text(item))).join("");
    let summary = format!("Copies of {}", count(copies.len(), "moving item"));
    format!(r#"<details><summary>{summary}</summary><ul class="chips">{items}</ul></details>"#)
}

fn image(image: &Published, change: Option<&Change>) -> String {
    let heading = format!("{} {}", text(&image.label), badges(change, &image.over_budget));
    section(&heading, &sizes([Some(image.raw), None, None], Change::growth(change), &image.budgets))
}

fn removed(change: &Change) -> String {
    let gzip = change.gzip.map(|gzip| format!(", gzip {}", signed(gzip))).unwrap_or_default();
    let heading = format!("{} {}", text(&change.label), badges(Some(change), &[]));
    section(&heading, &format!("<p>{} bytes{gzip}</p>", signed(change.raw)))
}

fn problem(problem: &Problem) -> String {
    let level = if problem.is_error() { "error" } else { "warning" };
    let code = |name: &str| format!("<code>{}</code>", text(name));
    let place = words::place(problem).as_deref().map(code).unwrap_or_default();
    let [message, hint] = [&problem.message, problem.hint.as_deref().unwrap_or_default()]
        .map(|sentence| words::marked_up(sentence, text, code));
    format!(r#"<li class="{level}"><b>{level}</b> {message}<small>{place} {hint}</small></li>"#)
}

/// Escapes text for use in an element or an attribute.
fn text(words: &str) -> String {
    htmlize::escape_all_quotes(printable(words)).into_owned()
}

/// Puts markup in each `{{slot}}`. It reads only the template, so a name that looks like a slot stays a name.
fn fill(template: &str, slots: &[(&str, String)]) -> String {
    let filled = |piece: &str| match piece.split_once("}}") {
        Some((name, rest)) => slots.iter().find(|slot| slot.0 == name).expect("every slot is filled").1.clone() + rest,
        None => piece.to_owned(),
    };
    template.split("{{").map(filled).collect()
}
