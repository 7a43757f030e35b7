//! Traces each path of a small picture in several ways, and keeps the one that gzip likes best after those before it.

use itertools::Itertools;

use super::encoding::FillRule;
use super::gzip_model::GzipModel;
use super::path::Path;
use super::{rings, starts};
use crate::pixels::{Color, Point};

/// About how long a path is, for each of its corners.
const BYTES_PER_CORNER: usize = 4;

/// The rings of each fill.
pub fn fit(fills: Vec<(Color, Vec<Point>)>, rule: FillRule) -> Vec<(Color, Vec<Vec<Point>>)> {
    let mut model = GzipModel::new(fills.iter().map(|(_, corners)| BYTES_PER_CORNER * corners.len()).sum());
    let fit_one = |(color, corners): (Color, Vec<Point>)| {
        let mut ways = rings::variants(&corners).collect_vec();
        if rule == FillRule::Nonzero {
            ways.retain(|rings| !rings::need_even_odd(rings));
            if ways.is_empty() {
                ways.extend(rings::variants(&rings::with_crossings(corners)));
            }
        }
        let written = ways.into_iter().map(|rings| (Path::new(color, rings.clone()).markup(), rings));
        let best = written.min_by_key(|(markup, _)| starts::cost(&mut model, markup, Path::OPENING));
        let (markup, rings) = best.expect("every shape has variants");
        model.push(&markup);
        (color, rings)
    };
    fills.into_iter().map(fit_one).collect()
}
