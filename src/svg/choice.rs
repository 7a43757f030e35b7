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
/// Parsing this much text is counted as the work of one more element.
const BYTES_PER_ELEMENT: usize = 200;
/// Encoders of gzip differ by about this much, so reuse has to win by more.
const MARGIN_PERCENT: u64 = 2;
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
    is_flat: bool,
    gzip: u64,
    cost: u64,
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

    /// The least costly of those that gzip makes no larger than a flat one. Of equals, the earliest wins.
    fn best(&self, first: Candidate, others: &[Encoding]) -> Svg {
        let libraries = others.par_iter().map(|&encoding| self.library(encoding));
        let mut candidates: Vec<_> =
            libraries.filter(|library| may_beat(library, &first)).map(|library| self.candidate(library)).collect();
        candidates.insert(0, first);
        let flat = candidates.iter().filter(|candidate| candidate.is_flat).map(|candidate| candidate.gzip).min();
        candidates.retain(|candidate| flat.is_none_or(|flat| candidate.gzip <= flat));
        candidates.into_iter().min_by_key(|candidate| candidate.cost).expect("the smallest is always kept").svg
    }

    fn library(&self, encoding: Encoding) -> Library {
        Library::new(self.pieces, self.prefix, encoding)
    }

    fn candidate(&self, library: Library) -> Candidate {
        let svg = (self.write)(&library);
        let (is_flat, bytes) = (library.defs().is_empty(), gzip::size(svg.text.as_bytes()));
        let gzip = if is_flat { bytes } else { bytes + bytes * MARGIN_PERCENT / 100 };
        Candidate { is_flat, gzip, cost: cost(gzip, library.size().elements, svg.text.len()), svg }
    }
}

/// The download, times the browser's work to load the file.
fn cost(gzip: u64, elements: usize, bytes: usize) -> u64 {
    gzip * (elements + bytes / BYTES_PER_ELEMENT).max(FREE_ELEMENTS) as u64
}

/// A large map would take long to write flat, and cannot win.
fn may_beat(library: &Library, other: &Candidate) -> bool {
    let size = library.size();
    // Each path starts at a place of its own, which takes gzip at least a byte.
    let least_gzip = (size.bytes_in_place / BEST_COMPRESSION).max(size.elements) as u64;
    !library.defs().is_empty()
        || least_gzip < other.gzip
        || cost(least_gzip, size.elements, size.bytes_in_place) < other.cost
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use crate::gzip;
    use crate::model::Layer;
    use crate::pixels::{Color, Point, Raster, Rect};
    use crate::svg::{Options, write};
    use crate::testing::backdrop_stage;

    /// Noisy tiles of 16 pixels, picked at random from a few kinds.
    fn tiled(random: &mut Rng, kinds: usize, columns: i32, rows: i32) -> Raster {
        let tile = |_| Raster::from_fn(Rect::new(0, 0, 16, 16), |_| Color::new(40 * random.u8(..5), 9, 9, 255));
        let tiles: Vec<_> = (0..kinds).map(tile).collect();
        let mut art = Raster::blank(Rect::new(0, 0, 16 * columns, 16 * rows));
        for Point { x, y } in Rect::new(0, 0, columns, rows).points() {
            art.paint(&tiles[random.usize(..kinds)], Point::new(16 * x, 16 * y));
        }
        art
    }

    /// The usual SVG and the flat one.
    fn converted(art: Raster) -> [String; 2] {
        let stage = backdrop_stage(Layer::still(art), [Point::ZERO]);
        [false, true].map(|flat| write(&stage, &Options { flat, ..Options::default() }).text)
    }

    #[test]
    fn repeats_that_gzip_finds_by_itself_are_not_reused() {
        let hills = Raster::from_fn(Rect::new(0, 0, 320, 32), |Point { x, y }| {
            Color::new(if y > (x % 64 - 32).pow(2) / 40 { 90 } else { 200 }, 160, 90, 255)
        });
        let [usual, flat] = converted(hills);
        assert_eq!(usual, flat);
    }

    #[test]
    fn repeats_that_gzip_misses_are_reused() {
        let [usual, flat] = converted(tiled(&mut Rng::with_seed(1), 3, 8, 8)).map(|text| gzip::size(text.as_bytes()));
        assert!(2 * usual < flat, "{usual} against {flat}");
    }

    #[test]
    fn a_scene_does_without_parts_that_would_be_cloned_too_often() {
        let art = tiled(&mut Rng::with_seed(1), 2, 4, 4);
        let inner_uses = |copies: i32| {
            let places = (0..copies).map(|copy| Point::new(copy % 20 * 64, copy / 20 * 64));
            let options = Options { scene: Some("test".into()), ..Options::default() };
            let text = write(&backdrop_stage(Layer::still(art.clone()), places), &options).text;
            text.matches("<use").count() - copies as usize
        };
        assert!(inner_uses(4) > 0);
        assert_eq!(inner_uses(400), 0);
    }
}
