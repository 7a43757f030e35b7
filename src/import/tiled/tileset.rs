//! Cuts tiles out of a tileset's sheet, or out of their own images.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::assets::Assets;
use super::element::Element;
use super::layout::PointF;
use crate::import::Cells;
use crate::import::animation::check_duration;
use crate::limits;
use crate::pixels::{Point, Raster, Rect};
use crate::problem::Problem;

pub struct Tileset {
    element: Rc<Element>,
    /// The index among the element's children of each tile that has an entry.
    entries: FxHashMap<u32, usize>,
    /// Moves every tile.
    pub offset: Point,
    /// The point of a tile object that is on its position, as parts of its width and height.
    pub alignment: Option<PointF>,
    /// Whether tiles are drawn at the size of the map's cells.
    pub fits_cells: bool,
    /// Whether a resized tile keeps its proportions.
    pub keeps_aspect: bool,
}

impl Tileset {
    pub fn new(element: Rc<Element>) -> Result<Self, Problem> {
        let tiles = element.children.iter().enumerate().filter(|(_, child)| child.name == "tile");
        let offset = element.child("tileoffset").map(|it| Ok(Point::new(it.bounded("x")?, it.bounded("y")?)));
        Ok(Self {
            entries: tiles.map(|(index, tile)| Ok((tile.required("id")?, index))).collect::<Result<_, Problem>>()?,
            offset: offset.transpose()?.unwrap_or_default(),
            alignment: element.get("objectalignment").filter(|name| *name != "unspecified").map(alignment),
            fits_cells: element.get("tilerendersize") == Some("grid"),
            keeps_aspect: element.get("fillmode") == Some("preserve-aspect-fit"),
            element,
        })
    }

    /// The longer side of its largest tile.
    pub fn longest_side(&self) -> Result<i32, Problem> {
        Ok(self.element.bounded("tilewidth")?.max(self.element.bounded("tileheight")?))
    }

    /// The tiles that a tile shows in turn, with their milliseconds.
    pub fn frames(&self, id: u32) -> Result<Vec<(u32, u32)>, Problem> {
        let Some(animation) = self.entry(id).and_then(|tile| tile.child("animation")) else { return Ok(vec![(id, 1)]) };
        let frames = animation.children("frame").map(|it| Ok((it.required("tileid")?, it.required("duration")?)));
        let frames: Vec<(u32, u32)> = frames.collect::<Result<_, Problem>>()?;
        check_duration(frames.iter().map(|(_, ms)| *ms)).map_err(|problem| problem.at(&animation.place))?;
        // Tiled stops for good on a frame that has no duration.
        match frames[..] {
            [] => Ok(vec![(id, 1)]),
            [(first, 0), ..] => Ok(vec![(first, 1)]),
            _ if frames.iter().any(|(_, ms)| *ms == 0) => {
                Err(animation.unsupported("an animation that stops on a frame of 0 ms", "give every frame a duration"))
            }
            _ if frames.len() > limits::FRAMES => {
                Err(animation.error(format!("the animation is past the limit of {} frames", limits::FRAMES)))
            }
            _ => Ok(frames),
        }
    }

    /// A tile's picture, with its corner at zero.
    pub fn art(&self, id: u32, assets: &mut Assets) -> Result<Raster, Problem> {
        let own = self.entry(id).and_then(|tile| Some((tile, tile.child("image")?)));
        let (image, rect) = match (own, self.element.child("image")) {
            (Some((tile, image)), _) => {
                let image = assets.image(image)?;
                let rect = part_of_image(tile, image.rect())?;
                (image, rect)
            }
            (None, Some(sheet)) => {
                let sheet = assets.image(sheet)?;
                let rect = self.part_of_sheet(id, sheet.rect())?;
                (sheet, rect)
            }
            (None, None) => return Err(self.missing(id)),
        };
        Ok(image.cropped(rect).moved(-rect.corner()))
    }

    fn entry(&self, id: u32) -> Option<&Element> {
        self.entries.get(&id).map(|&index| &self.element.children[index])
    }

    /// Like Tiled, this counts the columns of the image as it is, not as the tileset remembers it.
    fn part_of_sheet(&self, id: u32, sheet: Rect) -> Result<Rect, Problem> {
        let [width, height, margin, spacing] =
            ["tilewidth", "tileheight", "margin", "spacing"].map(|name| self.element.bounded(name));
        let (width, height, margin, spacing) = (width?, height?, margin?.max(0), spacing?.max(0));
        if width.min(height) < 1 {
            return Err(self.element.error("this tileset's tiles have no size"));
        }
        let cells = Cells::filling(sheet, Rect::new(margin, margin, width, height), spacing);
        if (id as usize) < cells.count { Ok(cells.rect(id as usize)) } else { Err(self.missing(id)) }
    }

    fn missing(&self, id: u32) -> Problem {
        let name = self.element.get("name").unwrap_or_default();
        self.element
            .error(format!("tileset `{name}` has no tile {id}"))
            .hint("restore the tile, or erase it from the map, where Tiled shows it as a red cross")
    }
}

fn part_of_image(tile: &Element, image: Rect) -> Result<Rect, Problem> {
    let part = Rect::new(tile.bounded("x")?, tile.bounded("y")?, tile.bounded("width")?, tile.bounded("height")?);
    match part {
        _ if part.is_empty() => Ok(image),
        _ if part.intersection(image) == part => Ok(part),
        _ => Err(tile.error("this tile's rectangle is not inside its image")),
    }
}

/// From a name such as `topleft` or `center`.
fn alignment(name: &str) -> PointF {
    let part = |start: &str, end: &str| match name {
        _ if name.contains(start) => 0.,
        _ if name.contains(end) => 1.,
        _ => 0.5,
    };
    [part("left", "right"), part("top", "bottom")]
}
