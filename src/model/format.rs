//! The kinds of file that a scene can be written as. A new one is a row here, and its encoder in `picture/film/mod.rs`.

use serde::{Deserialize, Serialize};

use crate::problem::one_of;

const FORMATS: [(Format, &str, Medium); 6] = [
    (Format::Svg, "svg", Medium::Vector),
    (Format::Png, "png", Medium::Still),
    (Format::Gif, "gif", Medium::Film),
    (Format::Apng, "apng", Medium::Film),
    (Format::Mp4, "mp4", Medium::Video),
    (Format::Webm, "webm", Medium::Video),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Format {
    Svg,
    Png,
    Gif,
    Apng,
    Mp4,
    Webm,
}

/// All that the loader, the build and the command line need to know of a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Vector,
    Still,
    Film,
    /// A film that ffmpeg encodes. Its bytes depend on ffmpeg's version, so a build makes none.
    Video,
}

impl Format {
    pub fn all_of(media: &[Medium]) -> impl Iterator<Item = Self> {
        FORMATS.into_iter().filter(|(.., medium)| media.contains(medium)).map(|(format, ..)| format)
    }

    /// Those that a build can publish.
    pub fn published() -> impl Iterator<Item = Self> {
        Self::all_of(&[Medium::Vector, Medium::Still, Medium::Film])
    }

    /// For a message: `` `.png` or `.gif` ``.
    pub fn extensions_of(media: &[Medium]) -> String {
        one_of(Self::all_of(media).map(|format| format!(".{}", format.extension())))
    }

    /// The format that a file's name ends in.
    pub fn of(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        FORMATS.into_iter().find_map(|(format, known, _)| known.eq_ignore_ascii_case(extension).then_some(format))
    }

    pub fn extension(self) -> &'static str {
        self.row().1
    }

    pub fn medium(self) -> Medium {
        self.row().2
    }

    fn row(self) -> (Self, &'static str, Medium) {
        FORMATS.into_iter().find(|(format, ..)| *format == self).expect("every format is in the table")
    }
}
