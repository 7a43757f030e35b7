//! The cells of a tile layer, in each of the encodings that Tiled writes.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;
use crate::import::{damaged, inflate};
use crate::limits;
use crate::pixels::{Point, Rect};
use crate::problem::Problem;

/// The side of the squares of cells by which a layer grows.
const CHUNK: i32 = 16;

/// A tile's number in its map, with its flips in the top bits. 0 is no tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gid(pub u32);

impl Gid {
    pub fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    pub fn flips_x(self) -> bool {
        self.0 >> 31 != 0
    }

    pub fn flips_y(self) -> bool {
        self.0 >> 30 & 1 != 0
    }

    /// On a hexagonal map, it is a turn by 60° instead.
    pub fn transposes(self) -> bool {
        self.0 >> 29 & 1 != 0
    }

    pub fn turns_on_hexagons(self) -> bool {
        self.0 >> 28 & 3 != 0
    }
}

/// Reads tile layers, and holds them together to the limits.
#[derive(Default)]
pub struct CellReader {
    cells: usize,
    tiles: usize,
}

impl CellReader {
    /// The cells that have a tile.
    pub fn read(&mut self, layer: &Element) -> Result<Vec<(Point, Gid)>, Problem> {
        let mut filled = Vec::new();
        let Some(data) = layer.child("data") else { return Ok(filled) };
        let corner = Point::new(layer.bounded("x")?, layer.bounded("y")?);
        let mut blocks: Vec<_> = data.children("chunk").map(|chunk| (chunk, chunk, corner)).collect();
        if blocks.is_empty() && !(data.text.trim().is_empty() && data.children.is_empty()) {
            blocks.push((layer, data, Point::ZERO));
        }
        for (block, content, shift) in blocks {
            let rect = self.measure(block)?.moved(shift);
            let gids = decode(data, content, rect.area())?.into_iter().map(Gid);
            let before = filled.len();
            filled.extend(rect.points().zip(gids).filter(|(_, gid)| gid.number() != 0).take(limits::ITEMS + 1));
            self.tiles += filled.len() - before;
            if self.tiles > limits::ITEMS {
                return Err(layer.error(format!("the map is past the limit of {} tiles", limits::ITEMS)));
            }
        }
        Ok(filled)
    }

    fn measure(&mut self, block: &Element) -> Result<Rect, Problem> {
        let (width, height) = (block.bounded("width")?.max(0), block.bounded("height")?.max(0));
        let rect = Rect::new(block.bounded("x")?, block.bounded("y")?, width, height);
        self.cells = self.cells.saturating_add(rect.area());
        if self.cells > limits::CELLS {
            let message =
                format!("with these {width} × {height}, the map is past the limit of {} cells", limits::CELLS);
            return Err(block.error(message));
        }
        Ok(rect)
    }
}

/// The cells that Tiled makes room for to hold a layer's tiles.
pub fn extent(tiles: &[(Point, Gid)]) -> Rect {
    let start = |index: i32| index - index.rem_euclid(CHUNK);
    Rect::around(tiles.iter().map(|(cell, _)| Rect::new(start(cell.x), start(cell.y), CHUNK, CHUNK)))
}

/// The `count` cells in `content`, which is `data` itself or one of its chunks.
fn decode(data: &Element, content: &Element, count: usize) -> Result<Vec<u32>, Problem> {
    let broken = |reason: String| damaged("layer", reason).at(&content.place);
    let gids: Vec<u32> = match data.get("encoding") {
        None => content.children("tile").map(|tile| Ok(tile.whole("gid")?.unwrap_or(0))).collect::<Result<_, _>>()?,
        Some("csv") => {
            let numbers = content.text.split(',').map(str::trim_ascii).filter(|number| !number.is_empty());
            let parse = |number: &str| number.parse().map_err(|_| broken(format!("`{number:.20}` is not a tile")));
            numbers.map(parse).collect::<Result<_, _>>()?
        }
        Some("base64") => {
            let (packed, length) = (&base64(content)?[..], 4 * count);
            let bytes = match data.get("compression").unwrap_or_default() {
                "" => inflate(packed, length),
                "zlib" => inflate(ZlibDecoder::new(packed), length),
                "gzip" => inflate(GzDecoder::new(packed), length),
                "zstd" => StreamingDecoder::new(packed).map_err(|it| it.to_string()).and_then(|it| inflate(it, length)),
                _ => return Err(data.invalid("compression")),
            };
            bytes.map_err(broken)?.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect()
        }
        Some(_) => return Err(data.invalid("encoding")),
    };
    if gids.len() != count {
        return Err(broken(format!("it has {} cells where its size needs {count}", gids.len())));
    }
    Ok(gids)
}

pub fn base64(content: &Element) -> Result<Vec<u8>, Problem> {
    let letters: String = content.text.split_ascii_whitespace().collect();
    STANDARD.decode(letters).map_err(|error| damaged("Base64 text", error).at(&content.place))
}
