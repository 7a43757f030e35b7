//! Pictures that are dropped on the page.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::response::Refusal;
use super::state::State;
use crate::disk;
use crate::problem::Problem;
use crate::source::{Files, Site};

const EXTENSIONS: [&str; 4] = ["png", "gif", "aseprite", "ase"];

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportRequest {
    site: String,
    /// The file's name.
    file: String,
    /// Its bytes in base64.
    data: String,
    /// The parameters of `object_new`, but for `image`.
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    params: serde_json::Map<String, serde_json::Value>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportReply {
    summary: String,
}

/// Keeps the picture in `sheets/` and makes an object of it. If the object is refused, the picture is not kept.
pub fn import(state: &State, request: ImportRequest) -> Result<ImportReply, Refusal> {
    let ImportRequest { site, file, data, mut params } = request;
    let is_plain = !file.starts_with('.') && !file.contains(['/', '\\', ':']);
    let extension = Path::new(&file).extension().unwrap_or_default();
    if !is_plain || !EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        return Err(Problem::error(format!("`{file}` is not the name of a PNG, GIF or Aseprite file")).into());
    }
    let bytes = BASE64_STANDARD.decode(data).map_err(|error| Problem::error(format!("a bad call: {error}")))?;
    let manifest = Site::open(&state.manifest(&site)?, Files::default()).into_result()?.manifest;
    let path = manifest.source.join("sheets").join(&file);
    let is_new = path.symlink_metadata().is_err();
    if is_new {
        disk::write(&path, &bytes)?;
    } else if disk::read(&path) != Some(bytes) {
        let taken = Problem::error(format!("`{}` holds another picture", disk::shown(&path)));
        return Err(taken.hint("rename your file, and drop it again").into());
    }
    params.insert("image".into(), path.to_string_lossy().into());
    let made = state.with_session(&site, |session| session.run("object_new", params.into()))?;
    if made.is_err() && is_new {
        let _ = std::fs::remove_file(&path);
    }
    Ok(ImportReply { summary: made?.summary })
}
