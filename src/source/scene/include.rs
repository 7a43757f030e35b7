//! Included scenes: another file's entries, read as if they were written in this one.

use super::entries::{EntryReader, FileScope, band};
use super::{layers, map};
use crate::limits;
use crate::model::{At, DepthBand, Entry, Item, ItemPath, Origin, Placed, Projection, Scene};
use crate::pixels::Point;
use crate::source::syntax::Field;

/// Where the places that a file gives lie in the scene that is being read.
#[derive(Clone, Copy)]
pub struct Placement {
    /// The place of the file's tile `[0, 0, 0]`.
    pub at: At,
    /// The file's own `origin`, from which it counts its pixels.
    pub origin: Point,
}

impl Placement {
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

/// Adds the entries of the scene that `field` includes. Their paths are those in its file, after `path`.
pub fn read<'a>(
    reader: &mut EntryReader<'a>,
    field: Field<'a>,
    path: &ItemPath,
    entries: &mut Vec<Entry>,
) -> Option<()> {
    let name = field.get("scene")?.name()?;
    let at = reader.expansion(field, path, name.to_string())?;
    let root = reader.survey.root(&name)?;
    // Reading a scene again would find its errors again, perhaps a million times.
    if !reader.scenes_read.insert(name.clone()) && reader.cx.has_errors() {
        return None;
    }
    let placement = Placement { at, origin: root.get("origin").and_then(Field::point).unwrap_or_default() };
    let scope = FileScope::new(root, placement, &layers::read(root, reader.cx), reader.cx);
    let outer = std::mem::replace(&mut reader.file, FileScope { is_included: true, ..scope });
    reader.objects.enter(field, reader.cx);
    let mut added = reader.entries(root, path);
    included_map(reader, field, root, path, &mut added);
    entries.extend(added.into_iter().map(|entry| in_band(entry, band(field))));
    reader.objects.leave(reader.cx);
    std::mem::replace(&mut reader.file, outer).finish(reader.cx);
    Some(())
}

/// Adds the map of the included scene at `root`, if it has one.
fn included_map<'a>(
    reader: &mut EntryReader<'a>,
    field: Field<'a>,
    root: Field,
    path: &ItemPath,
    entries: &mut Vec<Entry>,
) -> Option<()> {
    let (written, name, placement) = (root.get("map")?, field.get("scene")?, reader.file.placement);
    let own = reader.maps.entry(name.name()?).or_insert_with(|| {
        let mut own =
            Scene { projection: Projection { origin: placement.origin, ..reader.projection }, ..Scene::default() };
        map::add(reader.assets, written, root.items_of("items").count(), &mut own, reader.cx);
        own
    });
    reader.map_tiles += own.backdrop.len() + own.entries.len();
    if reader.map_tiles > limits::ITEMS {
        let message = format!("this brings the maps of included scenes to {} tiles", reader.map_tiles);
        reader.cx.error(name, message, format!("the limit is {}", limits::ITEMS));
        return None;
    }
    for Placed { object, at } in &own.backdrop {
        let object = reader.objects.recolored(object, reader.cx)?;
        reader.read.backdrop.push(Placed { object, at: *at + placement.shift(reader.projection) });
    }
    let ground = own.map_ground.iter().map(|&tile| placement.place(At::Tile(tile), reader.projection));
    reader.read.map_ground.extend(ground.map(|at| reader.projection.tile_of(at)));
    for tile in own.items() {
        entries.push(Entry::Item(Item {
            path: ItemPath([&path.0[..], &tile.path.0].concat()),
            origin: Origin::Included(written.place()),
            object: reader.objects.recolored(&tile.object, reader.cx)?,
            at: placement.place(tile.at, reader.projection),
            ..tile.clone()
        }));
    }
    Some(())
}

/// The entry with this `depth`, unless it has its own.
fn in_band(mut entry: Entry, depth: DepthBand) -> Entry {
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
