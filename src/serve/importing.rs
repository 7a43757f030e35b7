//! Pictures that are dropped on the page.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::response::Refusal;
use super::state::State;
use super::view::Picture;
use crate::disk;
use crate::import::{self, Selection};
use crate::model::{Projection, TileShape};
use crate::pixels::{Point, Raster, Rect};
use crate::problem::Problem;
use crate::source::{Files, Manifest, Site};

/// A dropped file.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Upload {
    site: String,
    /// The file's name.
    file: String,
    /// Its bytes in base64.
    data: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportRequest {
    #[serde(flatten)]
    upload: Upload,
    /// The parameters of `object_new`, but for `image`.
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    params: serde_json::Map<String, serde_json::Value>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportReply {
    summary: String,
}

/// What a dropped file holds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Examined {
    /// Its frames, row by row.
    picture: Picture,
    /// The width and height of one.
    frame: [i32; 2],
    frames: usize,
    /// Each tag's name and frames.
    tags: Vec<(String, Vec<usize>)>,
    has_pivot: bool,
    /// The site's tile, and whether it is a diamond.
    tile: [i32; 2],
    has_diamonds: bool,
}

impl Upload {
    fn bytes(&self) -> Result<Vec<u8>, Problem> {
        let Self { file, data, .. } = self;
        let is_plain = !file.starts_with('.') && !file.contains(['/', '\\', ':']);
        if !is_plain || !import::is_picture(Path::new(file)) {
            return Err(Problem::error(format!("`{file}` is not the name of a PNG, GIF or Aseprite file")));
        }
        BASE64_STANDARD.decode(data).map_err(|error| Problem::error(format!("a bad call: {error}")))
    }

    fn manifest(&self, state: &State) -> Result<Manifest, Refusal> {
        Ok(Site::open(&state.manifest(&self.site)?, Files::default()).into_result()?.manifest)
    }
}

/// Decodes the file for the page to cut up, and keeps nothing.
pub fn examine(state: &State, upload: Upload) -> Result<Examined, Refusal> {
    let selection = Selection { numbered: true, ..Selection::default() };
    let animation = import::animation(Path::new(&upload.file), &upload.bytes()?, &selection)?;
    let (frame, count) = (animation.rect(), animation.frames.len());
    let columns = count.min(2 * count.isqrt()) as i32;
    let rows = (count as i32 + columns - 1) / columns;
    let mut sheet = Raster::blank(Rect::new(0, 0, columns * frame.width(), rows * frame.height()));
    for ((art, _), cell) in animation.frames.iter().zip(Rect::new(0, 0, columns, rows).points()) {
        sheet.paint(art, Point::new(cell.x * frame.width(), cell.y * frame.height()));
    }
    let Projection { tile, view, .. } = upload.manifest(state)?.projection;
    Ok(Examined {
        picture: Picture::inline(&sheet)?,
        frame: [frame.width(), frame.height()],
        frames: count,
        tags: animation.tags.into_iter().map(|tag| (tag.name, tag.frames)).collect(),
        has_pivot: animation.pivot.is_some(),
        tile: [tile.width, tile.height],
        has_diamonds: view.shape == TileShape::Diamond,
    })
}

/// Keeps the picture in `sheets/` and makes an object of it. If the object is refused, the picture is not kept.
pub fn import(state: &State, request: ImportRequest) -> Result<ImportReply, Refusal> {
    let ImportRequest { upload, mut params } = request;
    let (bytes, path) = (upload.bytes()?, upload.manifest(state)?.source.join("sheets").join(&upload.file));
    let is_new = path.symlink_metadata().is_err();
    if is_new {
        disk::write(&path, &bytes)?;
    } else if disk::read(&path) != Some(bytes) {
        let taken = Problem::error(format!("`{}` holds another picture", disk::shown(&path)));
        return Err(taken.hint("rename your file, and drop it again").into());
    }
    params.insert("image".into(), path.to_string_lossy().into());
    let made = state.with_session(&upload.site, |session| session.run("object_new", params.into()))?;
    if made.is_err() && is_new {
        let _ = std::fs::remove_file(&path);
    }
    Ok(ImportReply { summary: made?.summary })
}
