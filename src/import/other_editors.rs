//! The project files of editors whose exports pixpub reads.

use std::path::Path;

use super::has_extension;
use crate::problem::Problem;

/// Extensions, the editor, and the export to use.
const EDITORS: [(&[&str], &str, &str); 3] = [
    (&["ldtk", "ldtkl"], "LDtk", "turn on the Tiled export in LDtk's project settings, and use a level's .tmx file"),
    (&["piskel"], "Piskel", "export it from Piskel as a GIF or a PNG"),
    (&["pxo"], "Pixelorama", "export it from Pixelorama as a PNG, an APNG or a GIF"),
];

/// The error for a file that is named like one of theirs.
pub fn other_editor(path: &Path) -> Option<Problem> {
    let (_, editor, export) = EDITORS.iter().find(|(extensions, ..)| has_extension(path, extensions))?;
    Some(Problem::error(format!("pixpub does not read {editor} files")).hint(*export).in_file(path))
}
