//! The files that a scene publishes.

use std::path::Path;

use super::themes;
use crate::model::{Format, Medium, Theme};
use crate::pixels::Color;
use crate::problem::Place;
use crate::source::context::LoadContext;
use crate::source::files::css_color;
use crate::source::names::file_identity;
use crate::source::object::Assets;
use crate::source::syntax::Field;

/// A file to publish.
#[derive(Clone, Debug)]
pub struct Output {
    pub format: Format,
    /// A path with `/` that stays inside the folder it is joined to, on any system.
    pub name: String,
    pub shot: Shot,
    pub place: Place,
}

/// What an image shows of its scene.
#[derive(Clone, Debug, Default)]
pub struct Shot {
    pub framing: Framing,
    /// A still picture is of the moment `from`.
    pub timing: Timing,
    pub theme: Option<Theme>,
    pub states: Vec<String>,
}

/// How a picture lies in an image.
#[derive(Clone, Copy, Debug, Default)]
pub struct Framing {
    /// The side of a pixel's square. By default the largest that fits in `size`, or else 1.
    pub scale: Option<u32>,
    /// The image's width and height, with the picture in the middle.
    pub size: Option<[u32; 2]>,
    pub background: Option<Color>,
}

/// The part of a scene's time that a film shows, in milliseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    pub from: u32,
    /// By default, when the scene has come round to where it was at `from`.
    pub to: Option<u32>,
    /// By default frames fall at the scene's own changes.
    pub fps: Option<u32>,
}

/// The files that a scene names, with nothing in their shots.
pub fn outputs(root: Field, cx: &mut LoadContext) -> Vec<Output> {
    named(root, cx).into_iter().map(|(output, _)| output).collect()
}

pub fn read(assets: &Assets, root: Field, cx: &mut LoadContext) -> Vec<Output> {
    let outputs = named(root, cx).into_iter().map(|(output, entry)| {
        let shot = entry.map(|entry| shot(assets, entry, output.format, cx)).unwrap_or_default();
        Output { shot, ..output }
    });
    outputs.collect()
}

/// The SVG, and then each image with its entry.
fn named<'a>(root: Field<'a>, cx: &mut LoadContext) -> Vec<(Output, Option<Field<'a>>)> {
    let mut outputs =
        Vec::from_iter(root.get("output").and_then(|name| Some((output(name, &[Medium::Vector], cx)?, None))));
    for entry in root.get("image").into_iter().chain(root.items_of("image")) {
        let Some(name) = entry.get("file") else { continue };
        let Some(image) = output(name, &[Medium::Still, Medium::Film], cx) else { continue };
        if outputs.iter().any(|(other, _)| file_identity(&other.name) == file_identity(&image.name)) {
            cx.error(
                name,
                format!("the scene already publishes `{}`", image.name),
                "give each image its own file name",
            );
        }
        outputs.push((image, Some(entry)));
    }
    outputs
}

fn output(field: Field, media: &[Medium], cx: &mut LoadContext) -> Option<Output> {
    let name = field.name()?.replace('\\', "/");
    let name = name.trim_start_matches("./");
    let (format, first) = (Format::of(name).filter(|it| media.contains(&it.medium())), Format::all_of(media).next()?);
    let usual = first.extension();
    if name.contains(':') || name.split('/').any(|part| matches!(part, "" | "." | "..")) {
        let hint = format!("give a name such as `hero.{usual}` or `icons/boat.{usual}`");
        cx.error(field, format!("`{name}` is not a file name inside the publish folder"), hint);
    } else if format.is_none() {
        let hint = format!("try `{}`", Path::new(name).with_extension(usual).display());
        cx.error(field, format!("`{name}` does not end in {}", Format::extensions_of(media)), hint);
    }
    Some(Output { format: format.unwrap_or(first), name: name.into(), shot: Shot::default(), place: field.place() })
}

fn shot(assets: &Assets, entry: Field, format: Format, cx: &mut LoadContext) -> Shot {
    let (misplaced, kind, instead, medium): (&[&str], _, _, _) = match format.medium() {
        Medium::Still => (&["from", "to", "fps"], "a film", "`time`", Medium::Film),
        _ => (&["time"], "a still picture", "`from` and `to`", Medium::Still),
    };
    for (key, field) in misplaced.iter().filter_map(|key| Some((key, entry.key(key)?))) {
        let hint = format!("use {instead}, or end the name in {}", Format::extensions_of(&[medium]));
        cx.error(field, format!("`{key}` is only for {kind}"), hint);
    }
    let number = |key| entry.get(key).and_then(Field::whole);
    let states = entry.get("state").into_iter().chain(entry.items_of("state"));
    Shot {
        framing: Framing {
            scale: number("scale"),
            size: entry.get("size").and_then(Field::wholes).map(|sides| sides.map(i32::unsigned_abs)),
            background: entry.get("background").and_then(|field| background(assets, field, cx)),
        },
        timing: Timing { from: number("time").or(number("from")).unwrap_or(0), to: number("to"), fps: number("fps") },
        theme: entry.get("theme").and_then(|field| themes::named(assets, field, cx)),
        states: states.filter_map(|state| state.name().map(String::from)).collect(),
    }
}

/// A colour of the palette, or else any that CSS knows.
fn background(assets: &Assets, field: Field, cx: &mut LoadContext) -> Option<Color> {
    cx.include(&assets.palette)?.get(field.name()?.as_ref()).copied().or_else(|| css_color(field, cx))
}
