//! One scene to its files, in memory.

use std::cmp::Reverse;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Cost, Task, formats, verify};
use crate::model::Format;
use crate::picture::render::{self, in_scene};
use crate::picture::weight;
use crate::problem::Problem;
use crate::source::{Manifest, SceneFile};
use crate::stage::{self, Stage};
use crate::svg;
use crate::{disk, gzip};

/// What a scene gives. The cache holds the serialised part.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Compiled {
    /// One for each of the scene's outputs.
    pub files: Vec<Artifact>,
    pub view_box: [i32; 4],
    pub copies: Vec<(String, usize)>,
    /// This and the fields after it describe the SVG.
    pub gzip: u64,
    pub brotli: Option<u64>,
    pub workload: svg::Workload,
    pub style_hash: Option<String>,
    #[serde(skip)]
    pub costs: Vec<Cost>,
    #[serde(skip)]
    pub preview: Option<Arc<str>>,
}

/// A file to publish.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Artifact {
    pub format: Format,
    pub name: String,
    pub hash: String,
    pub size: u64,
    /// The width and the height in pixels.
    pub dimensions: [u32; 2],
    /// Absent when the scene comes from the cache and the file is in the publish folder already.
    #[serde(skip)]
    pub bytes: Option<Arc<[u8]>>,
}

impl Compiled {
    pub fn svg(&self) -> Option<&Artifact> {
        self.files.iter().find(|file| file.format == Format::Svg)
    }
}

impl Artifact {
    pub fn new(format: Format, name: &str, bytes: &[u8]) -> Self {
        let (name, size) = (name.to_owned(), bytes.len() as u64);
        Self { format, name, hash: disk::hash(bytes), size, dimensions: [0; 2], bytes: Some(bytes.into()) }
    }
}

/// The options for the SVG of a site's scene.
pub fn svg_options(manifest: &Manifest, name: &str, file: &SceneFile) -> svg::Options {
    svg::Options {
        scene: Some(name.to_owned()),
        prefix_seed: format!("{}/{name}", manifest.name),
        title: file.title.clone(),
        scale: file.scale,
        pixellab: manifest.is_pixel_lab(),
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
    let (options, stage) = (svg_options(manifest, name, file), render::stage(file, problems)?);
    if !matches!(task, Task::Check { .. }) {
        return outputs(manifest, file, &stage, &options, task, problems);
    }
    let verified = || {
        let compiled = outputs(manifest, file, &stage, &options, task, problems)?;
        let svg = compiled.svg().and_then(|svg| str::from_utf8(svg.bytes.as_deref()?).ok());
        problems.extend(svg.and_then(|svg| verify::compare(svg, &stage.settled())).map(|it| in_scene(it, file)));
        Some(compiled)
    };
    let (compiled, review) = rayon::join(verified, || stage::review(&file.scene));
    problems.extend(review.into_iter().map(|problem| in_scene(problem, file)));
    compiled
}

fn outputs(
    manifest: &Manifest,
    file: &SceneFile,
    stage: &Stage,
    options: &svg::Options,
    task: Task,
    problems: &mut Vec<Problem>,
) -> Option<Compiled> {
    let view_box = stage.view.view_box();
    let mut compiled = Compiled { view_box, copies: stage.copies.clone(), ..Compiled::default() };
    for output in &file.outputs {
        let (bytes, dimensions) = if output.format == Format::Svg {
            let svg = svg::write(stage, options);
            if task == Task::Report {
                compiled.costs = costs(&svg);
                compiled.preview = Some(svg::write(&stage.preview(None), options).text.into());
            }
            problems.extend(weight::review(stage, &svg.text).map(|problem| in_scene(problem, file)));
            compiled.gzip = gzip::size(svg.text.as_bytes());
            compiled.style_hash = style_hash(&svg.text);
            compiled.workload = svg.workload;
            problems.extend(svg.workload.stall_warning().map(|warning| warning.at(&output.place)));
            (svg.text.into_bytes(), [view_box[2], view_box[3]].map(|side| side as u32 * file.scale.unwrap_or(1)))
        } else {
            let image = formats::image(output, &file.scene, stage, manifest);
            let (bytes, image) = image.map_err(|problem| problems.push(problem.at(&output.place))).ok()?;
            problems.extend(image.warnings.into_iter().map(|warning| warning.at(&output.place)));
            (bytes, image.size)
        };
        compiled.files.push(Artifact { dimensions, ..Artifact::new(output.format, &output.name, &bytes) });
    }
    Some(compiled)
}

/// The size that a web server would send.
pub fn brotli_size(bytes: &[u8]) -> u64 {
    const BUFFER: usize = 1 << 16;
    const QUALITY: u32 = 11;
    const WINDOW_BITS: u32 = 22;
    let mut compressed = brotli::CompressorReader::new(bytes, BUFFER, QUALITY, WINDOW_BITS);
    std::io::copy(&mut compressed, &mut std::io::sink()).expect("compressing in memory cannot fail")
}

/// The SVG's `<style>`, as a Content-Security-Policy names it.
fn style_hash(svg: &str) -> Option<String> {
    // Users' text is escaped, so these are the tags. A browser hashes the text between them after unescaping it.
    let element = &svg[svg.find("<style>")?..svg.find("</style>")? + "</style>".len()];
    let document = roxmltree::Document::parse(element).ok()?;
    Some(format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(document.root_element().text()?))))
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
