//! Writes a drawing in several encodings, and keeps the one that costs a visitor least.

use rayon::prelude::*;

use super::Svg;
use super::pieces::{Encoding, FillRule, Library, Piece, Reuse, Size, Stacking, Tracing};
use super::workload::MOST_ELEMENTS;
use crate::gzip;

/// Tried for every picture. `--flat` chooses among the same flat encodings as the default, so it never beats that.
const FLAT: [Encoding; 2] =
    [flat(Stacking::BusiestFirst, Tracing::Spliced), flat(Stacking::WidestFirst, Tracing::ByColumn)];
/// Each is tried as well if the flat text is no longer than its limit.
const FOR_SHORT_TEXT: [(usize, Encoding); 6] = [
    (SHORT_BYTES, flat(Stacking::WidestFirst, Tracing::Fitted(FillRule::EvenOdd))),
    (SHORT_BYTES, flat(Stacking::BusiestFirst, Tracing::Fitted(FillRule::Nonzero))),
    (SHORT_BYTES, flat(Stacking::RareLast, Tracing::ByRow)),
    (SHORT_BYTES, flat(Stacking::SideBySide, Tracing::ByRow)),
    (TINY_BYTES, flat(Stacking::WidestFirst, Tracing::Fitted(FillRule::Nonzero))),
    (TINY_BYTES, flat(Stacking::RareLast, Tracing::Fitted(FillRule::Nonzero))),
];
const SHORT_BYTES: usize = 8 * 1024;
const TINY_BYTES: usize = 3 * 1024;
/// Tried as well if [`Encoding::USUAL`] saves a quarter of the flat text.
const REUSING: [Encoding; 2] = [
    Encoding { reuse: Reuse::LargeParts, stacking: Stacking::RareLast, tracing: Tracing::ByRow },
    Encoding { reuse: Reuse::Parts, stacking: Stacking::WidestFirst, tracing: Tracing::ByColumn },
];
/// Art with this many pixels is searched for parts only once.
const MANY_PIXELS: usize = 1 << 18;
/// Art with this many has only one flat encoding, too.
const VERY_MANY_PIXELS: usize = 1 << 21;

/// A browser plays this many elements with ease. Past that, twice the elements must halve the bytes to be worth it.
const FREE_ELEMENTS: usize = 10_000;
/// Parsing this much text is counted as the work of one more element.
const BYTES_PER_ELEMENT: usize = 200;
/// Encoders of gzip differ by about this much, so reuse has to win by more.
const MARGIN_PERCENT: u64 = 2;
/// An estimate of the gzipped size is taken to be no more than this much too high.
const DOUBT_PERCENT: u64 = 50;
/// Even text that only repeats itself shrinks no further than this in gzip.
const BEST_COMPRESSION: usize = 250;

const fn flat(stacking: Stacking, tracing: Tracing) -> Encoding {
    Encoding { reuse: Reuse::Nothing, stacking, tracing }
}

/// The pieces of a drawing, and the means to write its document round them.
pub struct Chooser<'a> {
    pub pieces: &'a [Piece],
    pub prefix: &'a str,
    /// Whether `<use>` is ruled out.
    pub flat: bool,
    /// Whether nothing ever changes, so that a browser pays for the elements only once.
    pub is_still: bool,
    pub write: &'a (dyn Fn(&Library) -> Svg + Sync),
}

struct Candidate {
    svg: Svg,
    is_flat: bool,
    /// An estimate, with the margin.
    gzip: u64,
    cost: u64,
}

impl Chooser<'_> {
    /// For scenes and maps, whose art repeats and is slow to write flat: one encoding, unless its parts would swamp the browser.
    pub fn quick(&self) -> Svg {
        let library = |reuse| self.library(Encoding { reuse, tracing: Tracing::Upwards, ..Encoding::USUAL });
        let parts = if self.is_still { Reuse::Parts } else { Reuse::LightParts };
        let usual = library(if self.flat { Reuse::Nothing } else { parts });
        if usual.size().elements_in_parts <= FREE_ELEMENTS.max(usual.size().elements / 2) {
            return (self.write)(&usual);
        }
        best(vec![self.candidate(usual), self.candidate(library(Reuse::WholePieces))])
    }

    /// For converted pictures: the likeliest encodings, and then others where those show that they may pay.
    pub fn thorough(&self) -> Svg {
        let pixels: usize = self.pieces.iter().map(|piece| piece.art.rect().area()).sum();
        let flat = if pixels < VERY_MANY_PIXELS { &FLAT[..] } else { &FLAT[..1] };
        if let ([only], true) = (flat, self.flat) {
            return (self.write)(&self.library(*only));
        }
        let (usual, flat) = self.first_round(flat);
        let flat_bytes = flat.iter().map(|candidate| candidate.svg.text.len()).min();
        let mut others = Vec::new();
        if let Some(bytes) = flat_bytes.filter(|_| pixels < VERY_MANY_PIXELS) {
            others.extend(FOR_SHORT_TEXT.iter().filter(|(limit, _)| bytes <= *limit).map(|&(_, encoding)| encoding));
            if pixels < MANY_PIXELS && usual.as_ref().is_some_and(|usual| 4 * usual.svg.text.len() <= 3 * bytes) {
                others.extend(REUSING);
            }
        }
        let others: Vec<_> = others.into_par_iter().map(|encoding| self.candidate(self.library(encoding))).collect();
        best(usual.into_iter().chain(flat).chain(others).collect())
    }

    /// The usual encoding unless it is ruled out, and those of the flat ones that may beat it.
    fn first_round(&self, flat: &[Encoding]) -> (Option<Candidate>, Vec<Candidate>) {
        let usual = || (!self.flat).then(|| self.candidate(self.library(Encoding::USUAL)));
        let libraries = || flat.par_iter().map(|&encoding| self.library(encoding)).collect::<Vec<_>>();
        let (usual, libraries) = rayon::join(usual, libraries);
        let may_pay = |library: &Library| usual.as_ref().is_none_or(|usual| self.flat_may_beat(library.size(), usual));
        let flat = libraries.into_par_iter().filter(may_pay).map(|library| self.candidate(library)).collect();
        (usual, flat)
    }

    fn library(&self, encoding: Encoding) -> Library {
        Library::new(self.pieces, self.prefix, encoding)
    }

    fn candidate(&self, library: Library) -> Candidate {
        let (svg, size, is_flat) = ((self.write)(&library), library.size(), library.defs().is_empty());
        let bytes = gzip::estimate(svg.text.as_bytes());
        let gzip = if is_flat { bytes } else { plus_percent(bytes, MARGIN_PERCENT) };
        Candidate { is_flat, gzip, cost: self.cost(gzip, size.elements, svg.text.len()), svg }
    }

    /// The download, times the browser's work. A still picture is only loaded, so it may have many more elements.
    fn cost(&self, gzip: u64, elements: usize, bytes: usize) -> u64 {
        let free = if self.is_still { MOST_ELEMENTS } else { FREE_ELEMENTS };
        gzip * (elements + bytes / BYTES_PER_ELEMENT).max(free) as u64
    }

    /// A large map would take long to write flat, and cannot win.
    fn flat_may_beat(&self, size: Size, other: &Candidate) -> bool {
        // Each path starts at a place of its own, which takes gzip at least a byte.
        let least_gzip = (size.bytes_in_place / BEST_COMPRESSION).max(size.elements) as u64;
        least_gzip < other.gzip || self.cost(least_gzip, size.elements, size.bytes_in_place) < other.cost
    }
}

/// The least costly, unless gzip makes the best flat one smaller. Of equals, the earliest wins.
fn best(candidates: Vec<Candidate>) -> Svg {
    let (flat, reusing): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|candidate| candidate.is_flat);
    let cheapest = |candidates: Vec<Candidate>| candidates.into_iter().min_by_key(|candidate| candidate.cost);
    match (cheapest(flat), cheapest(reusing)) {
        (Some(flat), Some(reusing)) if reusing.cost < flat.cost && is_smaller(&reusing, &flat) => reusing.svg,
        (flat, reusing) => flat.or(reusing).expect("there is a candidate").svg,
    }
}

/// Where the estimates leave a doubt, the real sizes settle it.
fn is_smaller(reusing: &Candidate, flat: &Candidate) -> bool {
    let size = |candidate: &Candidate| gzip::size(candidate.svg.text.as_bytes());
    plus_percent(reusing.gzip, DOUBT_PERCENT) < flat.gzip || {
        let (reusing, flat) = rayon::join(|| size(reusing), || size(flat));
        plus_percent(reusing, MARGIN_PERCENT) <= flat
    }
}

fn plus_percent(bytes: u64, percent: u64) -> u64 {
    bytes + bytes * percent / 100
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

    /// How many parts are placed in a scene of so many copies of the art.
    fn inner_uses(art: &Raster, copies: i32) -> usize {
        let places = (0..copies).map(|copy| Point::new(copy % 20 * 64, copy / 20 * 64));
        let options = Options { scene: Some("test".into()), ..Options::default() };
        let text = write(&backdrop_stage(Layer::still(art.clone()), places), &options).text;
        text.matches("<use").count() - copies as usize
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
    fn a_still_picture_keeps_its_tiles_although_they_make_many_elements() {
        let random = &mut Rng::with_seed(1);
        let tile = Raster::from_fn(Rect::new(0, 0, 8, 8), |_| Color::new(random.u8(..), 9, 9, 255));
        let mut art = Raster::blank(Rect::new(0, 0, 256, 256));
        for Point { x, y } in Rect::new(0, 0, 32, 32).points().filter(|_| random.u8(..8) > 0) {
            art.paint(&tile, Point::new(8 * x, 8 * y));
        }
        let svg = write(&backdrop_stage(Layer::still(art), [Point::ZERO]), &Options::default());
        assert!(svg.workload.elements > 4 * super::FREE_ELEMENTS, "{} elements", svg.workload.elements);
    }

    #[test]
    fn a_scene_shares_a_part_only_between_pieces_that_are_seldom_drawn() {
        let half = tiled(&mut Rng::with_seed(1), 1, 1, 1);
        let mirrored = |Point { x, y }| half.get(Point::new(x.min(31 - x), y));
        let art = Raster::from_fn(Rect::new(0, 0, 32, 16), mirrored);
        assert_eq!([4, 200].map(|copies| inner_uses(&art, copies)), [2, 0]);
    }

    #[test]
    fn a_scene_does_without_parts_that_would_be_cloned_too_often() {
        let art = tiled(&mut Rng::with_seed(1), 2, 4, 4);
        assert!(inner_uses(&art, 4) > 0);
        assert_eq!(inner_uses(&art, 400), 0);
    }
}
