//! Still art to markup.

mod bitmap;
mod layers;
mod overpaint;
#[cfg(test)]
mod tests;
mod tour;

use std::fmt::Write;

use crate::pixels::{Color, Point, Raster, Region};

/// A still picture that a scene draws.
pub struct Piece {
    /// Trimmed, with its object's anchor at 0,0.
    pub art: Raster,
    /// Pixels that later paint covers wherever the piece is placed. Anything may be painted there, or nothing.
    pub hidden: Region,
    /// How many times it is drawn.
    pub uses: usize,
    /// Its object, so that relatives can be kept near each other.
    pub name: String,
}

/// The markup of a scene's pieces. It needs `fill-rule="evenodd"` on an ancestor.
pub struct Library {
    defs: String,
    entries: Vec<Entry>,
}

struct Entry {
    id: Option<String>,
    paths: Vec<(Color, (Point, String))>,
    defs_bytes: usize,
}

impl Library {
    /// Ids are `prefix` plus lower-case letters and digits. `flat` writes no `<use>` at all.
    pub fn new(pieces: &[Piece], prefix: &str, flat: bool) -> Self {
        let (mut defs, mut entries) = (String::new(), Vec::new());
        for (index, piece) in pieces.iter().enumerate() {
            let layers = layers::layers(&piece.art, &piece.hidden);
            let paths = layers.iter().map(|layer| (layer.color, tour::tour(&layer.corners))).collect();
            let id = (piece.uses > 1 && !flat).then(|| format!("{prefix}{index}"));
            let mut entry = Entry { id, paths, defs_bytes: 0 };
            if let Some(id) = &entry.id {
                let before = defs.len();
                let _ = write!(defs, "<g id=\"{id}\">");
                entry.write_paths(Point::ZERO, &mut defs);
                defs.push_str("</g>");
                entry.defs_bytes = defs.len() - before;
            }
            entries.push(entry);
        }
        Self { defs: if defs.is_empty() { defs } else { format!("<defs>{defs}</defs>") }, entries }
    }

    /// `<defs>…</defs>`, or nothing.
    pub fn defs(&self) -> &str {
        &self.defs
    }

    /// The bytes of [`Self::defs`] that a piece accounts for.
    pub fn defs_bytes(&self, piece: usize) -> usize {
        self.entries[piece].defs_bytes
    }

    /// Appends the piece moved by `at`. With a class, it is one element that has that class and no `transform`.
    pub fn draw(&self, piece: usize, at: Point, class: Option<&str>, out: &mut String) {
        let entry = &self.entries[piece];
        let class = class.map(|class| format!(" class=\"{class}\"")).unwrap_or_default();
        if let Some(id) = &entry.id {
            let _ = write!(out, "<use{class} href=\"#{id}\" x=\"{}\" y=\"{}\"/>", at.x, at.y);
        } else if class.is_empty() {
            entry.write_paths(at, out);
        } else {
            let _ = write!(out, "<g{class}>");
            entry.write_paths(at, out);
            out.push_str("</g>");
        }
    }
}

impl Entry {
    fn write_paths(&self, at: Point, out: &mut String) {
        for (color, (start, data)) in &self.paths {
            let (start, hex) = (*start + at, format!("{:08x}", u32::from_be_bytes(color.rgba())));
            let hex = if color.is_opaque() { &hex[..6] } else { &hex };
            let _ = write!(out, "<path fill=\"#{hex}\" d=\"m{} {}{data}\"/>", start.x, start.y);
        }
    }
}
