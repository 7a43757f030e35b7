//! Starts each path at the corner that gzip likes best, given the paths before it. The shape is the same from any.

use super::gzip_model::GzipModel;
use super::path::Path;

/// The starts that are weighed, in both directions. Each further one gains less than the last, and takes as long.
const STARTS: usize = 3;
/// In eighths of a bit, so that raw bytes settle a near tie.
const BYTE_COST: i32 = 4;
const BETWEEN_SHAPES: &str = "</g><g id=";
const FEWEST_MEAN_CORNERS: usize = 10;

/// A model sized for these paths. There is none if most are single pixels, which compress best if all start alike.
pub fn model<'a>(paths: impl Iterator<Item = &'a Path> + Clone) -> Option<GzipModel> {
    let corners: usize = paths.clone().map(Path::corners).sum();
    (corners >= FEWEST_MEAN_CORNERS * paths.clone().count()).then(|| GzipModel::new(paths.map(Path::bytes).sum()))
}

/// `paths` are those of the shape that is written next.
pub fn choose(paths: &mut [Path], model: &mut GzipModel) {
    for index in 0..paths.len() {
        let next = paths.get(index + 1).map_or_else(|| BETWEEN_SHAPES.to_owned(), Path::opening);
        let path = &mut paths[index];
        if let Some(best) = path.restarts(STARTS).min_by_key(|path| cost(model, &path.markup(), &next)) {
            *path = best;
        }
        model.push(&path.markup());
    }
    model.push(BETWEEN_SHAPES);
}

/// What a path's markup costs, with the text that follows it.
pub fn cost(model: &mut GzipModel, markup: &str, next: &str) -> i32 {
    let text = [markup, next].concat();
    model.cost(&text) + BYTE_COST * text.len() as i32
}
