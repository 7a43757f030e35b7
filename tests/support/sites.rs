//! A small site to start from, and ways to read what a build of it gives.

use serde_json::Value;

use super::Sandbox;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const CLEAR: [u8; 4] = [0; 4];

/// A sprite of 2 × 2 pixels.
pub fn square(color: &str) -> String {
    format!("{{ kind: 'sprite', keys: {{ x: '{color}' }}, layers: [{{ map: ['xx', 'xx'] }}] }}")
}

/// A scene of one object.
pub fn scene(output: &str, object: &str) -> String {
    format!("{{\n  output: '{output}',\n  items: [{{ object: '{object}', at: {{ px: [0, 0] }} }}],\n}}\n")
}

/// A red square passes behind a wall and comes back in front of it.
pub const WALK: &str = "{
  output: 'walk.svg',
  items: [
    { object: 'red', id: 'walker', at: { tile: [-1, -1, 0] } },
    { object: 'wall', at: { tile: [0, 0, 1] } },
  ],
  motion: { duration: 4000, tracks: [{ item: 'walker', keys: [{ t: 0 }, { t: 2000, move: [0, 22] }] }] },
}";

/// Scene `a` shows `red`, and scene `b` shows `blue`. They are published to `out/`.
pub fn site() -> Sandbox {
    Sandbox::with(&[
        ("manifest.json5", "{ publish: { dir: 'out' } }"),
        ("palette.json5", "{ red: '#f00' }"),
        ("objects/red.json5", &square("red")),
        ("objects/blue.json5", &square("#00f")),
        (
            "objects/wall.json5",
            "{ kind: 'block', size: [1, 1, 1], faces: { top: '#ccc', left: '#999', right: '#666' } }",
        ),
        ("scenes/a.json5", &scene("a.svg", "red")),
        ("scenes/b.json5", &scene("b.svg", "blue")),
    ])
}

pub fn built_site() -> Sandbox {
    let site = site();
    site.run(&["build"]).exits(0);
    site
}

/// One text field of each element of a JSON list.
pub fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|element| element[key].as_str().unwrap()).collect()
}

/// The scenes that a build did not take from the cache.
pub fn compiled(report: &Value) -> Vec<&str> {
    let outputs = report["outputs"].as_array().unwrap().iter();
    outputs.filter(|output| output["cached"] == false).map(|output| output["scene"].as_str().unwrap()).collect()
}

pub fn names(site: &Sandbox, folder: &str) -> Vec<String> {
    site.files(folder).into_keys().collect()
}
