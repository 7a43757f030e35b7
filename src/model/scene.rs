use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::{Ambient, Facing, Object, Tile};
use crate::pixels::{Point, Rect};
use crate::problem::Place;

/// All that decides a scene's picture.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub tile: Tile,
    /// The pixel of tile `[0, 0, 0]`.
    pub origin: Point,
    /// Without one, the bounds of everything drawn at any time.
    pub view_box: Option<Rect>,
    /// The one `data-class` to keep of each variant run.
    pub variant: Option<String>,
    /// Painted in this order under all the items, unsorted: a map's tiles, or a converted picture.
    pub backdrop: Vec<Placed>,
    /// In the file's order.
    pub entries: Vec<Entry>,
    /// Milliseconds in the loop of the tracks. Unused without tracks.
    pub duration: u32,
}

impl Scene {
    /// Every item in the file's order, those in groups too.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        let mut lists = vec![self.entries.iter()];
        std::iter::from_fn(move || {
            loop {
                match lists.last_mut()?.next() {
                    Some(Entry::Item(item)) => return Some(item),
                    Some(Entry::Group(group)) => lists.push(group.entries.iter()),
                    None => _ = lists.pop(),
                }
            }
        })
    }
}

impl Scene {
    /// [`Self::items`], each with its path.
    pub fn items_with_paths(&self) -> impl Iterator<Item = (ItemPath, &Item)> {
        fn walk<'a>(entries: &'a [Entry], parent: &ItemPath) -> Vec<(ItemPath, &'a Item)> {
            let items = entries.iter().enumerate().flat_map(|(index, entry)| match entry {
                Entry::Item(item) => vec![(parent.child(index), item)],
                Entry::Group(group) => walk(&group.entries, &parent.child(index)),
            });
            items.collect()
        }
        walk(&self.entries, &ItemPath::default()).into_iter()
    }
}

/// An object with its anchor on a pixel.
#[derive(Clone, Debug)]
pub struct Placed {
    pub object: Arc<Object>,
    pub at: Point,
}

#[derive(Clone, Debug)]
pub enum Entry {
    Item(Item),
    Group(Group),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub object: Arc<Object>,
    pub id: Option<String>,
    pub class: Option<String>,
    pub mark: Mark,
    /// Without one, the rig's own.
    pub facing: Option<Facing>,
    pub at: At,
    /// Empty, or with times that start at 0, rise, and stay below the scene's duration.
    pub track: Vec<Key>,
    /// Never beside a track.
    pub ambient: Option<Ambient>,
    /// Where the scene's file has it. A map's standing tiles have no place, and come after all that do.
    pub place: Option<Place>,
}

impl Item {
    /// Its id, or else its object's name.
    pub fn name(&self) -> &str {
        self.id.as_deref().unwrap_or(&self.object.name)
    }

    /// Its own object and each other that it poses as.
    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        let all = [&self.object].into_iter().chain(self.track.iter().map(|key| &key.pose));
        all.unique_by(|object| Arc::as_ptr(object))
    }

    /// The object alone on a spot.
    pub fn new(object: Arc<Object>, at: At) -> Self {
        Self {
            object,
            id: None,
            class: None,
            mark: Mark::Auto,
            facing: None,
            at,
            track: Vec::new(),
            ambient: None,
            place: None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    /// `class` and `data-…` in the file's order. The names are valid in XML; the values are any text.
    pub attributes: Vec<(String, String)>,
    pub mark: Mark,
    pub entries: Vec<Entry>,
    pub place: Option<Place>,
}

impl Group {
    /// Its `data-class`.
    pub fn variant(&self) -> Option<&str> {
        variant_of(&self.attributes)
    }
}

/// The `data-class` among a group's attributes.
pub fn variant_of(attributes: &[(String, String)]) -> Option<&str> {
    attributes.iter().find(|(name, _)| name == "data-class").map(|(_, value)| value.as_str())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum At {
    /// Column, row and level.
    Tile([i32; 3]),
    /// The level changes only its depth.
    Pixel { point: Point, level: i32 },
}

impl At {
    pub fn level(self) -> i32 {
        let (Self::Tile([.., level]) | Self::Pixel { level, .. }) = self;
        level
    }
}

/// The band of its list that a node sorts in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Back,
    #[default]
    Auto,
    Front,
}

impl Mark {
    pub fn name(self) -> &'static str {
        match self {
            Self::Back => "back",
            Self::Auto => "auto",
            Self::Front => "front",
        }
    }
}

/// A track's state from time `t`, with all that the key left out filled in.
#[derive(Clone, Debug)]
pub struct Key {
    pub t: u32,
    /// The key's `move`.
    pub offset: Point,
    pub show: bool,
    pub pose: Arc<Object>,
    /// Without one, the pose's own.
    pub facing: Option<Facing>,
    pub place: Option<Place>,
}

/// An entry's index in each list on the way to it, counted from 0 and written `3.1`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemPath(pub Vec<usize>);

impl ItemPath {
    pub fn child(&self, index: usize) -> Self {
        Self([self.0.as_slice(), &[index]].concat())
    }
}

impl fmt::Display for ItemPath {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0.iter().format("."))
    }
}
