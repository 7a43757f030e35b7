//! A grid's cells, apart from its text.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::text::Node;
use super::{Outcome, key_order, position, refuse};
use crate::limits;
use crate::model::{At, Projection};
use crate::pixels::{Point, Rect};
use crate::source::{EMPTY, composed};

#[derive(Clone)]
pub struct Cells {
    /// Columns are x, and rows y.
    pub rect: Rect,
    /// Row by row.
    characters: Vec<char>,
}

impl Cells {
    /// The cells of an entry, with the first at `corner`. None unless it has a `grid` of equally long rows.
    pub fn read(entry: &Node, corner: Point) -> Option<Self> {
        let row = |row: &Node| Some(composed(row.data().as_str()?).chars().collect_vec());
        let rows: Vec<_> = entry.list("grid").iter().map(row).collect::<Option<_>>()?;
        let width = rows.iter().map(Vec::len).all_equal_value().ok()?;
        let rect = Rect::new(corner.x, corner.y, width as i32, rows.len() as i32);
        check_size(rect).is_ok().then(|| Self { rect, characters: rows.concat() })
    }

    pub fn from_fn(rect: Rect, character: impl FnMut(Point) -> char) -> Outcome<Self> {
        check_size(rect)?;
        Ok(Self { rect, characters: rect.points().map(character).collect() })
    }

    /// All round the grid is empty.
    pub fn get(&self, cell: Point) -> char {
        if self.rect.contains(cell) { self.characters[self.rect.index(cell)] } else { EMPTY }
    }

    /// Gives `character` to a cell, and to all that join it along columns and rows and are like it.
    pub fn fill(&mut self, start: Point, character: char) {
        let (old, mut waiting) = (self.get(start), vec![start]);
        while let Some(cell) = waiting.pop() {
            if old != character && self.rect.contains(cell) && self.get(cell) == old {
                self.characters[self.rect.index(cell)] = character;
                waiting.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell + Point::new(x, y)));
            }
        }
    }

    pub fn rows(&self) -> Vec<String> {
        let row = |y| (self.rect.left..self.rect.right).map(|x| self.get(Point::new(x, y))).collect();
        (self.rect.top..self.rect.bottom).map(row).collect()
    }

    /// Puts these cells in the place of those that `entry` has in `old`. A row that stays keeps its comments, and `at`
    /// follows the first cell.
    pub fn write(&self, entry: &mut Node, old: Rect, projection: Projection) {
        let Point { x, y } = self.rect.corner() - old.corner();
        if let Ok(at) = position::read(entry) {
            position::write(entry, at.moved([x, y, 0], projection));
        }
        let Some(list) = entry.get_mut("grid") else { return };
        for _ in y..0 {
            list.insert_data(0, None, &json!(""));
            // The row that was first may have no line of its own yet.
            list.take(1).and_then(|second| list.insert(1, second));
        }
        (0..y.min(old.height())).for_each(|_| list.remove(0));
        let height = self.rect.height() as usize;
        (height..list.children().len()).rev().for_each(|row| list.remove(row));
        (list.children().len()..height).for_each(|row| _ = list.insert_data(row, None, &json!("")));
        entry.set("grid", self.rows(), &key_order::ENTRY);
    }
}

fn check_size(rect: Rect) -> Outcome<()> {
    if rect.area() > limits::ITEMS || rect.height() > limits::SIDE {
        let hint = format!("the limits are {} cells and {} rows", limits::ITEMS, limits::SIDE);
        return refuse(format!("a grid of {} × {} cells is too large", rect.width(), rect.height()), hint);
    }
    Ok(())
}

/// The column and row by which commands know the first cell of a grid at this place.
pub fn corner(at: At) -> Point {
    if let At::Tile([col, row, _]) = at { Point::new(col, row) } else { Point::ZERO }
}

/// Each character in an entry's `keys`, with its value.
pub fn keys(entry: &Node) -> Vec<(char, Json)> {
    let members = entry.get("keys").map_or(&[][..], Node::children);
    members.iter().filter_map(|key| Some((composed(key.key()?).chars().exactly_one().ok()?, key.data()))).collect()
}

/// Adds `character` to an entry's `keys`, after the others.
pub fn add_key(entry: &mut Node, character: char, value: &Json) {
    if let Some(keys) = entry.ensure("keys", json!({}), &key_order::ENTRY) {
        keys.insert_data(keys.children().len(), Some(&character.to_string()), value);
    }
}

/// A character that is not `taken`: if it can be, a letter of `name`, and for `tiles#water` of `water`.
pub fn free_character(name: &str, taken: &[char]) -> char {
    let letters = name.rsplit('#').flat_map(str::chars).filter(char::is_ascii_alphabetic);
    let others = ('a'..='z').chain('A'..='Z').chain('0'..='9').chain('\u{4e00}'..);
    letters.chain(others).find(|character| !taken.contains(character)).expect("there is always another")
}
