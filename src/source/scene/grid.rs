//! Grids: rows of characters, each of which stands for an item on a tile.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::entries::{EntryReader, band};
use crate::model::{Entry, Item, ItemPath, Object, Origin};
use crate::problem::{Place, Problem};
use crate::source::context::all;
use crate::source::rows::{self, EMPTY};
use crate::source::syntax::Field;

/// Empty ones too.
pub fn cells(entry: Field) -> usize {
    entry.items_of("grid").filter_map(Field::name).map(|row| row.chars().count()).sum()
}

/// Adds an item for each cell that is not empty, row by row. Its path is the grid's, then its row and its column.
pub fn read<'a>(
    reader: &mut EntryReader<'a>,
    field: Field<'a>,
    path: &ItemPath,
    entries: &mut Vec<Entry>,
) -> Option<()> {
    let (mut choices, rows) = (choices(reader, field), field.get("grid")?);
    let (width, height) = (rows.items().next()?.name()?.chars().count(), rows.items().len());
    let corner = reader.expansion(field, path, format!("{width} × {height} grid"))?;
    let (right, bottom) = (width.max(1) as i32 - 1, height as i32 - 1);
    for far in [[right, 0, 0], [0, bottom, 0], [right, bottom, 0]] {
        reader.check_distance(rows, corner.moved(far, reader.projection))?;
    }
    // Counted in the grid's own file, so that a scene looks the same wherever it is included.
    let own_corner = reader.file.placement.own_tile(corner, reader.projection);
    let band = band(field);
    for (row, line) in rows.items().enumerate() {
        let Some(cells) = rows::characters(line, width, "all the rows of a grid are as long as its first", reader.cx)
        else {
            continue;
        };
        for (col, (character, range)) in cells.into_iter().enumerate().filter(|(_, cell)| cell.0 != EMPTY) {
            let place = Place { range, ..line.place() };
            // An unknown character is reported once, and is empty from then on.
            let objects = choices.entry(character).or_insert_with(|| {
                let problem = Problem::error(format!("the character {character:?} has no object"));
                reader.cx.report_at(&place, problem.hint("add it to `keys`, or write `.` for an empty cell"));
                Vec::new()
            });
            let by = [col as i32, row as i32, 0];
            let Some(object) = pick(objects, [0, 1, 2].map(|axis| own_corner[axis] + by[axis])) else { continue };
            entries.push(Entry::Item(Item {
                path: ItemPath([&path.0[..], &[row, col]].concat()),
                origin: Origin::Grid(place),
                band,
                ..Item::new(object.clone(), corner.moved(by, reader.projection))
            }));
        }
    }
    Some(())
}

/// The objects that each character may stand for. One whose objects have errors has none.
fn choices<'a>(reader: &mut EntryReader<'a>, grid: Field<'a>) -> FxHashMap<char, Vec<Arc<Object>>> {
    let choice = |(name, key, value): (&str, Field, Field<'a>)| {
        let character = rows::key_character(name, key, "an object", reader.cx)?;
        let alone = (value.items().len() == 0).then_some(value);
        Some((character, all(value.items().chain(alone).map(|name| reader.object(name))).unwrap_or_default()))
    };
    grid.members_of("keys").filter_map(choice).collect()
}

/// One of `choices`, at random but always the same for a tile.
fn pick<T>(choices: &[T], tile: [i32; 3]) -> Option<&T> {
    if choices.len() < 2 {
        return choices.first();
    }
    let hash = blake3::hash(tile.map(i32::to_le_bytes).as_flattened());
    choices.get(u32::from_le_bytes(*hash.as_bytes().first_chunk()?) as usize % choices.len())
}
