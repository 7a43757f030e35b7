//! Included scenes: another file's entries, read as if they were written in this one.

use super::entries::{EntryReader, FileScope, band};
use super::{layers, map};
use crate::limits;
use crate::model::{At, DepthBand, Entry, ExpansionKind, Item, ItemPath, Origin, Placed, Projection, Scene};
use crate::pixels::Point;
use crate::source::syntax::Field;

/// Where the places that a file gives lie in the scene that is being read.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The place of the file's tile `[0, 0, 0]`.
    pub at: At,
    /// The file's own `origin`, from which it counts its pixels.
    pub origin: Point,
}

impl Frame {
    /// The place in the scene of a place in the file.
    pub fn place(self, at: At, projection: Projection) -> At {
        match at {
            At::Tile(tile) => self.at.moved(tile, projection),
            At::Pixel { point, level } => {
                At::Pixel { point: point + self.shift(projection), level: level + self.at.level() }
            }
        }
    }

    /// The file's tile at a place in the scene.
    pub fn own_tile(self, at: At, projection: Projection) -> [i32; 3] {
        let own = Projection { origin: self.origin + self.shift(projection), ..projection };
        own.tile_at(projection.point(at), at.level() - self.at.level())
    }

    fn shift(self, projection: Projection) -> Point {
        projection.point(self.at) - Projection { origin: self.origin, ..projection }.point(At::Tile([0; 3]))
    }
}

impl<'a> EntryReader<'a> {
    /// Adds the entries of the scene that `field` includes. Their paths are those in its file, after `path`.
    pub(super) fn include(&mut self, field: Field<'a>, path: &ItemPath, entries: &mut Vec<Entry>) -> Option<()> {
        let name = field.get("scene")?.name()?;
        let at = self.expansion(field, path, ExpansionKind::Scene { name: name.to_string() })?;
        let root = self.survey.root(&name)?;
        // Reading a scene again would find its errors again, perhaps a million times.
        if !self.scenes_read.insert(name.clone()) && self.cx.has_errors() {
            return None;
        }
        let frame = Frame { at, origin: root.get("origin").and_then(Field::point).unwrap_or_default() };
        let scope = FileScope::new(root, frame, &layers::read(root, self.cx), self.cx);
        let outer = std::mem::replace(&mut self.file, FileScope { is_included: true, ..scope });
        self.objects.enter(field, self.cx);
        let mut added = self.entries(root, path);
        self.included_map(field, root, path, &mut added);
        entries.extend(added.into_iter().map(|entry| marked(entry, band(field))));
        self.objects.leave(self.cx);
        std::mem::replace(&mut self.file, outer).finish(self.cx);
        Some(())
    }

    /// Adds the map of the included scene at `root`, if it has one.
    fn included_map(&mut self, field: Field<'a>, root: Field, path: &ItemPath, entries: &mut Vec<Entry>) -> Option<()> {
        let (written, name, frame) = (root.get("map")?, field.get("scene")?, self.file.frame);
        let own = self.maps.entry(name.name()?).or_insert_with(|| {
            let mut own =
                Scene { projection: Projection { origin: frame.origin, ..self.projection }, ..Scene::default() };
            map::add(self.assets, written, root.items_of("items").count(), &mut own, self.cx);
            own
        });
        self.map_tiles += own.backdrop.len() + own.entries.len();
        if self.map_tiles > limits::ITEMS {
            let message = format!("this brings the maps of included scenes to {} tiles", self.map_tiles);
            self.cx.error(name, message, format!("the limit is {}", limits::ITEMS));
            return None;
        }
        for Placed { object, at } in &own.backdrop {
            let object = self.objects.recolored(object, self.cx)?;
            self.read.backdrop.push(Placed { object, at: *at + frame.shift(self.projection) });
        }
        let ground = own.map_ground.iter().map(|&tile| frame.place(At::Tile(tile), self.projection));
        self.read.map_ground.extend(ground.map(|at| self.projection.tile_of(at)));
        for tile in own.items() {
            entries.push(Entry::Item(Item {
                path: ItemPath([&path.0[..], &tile.path.0].concat()),
                origin: Origin::Included(written.place()),
                object: self.objects.recolored(&tile.object, self.cx)?,
                at: frame.place(tile.at, self.projection),
                ..tile.clone()
            }));
        }
        Some(())
    }
}

/// The entry with this `depth`, unless it has its own.
fn marked(mut entry: Entry, depth: DepthBand) -> Entry {
    let own = match &mut entry {
        Entry::Item(item) => &mut item.band,
        Entry::Group(group) => &mut group.band,
        Entry::Run(_) => unreachable!("runs are gathered when all entries have been read"),
    };
    if *own == DepthBand::Auto {
        *own = depth;
    }
    entry
}
