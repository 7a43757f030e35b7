//! A stage to bytes. Each pass keeps the picture and makes the file smaller:
//!
//! 1. `lower` turns layers into distinct still pieces, with `frames` paying only for what changes, and `blend` mixes
//!    deep stacks of half-clear paint;
//! 2. `fuse` joins pieces that always go together, `cull` drops what is never seen, and `order` lines them up for gzip;
//! 3. [`pieces`] writes the art, `css` the motion, and `markup` the document round them;
//! 4. `choice` repeats step 3 in other encodings where that may pay, and keeps the best.
//!
//! For a converted picture that only pans, `slide` takes the place of steps 1 and 2.

mod blend;
mod choice;
mod css;
mod cull;
mod frames;
mod fuse;
mod lower;
mod markup;
mod names;
mod order;
pub mod pieces;
mod slide;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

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
    /// Writes no `<use>`.
    pub flat: bool,
}

#[derive(Clone, Debug)]
pub struct Svg {
    pub text: String,
    pub elements: usize,
    /// Running at once in a browser.
    pub animations: usize,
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
    /// The root element, the title, and the tags round the style and the definitions.
    pub document: usize,
}

pub fn write(stage: &Stage, options: &Options) -> Svg {
    let is_converted = options.scene.is_none();
    let mut drawing = is_converted.then(|| slide::slide(stage)).flatten().unwrap_or_else(|| shrunk(stage));
    drawing.renumber();
    let prefix = &names::prefix(&options.prefix_seed);
    let write = &|library: &pieces::Library| markup::write(&drawing, library, prefix, stage.view, options);
    let chooser = choice::Chooser { pieces: &drawing.pieces, prefix, flat: options.flat, write };
    if is_converted { chooser.thorough() } else { chooser.quick() }
}

fn shrunk(stage: &Stage) -> lower::Drawing {
    let (mut drawing, backdrop) = lower::lower(stage);
    blend::blend(&mut drawing, backdrop);
    fuse::fuse(&mut drawing);
    cull::cull(&mut drawing, stage.view);
    order::line_up(&mut drawing);
    drawing
}
