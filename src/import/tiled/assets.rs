//! The files that a map refers to. Each is read once, and only if the picture needs it.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Read;
use super::cells::base64;
use super::element::Element;
use super::layers::color;
use super::tileset::Tileset;
use crate::import::Selection;
use crate::import::animation::as_stored;
use crate::limits;
use crate::pixels::{Color, Raster};
use crate::problem::Problem;

/// Failures are kept too, so that a broken file is not decoded again for each tile.
type Cache<K, V> = FxHashMap<K, Result<V, Problem>>;

/// An element's file and its offset there.
pub type Address = (PathBuf, usize);

pub struct Assets<'a> {
    read: Read<'a>,
    documents: Cache<(PathBuf, &'static str), Rc<Element>>,
    tilesets: Cache<Address, Rc<Tileset>>,
    images: Cache<(Address, Option<Color>), Arc<Raster>>,
    pixels: usize,
}

pub fn address(element: &Element) -> Address {
    (element.place.source.path.clone(), element.place.range.start)
}

impl<'a> Assets<'a> {
    pub fn new(read: Read<'a>) -> Self {
        Self { read, documents: Cache::default(), tilesets: Cache::default(), images: Cache::default(), pixels: 0 }
    }

    /// The `tileset` or `template` file that `referrer` names.
    pub fn document(&mut self, path: PathBuf, kind: &'static str, referrer: &Element) -> Result<Rc<Element>, Problem> {
        let load = |(path, kind): &(PathBuf, &str)| {
            Element::parse(path, &fetch(self.read, path, referrer)?, kind).map(Rc::new)
        };
        self.documents.entry((path, kind)).or_insert_with_key(load).clone()
    }

    /// The tileset that an element of a map or a template holds or names.
    pub fn tileset(&mut self, entry: &Element) -> Result<Rc<Tileset>, Problem> {
        if let Some(known) = self.tilesets.get(&address(entry)) {
            return known.clone();
        }
        let element = match entry.path("source") {
            Some(path) => self.document(path, "tileset", entry),
            None => Ok(Rc::new(entry.clone())),
        };
        let tileset = element.and_then(Tileset::new).map(Rc::new);
        self.tilesets.insert(address(entry), tileset.clone());
        tileset
    }

    /// The picture that an `image` element names or holds; the first frame, if it has several.
    pub fn image(&mut self, image: &Element) -> Result<Arc<Raster>, Problem> {
        let keyed_out = image.get("trans").and_then(|hex| color(&format!("#{}", hex.trim_start_matches('#'))));
        let key = (image.path("source").map_or_else(|| address(image), |path| (path, 0)), keyed_out.map(Color::from));
        if let Some(known) = self.images.get(&key) {
            return known.clone();
        }
        let art = self.load_image(image, key.1).map(Arc::new);
        self.images.insert(key, art.clone());
        art
    }

    fn load_image(&mut self, image: &Element, keyed_out: Option<Color>) -> Result<Raster, Problem> {
        if self.pixels > limits::PIXELS {
            return Err(image.error(format!("the map's images are past the limit of {} pixels", limits::PIXELS)));
        }
        let decode = |bytes: &[u8]| as_stored(bytes, &Selection::default());
        let mut animation = match (image.path("source"), image.child("data")) {
            (Some(path), _) => decode(&fetch(self.read, &path, image)?).map_err(|problem| problem.in_file(path))?,
            (None, Some(data)) => decode(&base64(data)?).map_err(|problem| problem.at(&image.place))?,
            (None, None) => return Err(image.error("this image has no `source`")),
        };
        self.pixels += animation.rect().area() * animation.frames.len();
        let (art, _) = animation.frames.swap_remove(0);
        let Some(keyed_out) = keyed_out else { return Ok(art) };
        Ok(art.recolored(|color| if color == keyed_out { Color::CLEAR } else { color }))
    }
}

/// Reads a file. If that fails, the problem points at the element that names it.
fn fetch(read: Read, path: &Path, referrer: &Element) -> Result<Arc<[u8]>, Problem> {
    read(path).map_err(|problem| problem.at(&referrer.place))
}
