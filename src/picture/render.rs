//! A scene or one object, as a picture.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::canvas::Canvas;
use super::{Png, png};
use crate::model::{At, Entry, Facing, Group, Item, ItemPath, Look, Object, Projection, Scene, resolve_variants};
use crate::problem::Problem;
use crate::sites;
use crate::source::{self, Files, Framing, SceneFile, Site};
use crate::stage::Stage;

/// The `variant` that shows every one, as the SVG does before a page's CSS chooses.
const ALL_VARIANTS: &str = "all";
const FIRST_TILE: At = At::Tile([0; 3]);

/// What to draw.
#[derive(Clone, Debug)]
pub enum Subject {
    /// A scene, with this variant of each run. `all` shows every variant.
    Scene { name: String, variant: Option<String> },
    /// An object alone. Only a rig takes a facing.
    Object { name: String, facing: Option<Facing> },
}

/// The options of `pixpub render`.
#[derive(Clone, Debug)]
pub struct RenderOptions {
    /// The moment to draw, in milliseconds.
    pub time: f64,
    /// Each pixel becomes a square of this side.
    pub scale: u32,
    /// What the page has put in `data-state`, `time` ago.
    pub states: Vec<String>,
    /// One of the manifest's themes.
    pub theme: Option<String>,
}

impl Default for RenderOptions {
    fn default() -> Self {
        Self { time: 0.0, scale: 1, states: Vec::new(), theme: None }
    }
}

/// Draws a subject of whichever site has it.
pub fn to_png(manifests: &[PathBuf], subject: &Subject, options: &RenderOptions) -> Result<Png, Vec<Problem>> {
    let RenderOptions { time, scale, .. } = *options;
    if !(0.0..f64::INFINITY).contains(&time) || scale == 0 {
        return Err(Problem::error("the time must be 0 or more, and the scale 1 or more").into());
    }
    let stage = subject.stage(&subject.site(manifests)?, options)?;
    let canvas = Canvas::new(stage.view, Framing { scale: Some(scale), ..Framing::default() })?;
    let [width, height] = canvas.size();
    Ok(Png { bytes: canvas.still(stage.picture(time), png::encode)?, width, height })
}

impl Subject {
    /// Opens whichever site has it.
    pub(crate) fn site(&self, manifests: &[PathBuf]) -> Result<Site, Vec<Problem>> {
        let (Self::Scene { name, .. } | Self::Object { name, .. }) = self;
        let has = |site: &Site| match self {
            Self::Scene { .. } => site.scene_path(name).is_some(),
            Self::Object { .. } => site.object_path(name).is_some() || site.object(name).value.is_some(),
        };
        sites::open_holder(manifests, &Files::default(), name, has)
    }

    /// Stages it in the theme and the states that the options name.
    pub(crate) fn stage(&self, site: &Site, options: &RenderOptions) -> Result<Stage, Vec<Problem>> {
        match self {
            Self::Scene { name, variant } => scene_stage(site, name, variant.as_deref(), options),
            Self::Object { name, facing } => object_stage(site, name, *facing, options),
        }
    }
}

/// Stages a scene.
pub fn stage(file: &SceneFile, problems: &mut Vec<Problem>) -> Option<Stage> {
    without_errors(Stage::new(&file.scene), file, problems)
}

fn without_errors(mut stage: Stage, file: &SceneFile, problems: &mut Vec<Problem>) -> Option<Stage> {
    let failed = stage.problems.iter().any(Problem::is_error);
    problems.extend(stage.problems.drain(..).map(|problem| in_scene(problem, file)));
    (!failed).then_some(stage)
}

/// Puts a problem that has no place of its own in the scene's file.
pub fn in_scene(problem: Problem, file: &SceneFile) -> Problem {
    if problem.file.is_some() { problem } else { problem.in_file(&file.place.source.path) }
}

/// A scene with the named variant of each run, or else the first.
pub fn scene_stage(
    site: &Site,
    name: &str,
    variant: Option<&str>,
    options: &RenderOptions,
) -> Result<Stage, Vec<Problem>> {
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
    let stage = in_look(&mut file.scene, site, options)?;
    let stage = without_errors(stage, &file, &mut problems).ok_or(problems)?;
    Ok(if variant == Some(ALL_VARIANTS) { stage } else { stage.preview(variant) })
}

/// Stages a scene with the theme and the states that the options name.
fn in_look(scene: &mut Scene, site: &Site, options: &RenderOptions) -> Result<Stage, Problem> {
    if let Some(name) = &options.theme {
        let themes = site.manifest.themes.values();
        let theme = themes.clone().find(|theme| theme.name == *name).ok_or_else(|| {
            let hint = "add it to the manifest's `themes`";
            source::unknown("theme", name, themes.map(|theme| theme.name.as_str()), hint)
        })?;
        (scene.theme, scene.themes) = (Some(theme.clone()), Vec::new());
    }
    in_states(scene, &options.states)
}

/// Stages a scene in states that some of its objects must have.
pub fn in_states(scene: &Scene, names: &[String]) -> Result<Stage, Problem> {
    let states = scene.state_names();
    let Some(name) = names.iter().find(|name| !states.contains(&name.as_str())) else {
        return Ok(Stage::in_states(scene, names));
    };
    let hint = source::suggest_or_list(name, states).unwrap_or("give an object `states`".into());
    Err(Problem::error(format!("there is no state `{name}`")).hint(hint))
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
pub fn object_stage(
    site: &Site,
    name: &str,
    facing: Option<Facing>,
    options: &RenderOptions,
) -> Result<Stage, Vec<Problem>> {
    let object = site.object(name).into_result()?;
    if facing.is_some() && !matches!(object.look, Look::Rig(_)) {
        return Err(vec![
            Problem::error(format!("`{name}` is not a rig, so it has no facing")).hint("leave the facing out"),
        ]);
    }
    let mut projection = site.manifest.projection;
    projection.origin = projection.origin - projection.point(FIRST_TILE);
    let mut scene = object_scene(&object, facing.as_slice(), projection);
    let stage = in_look(&mut scene, site, options)?;
    if stage.problems.iter().any(Problem::is_error) { Err(stage.problems) } else { Ok(stage) }
}

/// An object alone on the first tile. Several facings become the variants of a run.
pub fn object_scene(object: &Arc<Object>, facings: &[Facing], projection: Projection) -> Scene {
    let item = |facing, path| Entry::Item(Item { path, facing, ..Item::new(object.clone(), FIRST_TILE) });
    let variant = |(index, &facing): (usize, &Facing)| {
        let (path, attributes) = (ItemPath(vec![index]), vec![("data-class".to_owned(), facing.name().to_owned())]);
        Entry::Group(Group { entries: vec![item(Some(facing), path.child(0))], path, attributes, ..Group::default() })
    };
    let entries = match facings {
        [] | [_] => vec![item(facings.first().copied(), ItemPath(vec![0]))],
        _ => resolve_variants(facings.iter().enumerate().map(variant).collect()),
    };
    Scene { projection, entries, ..Scene::default() }
}
