use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::{Action, Ambient, Expansion, Facing, Interaction, Object, Projection, Repeat, Theme, Variant};
use crate::pixels::{Color, Point, Rect};
use crate::problem::Place;

/// All that decides a scene's picture.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub projection: Projection,
    /// Without one, the bounds of everything drawn at any time.
    pub view_box: Option<Rect>,
    /// Pixels to add on each side of a viewBox that is worked out.
    pub margin: i32,
    /// The themes that the SVG holds beside its plain colours.
    pub themes: Vec<Theme>,
    /// The one look to publish. Never beside `themes`.
    pub theme: Option<Theme>,
    /// The one `data-class` to publish. Without one, every variant is.
    pub variant: Option<String>,
    /// Fills the viewBox under everything.
    pub background: Option<Color>,
    /// Painted in this order under all the items, unsorted: a map's tiles, or a converted picture.
    pub backdrop: Vec<Placed>,
    /// The tiles that a map's cells in the backdrop lie on. Routes keep to them.
    pub map_ground: Vec<[i32; 3]>,
    /// In the file's order.
    pub entries: Vec<Entry>,
    /// The grids and included scenes of the file, in its order. Their items are among the `entries`.
    pub expansions: Vec<Expansion>,
    /// Milliseconds in the loop of the tracks. Unused without tracks.
    pub duration: u32,
    /// Everything changes only at multiples of this many milliseconds.
    pub tick: Option<u32>,
}

impl Scene {
    /// Every entry in the file's order, each before its members.
    pub fn all_entries(&self) -> impl Iterator<Item = &Entry> {
        Entry::walk(&self.entries)
    }

    /// Every item in the file's order, those in groups too.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        Entry::items_in(&self.entries)
    }

    /// Whether any item or group uses the scene's loop.
    pub fn has_tracks(&self) -> bool {
        let mut groups = self.all_entries().flat_map(Entry::groups);
        self.items().any(|item| !item.track.is_empty()) || groups.any(|group| !group.track.is_empty())
    }

    /// The name of each state that its objects have, once.
    pub fn state_names(&self) -> Vec<&str> {
        let objects =
            self.items().flat_map(Item::objects).flat_map(|object| [object].into_iter().chain(object.parts()));
        objects.flat_map(|object| &object.states).map(|state| state.name.as_str()).unique().collect()
    }

    /// Each `data-class` once.
    pub fn variants(&self) -> impl Iterator<Item = &str> {
        self.all_entries().flat_map(Entry::groups).filter_map(Group::data_class).unique()
    }

    pub fn item(&self, path: &ItemPath) -> Option<&Item> {
        match entry_at(&self.entries, path)? {
            Entry::Item(item) if item.path == *path => Some(item),
            _ => None,
        }
    }

    pub fn group(&self, path: &ItemPath) -> Option<&Group> {
        entry_at(&self.entries, path)?.groups().iter().find(|group| group.path == *path)
    }

    /// The groups that an entry is inside, outermost first.
    pub fn groups_round(&self, path: &ItemPath) -> impl Iterator<Item = &Group> {
        (1..path.0.len()).filter_map(|length| self.group(&ItemPath(path.0[..length].to_vec())))
    }

    /// For each of two entries, the groups round it that are not round the other, outermost first.
    pub fn groups_between(&self, a: &ItemPath, b: &ItemPath) -> (Vec<&Group>, Vec<&Group>) {
        let apart = |own, other: &ItemPath| {
            self.groups_round(own).filter(|group| !other.0.starts_with(&group.path.0)).collect()
        };
        (apart(a, b), apart(b, a))
    }
}

/// The only entry that can have `path`, in these or inside them.
fn entry_at<'a>(entries: &'a [Entry], path: &ItemPath) -> Option<&'a Entry> {
    let entry = entries[..entries.partition_point(|entry| entry.path() <= path)].last()?;
    match entry.groups().iter().rfind(|group| group.path <= *path) {
        Some(holder) if holder.path != *path => entry_at(&holder.entries, path),
        _ => Some(entry),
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
    /// Two or more neighbouring groups with a `data-class`. They sort as one thing, and keep their order.
    Run(Vec<Group>),
}

impl Entry {
    /// These entries in order, each before its members.
    pub fn walk(entries: &[Self]) -> impl Iterator<Item = &Self> {
        let mut lists = vec![entries.iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(entry) = lists.last_mut()?.next() else {
                    lists.pop();
                    continue;
                };
                lists.extend(entry.groups().iter().rev().map(|group| group.entries.iter()));
                return Some(entry);
            }
        })
    }

    /// The items among these entries, those in groups too.
    pub fn items_in(entries: &[Self]) -> impl Iterator<Item = &Item> {
        Self::walk(entries).filter_map(|entry| if let Self::Item(item) = entry { Some(item) } else { None })
    }

    /// For a run, its first group's.
    pub fn path(&self) -> &ItemPath {
        match self {
            Self::Item(item) => &item.path,
            _ => &self.groups()[0].path,
        }
    }

    /// Whether the two stand side by side in one list of one file.
    pub fn is_just_before(&self, next: &ItemPath) -> bool {
        let last = self.groups().last().map_or(self.path(), |group| &group.path);
        last.0.split_last().map(|(index, list)| (index + 1, list)) == next.0.split_last().map(|(at, list)| (*at, list))
    }

    /// The group that it is, or those of its run.
    pub fn groups(&self) -> &[Group] {
        match self {
            Self::Item(_) => &[],
            Self::Group(group) => std::slice::from_ref(group),
            Self::Run(groups) => groups,
        }
    }

    pub fn groups_mut(&mut self) -> &mut [Group] {
        match self {
            Self::Item(_) => &mut [],
            Self::Group(group) => std::slice::from_mut(group),
            Self::Run(groups) => groups,
        }
    }
}

/// Where an item or a group comes from.
#[derive(Clone, Debug, Default)]
pub enum Origin {
    /// It is written in the scene's file, so edits can change it.
    File(Place),
    /// It is a cell of a grid, at this character.
    Grid(Place),
    /// It is written in a scene that this one includes.
    Included(Place),
    /// It is a standing tile of the scene's map. Such tiles are listed after the file's entries.
    Map,
    /// pixpub made it, to show an object alone.
    #[default]
    Generated,
}

impl Origin {
    /// The text to point at in a message.
    pub fn place(&self) -> Option<&Place> {
        if let Self::File(place) | Self::Grid(place) | Self::Included(place) = self { Some(place) } else { None }
    }

    /// Whether it is the scene's own entry, and not part of a grid, an included scene or a map.
    pub fn is_written(&self) -> bool {
        matches!(self, Self::File(_) | Self::Generated)
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub path: ItemPath,
    pub origin: Origin,
    pub object: Arc<Object>,
    pub id: Option<String>,
    pub class: Option<String>,
    pub band: DepthBand,
    /// Without one, the rig's own.
    pub facing: Option<Facing>,
    pub at: At,
    /// Empty, or with times that start at 0, rise, and stay below the scene's duration.
    pub track: Vec<TrackKey>,
    /// Never beside a track.
    pub ambient: Option<Ambient>,
    /// Never beside a track.
    pub repeat: Option<Arc<Repeat>>,
    /// An index into its object's states, which replaces the object's `start`.
    pub state: Option<usize>,
    pub actions: Vec<Action>,
    /// `data-…` attributes by their full names, which are valid in XML. The values are any text.
    pub data: Vec<(String, String)>,
    pub interaction: Interaction,
}

impl Item {
    /// Its id, or else its object's name.
    pub fn name(&self) -> &str {
        self.id.as_deref().unwrap_or(&self.object.name)
    }

    /// The state that one of its objects begins in.
    pub fn first_state(&self, object: &Arc<Object>) -> usize {
        self.state.filter(|_| Arc::ptr_eq(object, &self.object)).unwrap_or(object.start)
    }

    /// Its own object and each other that it poses as.
    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        let all = [&self.object].into_iter().chain(self.track.iter().map(|key| &key.pose));
        all.unique_by(|object| Arc::as_ptr(object))
    }

    /// The object alone on a spot.
    pub fn new(object: Arc<Object>, at: At) -> Self {
        Self {
            path: ItemPath::default(),
            origin: Origin::Generated,
            object,
            id: None,
            class: None,
            band: DepthBand::Auto,
            facing: None,
            at,
            track: Vec::new(),
            ambient: None,
            repeat: None,
            state: None,
            actions: Vec::new(),
            data: Vec::new(),
            interaction: Interaction::default(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub path: ItemPath,
    pub origin: Origin,
    /// `class` and `data-…` in the file's order. The names are valid in XML; the values are any text.
    pub attributes: Vec<(String, String)>,
    pub band: DepthBand,
    pub entries: Vec<Entry>,
    /// Set for a group with a `data-class`.
    pub variant: Option<Variant>,
    pub id: Option<String>,
    /// Moves all its members as one. The times are as in an item's track.
    pub track: Vec<GroupKey>,
    pub interaction: Interaction,
}

impl Group {
    pub fn data_class(&self) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == "data-class").map(|(_, value)| value.as_str())
    }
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

    /// So many columns, rows and levels further.
    pub fn moved(self, by: [i32; 3], projection: Projection) -> Self {
        match self {
            Self::Tile(tile) => Self::Tile([0, 1, 2].map(|axis| tile[axis] + by[axis])),
            Self::Pixel { point, level } => Self::Pixel { point: point + projection.offset(by), level: level + by[2] },
        }
    }
}

/// An entry's `depth`. Each band of a list is sorted by itself, and drawn after the band before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum DepthBand {
    Back,
    #[default]
    Auto,
    Front,
}

impl DepthBand {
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
pub struct TrackKey {
    pub t: u32,
    /// The key's `move`.
    pub offset: Point,
    pub show: bool,
    pub pose: Arc<Object>,
    /// Without one, the pose's own.
    pub facing: Option<Facing>,
    /// The index of a state of the pose, and the time of the key that began it.
    pub state: Option<(usize, u32)>,
}

impl TrackKey {
    /// The same key so many milliseconds on.
    pub fn later(&self, by: u32) -> Self {
        Self { t: self.t + by, state: self.state.map(|(state, since)| (state, since + by)), ..self.clone() }
    }
}

/// Where a group is at time `t`, and whether it shows from then on.
#[derive(Clone, Copy, Debug)]
pub struct GroupKey {
    pub t: u32,
    pub offset: Point,
    pub show: bool,
}

impl GroupKey {
    /// The same key so many milliseconds on.
    pub fn later(&self, by: u32) -> Self {
        Self { t: self.t + by, ..*self }
    }
}

/// An entry's address, written `3.1`: its index in each list of the file on the way to it, counted from 0.
///
/// Paths are unique and rise through a scene. They do not index the model's lists, in which a run is one entry.
/// A grid's cell adds its row and column to the grid's path, and an included entry its path in its own file.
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
