//! The chunks of an Aseprite file that bear on its picture. Pixels stay packed until they are drawn.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::blend::Mode;
use super::bytes::{Bytes, broken};
use crate::import::canvas;
use crate::import::selection::{LayerFilter, Visibility};
use crate::limits;
use crate::pixels::{Color, Point, Rect};
use crate::problem::Problem;

pub struct Sprite<'a> {
    pub rect: Rect,
    /// The width and height at which the editor shows one pixel.
    pub pixel: Point,
    pub depth: Depth,
    /// Whether a group is drawn by itself and then blended, or only holds layers.
    pub blends_groups: bool,
    /// From the bottom up, each group before its members.
    pub layers: Vec<Layer>,
    /// At least one.
    pub frames: Vec<Frame<'a>>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub pivot: Option<Point>,
    filter: &'a LayerFilter,
    has_layer_opacity: bool,
    has_new_palette: bool,
    /// The groups that the next layer may belong to, outermost first.
    open_groups: Vec<usize>,
}

#[derive(Clone, Copy)]
pub enum Depth {
    Rgba,
    Gray,
    Indexed { transparent: u8 },
}

pub struct Layer {
    pub name: String,
    pub kind: LayerType,
    pub parent: Option<usize>,
    /// For a group, also true if only some member is.
    pub visible: bool,
    /// A feature that keeps it from being drawn.
    pub unsupported: Option<String>,
    /// What its members inherit.
    visibility: Visibility,
    /// Exports leave it out.
    is_reference: bool,
    pub background: bool,
    pub mode: Mode,
    pub opacity: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LayerType {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

pub type Palette = [Color; 256];

pub struct Frame<'a> {
    pub ms: u32,
    pub palette: Rc<Palette>,
    /// By the index of their layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

pub struct Cel<'a> {
    pub at: Point,
    pub opacity: u8,
    pub z_index: i16,
    pub image: Image<'a>,
}

/// Rows of pixels, or of tiles.
#[derive(Clone, Copy)]
pub struct Image<'a> {
    pub width: u16,
    pub height: u16,
    pub data: &'a [u8],
    pub compressed: bool,
    pub tiles: Option<TileBits>,
}

/// Where the 32 bits of a tilemap's cell keep its tile and its flips.
#[derive(Clone, Copy)]
pub struct TileBits {
    pub index: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub transpose: u32,
}

pub struct Tileset<'a> {
    pub count: u32,
    pub width: u16,
    pub height: u16,
    /// Early files marked an empty cell with an index past the end instead.
    pub first_is_empty: bool,
    /// The tiles one under another, compressed. Without it they are in another file.
    pub data: Option<&'a [u8]>,
}

#[derive(Clone, Default)]
pub struct Tag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub reversed: bool,
    pub ping_pong: bool,
    /// 0 for ever.
    pub repeats: u16,
}

impl<'a> Sprite<'a> {
    pub fn parse(bytes: &'a [u8], filter: &'a LayerFilter) -> Result<Self, Problem> {
        let mut file = Bytes(bytes);
        let mut header = Bytes(&file.take(128)?[6..]);
        let (frames, width, height, bits) = (header.u16()?, header.u16()?, header.u16()?, header.u16()?);
        let (flags, usual_ms) = (header.u32()?, header.u16()?);
        let [.., transparent, _, _, _, _, _, wide, tall] = header.array::<16>()?;
        let mut sprite = Self {
            rect: canvas(width.into(), height.into(), frames.min(1).into())?,
            pixel: if wide == tall || wide.min(tall) == 0 {
                Point::new(1, 1)
            } else {
                Point::new(wide.into(), tall.into())
            },
            depth: match bits {
                32 => Depth::Rgba,
                16 => Depth::Gray,
                8 => Depth::Indexed { transparent },
                _ => return Err(broken(format!("it declares {bits} bits a pixel"))),
            },
            filter,
            has_layer_opacity: flags & 1 != 0,
            blends_groups: flags & 2 != 0,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            pivot: None,
            has_new_palette: false,
            open_groups: Vec::new(),
        };
        for _ in 0..frames {
            let frame = sprite.read_frame(file.block()?, usual_ms)?;
            sprite.frames.push(frame);
        }
        let names: Vec<_> =
            sprite.layers.iter().filter(|layer| !layer.is_reference).map(|layer| &*layer.name).collect();
        let unknown = filter.first_unknown(&names);
        unknown.map_or(Ok(sprite), Err)
    }

    fn read_frame(&mut self, mut bytes: Bytes<'a>, usual_ms: u16) -> Result<Frame<'a>, Problem> {
        let (magic, old_count, ms, _, count) = (bytes.u16()?, bytes.u16()?, bytes.u16()?, bytes.u16()?, bytes.u32()?);
        if magic != 0xf1fa {
            return Err(broken(format!("frame {} has no header", self.frames.len() + 1)));
        }
        let mut frame = Frame {
            ms: if ms == 0 { usual_ms.max(1) } else { ms }.into(),
            palette: self.frames.last().map_or_else(|| Rc::new([Color::CLEAR; 256]), |last| last.palette.clone()),
            cels: BTreeMap::new(),
        };
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = bytes.block()?;
            match chunk.u16()? {
                0x0004 if !self.has_new_palette => read_old_palette(chunk, Rc::make_mut(&mut frame.palette), |it| it)?,
                0x0011 if !self.has_new_palette => {
                    read_old_palette(chunk, Rc::make_mut(&mut frame.palette), |six_bits| six_bits << 2 | six_bits >> 4)?
                }
                0x2004 => self.read_layer(chunk)?,
                0x2005 => frame.cels.extend([self.read_cel(chunk)?]),
                0x2018 => self.read_tags(chunk)?,
                0x2019 => {
                    self.has_new_palette = true;
                    read_palette(chunk, Rc::make_mut(&mut frame.palette))?;
                }
                0x2022 if self.pivot.is_none() => self.pivot = read_pivot(chunk)?,
                0x2023 => self.tilesets.extend([read_tileset(chunk)?]),
                _ => {}
            }
        }
        Ok(frame)
    }

    fn read_layer(&mut self, mut chunk: Bytes) -> Result<(), Problem> {
        let (flags, kind, level, _) = (chunk.u16()?, chunk.u16()?, chunk.u16()?, chunk.u32()?);
        let (mode, [opacity, _, _, _], name) = (chunk.u16()?, chunk.array()?, chunk.string()?);
        let known_kind = match kind {
            0 => Some(LayerType::Image),
            1 => Some(LayerType::Group),
            2 => Some(LayerType::Tilemap { tileset: chunk.u32()? }),
            _ => None,
        };
        let kind = known_kind.unwrap_or(LayerType::Image);
        self.open_groups.truncate(level.into());
        let (parent, depth) = (self.open_groups.last().copied(), self.open_groups.len());
        if kind == LayerType::Group {
            self.open_groups.push(self.layers.len());
        }
        if self.open_groups.len() > limits::NESTING {
            return Err(Problem::error(format!("groups are nested past the limit of {}", limits::NESTING)));
        }
        let (background, is_reference) = (flags & 8 != 0, flags & 64 != 0);
        let inherited = parent.map_or(self.filter.root(), |parent| self.layers[parent].visibility);
        let visibility = self.filter.visibility(&name, flags & 1 != 0, inherited);
        let visible = visibility == Visibility::Drawn && !is_reference;
        for &group in &self.open_groups[..depth] {
            self.layers[group].visible |= visible;
        }
        let is_plain = background || (kind == LayerType::Group && !self.blends_groups);
        let known_mode = match self.depth {
            _ if is_plain => Some(Mode::Normal),
            Depth::Gray => Mode::for_gray(mode),
            _ => Mode::from_number(mode),
        };
        let unsupported = match (known_kind, known_mode) {
            (None, _) => Some("a type from a newer Aseprite".into()),
            (_, None) => Some(format!("blend mode number {mode}")),
            _ => None,
        };
        self.layers.push(Layer {
            name,
            kind,
            parent,
            visible,
            unsupported,
            visibility,
            is_reference,
            background,
            mode: known_mode.unwrap_or(Mode::Normal),
            opacity: if is_plain || !self.has_layer_opacity { u8::MAX } else { opacity },
        });
        Ok(())
    }

    fn read_cel(&self, mut chunk: Bytes<'a>) -> Result<(usize, Cel<'a>), Problem> {
        let index = usize::from(chunk.u16()?);
        let layer = self.layers.get(index).ok_or_else(|| broken("a cel has no layer"))?;
        let at = Point::new(chunk.i16()?.into(), chunk.i16()?.into());
        let (opacity, kind, z_index, _) = (chunk.u8()?, chunk.u16()?, chunk.i16()?, chunk.take(5)?);
        let image = match kind {
            1 => {
                let linked = self.frames.get(usize::from(chunk.u16()?)).and_then(|frame| frame.cels.get(&index));
                linked.ok_or_else(|| broken("a cel is linked to nothing"))?.image
            }
            0 | 2 | 3 => {
                let (width, height) = (chunk.u16()?, chunk.u16()?);
                let tiles = (kind == 3).then(|| read_tile_bits(&mut chunk, layer)).transpose()?;
                Image { width, height, data: chunk.0, compressed: kind != 0, tiles }
            }
            _ => return Err(unsupported(&layer.name, &format!("a cel of type {kind}"))),
        };
        Ok((index, Cel { at, opacity, z_index, image }))
    }

    fn read_tags(&mut self, mut chunk: Bytes) -> Result<(), Problem> {
        let (count, _) = (chunk.u16()?, chunk.take(8)?);
        for _ in 0..count {
            let (from, to, direction) = (chunk.u16()?, chunk.u16()?, chunk.u8()?);
            let (repeats, _) = (chunk.u16()?, chunk.take(10)?);
            self.tags.push(Tag {
                name: chunk.string()?,
                first: from.min(to).into(),
                last: from.max(to).into(),
                reversed: matches!(direction, 1 | 3),
                ping_pong: matches!(direction, 2 | 3),
                repeats,
            });
        }
        Ok(())
    }
}

pub fn unsupported(layer: &str, feature: &str) -> Problem {
    Problem::error(format!("layer `{layer}` has {feature}, which pixpub cannot draw"))
        .hint("flatten the layer in Aseprite, or export a PNG")
}

fn read_tile_bits(chunk: &mut Bytes, layer: &Layer) -> Result<TileBits, Problem> {
    let size = chunk.u16()?;
    if size != 32 {
        return Err(unsupported(&layer.name, &format!("a tilemap with {size} bits a tile")));
    }
    let bits = TileBits { index: chunk.u32()?, flip_x: chunk.u32()?, flip_y: chunk.u32()?, transpose: chunk.u32()? };
    chunk.take(10)?;
    Ok(bits)
}

fn read_tileset<'a>(mut chunk: Bytes<'a>) -> Result<(u32, Tileset<'a>), Problem> {
    let (id, flags, count, width, height) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u16()?, chunk.u16()?);
    let _ = (chunk.take(16)?, chunk.string()?);
    if flags & 1 != 0 {
        chunk.take(8)?;
    }
    let data = (flags & 2 != 0).then(|| chunk.u32().and_then(|length| chunk.take(length as usize))).transpose()?;
    Ok((id, Tileset { count, width, height, first_is_empty: flags & 4 != 0, data }))
}

fn read_palette(mut chunk: Bytes, palette: &mut Palette) -> Result<(), Problem> {
    let (_, first, last, _) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.take(8)?);
    for entry in palette.iter_mut().take((last as usize).saturating_add(1)).skip(first as usize) {
        let has_name = chunk.u16()? & 1 != 0;
        *entry = chunk.array()?.into();
        if has_name {
            chunk.string()?;
        }
    }
    Ok(())
}

fn read_old_palette(mut chunk: Bytes, palette: &mut Palette, widen: fn(u8) -> u8) -> Result<(), Problem> {
    let mut first = 0;
    for _ in 0..chunk.u16()? {
        first += usize::from(chunk.u8()?);
        let count = usize::from(chunk.u8()?.wrapping_sub(1)) + 1;
        for entry in palette.iter_mut().skip(first).take(count) {
            let [red, green, blue] = chunk.array()?.map(widen);
            *entry = Color::new(red, green, blue, u8::MAX);
        }
    }
    Ok(())
}

/// The pivot of a slice's first key, in the sprite's pixels.
fn read_pivot(mut chunk: Bytes) -> Result<Option<Point>, Problem> {
    let (keys, flags, _, name) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.string()?);
    if keys == 0 || flags & 2 == 0 {
        return Ok(None);
    }
    let (_frame, left, top, _size) = (chunk.u32()?, chunk.i32()?, chunk.i32()?, chunk.take(8)?);
    if flags & 1 != 0 {
        chunk.take(16)?;
    }
    let (x, y) = (left.saturating_add(chunk.i32()?), top.saturating_add(chunk.i32()?));
    if x.unsigned_abs().max(y.unsigned_abs()) > limits::SIDE as u32 {
        return Err(Problem::error(format!("the pivot of slice `{name}` is over {} pixels away", limits::SIDE)));
    }
    Ok(Some(Point::new(x, y)))
}
