//! A finished site, measured against its budgets and entered in the report.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::budgets::{Gauge, Measure};
use super::compile::{Artifact, Compiled, brotli_size};
use super::job::{Job, SceneJob, Target};
use super::{Output, Published, Report, Status, Total, Unpublished};
use crate::model::Format;
use crate::problem::Problem;
use crate::svg::Workload;
use crate::{disk, gzip};

const LIGHTER_IMAGE: &str =
    "use a smaller `scale` or `size`; for a film, also a `background`, a lower `fps` or an earlier `to`";

pub fn summarise(job: &Job, report: &mut Report) {
    for scene in job.scenes.iter().filter(|scene| scene.wanted) {
        let Some(compiled) = scene.finished() else {
            report.broken.push(job.name_of(scene));
            continue;
        };
        for (target, artifact) in scene.files() {
            let file = published(job, scene, compiled, target, artifact, report);
            let subject = format!("`{}`", file.label);
            let breaches = file.over_budget.iter().map(|gauge| match target.format {
                Format::Svg => breach(gauge, &subject, &[compiled]),
                _ => gauge.breach(&subject).hint(LIGHTER_IMAGE),
            });
            breaches.for_each(|breach| report.add_for(job.name_of(scene), Status::OverBudget, breach));
            match target.format {
                Format::Svg => report.outputs.push(output(file, compiled)),
                _ => report.images.push(file),
            }
        }
        if compiled.svg().is_none() {
            let (site, copies) = (job.site.manifest.name.clone(), compiled.copies.clone());
            report.unpublished.push(Unpublished { site, scene: scene.name.clone(), copies });
        }
    }
    if let Some(total) = total(job) {
        let subject = format!("the total of site `{}`", total.site);
        let scenes =
            job.scenes.iter().filter_map(SceneJob::finished).filter(|scene| scene.svg().is_some()).collect_vec();
        report.add_as(Status::OverBudget, total.over_budget.iter().map(|gauge| breach(gauge, &subject, &scenes)));
        report.totals.push(total);
    }
}

fn published(
    job: &Job,
    scene: &SceneJob,
    compiled: &Compiled,
    target: &Target,
    artifact: &Artifact,
    report: &Report,
) -> Published {
    let budgets = match target.format {
        Format::Svg => job.budgets.for_svg(&target.file.name).gauges(|measure| amount(compiled, measure)),
        _ => job
            .budgets
            .for_image(&target.file.name)
            .gauges(|measure| (measure == Measure::Raw).then_some(artifact.size)),
    };
    Published {
        site: job.site.manifest.name.clone(),
        scene: scene.name.clone(),
        output: target.file.name.clone(),
        label: report.label(&job.site.manifest.name, &target.file.name),
        path: target.file.path.clone(),
        hash: artifact.hash.clone(),
        view_box: compiled.view_box,
        width: artifact.dimensions[0],
        height: artifact.dimensions[1],
        raw: artifact.size,
        cached: scene.inputs.is_none(),
        written: target.written,
        over_budget: over(&budgets),
        budgets,
    }
}

fn output(file: Published, compiled: &Compiled) -> Output {
    let Compiled { gzip, brotli, workload: Workload { elements, animations, redraws }, .. } = *compiled;
    let (copies, costs, preview) = (compiled.copies.clone(), compiled.costs.clone(), compiled.preview.clone());
    let style_hash = compiled.style_hash.clone();
    Output { file, gzip, brotli, copies, elements, animations, redraws, style_hash, costs, preview }
}

/// The sum over the site's SVGs, unless the run skipped some of them.
fn total(job: &Job) -> Option<Total> {
    let rule = job.budgets.for_total();
    if rule.is_empty() && job.partial {
        return None;
    }
    let finished = job.scenes.iter().filter_map(SceneJob::finished);
    let with_brotli = rule.limits(Measure::Brotli) || finished.clone().any(|compiled| compiled.brotli.is_some());
    let last_good = last_good(job, with_brotli);
    let all = finished.chain(&last_good);
    let svgs = || all.clone().filter(|compiled| compiled.svg().is_some());
    let total = |measure| {
        let amounts = svgs().map(|compiled| amount(compiled, measure));
        if matches!(measure, Measure::CopiesPerItem | Measure::Redraws) {
            amounts.max().flatten()
        } else {
            amounts.sum()
        }
    };
    let budgets = rule.gauges(total);
    Some(Total {
        site: job.site.manifest.name.clone(),
        raw: total(Measure::Raw)?,
        gzip: total(Measure::Gzip)?,
        brotli: total(Measure::Brotli),
        all_files: all.flat_map(|compiled| &compiled.files).map(|file| file.size).sum(),
        over_budget: over(&budgets),
        budgets,
    })
}

/// The sizes of the files that broken scenes have left in the publish folders, where visitors still get them.
fn last_good(job: &Job, with_brotli: bool) -> Vec<Compiled> {
    let (finished, broken): (Vec<_>, Vec<_>) = job.scenes.iter().partition(|scene| scene.finished().is_some());
    if broken.is_empty() {
        return Vec::new();
    }
    let ledger = job.ledger();
    let recorded = Format::published().flat_map(|format| {
        let records =
            ledger.records_in(job.folder(format)).filter(move |record| Format::of(&record.name) == Some(format));
        let records = records.filter(|record| broken.iter().any(|scene| scene.name == record.origin));
        records.map(move |record| (format, record.name.clone()))
    });
    // A fresh clone has no ledger. A scene that compiled, but was refused, may name somebody else's file.
    let named = broken.iter().filter(|scene| scene.compiled.is_none()).flat_map(|scene| job.site.outputs(&scene.name));
    let named = named.map(|output| (output.format, output.name));
    let counted: FxHashSet<_> =
        finished.iter().flat_map(|scene| &scene.targets).map(|target| &target.file.name).collect();
    let measure = |(format, name): (Format, String)| {
        let bytes = disk::read(&job.folder(format).join(&name))?;
        let mut sizes = Compiled { files: vec![Artifact::new(format, &name, &bytes)], ..Compiled::default() };
        if format == Format::Svg {
            (sizes.gzip, sizes.brotli) = (gzip::size(&bytes), with_brotli.then(|| brotli_size(&bytes)));
        }
        Some(sizes)
    };
    recorded.chain(named).sorted().dedup().filter(|(_, name)| !counted.contains(name)).filter_map(measure).collect()
}

fn amount(compiled: &Compiled, measure: Measure) -> Option<u64> {
    let copies = compiled.copies.iter().map(|&(_, count)| count as u64);
    match measure {
        Measure::Raw => compiled.svg().map(|svg| svg.size),
        Measure::Gzip => Some(compiled.gzip),
        Measure::Brotli => compiled.brotli,
        Measure::Copies => Some(copies.sum()),
        Measure::CopiesPerItem => Some(copies.max().unwrap_or(0)),
        Measure::Elements => Some(compiled.workload.elements as u64),
        Measure::Animations => Some(compiled.workload.animations as u64),
        Measure::Redraws => Some(compiled.workload.redraws as u64),
    }
}

/// Says that `subject`, which is made of `scenes`, is over a limit. For a limit on each item, it names all that are over.
fn breach(gauge: &Gauge, subject: &str, scenes: &[&Compiled]) -> Problem {
    let items = scenes.iter().flat_map(|scene| &scene.copies);
    let over = items.filter(|&&(_, count)| gauge.measure == Measure::CopiesPerItem && count as u64 > gauge.limit);
    let mut over = over.sorted_by_key(|(_, count)| std::cmp::Reverse(count));
    let Some((worst, _)) = over.next() else { return gauge.breach(subject) };
    let mut problem = gauge.breach(&format!("`{worst}` in {subject}"));
    if over.len() > 0 {
        problem.message +=
            &format!("; also over: {}", over.map(|(item, count)| format!("`{item}` with {count}")).join(", "));
    }
    problem
}

fn over(gauges: &[Gauge]) -> Vec<Gauge> {
    gauges.iter().filter(|gauge| gauge.is_over()).cloned().collect()
}
