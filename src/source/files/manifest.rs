//! The manifest: a site's settings.

use std::path::{Path, PathBuf};

use super::themes::Themes;
use crate::model::Projection;
use crate::pixels::Color;
use crate::problem::{Place, Problem};
use crate::source::context::LoadContext;
use crate::source::names::composed;
use crate::source::syntax::{Document, Field};

/// The one version of the file format that this release reads.
const FORMAT: i64 = 2;

/// A site's settings. The paths are absolute.
#[derive(Clone, Debug)]
pub struct Manifest {
    pub path: PathBuf,
    /// The folder that the manifest is in.
    pub folder: PathBuf,
    pub name: String,
    /// The folder with the palette, `objects/` and `scenes/`.
    pub source: PathBuf,
    /// For scenes without their own `view` and `tile`.
    pub projection: Projection,
    /// Where SVGs go.
    pub dir: PathBuf,
    /// Where PNGs go.
    pub images: PathBuf,
    pub flat: bool,
    pub budgets: Vec<Budget>,
    pub card: Option<Color>,
    pub grid: Option<Color>,
    pub dark_page: Option<Color>,
    /// Empty if any of them has an error.
    pub themes: Themes,
}

/// The most bytes that one output may have.
#[derive(Clone, Debug)]
pub struct Budget {
    pub output: String,
    pub raw: Option<u64>,
    pub gzip: Option<u64>,
    pub place: Place,
}

impl Manifest {
    /// Whether the source folder is a Pixel Lab document, `NAME.pixellab`.
    pub fn is_pixel_lab(&self) -> bool {
        self.source.extension().is_some_and(|end| end.eq_ignore_ascii_case("pixellab"))
    }

    /// All but the `themes`, which need the palette.
    pub fn read(path: &Path, document: &Document, cx: &mut LoadContext) -> Self {
        let root = document.root();
        let nested = |section, key| root.get(section)?.get(key);
        if let Some(field) = root.get("format")
            && let Some(format) = field.whole::<i64>().filter(|&format| format != FORMAT)
        {
            let hint = if format > FORMAT { "update pixpub" } else { "update the files, and then this number" };
            cx.error(field, format!("this release reads format {FORMAT}, not format {format}"), hint);
        }
        let folder = path.parent().unwrap_or(path).to_owned();
        let dir = nested("publish", "dir").and_then(Field::path).unwrap_or_else(|| folder.join("published"));
        Self {
            path: path.to_owned(),
            name: root.get("name").and_then(Field::name).map_or_else(|| default_name(path), String::from),
            source: root.get("source").and_then(Field::path).unwrap_or_else(|| folder.clone()),
            projection: root.projection(Projection::default()),
            images: nested("publish", "images").and_then(Field::path).unwrap_or_else(|| dir.clone()),
            flat: nested("publish", "flat").and_then(Field::flag).unwrap_or(false),
            budgets: nested("publish", "budgets").into_iter().flat_map(Field::members).map(budget).collect(),
            card: nested("preview", "card").and_then(|field| css_color(field, cx)),
            grid: nested("preview", "grid").and_then(|field| css_color(field, cx)),
            dark_page: nested("theme", "darkPage").and_then(|field| css_color(field, cx)),
            themes: Themes::new(),
            folder,
            dir,
        }
    }
}

/// Manifests that share a folder are told apart by their files' names. The folder's own name differs between checkouts.
fn default_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if stem.eq_ignore_ascii_case("manifest") { "site".into() } else { composed(&stem).into() }
}

fn budget((output, key, limits): (&str, Field, Field)) -> Budget {
    let bytes = |measure| limits.get(measure).and_then(Field::whole);
    Budget { output: output.into(), raw: bytes("raw"), gzip: bytes("gzip"), place: key.place() }
}

pub fn css_color(field: Field, cx: &mut LoadContext) -> Option<Color> {
    let text = field.text()?;
    let color = csscolorparser::parse(text).map_err(|_| {
        Problem::error(format!("`{text}` is not a CSS colour"))
            .hint("write it like `#f4efe6`, `ivory` or `rgb(9 20 33)`")
    });
    cx.ok_at(field, color).map(|color| color.to_rgba8().into())
}
