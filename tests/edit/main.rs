//! The edit commands and the merge driver, run as a user would run them.

mod commands;
mod merge;
mod proposals;
#[cfg(unix)]
mod safe_writes;
#[path = "../support/mod.rs"]
mod support;

use support::Sandbox;

const SCENE: &str = "scenes/yard.json5";

const YARD: &str = "// A yard.
{
  output: 'yard.svg',
  items: [
    // The near one.
    { object: 'box', id: 'near', at: { tile: [1, 0, 0] } },
    { object: 'box', id: 'far', at: { tile: [0, 0, 0] } }, // The far one.
  ],
}
";

const BOX: &str = "{ kind: 'block', size: [1, 1, 1], faces: { top: '#f00', left: '#0f0', right: '#00f' } }";

/// Its one scene is out of order.
fn site() -> Sandbox {
    Sandbox::with(&[("manifest.json5", "{}"), ("objects/box.json5", BOX), (SCENE, YARD)])
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
