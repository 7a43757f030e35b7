//! Reads the files that artists' tools save: pictures, animations, atlases, maps and palettes.
//!
//! Bytes come in and model types go out; nothing here touches the disk. A file is drawn exactly as its own tool
//! draws it, or refused with the name of the feature in the way.

mod animation;
mod aseprite;
mod atlas;
mod compositor;
mod cost;
mod exif;
mod gif;
mod other_editors;
mod palette;
mod png;
mod selection;
mod sheet;
mod standalone;
#[cfg(test)]
mod tests;
mod tiled;

use std::fmt::Display;
use std::io::{self, Read as _};
use std::path::Path;
use std::sync::Arc;

pub use animation::{Animation, DEFAULT_FRAME_MS, Tag, animation};
#[cfg(test)]
pub(crate) use aseprite::tests::{knight as aseprite_knight, walker as aseprite_walker};
pub use atlas::Atlas;
pub use cost::specks;
pub use other_editors::other_editor;
pub use palette::palette;
pub use selection::{LayerFilter, Selection};
pub use sheet::{Cells, Sheet};
pub use standalone::scene;
pub use tiled::{Grid, map, map_files};

use crate::limits;
use crate::pixels::Rect;
use crate::problem::{Problem, SourceText};

/// Gives the bytes of a file.
pub type Read<'a> = &'a dyn Fn(&Path) -> Result<Arc<[u8]>, Problem>;

/// Whether the file is named like one that [`animation`] reads.
pub fn is_picture(path: &Path) -> bool {
    has_extension(path, &["png", "apng", "gif", "aseprite", "ase"])
}

/// Whether the file is named like one that [`palette`] reads.
pub fn is_palette(path: &Path) -> bool {
    has_extension(path, &["gpl", "hex", "pal"])
}

/// Whether the file is named like one that [`map`] reads.
fn is_map(path: &Path) -> bool {
    has_extension(path, &["tmx", "tmj", "json", "xml"])
}

/// Whether a JSON file is an atlas or one of Tiled's, or is too damaged to tell.
pub fn may_be_art(path: &Path, bytes: &[u8]) -> bool {
    is_map(path) && (Atlas::is(path, bytes) || tiled::may_be(path, bytes))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

fn text(path: &Path, bytes: &[u8]) -> Result<Arc<SourceText>, Problem> {
    SourceText::decode(path, without_bom(bytes).into())
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

fn damaged(what: &str, reason: impl Display) -> Problem {
    Problem::error(format!("the {what} is damaged or cut short: {reason}")).hint("save it again from its editor")
}

/// The rectangle of a picture whose `frames`, at the size that its file declares, are within the limits.
fn canvas(width: u32, height: u32, frames: usize) -> Result<Rect, Problem> {
    if width == 0 || height == 0 || frames == 0 {
        return Err(Problem::error("the picture is empty"));
    }
    if frames > limits::FRAMES {
        return Err(Problem::error(format!("{frames} frames are past the limit of {}", limits::FRAMES)));
    }
    limits::check_frames(width.into(), height.into(), frames)?;
    Ok(Rect::new(0, 0, width as i32, height as i32))
}

/// Unpacks exactly `length` bytes, and stops early in a stream that holds more.
fn inflate(stream: impl io::Read, length: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    stream.take(length as u64 + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    match bytes.len() {
        found if found < length => Err(format!("it holds {found} bytes where its size needs {length}")),
        found if found > length => Err(format!("it holds more than the {length} bytes that its size needs")),
        _ => Ok(bytes),
    }
}
