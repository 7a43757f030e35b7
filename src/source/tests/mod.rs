//! Sites made in memory. What the loader refuses, and in which words, is tested by `tests/source/broken`.

mod blocks;
mod discovery;
mod expansions;
mod inputs;
mod interaction;
mod json;
mod limits;
mod manual;
mod mutations;
pub mod pictures;
mod rigs;
mod saving;
mod scenes;
mod sprites;
mod states;

use std::path::Path;
use std::sync::Arc;

use super::{Files, Loaded, Site};
use crate::model::{Layer, Look, Object};
use crate::pixels::{Color, Raster};

const MANIFEST: &str = "/site/manifest.json5";
const PALETTE: &str = "{ red: '#f00', green: '#0f0', tier: { blue: '#00f', white: '#fff', key: '#000' } }";
/// The same colours, by the letter that [`letters`] shows them as.
const LETTERS: [(char, Color); 6] = [
    ('.', Color::CLEAR),
    ('r', Color::new(255, 0, 0, 255)),
    ('g', Color::new(0, 255, 0, 255)),
    ('b', Color::new(0, 0, 255, 255)),
    ('w', Color::new(255, 255, 255, 255)),
    ('k', Color::new(0, 0, 0, 255)),
];
const KEYS: &str = "keys: { r: 'red', g: 'green', b: 'blue', w: 'white', k: 'key' }";

/// An empty manifest and [`PALETTE`], then `texts` by their paths in the site.
fn files(texts: &[(&str, &str)]) -> Files {
    let usual = [("manifest.json5", "{}"), ("palette.json5", PALETTE)];
    usual.iter().chain(texts).fold(Files::in_memory(), |files, (path, text)| add(files, path, *text))
}

fn add(files: Files, path: &str, bytes: impl Into<Vec<u8>>) -> Files {
    files.with(&Path::new("/site").join(path), bytes)
}

fn open(files: Files) -> Site {
    Site::open(Path::new(MANIFEST), files).value.expect("the manifest is right")
}

fn site(texts: &[(&str, &str)]) -> Site {
    open(files(texts))
}

/// A sprite with [`KEYS`] and these other keys.
fn sprite(rest: &str) -> String {
    format!("{{ kind: 'sprite', {KEYS}, {rest} }}")
}

fn dot(letter: char) -> String {
    sprite(&format!("layers: [{{ map: ['{letter}'] }}]"))
}

/// The object that `text` describes.
fn object(text: &str) -> Arc<Object> {
    clean(site(&[("objects/it.json5", text)]).object("it"))
}

#[track_caller]
fn clean<T>(loaded: Loaded<T>) -> T {
    assert_eq!(loaded.problems, []);
    loaded.value.expect("nothing is wrong")
}

fn messages<T>(loaded: &Loaded<T>) -> Vec<&str> {
    loaded.problems.iter().map(|problem| problem.message.as_str()).collect()
}

fn layers(object: &Object) -> &[Layer] {
    match &object.look {
        Look::Layers(layers) => layers,
        Look::Rig(_) => panic!("`{}` is a rig", object.name),
    }
}

/// The art of an object that has one still layer.
#[track_caller]
fn still(object: &Arc<Object>) -> Raster {
    let [Layer { frames, .. }] = layers(object) else { panic!("there is not one layer") };
    assert_eq!(frames.len(), 1);
    Raster::clone(&frames[0].art)
}

/// The rows of `art` in [`LETTERS`], with spaces between them.
fn letters(art: &Raster) -> String {
    let letter = |color: &Color| LETTERS.iter().find(|(_, known)| known == color).map_or('?', |(letter, _)| *letter);
    art.rows().map(|(_, row)| row.iter().map(letter).collect::<String>()).collect::<Vec<_>>().join(" ")
}

fn frame_letters(layer: &Layer) -> Vec<String> {
    layer.frames.iter().map(|frame| letters(&frame.art)).collect()
}
