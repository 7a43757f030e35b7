//! Blocks, painted from colours and maps or taken from an image.

use super::assets::Assets;
use super::definition::Definition;
use super::frames::{Drawing, Frames};
use super::image::ImageFrames;
use super::pixel_map::Painter;
use super::recolor::Recolor;
use super::states::StateSettings;
use crate::art::{Block, Side};
use crate::limits;
use crate::model::{Body, Layer, Object, TileSize};
use crate::pixels::{Point, Rect};
use crate::source::context::LoadContext;
use crate::source::files::palette;
use crate::source::syntax::Field;

pub fn read(assets: &Assets, own: &Definition, cx: &mut LoadContext) -> Option<Object> {
    let root = own.root()?;
    let size = root.get("size")?.wholes()?;
    pixels(assets, root, cx)?;
    let (settings, recolor) = (StateSettings::new(&[own], cx), Recolor::read(assets, &[root], cx));
    let (frames, anchor) = if root.get("image").is_some() {
        let image = ImageFrames::read(assets, own, &settings, cx)?;
        let anchor = root.get("anchor").and_then(Field::point).or(image.pivot());
        let anchor = anchor.unwrap_or_else(|| Block::anchor_in(assets.projection, size, image.size()));
        (Frames::Image(image), anchor)
    } else {
        (Frames::Layers(painted_layers(assets, root, size, cx)?), Point::ZERO)
    };
    let object = Drawing::new(frames, &settings, &recolor, cx)?.into_object(&own.name, Body::Block { size }, anchor);
    Some(Object { passability: settings.passability(&[root]), ..object })
}

/// The pixels in all its frames, as its `size` gives them, unless they are past the limit.
pub fn pixels(assets: &Assets, root: Field, cx: &mut LoadContext) -> Option<usize> {
    let field = root.get("size")?;
    let (width, height) = Block::extent(assets.projection, field.wholes()?);
    let frames = root.get("surface").map_or(0, |surface| surface.items_of("frames").count()).max(1);
    cx.ok_at(field, limits::check_frames(width, height, frames))?;
    Some((width * height) as usize * frames)
}

fn painted_layers(assets: &Assets, root: Field, size: [i32; 3], cx: &mut LoadContext) -> Option<Vec<Layer>> {
    let faces = root.get("faces")?;
    if assets.projection.has_irregular_diamonds() {
        let TileSize { width, height } = assets.projection.tile;
        let hint = "give it an `image`, or use a `tile` that is twice as wide as it is high, with an even height";
        cx.error(
            root.key("faces")?,
            format!("a block cannot be painted on isometric tiles of {width} × {height}"),
            hint,
        );
        return None;
    }
    let has_sides = assets.projection.shows_sides();
    let [top, edge] = ["top", "edge"].map(|face| palette::color(&assets.palette, faces.get(face)?, cx));
    let [left, right] =
        ["left", "right"].map(|face| if has_sides { side(assets, root, face, cx) } else { Side::default() });
    if has_sides && size[2] > 0 && !faces.is_blank() {
        for face in ["left", "right"].into_iter().filter(|face| faces.get(face).is_none()) {
            cx.error(faces, format!("`faces` needs `{face}`"), "only a flat tile, which is 0 high, has no sides");
        }
    }
    let block = Block::new(assets.projection, size);
    let surface = root.get("surface").and_then(|field| surface(assets, field, &block, cx));
    let body = Layer::still(block.body(top?, &left, &right));
    Some([Some(body), surface, edge.map(|color| Layer::still(block.edge(color)))].into_iter().flatten().collect())
}

fn side(assets: &Assets, root: Field, face: &str, cx: &mut LoadContext) -> Side {
    let color = root.get("faces").and_then(|faces| palette::color(&assets.palette, faces.get(face)?, cx));
    let pattern = root.get("sides").and_then(|sides| {
        let rect = Rect::new(0, 0, assets.projection.tile.height, assets.projection.tile.height);
        let hint = "a side's map is as high as a tile and half as wide";
        Painter::new(assets, sides.members_of("keys"), rect, hint, cx).map(sides.get(face)?, cx)
    });
    Side { color: color.unwrap_or_default(), pattern: pattern.unwrap_or_default() }
}

fn surface(assets: &Assets, field: Field, block: &Block, cx: &mut LoadContext) -> Option<Layer> {
    let rect = Rect::new(0, 0, assets.projection.tile.width, assets.projection.tile.height);
    let mut painter = Painter::new(assets, field.members_of("keys"), rect, "a surface is the size of a tile", cx);
    match field.get("map") {
        Some(map) => Some(Layer::still(block.surface(&painter.map(map, cx)?))),
        None => painter.frame_loop(field, |pattern| block.surface(&pattern), cx),
    }
}
