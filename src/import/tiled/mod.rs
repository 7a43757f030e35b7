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
mod view;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::{LayerFilter, Read, cost, other_editor};
use crate::limits;
use crate::model::{Item, Placed, Projection, TileShape, TileSize};
use crate::pixels::{Point, Raster, Rect};
use crate::problem::{Place, Problem};
use assets::Assets;
use cells::CellReader;
use element::Element;
use layers::Layer;
use layout::{Layout, Orientation, pixel};
use paint::Painter;
pub use references::map_files;

/// How a map fits into a scene.
pub struct Grid<'a> {
    /// If the map's cells are not the scene's tiles, the map's corner goes on the origin.
    pub projection: Projection,
    /// The layers and groups whose tiles sort with the scene's items.
    pub standing: &'a [String],
    /// Where the scene writes the name of a layer to hide, show or stand.
    pub place_of: &'a dyn Fn(&str) -> Option<Place>,
}

#[derive(Debug, Default)]
pub struct Map {
    pub backdrop: Vec<Placed>,
    pub standing: Vec<Item>,
    /// The cells of the backdrop's tiles, if those are the scene's tiles.
    pub ground: Vec<Point>,
    /// What Tiled exports. Tall tiles and objects may reach outside it.
    pub view: Rect,
    pictures: Vec<Arc<Raster>>,
}

impl Map {
    /// Refuses tiles whose SVG would be huge.
    pub fn check_cost(&self, path: &Path) -> Result<(), Problem> {
        cost::check(self.pictures.iter().map(|art| &**art)).map_err(|problem| problem.in_file(path))
    }
}

/// False only for a sound file without the size of a tile, which every map has.
pub fn may_be(path: &Path, bytes: &[u8]) -> bool {
    Element::parse(path, bytes, "map").ok().is_none_or(|map| map.get("tilewidth").is_some())
}

/// Draws the map at `path`, getting it and all that it refers to from `read`.
/// A problem with `filter` or `grid` has no file, unless the grid knows the place of the name at fault.
pub fn map(path: &Path, read: Read, filter: &LayerFilter, grid: Option<&Grid>) -> Result<Map, Vec<Problem>> {
    if let Some(problem) = other_editor(path) {
        return Err(problem.into());
    }
    let mut problems = Vec::new();
    match draw(path, read, filter, grid, &mut problems) {
        Ok(map) if problems.is_empty() => Ok(map),
        last => Err(problems.into_iter().chain(last.err()).unique().collect()),
    }
}

/// A layer that fails adds to `problems`, and the rest are still tried.
fn draw(
    path: &Path,
    read: Read,
    filter: &LayerFilter,
    grid: Option<&Grid>,
    problems: &mut Vec<Problem>,
) -> Result<Map, Problem> {
    let map = Element::parse(path, &read(path)?, "map")?;
    let layout = Layout::read(&map)?;
    let layers = layers::flatten(&map, filter, grid.map_or(&[], |grid| grid.standing))?;
    for (name, problem) in filter.unknown(&layers.iter().map(Layer::name).collect_vec()) {
        problems.push(problem.near(grid.and_then(|grid| (grid.place_of)(name)).as_ref()));
    }
    problems.extend(grid.into_iter().flat_map(|grid| check_standing(grid, &layout, &layers)));

    let infinite = map.flag("infinite") == Some(true);
    let mut reader = CellReader::default();
    let mut read_cells = |layer: &Layer| {
        let matters =
            layer.element.name == "layer" && (layer.is_drawn() || infinite) && problems.len() < limits::PROBLEMS;
        let cells = if matters { reader.read(layer.element) } else { Ok(Vec::new()) };
        cells.map_err(|problem| problems.push(problem)).unwrap_or_default()
    };
    let cells = layers.iter().map(&mut read_cells).collect_vec();

    let extent = if infinite { Rect::around(cells.iter().map(|cells| cells::extent(cells))) } else { layout.cells };
    let mut assets = Assets::new(read);
    let view = view::view(&map, &layout, extent, &layers, &mut assets)?;
    let shift = grid.map_or(Ok(Point::ZERO), |grid| shift(grid, &layout, &map))?;
    let mut painter = Painter::new(&map, &layout, assets, view, shift)?;
    for (layer, cells) in layers.iter().zip(cells).filter(|(layer, _)| layer.is_drawn()) {
        if problems.len() < limits::PROBLEMS {
            painter.layer(layer, cells, problems);
        }
    }
    let mut drawn = if problems.is_empty() { painter.finish() } else { Map::default() };
    if !grid.is_some_and(|grid| cells_are_tiles(grid, &layout)) {
        drawn.ground = Vec::new();
    }
    Ok(drawn)
}

fn cells_are_tiles(grid: &Grid, layout: &Layout) -> bool {
    let TileSize { width, height } = grid.projection.tile;
    let is_alike = match layout.orientation {
        Orientation::Isometric => grid.projection.view.shape == TileShape::Diamond,
        Orientation::Orthogonal { .. } => grid.projection.view.shape == TileShape::Rectangle,
        Orientation::Staggered(_) => false,
    };
    is_alike && layout.tile == Point::new(width, height)
}

/// From the map's pixels to the scene's.
fn shift(grid: &Grid, layout: &Layout, map: &Element) -> Result<Point, Problem> {
    let is_centred = matches!(layout.orientation, Orientation::Isometric) && cells_are_tiles(grid, layout);
    let anchor = if is_centred { layout.centre(Point::ZERO) } else { [0.; 2] };
    Ok(grid.projection.origin - pixel(anchor, map)?)
}

fn check_standing(grid: &Grid, layout: &Layout, layers: &[Layer]) -> Vec<Problem> {
    let names = layers.iter().filter(|layer| layer.element.name != "imagelayer").map(Layer::name).collect_vec();
    let known = || names.iter().unique().map(|name| format!("`{name}`")).join(", ");
    let unknown = grid.standing.iter().filter(|name| !names.contains(&name.as_str())).map(|name| {
        let problem = Problem::error(format!("the map has no layer `{name}` that can stand"));
        problem.hint(format!("it has {}", known())).near((grid.place_of)(name).as_ref())
    });
    let misfit = (!grid.standing.is_empty() && !cells_are_tiles(grid, layout)).then(|| {
        let (Projection { view, tile: TileSize { width, height }, .. }, Point { x, y }) =
            (grid.projection, layout.tile);
        let set = |view| format!("give the scene or the manifest `view: '{view}'` and `tile: [{x}, {y}]`");
        let hint = match layout.orientation {
            Orientation::Isometric => set("isometric"),
            Orientation::Orthogonal { .. } => set("top-down"),
            Orientation::Staggered(_) => {
                "the cells of a staggered or hexagonal map never are: remove `standing`".into()
            }
        };
        let tiles = format!("{} tiles of {width} × {height}", view.name());
        Problem::error(format!("`standing` needs a map whose cells are the scene's {tiles}")).hint(hint)
    });
    unknown.chain(misfit).collect()
}
