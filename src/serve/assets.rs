//! The page's files, embedded in the binary.

use super::response::{self, HTML, Response};

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "core/api.js",
    "core/clock.js",
    "core/controls.js",
    "core/dom.js",
    "core/edits.js",
    "core/icons.js",
    "core/notice.js",
    "core/saving.js",
    "core/selection.js",
    "core/store.js",
    "core/sync.js",
    "core/text.js",
    "css/controls.css",
    "css/dialogs.css",
    "css/gallery.css",
    "css/layout.css",
    "css/panels.css",
    "css/stage.css",
    "css/timeline.css",
    "css/tokens.css",
    "index.html",
    "logo.svg",
    "main.js",
    "panels/checks.js",
    "panels/cutter.js",
    "panels/dialog.js",
    "panels/gallery.js",
    "panels/header.js",
    "panels/images.js",
    "panels/inspector.js",
    "panels/items.js",
    "panels/layers.js",
    "panels/library.js",
    "panels/motion.js",
    "panels/proposals.js",
    "panels/publish.js",
    "panels/scenes.js",
    "panels/sheets.js",
    "panels/shortcuts.js",
    "panels/tabs.js",
    "panels/timeline.js",
    "stage/brushes.js",
    "stage/camera.js",
    "stage/cursor.js",
    "stage/dry-run.js",
    "stage/overlay.js",
    "stage/picture.js",
    "stage/placing.js",
    "stage/pointer.js",
    "stage/routes.js",
    "stage/tiles.js",
    "stage/tools.js",
];

pub fn find(path: &str) -> Option<Response> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => HTML,
    };
    Some(response::bytes(media_type, *text))
}
