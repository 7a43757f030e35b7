//! Still art to markup. A *piece* is a picture that a scene draws, and a *part* is art that several places share.
//!
//! 1. `originals` makes one canvas of the pieces that are the same art moved, flipped, turned or enlarged;
//! 2. `parts` lifts out what repeats within and between canvases, as found by `repeats` and weighed by `similarity`;
//! 3. `stacking` orders the colours that are left, and `overpaint` gives each the simplest shape that looks the same;
//! 4. `rings` threads each shape's corners, `starts` and `fitting` choose how with the `gzip_model`, and `path`
//!    spells them;
//! 5. [`Library`] defines and places the results.
//!
//! An [`Encoding`] says how steps 1 to 4 go about it.

mod bitmap;
mod canvas;
mod encoding;
mod estimate;
mod fitting;
mod grid;
mod gzip_model;
mod library;
mod originals;
mod overpaint;
mod parts;
mod path;
mod repeats;
mod rings;
mod similarity;
mod stacking;
mod starts;
#[cfg(test)]
mod tests;
mod transform;

pub use encoding::{Encoding, FillRule, Reuse, Stacking, Tracing};
pub use library::{Library, Size};

use crate::pixels::{Raster, Region};

/// A still picture that a scene draws.
pub struct Piece {
    /// Trimmed, with its object's anchor at 0,0.
    pub art: Raster,
    /// Pixels that later paint covers wherever the piece is placed. Anything may be painted there, or nothing.
    pub hidden: Region,
    /// How many times it is drawn.
    pub uses: usize,
    /// Its object, to which its bytes are charged.
    pub name: String,
}

impl Piece {
    pub fn new(art: Raster, name: &str) -> Self {
        Self { art, hidden: Region::default(), uses: 0, name: name.to_owned() }
    }

    /// All that it may paint. That includes its hidden pixels, which must therefore stay under what hides them.
    pub fn shape(&self) -> Region {
        let painted = Region::of(&self.art, |color| !color.is_clear());
        Region::union([&painted, &self.hidden].map(|part| (part, Default::default())))
    }
}
