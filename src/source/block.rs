//! Blocks, painted from colours and maps or taken from an image.

use super::document::Field;
use super::loaded::Trail;
use super::object::Definition;
use super::palette;
use super::picture::Picture;
use super::pixel_map::Painter;
use super::site::Site;
use crate::art::{self, Block, Side};
use crate::limits;
use crate::model::{Body, Layer, Look, TileSize};
use crate::pixels::{Point, Rect};

pub fn read(site: &Site, own: &Definition, root: Field, trail: &mut Trail) -> Option<(Body, Look)> {
    let field = root.get("size")?;
    let size = field.wholes()?;
    let (width, height) = Block::extent(site.manifest.tile, size);
    let frames = root.get("surface").map_or(0, |surface| surface.items_of("frames").count());
    trail.ok_at(field, limits::check_frames(width, height, frames.max(1)))?;

    let layers = if root.get("image").is_some() {
        let picture = Picture::read(site, own, own.tag.is_some().then_some(own), trail)?;
        let anchor = root.get("anchor").and_then(Field::point).or(picture.pivot());
        let anchor = anchor.unwrap_or_else(|| default_anchor(site.manifest.tile, size, picture.size()));
        vec![picture.into_layer(anchor)]
    } else {
        painted_layers(site, root, size, trail)?
    };
    Some((Body::Block { size }, Look::Layers(art::compact(layers))))
}

/// Where the first tile's centre is if the block is drawn in the middle of the picture's bottom edge.
fn default_anchor(tile: TileSize, size @ [wide, deep, _]: [i32; 3], (width, height): (i32, i32)) -> Point {
    let (_, block_height) = Block::extent(tile, size);
    Point::new((width + (deep - wide) * tile.height) / 2, height - block_height as i32 + tile.height / 2)
}

fn painted_layers(site: &Site, root: Field, size: [i32; 3], trail: &mut Trail) -> Option<Vec<Layer>> {
    let faces = root.get("faces")?;
    let [top, edge] = ["top", "edge"].map(|face| palette::color(site, faces.get(face)?, trail));
    let [left, right] = ["left", "right"].map(|face| side(site, root, face, trail));
    if size[2] > 0 && !faces.is_blank() {
        for face in ["left", "right"].into_iter().filter(|face| faces.get(face).is_none()) {
            trail.error(faces, format!("`faces` needs `{face}`"), "only a flat tile, which is 0 high, has no sides");
        }
    }
    let block = Block::new(site.manifest.tile, size);
    let surface = root.get("surface").and_then(|field| surface(site, field, &block, trail));
    let body = Layer::still(block.body(top?, &left, &right));
    Some([Some(body), surface, edge.map(|color| Layer::still(block.edge(color)))].into_iter().flatten().collect())
}

fn side(site: &Site, root: Field, face: &str, trail: &mut Trail) -> Side {
    let color = root.get("faces").and_then(|faces| palette::color(site, faces.get(face)?, trail));
    let pattern = root.get("sides").and_then(|sides| {
        let rect = Rect::new(0, 0, site.manifest.tile.height, site.manifest.tile.height);
        let hint = "a side's map is as high as a tile and half as wide";
        Painter::new(site, sides.members_of("keys"), rect, hint, trail).map(sides.get(face)?, trail)
    });
    Side { color: color.unwrap_or_default(), pattern: pattern.unwrap_or_default() }
}

fn surface(site: &Site, field: Field, block: &Block, trail: &mut Trail) -> Option<Layer> {
    let rect = Rect::new(0, 0, site.manifest.tile.width, site.manifest.tile.height);
    let mut painter = Painter::new(site, field.members_of("keys"), rect, "a surface is the size of a tile", trail);
    match field.get("map") {
        Some(map) => Some(Layer::still(block.surface(&painter.map(map, trail)?))),
        None => painter.frame_loop(field, |pattern| block.surface(&pattern), trail),
    }
}
