//! Tiled maps, drawn as Tiled exports them with smoothing off.
//!
//! The reader is our own because the `tiled` crate reads no JSON and draws nothing. Here both syntaxes become one
//! tree of `element`s. Its `layers` are listed, the `layout` says where their `cells` and `objects` go, and
//! `paint` takes each tile from the `assets`, applies its `transform` and `tint`, and places it as one of the `sprites`.

mod assets;
mod cells;
mod element;
mod json;
mod layers;
mod layout;
mod objects;
mod paint;
mod references;
mod rounding;
mod sprites;
#[cfg(test)]
mod tests;
mod tileset;
mod tint;
mod transform;
mod translucency;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::{Read, photo};
use crate::limits;
use crate::model::{Item, Placed, Projection, TileSize};
use crate::pixels::{Point, Raster, Rect};
use crate::problem::Problem;
use assets::Assets;
use cells::CellReader;
use element::Element;
use layers::Layer;
use layout::{Layout, Orientation, add, pixel};
use paint::Painter;
pub use references::map_files;

/// How a map fits into a scene.
pub struct Grid<'a> {
    /// If the map's cells are not the scene's tiles, the map's corner goes on the origin.
    pub projection: Projection,
    /// The layers and groups whose tiles sort with the scene's items.
    pub standing: &'a [String],
}

#[derive(Debug, Default)]
pub struct Map {
    pub backdrop: Vec<Placed>,
    pub standing: Vec<Item>,
    /// What Tiled exports. Tall tiles and objects may reach outside it.
    pub view: Rect,
    pictures: Vec<Arc<Raster>>,
}

impl Map {
    /// Says so if its tiles are not pixel art: as an error if its SVG would be huge, else as a warning.
    pub fn review(&self, path: &Path) -> Option<Problem> {
        photo::review(self.pictures.iter().map(|art| &**art)).map(|problem| problem.in_file(path))
    }
}

/// Draws the map at `path`, getting it and all that it refers to from `read`. Problems with `grid` have no file.
pub fn map(path: &Path, read: Read, grid: Option<&Grid>) -> Result<Map, Vec<Problem>> {
    let mut problems = Vec::new();
    match draw(path, read, grid, &mut problems) {
        Ok(map) if problems.is_empty() => Ok(map),
        last => Err(problems.into_iter().chain(last.err()).unique().collect()),
    }
}

/// A layer that fails adds to `problems`, and the rest are still tried.
fn draw(path: &Path, read: Read, grid: Option<&Grid>, problems: &mut Vec<Problem>) -> Result<Map, Problem> {
    let map = Element::parse(path, &read(path)?, "map")?;
    let layout = Layout::read(&map)?;
    let layers = layers::flatten(&map, grid.map_or(&[], |grid| grid.standing))?;
    problems.extend(grid.into_iter().flat_map(|grid| check_standing(grid, &layout, &layers)));

    let infinite = map.flag("infinite") == Some(true);
    let mut reader = CellReader::default();
    let mut read_cells = |layer: &Layer| {
        let matters = layer.element.name == "layer" && (layer.visible || infinite) && problems.len() < limits::PROBLEMS;
        let cells = if matters { reader.read(layer.element) } else { Ok(Vec::new()) };
        cells.map_err(|problem| problems.push(problem)).unwrap_or_default()
    };
    let cells = layers.iter().map(&mut read_cells).collect_vec();

    let extent = if infinite { Rect::around(cells.iter().map(|cells| cells::extent(cells))) } else { layout.cells };
    let view = view(&map, &layout, extent, &layers)?;
    let shift = grid.map_or(Ok(Point::ZERO), |grid| shift(grid, &layout, &map))?;
    let mut painter = Painter::new(&map, &layout, Assets::new(read), view, shift)?;
    for (layer, cells) in layers.iter().zip(cells).filter(|(layer, _)| layer.visible) {
        if problems.len() < limits::PROBLEMS {
            painter.layer(layer, cells, problems);
        }
    }
    Ok(if problems.is_empty() { painter.finish() } else { Map::default() })
}

fn cells_are_tiles(grid: &Grid, layout: &Layout) -> bool {
    let TileSize { width, height } = grid.projection.tile;
    layout.orientation == Orientation::Isometric && layout.tile == Point::new(width, height)
}

/// From the map's pixels to the scene's.
fn shift(grid: &Grid, layout: &Layout, map: &Element) -> Result<Point, Problem> {
    let anchor = if cells_are_tiles(grid, layout) { layout.centre(Point::ZERO) } else { [0.; 2] };
    Ok(grid.projection.origin - pixel(anchor, map)?)
}

fn check_standing(grid: &Grid, layout: &Layout, layers: &[Layer]) -> Vec<Problem> {
    let names = layers.iter().filter(|layer| layer.element.name != "imagelayer").map(Layer::name).collect_vec();
    let known = || names.iter().unique().map(|name| format!("`{name}`")).join(", ");
    let unknown = grid.standing.iter().filter(|name| !names.contains(&name.as_str())).map(|name| {
        Problem::error(format!("the map has no layer `{name}` that can stand")).hint(format!("it has {}", known()))
    });
    let misfit = (!grid.standing.is_empty() && !cells_are_tiles(grid, layout)).then(|| {
        let TileSize { width, height } = grid.projection.tile;
        let found = match layout.orientation {
            Orientation::Isometric => {
                format!("this map's are {} × {}: set the manifest's `tile`", layout.tile.x, layout.tile.y)
            }
            _ => "this map is not isometric: remove `standing`".into(),
        };
        Problem::error(format!("`standing` needs an isometric map with the site's {width} × {height} tiles"))
            .hint(found)
    });
    unknown.chain(misfit).collect()
}

/// The picture of `cells`, grown by the layers' offsets. Hidden layers count too.
fn view(map: &Element, layout: &Layout, cells: Rect, layers: &[Layer]) -> Result<Rect, Problem> {
    let (corner, size) = layout.bounds(if cells.is_empty() { Rect::new(0, 0, 1, 1) } else { cells });
    let (mut before, mut after) = ([0_f64; 2], [0_f64; 2]);
    for layer in layers.iter().filter(|layer| layer.element.name != "group") {
        before = [0, 1].map(|axis| before[axis].min(layer.offset[axis].floor()));
        after = [0, 1].map(|axis| after[axis].max(layer.offset[axis].ceil()));
    }
    let (start, end) = (pixel(add(corner, before), map)?, pixel(add(add(corner, size), after), map)?);
    Ok(Rect { left: start.x, top: start.y, right: end.x, bottom: end.y })
}
