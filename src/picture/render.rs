//! A scene or one object, as a picture.

use std::path::PathBuf;

use itertools::Itertools;

use crate::model::{At, Entry, Facing, Item, Look, Projection, Scene};
use crate::pixels::{Point, Raster};
use crate::problem::Problem;
use crate::source::{self, Files, SceneFile, Site};
use crate::stage::Stage;

/// The `variant` that shows every one, as the SVG does before a page's CSS chooses.
const ALL_VARIANTS: &str = "all";

/// Opens the first site that `has` something, or else the first of all, which can then say what it lacks.
pub fn open_site(manifests: &[PathBuf], files: &Files, has: impl Fn(&Site) -> bool) -> Result<Site, Vec<Problem>> {
    let (mut sites, mut problems) = (Vec::new(), Vec::new());
    for opened in manifests.iter().map(|manifest| Site::open(manifest, files.clone())) {
        match opened.into_result() {
            Ok(site) if has(&site) => return Ok(site),
            Ok(site) => sites.push(site),
            Err(errors) => problems.extend(errors),
        }
    }
    sites.into_iter().next().filter(|_| problems.is_empty()).ok_or(problems)
}

/// Stages a scene.
pub fn stage(file: &SceneFile, problems: &mut Vec<Problem>) -> Option<Stage> {
    let mut stage = Stage::new(&file.scene);
    let failed = stage.problems.iter().any(Problem::is_error);
    problems.extend(stage.problems.drain(..).map(|problem| in_scene(problem, file)));
    (!failed).then_some(stage)
}

/// Puts a problem that has no place of its own in the scene's file.
pub fn in_scene(problem: Problem, file: &SceneFile) -> Problem {
    if problem.file.is_some() { problem } else { problem.in_file(&file.place.source.path) }
}

/// A scene's viewBox at a time.
pub fn scene(site: &Site, name: &str, ms: f64, variant: Option<&str>) -> Result<Raster, Vec<Problem>> {
    Ok(scene_stage(site, name, variant)?.picture(ms))
}

/// A scene with the named variant of each run, or else the first.
pub fn scene_stage(site: &Site, name: &str, variant: Option<&str>) -> Result<Stage, Vec<Problem>> {
    let loaded = site.scene(name);
    let mut problems = loaded.problems;
    let Some(mut file) = loaded.value else { return Err(problems) };
    if let Some(variant) = variant.filter(|&variant| variant != ALL_VARIANTS)
        && !choose_variant(&mut file.scene, variant)
    {
        let known = file.scene.variants().collect_vec();
        let hint = source::suggest(variant, known.iter().copied()).unwrap_or_else(|| {
            format!("choose from `{}`", known.iter().chain([&ALL_VARIANTS]).unique().format("`, `"))
        });
        return Err(Problem::error(format!("scene `{name}` has no variant `{variant}`")).hint(hint).into());
    }
    let stage = stage(&file, &mut problems).ok_or(problems)?;
    Ok(if variant == Some(ALL_VARIANTS) { stage } else { stage.preview(variant) })
}

/// Has a scene that publishes one variant keep this one, for [`Stage::preview`] to show. False if it has none of the name.
pub fn choose_variant(scene: &mut Scene, variant: &str) -> bool {
    let is_known = scene.variants().contains(variant);
    if is_known && scene.variant.is_some() {
        scene.variant = Some(variant.to_owned());
    }
    is_known
}

/// An object alone, with its anchor at (0, 0).
pub fn object_stage(site: &Site, name: &str, facing: Option<Facing>) -> Result<Stage, Vec<Problem>> {
    let object = site.object(name).into_result()?;
    if facing.is_some() && !matches!(object.look, Look::Rig(_)) {
        return Err(vec![
            Problem::error(format!("`{name}` is not a rig, so it has no facing")).hint("leave the facing out"),
        ]);
    }
    let item = Item { facing, ..Item::new(object, At::Pixel { point: Point::ZERO, level: 0 }) };
    let stage = Stage::new(&Scene {
        projection: Projection::new(site.manifest.tile),
        entries: vec![Entry::Item(item)],
        ..Scene::default()
    });
    if stage.problems.iter().any(Problem::is_error) { Err(stage.problems) } else { Ok(stage) }
}

/// Every file that the site's objects and scenes are made from.
pub fn sources(site: &Site) -> Vec<PathBuf> {
    site.source_paths()
}
