//! An atlas's JSON, as Aseprite and TexturePacker write it. It is read as JSON5, so it may have comments.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::import::text;
use crate::problem::{Place, Problem, SourceText};
use crate::{json, limits};

#[derive(Deserialize)]
pub struct File {
    #[serde(deserialize_with = "hash_or_array")]
    pub frames: Vec<Frame>,
    pub meta: Meta,
    /// The names of each loop's frames, in TexturePacker's export for PixiJS.
    #[serde(default)]
    pub animations: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    #[serde(default)]
    pub filename: String,
    /// Where it is on the sheet, with the size that it has when it is upright.
    pub frame: Bounds,
    /// Whether it lies on the sheet turned a quarter clockwise.
    #[serde(default)]
    pub rotated: bool,
    /// Where it is in the picture that it was trimmed from.
    pub sprite_source_size: Option<Bounds>,
    /// The size of that picture.
    pub source_size: Option<Size>,
    pub duration: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Bounds {
    pub x: i16,
    pub y: i16,
    pub w: u16,
    pub h: u16,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Size {
    pub w: u16,
    pub h: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Meta {
    pub image: String,
    pub size: Option<Size>,
    #[serde(default)]
    pub frame_tags: Vec<FrameTag>,
    #[serde(default)]
    pub slices: Vec<Slice>,
}

#[derive(Deserialize)]
pub struct FrameTag {
    pub name: String,
    pub from: i32,
    pub to: i32,
    #[serde(default)]
    pub direction: Direction,
    /// A number, which Aseprite writes in quotes.
    #[serde(default)]
    pub repeat: Value,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
pub struct Slice {
    #[serde(default)]
    pub keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
pub struct SliceKey {
    pub bounds: Bounds,
    /// From the corner of `bounds`.
    pub pivot: Option<Pivot>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Pivot {
    pub x: i16,
    pub y: i16,
}

pub fn parse(path: &Path, bytes: &[u8]) -> Result<File, Problem> {
    let source = text(path, bytes)?;
    // This explains a syntax error, and refuses the nesting that would overflow the stack in `json5`.
    json::parse(&source)?;
    json5::from_str(&source.text).map_err(|error| unreadable(&source, &error))
}

fn unreadable(source: &Arc<SourceText>, error: &json5::Error) -> Problem {
    let start = error.position().map_or(0, |position| json::offset_of(position, &source.text));
    let suffix = error.position().map(|position| format!(" at {position}")).unwrap_or_default();
    let reason = error.to_string().replace(&suffix, "");
    Problem::error(format!("the atlas cannot be read: {reason}"))
        .hint("export it from Aseprite or TexturePacker with its picture, as a JSON hash or array")
        .at(&Place { source: source.clone(), range: start..start })
}

/// Keeps a hash's order, and frames that share a name, since tags go by the frames' numbers.
fn hash_or_array<'de, D: Deserializer<'de>>(frames: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("a hash or an array of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Vec<Frame>, A::Error> {
            gather(|| array.next_element())
        }

        fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Vec<Frame>, A::Error> {
            gather(|| Ok(hash.next_entry()?.map(|(filename, frame)| Frame { filename, ..frame })))
        }
    }

    frames.deserialize_any(Frames)
}

fn gather<E: Error>(mut next: impl FnMut() -> Result<Option<Frame>, E>) -> Result<Vec<Frame>, E> {
    let frames: Vec<_> =
        std::iter::from_fn(|| next().transpose()).take(limits::FRAMES + 1).collect::<Result<_, _>>()?;
    match frames.len() {
        0 => Err(E::custom("it has no frames")),
        1..=limits::FRAMES => Ok(frames),
        _ => Err(E::custom(format!("its frames are past the limit of {}", limits::FRAMES))),
    }
}
