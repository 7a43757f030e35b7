//! A report for a terminal, with ANSI styles.

use std::time::Duration;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::baseline::{self, Change, ChangeKind};
use super::table::{Cell, table};
use super::words::{self, count, number, printable, shown, signed};
use crate::problem::Severity;
use crate::publish::{Gauge, Output, Published, Report, Status};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();
const RED: Style = AnsiColor::Red.on_default();

pub fn build(report: &Report, took: Duration) -> String {
    let state = |file: &Published| match (file.cached, file.written) {
        (false, _) => Cell::left("built"),
        (true, true) => Cell::left("restored"),
        (true, false) => Cell::left("cached").styled(DIM),
    };
    let removed: String = report.removed.iter().map(|path| format!("removed {}\n", printable(&shown(path)))).collect();
    let folders = report.files().map(|file| file.path.ancestors().nth(file.output.split('/').count()));
    let folders = folders.flatten().unique().map(|folder| printable(&shown(folder))).join(", ");
    let cached = report.files().filter(|file| file.cached).count();
    let tally = format!("{} built and {cached} cached in {folders}, ", report.files().count() - cached);
    let detail = if folders.is_empty() { "" } else { &tally };
    overview(report, state) + &removed + &last_line(report, &format!("{detail}{} ms", took.as_millis()))
}

pub fn check(report: &Report, took: Duration) -> String {
    let outputs = report.outputs.iter().map(|output| (&output.file.site, &output.file.scene, &output.copies));
    let scenes = outputs.chain(report.unpublished.iter().map(|scene| (&scene.site, &scene.scene, &scene.copies)));
    let moving = scenes.clone().filter(|(.., copies)| !copies.is_empty());
    let moving = moving.map(|(site, scene, copies)| (report.label(site, scene), copies));
    let copies: String = moving
        .map(|(scene, copies)| format!("{DIM}copies in{DIM:#} {}\n{}\n", printable(&scene), copy_list(copies)))
        .collect();
    let warnings = report.problems.iter().filter(|problem| !problem.is_error()).count();
    let checked = count(scenes.count() + report.broken.len(), "scene");
    let detail = format!("{checked} checked, {}, {} ms", count(warnings, "warning"), took.as_millis());
    copies + &overview(report, |_| Cell::default()) + &last_line(report, &detail)
}

/// Where each output's bytes went, then all the outputs, then their changes.
pub fn report(report: &Report, changes: Option<&[Change]>) -> String {
    let details: String = report.outputs.iter().map(details).collect();
    let change = |change: &Change| {
        let [kind, sizes @ ..] = change.words();
        let style = if change.change == ChangeKind::Same { DIM } else { Style::new() };
        let cells = [Cell::left(&change.label), Cell::left(kind)].into_iter().chain(sizes.map(Cell::right));
        cells.map(|cell| cell.styled(style)).collect()
    };
    let headings = ["since the baseline", "", "raw", "gzip", "brotli"];
    let changes = changes.map(|changes| {
        table("", &headings, changes.iter().map(change).collect()) + &baseline::summary(changes) + "\n\n"
    });
    details
        + &changes.unwrap_or_default()
        + &overview(report, |_| Cell::default())
        + &last_line(report, "sizes in bytes")
}

/// One line for one rebuild. `changes` are [`Baseline::changes`](super::baseline::Baseline::changes) since the last.
pub fn rebuild(report: &Report, changes: &[Change], took: Duration) -> String {
    let touched = report.outputs.iter().zip(changes).filter(|(output, _)| output.file.written || !output.file.cached);
    let touched = touched.collect_vec();
    let mut parts = Vec::new();
    if !touched.is_empty() {
        let names = touched.iter().take(3).map(|(output, _)| printable(&output.file.label)).join(", ");
        let more = if touched.len() > 3 { format!(" and {} more", touched.len() - 3) } else { String::new() };
        let size = |of: fn(&Output, &Change) -> (u64, i64)| {
            let sizes = touched.iter().map(|(output, change)| of(output, change));
            let (size, change) = sizes.fold((0, 0), |sum, each| (sum.0 + each.0, sum.1 + each.1));
            format!("{} ({})", number(size), signed(change))
        };
        let (raw, gzip) = (
            size(|output, change| (output.file.raw, change.raw)),
            size(|output, change| (output.gzip, change.gzip.unwrap_or(0))),
        );
        parts.push(format!("{BOLD}{names}{more}{BOLD:#}  {raw} bytes, gzip {gzip}"));
    }
    let gauges = touched
        .iter()
        .map(|(output, _)| &output.file)
        .chain(report.files().filter(|file| !file.over_budget.is_empty()));
    if let Some(gauge) = gauges.flat_map(|file| &file.budgets).max_by_key(|gauge| gauge.percent()) {
        let style = style_of(gauge);
        parts.push(format!("{style}{}% of the {} budget{style:#}", gauge.percent(), gauge.measure));
    }
    parts.extend(report.images.iter().filter(|image| image.written).map(|image| printable(&image.label)));
    let removed = report.removed.iter().filter_map(|path| path.file_name());
    parts.extend(removed.map(|name| format!("removed {}", printable(&name.to_string_lossy()))));
    match report.status {
        Status::Failed => parts.push(format!("{RED}{}{RED:#}; the last good outputs stay", words::verdict(report))),
        _ if parts.is_empty() => parts.push("no output changed".into()),
        _ => {}
    }
    format!("{} {}  {DIM}{} ms{DIM:#}\n", mark(report), parts.join("  "), took.as_millis())
}

/// A row for each file, and one for each site's total.
fn overview(report: &Report, state: impl Fn(&Published) -> Cell) -> String {
    let row = |name: Cell, sizes: [Option<u64>; 3], gauges: &[Gauge], rest: &[Cell]| {
        let sizes = sizes.map(|size| Cell::right(size.map(number).unwrap_or_default()));
        [&[name], sizes.as_slice(), &words::tightest(gauges).map(meter).unwrap_or_default(), rest].concat()
    };
    let file_row = |file: &Published, [gzip, brotli]: [Option<u64>; 2], copies: usize| {
        let copies = Cell::right(if copies > 0 { number(copies as u64) } else { String::new() });
        row(Cell::left(&file.label).styled(BOLD), [Some(file.raw), gzip, brotli], &file.budgets, &[copies, state(file)])
    };
    let svgs = report
        .outputs
        .iter()
        .map(|output| file_row(&output.file, [Some(output.gzip), output.brotli], output.copy_count()));
    let images = report.images.iter().map(|image| file_row(image, [None; 2], 0));
    let totals =
        report.totals.iter().filter(|total| report.outputs.len() > 1 || !total.budgets.is_empty()).map(|total| {
            let name = if report.totals.len() > 1 { format!("SVGs of {}", total.site) } else { "all SVGs".into() };
            row(Cell::left(name).styled(DIM), [Some(total.raw), Some(total.gzip), total.brotli], &total.budgets, &[])
        });
    let wholes = report.totals.iter().filter(|total| total.all_files > total.raw).map(|total| {
        let name = if report.totals.len() > 1 { format!("files of {}", total.site) } else { "all files".into() };
        row(Cell::left(name).styled(DIM), [Some(total.all_files), None, None], &[], &[])
    });
    table(
        "",
        &["output", "raw", "gzip", "brotli", "budget", "", "", "copies", ""],
        svgs.chain(images).chain(totals).chain(wholes).collect(),
    )
}

fn details(output: &Output) -> String {
    let file = &output.file;
    let [_, _, width, height] = file.view_box;
    let facts = words::workload(output).join(", ");
    let mut text = format!("{BOLD}{}{BOLD:#}  {DIM}{width} × {height}, {facts}{DIM:#}\n", printable(&file.label));
    let gauge = |gauge| meter(gauge).into_iter().chain([Cell::left(words::standing(gauge))]).collect();
    text += &table("  ", &[], file.budgets.iter().map(gauge).collect());
    if !file.over_budget.is_empty() {
        let largest = words::largest_costs(output).iter().map(|cost| printable(words::cost_name(cost)));
        text += &format!("  {RED}over budget{RED:#}; its largest costs are {}\n", largest.format(", "));
    }
    let costs = output.costs.iter().map(|cost| {
        let kind = Cell::left(if cost.name.is_some() { cost.kind } else { "" }).styled(DIM);
        let share = Cell::right(words::share(cost.bytes, file.raw));
        vec![Cell::right(number(cost.bytes)), share, Cell::left(words::cost_name(cost)), kind]
    });
    text += &table("  ", &["bytes", "share", "spent on"], costs.collect());
    if !output.copies.is_empty() {
        text += &format!("  {DIM}copies of each moving item{DIM:#}\n{}", copy_list(&output.copies));
    }
    text + "\n"
}

/// Four items to a line, the most copied first.
fn copy_list(copies: &[(String, usize)]) -> String {
    let items = words::most_copied(copies);
    let cells = items.flat_map(|(item, count)| [Cell::right(format!("{count:>3}")), Cell::left(item)]).collect_vec();
    table("  ", &[], cells.chunks(8).map(<[Cell]>::to_vec).collect())
}

fn meter(gauge: &Gauge) -> [Cell; 3] {
    let filled = gauge.percent().div_ceil(10).min(10) as usize;
    let bar = "█".repeat(filled) + &"░".repeat(10 - filled);
    let [bar, percent] =
        [Cell::left(bar), Cell::right(format!("{}%", gauge.percent()))].map(|cell| cell.styled(style_of(gauge)));
    [bar, percent, Cell::left(gauge.measure.name()).styled(DIM)]
}

fn style_of(gauge: &Gauge) -> Style {
    match (gauge.is_over(), gauge.severity) {
        (false, _) => GREEN,
        (true, Severity::Warning) => YELLOW,
        (true, Severity::Error) => RED,
    }
}

fn last_line(report: &Report, detail: &str) -> String {
    format!("{} {BOLD}{}{BOLD:#} {DIM}({detail}){DIM:#}\n", mark(report), words::verdict(report))
}

fn mark(report: &Report) -> String {
    if report.status == Status::Fine { format!("{GREEN}✓{GREEN:#}") } else { format!("{RED}✗{RED:#}") }
}
