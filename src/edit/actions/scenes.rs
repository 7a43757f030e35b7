//! Whole scenes: listing, making and sorting them.

use super::new_file;
use super::prelude::*;
use crate::edit::batch::Edited;
use crate::edit::params::Numbers;
use crate::edit::{sort, version};
use crate::model::{Format, View};
use crate::problem::one_of;
use crate::report::{count, shown};
use crate::source::file_identity;
use crate::stage;

/// List the site's scenes
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct List {}

impl Action for List {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let (mut scenes, mut rows) = (Vec::new(), Vec::new());
        for name in draft.site.scene_names() {
            let file = draft.site.scene_path(name).map(shown);
            let outputs = draft.site.outputs(name);
            let (svgs, images): (Vec<_>, Vec<_>) = outputs.iter().partition(|output| output.format == Format::Svg);
            let (output, images) = (svgs.first().map(|svg| &svg.name), images.iter().map(|it| &it.name).collect_vec());
            let items = draft.scene_source(name).and_then(|text| Outline::parse(&text)).ok().map(|it| it.item_count());
            scenes.push(json!({
                "name": name, "file": file, "output": output, "image": images.first(), "images": images, "items": items,
            }));
            let published = outputs.iter().map(|output| &output.name).join(", ");
            let items = items.map_or("unreadable".into(), |items| count(items, "item"));
            rows.push([
                name.into(),
                items,
                if published.is_empty() { "not published".into() } else { published },
                file.unwrap_or_default(),
            ]);
        }
        Ok(Reply::new(count(scenes.len(), "scene")).table(rows).with(json!({ "scenes": scenes })))
    }
}

/// Make an empty scene
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct New {
    /// Its name, after any folders to put it in
    name: String,
    /// The SVG to publish, or an empty text for none; by default NAME.svg
    #[arg(long, value_name = "FILE")]
    output: Option<String>,
    /// The picture's accessible name
    #[arg(long)]
    title: Option<String>,
    #[arg(long, help = view_help())]
    #[schemars(description = view_help())]
    view: Option<String>,
    /// The pixels to show: x, y, width and height; by default all that is drawn
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true)]
    view_box: Option<Numbers<4>>,
}

fn view_help() -> String {
    format!("{}; by default the site's", one_of(View::NAMES.iter()))
}

impl Action for New {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let name = new_file::checked_name(&self.name)?;
        if draft.site.scene_path(name).is_some() {
            return refuse(format!("there is a scene `{name}` already"), "choose another name");
        }
        let output = Some(self.output.unwrap_or_else(|| format!("{name}.svg"))).filter(|output| !output.is_empty());
        if let Some(output) = &output {
            check_output_is_free(draft, name, output)?;
        }
        let data =
            json!({ "output": output, "viewBox": self.view_box, "view": self.view, "title": self.title, "items": [] });
        let [_, folder] = draft.site.folders();
        let path = new_file::create(draft, folder.join(&self.name), data)?;
        let source = draft.source(&path)?;
        sort::load(&draft.site, &path, &source.text)?;
        let reply = Reply::new(format!("made the scene `{name}` in {}", shown(&path)));
        Ok(reply.with(json!({ "scene": name, "version": version(&source.text) })))
    }
}

/// Refuses a file that another scene publishes.
pub(super) fn check_output_is_free(draft: &Draft, scene: &str, output: &str) -> Outcome<()> {
    let has_it =
        |other: &str| draft.site.outputs(other).iter().any(|it| file_identity(&it.name) == file_identity(output));
    match draft.site.scene_names().into_iter().find(|&other| other != scene && has_it(other)) {
        Some(other) => refuse(format!("the scene `{other}` has that output already"), "choose another name or output"),
        None => Ok(()),
    }
}

/// Put a scene's file in depth order, and count the pixels that the two orders draw differently
///
/// The published picture is in depth order either way.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Sort {
    /// The scene's name
    #[arg(required_unless_present = "all")]
    scene: Option<String>,
    /// Sort every scene, in one step
    #[arg(long, conflicts_with = "scene")]
    #[serde(default)]
    all: bool,
}

impl Action for Sort {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let names = match (self.scene, self.all) {
            (Some(name), false) => vec![name],
            (None, true) => draft.site.scene_names().into_iter().map(String::from).collect(),
            _ => return refuse("it is not clear what to sort", "give either `scene` or `all`"),
        };
        if self.all {
            check_version_of_any(draft, &names)?;
        }
        let (mut reply, mut scenes, mut moved, mut total) = (Reply::default(), Vec::new(), Vec::new(), 0);
        for (name, edited) in names.iter().zip(draft.sort(&names)?) {
            let pixels = changed_pixels(draft, &edited)?;
            let moves = Reply::moves(&edited.moved);
            let differ = format!("`{name}`: the file's order and depth order differ in {}", count(pixels, "pixel"));
            reply = reply.lines(moves.into_iter().flat_map(|moves| [differ.clone(), format!("  {moves}")]));
            let version = version(&edited.sorted.text);
            scenes.push(json!({ "scene": name, "version": version, "moved": edited.moved, "changed_pixels": pixels }));
            moved.extend(edited.moved.iter().map(|step| json!({ "scene": name, "from": step.from, "to": step.to })));
            total += pixels;
            reply.loaded = Some(edited.sorted.loaded).filter(|_| !self.all);
        }
        reply.summary = match (draft.changes.len(), &names[..]) {
            (0, [name]) => format!("`{name}` is in depth order already"),
            (0, _) => "every scene is in depth order already".into(),
            (_, [name]) => format!("sorted `{name}`"),
            (changed, _) => format!("sorted {changed} of {}", count(names.len(), "scene")),
        };
        let only = scenes.first().filter(|_| !self.all).cloned().unwrap_or_default();
        Ok(reply.with(json!({ "moved": moved, "changed_pixels": total, "scenes": scenes })).with(only))
    }
}

/// A version belongs to one scene, so when every scene is sorted it is enough that one of them has it.
fn check_version_of_any(draft: &mut Draft, scenes: &[String]) -> Outcome<()> {
    let Some(expected) = draft.if_version.take() else { return Ok(()) };
    if scenes.iter().any(|name| draft.scene_source(name).is_ok_and(|source| version(&source.text) == expected)) {
        return Ok(());
    }
    refuse(
        format!("no scene has the version `{expected}`, so nothing was sorted"),
        "the scene that it came from has changed; look at that scene again",
    )
}

/// How many pixels the file's old order drew differently.
fn changed_pixels(draft: &Draft, Edited { batch, moved, .. }: &Edited) -> Outcome<usize> {
    if moved.is_empty() {
        return Ok(0);
    }
    let before = sort::load(&draft.site, &batch.source.path, &batch.source.text)?;
    Ok(stage::changed_pixels(sort::scene_of(&before)))
}
