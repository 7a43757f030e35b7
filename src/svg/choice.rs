//! Writes a drawing in several encodings, and keeps the one that costs a visitor least.

use rayon::prelude::*;

use super::Svg;
use super::pieces::{Encoding, Library, Piece, Reuse, Stacking, Tracing};
use crate::gzip;

/// The likeliest to win come first. `--flat` chooses among these alone, so it never beats the default.
const FLAT: [Encoding; 4] = [
    Encoding { reuse: Reuse::Nothing, ..Encoding::USUAL },
    Encoding { reuse: Reuse::Nothing, stacking: Stacking::WidestFirst, tracing: Tracing::ByColumn },
    Encoding { reuse: Reuse::Nothing, stacking: Stacking::RareLast, tracing: Tracing::ByRow },
    Encoding { reuse: Reuse::Nothing, stacking: Stacking::SideBySide, tracing: Tracing::ByRow },
];
/// Tried after [`Encoding::USUAL`], if that found something to reuse.
const REUSING: [Encoding; 2] = [
    Encoding { reuse: Reuse::LargeParts, stacking: Stacking::RareLast, tracing: Tracing::ByRow },
    Encoding { reuse: Reuse::Parts, stacking: Stacking::RareLast, tracing: Tracing::ByColumn },
];
/// Each encoding takes about as long as the first. All are tried for this many pixels, and more art gets fewer.
const SMALL_PIXELS: usize = 1 << 15;
const LARGE_PIXELS: usize = 1 << 21;

/// A browser plays this many elements with ease. Past that, twice the elements must halve the bytes to be worth it.
const FREE_ELEMENTS: usize = 10_000;
/// Encoders of gzip differ by about this much, so reuse has to win by more.
const MARGIN_PERCENT: usize = 2;
/// Even text that only repeats itself shrinks no further than this in gzip.
const BEST_COMPRESSION: usize = 250;

/// The pieces of a drawing, and the means to write its document round them.
pub struct Chooser<'a> {
    pub pieces: &'a [Piece],
    pub prefix: &'a str,
    /// Whether `<use>` is ruled out.
    pub flat: bool,
    pub write: &'a (dyn Fn(&Library) -> Svg + Sync),
}

struct Candidate {
    svg: Svg,
    cost: usize,
}

impl Chooser<'_> {
    /// For scenes, which are built on every save: one encoding, unless its parts would swamp the browser.
    pub fn quick(&self) -> Svg {
        let usual = self.library(if self.flat { FLAT[0] } else { Encoding::USUAL });
        if usual.size().elements_in_parts <= FREE_ELEMENTS.max(usual.size().elements / 2) {
            return (self.write)(&usual);
        }
        self.best(self.candidate(usual), &[Encoding { reuse: Reuse::WholePieces, ..Encoding::USUAL }])
    }

    /// For converted pictures.
    pub fn thorough(&self) -> Svg {
        let (flat, reusing) = match self.pieces.iter().map(|piece| piece.art.rect().area()).sum() {
            ..SMALL_PIXELS => (&FLAT[..], &REUSING[..]),
            SMALL_PIXELS..LARGE_PIXELS => (&FLAT[..2], &REUSING[..1]),
            _ => (&FLAT[..1], &[][..]),
        };
        let first = self.library(if self.flat { flat[0] } else { Encoding::USUAL });
        // With nothing to reuse, the usual encoding is the first flat one.
        let is_flat =
            self.flat || matches!(self.pieces, [Piece { uses: 1, .. }]) && first.size().elements_in_parts == 0;
        let others = if is_flat { flat[1..].to_vec() } else { [flat, reusing].concat() };
        if others.is_empty() { (self.write)(&first) } else { self.best(self.candidate(first), &others) }
    }

    /// Of equals, the earliest wins.
    fn best(&self, first: Candidate, others: &[Encoding]) -> Svg {
        let libraries = others.par_iter().map(|&encoding| self.library(encoding));
        // A large map without reuse would take long to write, and cannot win.
        let hopeful = libraries.filter(|library| cost(library, least_gzip(library)) < first.cost);
        let others: Vec<_> = hopeful.map(|library| self.candidate(library)).collect();
        others.into_iter().fold(first, |best, next| if next.cost < best.cost { next } else { best }).svg
    }

    fn library(&self, encoding: Encoding) -> Library {
        Library::new(self.pieces, self.prefix, encoding)
    }

    fn candidate(&self, library: Library) -> Candidate {
        let svg = (self.write)(&library);
        Candidate { cost: cost(&library, gzip::size(svg.text.as_bytes()) as usize), svg }
    }
}

fn cost(library: &Library, gzip_bytes: usize) -> usize {
    let percent = if library.defs().is_empty() { 100 } else { 100 + MARGIN_PERCENT };
    gzip_bytes * percent * library.size().elements.max(FREE_ELEMENTS)
}

fn least_gzip(library: &Library) -> usize {
    if library.defs().is_empty() { library.size().bytes_in_place / BEST_COMPRESSION } else { 0 }
}
