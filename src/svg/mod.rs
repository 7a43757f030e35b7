//! A stage to bytes. Each pass keeps the picture, and makes the file smaller or cheaper to play:
//!
//! 1. `lower` turns layers into distinct still pieces, with `frames` paying only for what changes, and `moments` making
//!    one loop of an item's several;
//! 2. `blend` mixes deep stacks of half-clear paint, `fuse` joins pieces that always go together, and `cull` drops what
//!    is never seen;
//! 3. `gather` brings loops with one timing together, `order` lines the rest up for gzip, and `strips` gives each
//!    loop a single animation;
//! 4. [`pieces`] writes the art, `markup` places it, `css` and `keyframes` move it, `sleep` stops it out of sight,
//!    `controls` and `themes` let a page change it, and `document` puts it all together;
//! 5. `choice` repeats step 4 in other encodings where that may pay, and keeps the best.
//!
//! For a converted picture that only pans, `slide` takes the place of steps 1 to 3.

mod blend;
mod choice;
mod controls;
mod css;
mod cull;
mod document;
mod frames;
mod fuse;
mod gather;
mod keyframes;
mod lower;
mod markup;
mod moments;
mod names;
mod order;
pub mod pieces;
mod sleep;
mod slide;
mod strips;
#[cfg(test)]
mod tests;
mod themes;
mod workload;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
pub use workload::Workload;

use crate::stage::Stage;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The scene's name. A converted picture has none.
    pub scene: Option<String>,
    /// Text that differs between any two SVGs that may share a page. Ids and classes start with a hash of it.
    pub prefix_seed: String,
    /// The accessible name.
    pub title: Option<String>,
    /// Sets `width` and `height` to this many times the viewBox's.
    pub scale: Option<u32>,
    /// Also names the scene in `data-pixellab`, which pages made for Pixel Lab select by.
    pub pixellab: bool,
    /// Writes no `<use>`.
    pub flat: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Svg {
    pub text: String,
    pub workload: Workload,
    pub costs: Costs,
}

/// What the bytes are spent on. They add up to the file's size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Costs {
    /// Each object's art and placements.
    pub objects: BTreeMap<String, usize>,
    /// Keyframes, and the classes and elements that carry them.
    pub motion: usize,
    /// All that is written only because items change place.
    pub copies: usize,
    /// The author's groups and classes.
    pub groups: usize,
    /// The root element, the title, the themes' colours, and the tags round the style and the definitions.
    pub document: usize,
}

pub fn write(stage: &Stage, options: &Options) -> Svg {
    let is_converted = options.scene.is_none();
    let mut drawing = is_converted.then(|| slide::slide(stage)).flatten().unwrap_or_else(|| shrunk(stage));
    drawing.renumber();
    let prefix = &names::prefix(&options.prefix_seed);
    let trees = strips::strips(&drawing, stage.view);
    let document = document::Document {
        trees: &trees,
        tick: stage.tick,
        themes: &stage.themes,
        pieces: &drawing.pieces,
        is_clipped: drawing.is_clipped,
        prefix,
        view: stage.view,
        options,
    };
    let write = &|library: &pieces::Library| document.write(library);
    // A page may animate a scene's groups.
    let is_still = is_converted && strips::animations(&trees) == 0;
    let chooser = choice::Chooser { pieces: &drawing.pieces, prefix, flat: options.flat, is_still, write };
    // A picture is one layer, and a map one for each tile.
    let svg = if is_converted && stage.trees.len() == 1 { chooser.thorough() } else { chooser.quick() };
    Svg { workload: Workload::of(&svg.text, &trees), ..svg }
}

fn shrunk(stage: &Stage) -> lower::Drawing {
    let (mut drawing, backdrop) = lower::lower(stage);
    // A theme maps the colours that the author used, and knows nothing of their mixtures.
    let may_mix = stage.themes.is_empty();
    if may_mix {
        blend::blend(&mut drawing, backdrop);
    }
    fuse::fuse(&mut drawing, may_mix);
    cull::cull(&mut drawing, stage.view);
    gather::gather(&mut drawing);
    order::line_up(&mut drawing);
    drawing
}
