//! A finished site, measured against its budgets and entered in the report.

use super::budgets::{Gauge, Measure};
use super::compile::{Artifact, Compiled};
use super::job::{Job, SceneJob, Target};
use super::{Output, Published, Report, SceneName, Status, Total, Unpublished};
use crate::source::Format;
use crate::svg::Workload;

pub fn summarise(job: &Job, report: &mut Report) {
    for scene in job.scenes.iter().filter(|scene| scene.wanted) {
        let Some(compiled) = scene.finished() else {
            report.broken.push(SceneName { site: job.site.manifest.name.clone(), scene: scene.name.clone() });
            continue;
        };
        for (target, artifact) in scene.files() {
            let file = published(job, scene, compiled, target, artifact, report);
            report.add_as(
                Status::OverBudget,
                file.over_budget.iter().map(|gauge| gauge.breach(&subject(&file.label, compiled, gauge))),
            );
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
        report.add_as(Status::OverBudget, total.over_budget.iter().map(|gauge| gauge.breach(&subject)));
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
    Output { file, gzip, brotli, copies, elements, animations, redraws, costs, preview }
}

/// The sum over the site's SVGs, unless the run skipped some of them.
fn total(job: &Job) -> Option<Total> {
    let rule = job.budgets.for_total();
    if rule.is_empty() && job.partial {
        return None;
    }
    let svgs = || job.scenes.iter().filter_map(SceneJob::finished).filter(|compiled| compiled.svg().is_some());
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
        over_budget: over(&budgets),
        budgets,
    })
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

fn subject(label: &str, compiled: &Compiled, gauge: &Gauge) -> String {
    match compiled.copies.iter().find(|&&(_, count)| count as u64 == gauge.actual) {
        Some((item, _)) if gauge.measure == Measure::CopiesPerItem => format!("`{item}` in `{label}`"),
        _ => format!("`{label}`"),
    }
}

fn over(gauges: &[Gauge]) -> Vec<Gauge> {
    gauges.iter().filter(|gauge| gauge.is_over()).cloned().collect()
}
