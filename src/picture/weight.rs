//! Warns of an SVG that is far heavier than a bitmap of the same art, as that of a photograph is.

use std::sync::Arc;

use itertools::Itertools;

use super::png;
use crate::pixels::Raster;
use crate::problem::Problem;
use crate::stage::{Art, Stage, Tree};
use crate::{gzip, import};

/// A smaller SVG is no burden, whatever a bitmap would weigh.
const LEAST_BYTES: usize = 500_000;
/// Gzipped, the SVG of pixel art weighs up to about twice its PNG, and that of a photograph four or five times.
const TIMES_HEAVIER: usize = 3;
/// A speck takes fewer bytes than this, so an SVG with more owes its weight to placements and motion.
const MOST_BYTES_PER_SPECK: usize = 64;
/// Gzip shrinks path data at least this many times.
const LEAST_COMPRESSION: usize = 3;

/// The cheap tests come first: most SVGs pass one of them.
pub fn review(stage: &Stage, svg: &str) -> Option<Problem> {
    if svg.len() < LEAST_BYTES {
        return None;
    }
    let art = distinct_art(&stage.trees);
    if import::specks(art.iter().copied()) * MOST_BYTES_PER_SPECK < svg.len() {
        return None;
    }
    let png_bytes = |picture: &Raster| png::encode(picture, 1).map_or(0, |file| file.len());
    let art_bytes: usize = art.into_iter().map(png_bytes).sum();
    if svg.len() / LEAST_COMPRESSION <= art_bytes * TIMES_HEAVIER {
        return None;
    }
    let gzipped = gzip::size(svg.as_bytes()) as usize;
    if gzipped <= art_bytes * TIMES_HEAVIER {
        return None;
    }
    // A bitmap pays again for each place where the art is used.
    let bitmap = art_bytes.max(png_bytes(&stage.picture(0.0)));
    (gzipped > bitmap * TIMES_HEAVIER).then(|| {
        let [gzipped, bitmap] = [gzipped, bitmap].map(|bytes| bytes.div_ceil(1000));
        // Another encoder may do better than ours, so the figure is only a bound.
        Problem::warning(format!(
            "the SVG weighs {gzipped} kB gzipped, where PNG would take at most {bitmap} kB for its art"
        ))
        .hint("gradients and noise are costly; use the unscaled art, reduce its colours, or show it as a bitmap")
    })
}

fn distinct_art(trees: &[Tree<Art>]) -> Vec<&Raster> {
    let frames = Tree::leaves(trees).map(|art| &art.layer().frames).unique_by(|frames| frames.as_ptr()).flatten();
    frames.unique_by(|frame| Arc::as_ptr(&frame.art)).map(|frame| &*frame.art).collect()
}
