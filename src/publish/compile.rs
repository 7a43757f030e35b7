//! One scene to its files, in memory.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Cost, Task, measure, verify};
use crate::gzip;
use crate::picture::png;
use crate::picture::render::{self, in_scene};
use crate::pixels::Color;
use crate::problem::Problem;
use crate::source::{self, Manifest, SceneFile};
use crate::stage::{self, Stage};
use crate::svg;

/// What a scene gives. The cache holds the serialised part.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Compiled {
    pub svg: Option<Artifact>,
    pub png: Option<Artifact>,
    pub view_box: [i32; 4],
    pub copies: Vec<(String, usize)>,
    pub gzip: u64,
    pub brotli: Option<u64>,
    pub elements: usize,
    pub animations: usize,
    #[serde(skip)]
    pub costs: Vec<Cost>,
    #[serde(skip)]
    pub preview: Option<Arc<str>>,
}

/// A file to publish.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Artifact {
    pub name: String,
    pub hash: String,
    pub size: u64,
    /// Absent when it comes from the cache and is in the publish folder already.
    #[serde(skip)]
    pub bytes: Option<Arc<[u8]>>,
}

impl Artifact {
    fn new(output: &source::Output, bytes: &[u8]) -> Self {
        let (name, size) = (output.name.clone(), bytes.len() as u64);
        Self { name, hash: measure::hash(bytes), size, bytes: Some(bytes.into()) }
    }
}

/// How a site's scene is written.
pub fn svg_options(manifest: &Manifest, name: &str, file: &SceneFile) -> svg::Options {
    svg::Options {
        scene: Some(name.to_owned()),
        prefix_seed: format!("{}/{name}", manifest.name),
        title: file.title.clone(),
        scale: file.scale,
        flat: manifest.flat,
    }
}

pub fn compile(
    manifest: &Manifest,
    name: &str,
    file: &SceneFile,
    task: Task,
    problems: &mut Vec<Problem>,
) -> Option<Compiled> {
    let options = &svg_options(manifest, name, file);
    let stage = render::stage(file, problems)?;
    let view_box = stage.view.view_box();
    let mut compiled = Compiled { view_box, copies: stage.copies.clone(), ..Compiled::default() };
    let checking = matches!(task, Task::Check { .. });
    if checking {
        problems.extend(stage::review(&file.scene).into_iter().map(|problem| in_scene(problem, file)));
    }
    if let Some(output) = &file.output {
        let svg = svg::write(&stage, options);
        if checking {
            problems.extend(
                verify::compare(&svg.text, &stage.picture(0.0), &stage.coats(0.0))
                    .map(|problem| in_scene(problem, file)),
            );
        }
        if task == Task::Report {
            compiled.costs = costs(&svg);
            compiled.preview = Some(svg::write(&stage.preview(None), options).text.into());
        }
        compiled.gzip = gzip::size(svg.text.as_bytes());
        (compiled.elements, compiled.animations) = (svg.elements, svg.animations);
        compiled.svg = Some(Artifact::new(output, svg.text.as_bytes()));
    }
    if let Some(image) = &file.image {
        let bytes =
            card(&stage, image.scale, manifest.card).map_err(|problem| problems.push(problem.at(&image.output.place)));
        compiled.png = Some(Artifact::new(&image.output, &bytes.ok()?));
    }
    Some(compiled)
}

/// The picture at time 0, as a PNG.
fn card(stage: &Stage, scale: u32, ground: Option<Color>) -> Result<Vec<u8>, Problem> {
    png::size(stage.view, scale)?;
    let mut picture = stage.preview(None).picture(0.0);
    if let Some(ground) = ground {
        stage.view.points().for_each(|point| picture.set(point, picture.get(point).over(ground)));
    }
    png::encode_signed(&picture, scale)
}

fn costs(svg: &svg::Svg) -> Vec<Cost> {
    let svg::Costs { ref objects, motion, copies, groups, document } = svg.costs;
    let objects = objects.iter().map(|(name, &bytes)| ("object", Some(name.clone()), bytes));
    let others = [("motion", motion), ("copies", copies), ("groups", groups), ("document", document)];
    objects
        .chain(others.map(|(kind, bytes)| (kind, None, bytes)))
        .map(|(kind, name, bytes)| Cost { kind, name, bytes: bytes as u64 })
        .filter(|cost| cost.bytes > 0)
        .sorted_by_key(|cost| Reverse(cost.bytes))
        .collect()
}
