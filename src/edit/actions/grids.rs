//! Making, painting and filling grids.

use super::prelude::*;
use super::properties::Properties;
use crate::edit::grid::{self, Cells};
use crate::edit::params::{Address, Numbers};
use crate::edit::position::{self, Destination};
use crate::edit::text::Node;
use crate::model::At;
use crate::pixels::{Point, Rect};
use crate::report::count;
use crate::source::EMPTY;

/// Add a grid with one object on every tile. Its first cell goes on tile 0,0,0 unless a place is given
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
#[command(group = clap::ArgGroup::new("target"))]
pub struct New {
    /// The scene's name
    scene: String,
    /// The object's name, or `.` for an empty grid
    object: String,
    /// The numbers of columns and rows
    #[arg(long, value_name = "COLS,ROWS")]
    size: Numbers<2>,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    destination: Destination,
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    properties: Properties,
}

impl Action for New {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let (Numbers([cols, rows]), at) = (self.size, self.destination.at(0)?.unwrap_or(At::Tile([0; 3])));
        if cols < 1 || rows < 1 {
            return refuse("a grid has at least one column and one row", "give a size such as `8,8`");
        }
        let (character, keys) = match grid::free_character(&self.object, &[]) {
            _ if self.object.chars().eq([EMPTY]) => (EMPTY, json!({})),
            character => (character, json!({ character: self.object })),
        };
        let cells = Cells::from_fn(Rect::new(0, 0, cols, rows), |_| character)?;
        draft.edit(&self.scene, |outline, _| {
            let data = json!({ "at": position::data(at), "keys": keys, "grid": cells.rows() });
            let grid = self.properties.add(outline, &data)?;
            Ok(Reply::new(format!("added a grid of {cols} × {rows} at {}", position::words(at))).about(grid))
        })
    }
}

// What `paint` and `fill` both take.
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
struct Stroke {
    /// The scene's name
    scene: String,
    /// The grid's id or path
    grid: Address,
    /// An object's name, a character of the grid's `keys`, or `.` for nothing
    object: String,
    /// The cell, as the scene's column and row. A grid on a pixel counts from its first cell
    #[arg(long, value_name = "COL,ROW", allow_hyphen_values = true)]
    at: Numbers<2>,
}

impl Stroke {
    /// Replaces the grid's cells by those that `change` makes of them with the object's character.
    fn apply(&self, draft: &mut Draft, change: impl FnOnce(&Cells, char) -> Outcome<Cells>) -> Outcome<Reply> {
        draft.edit(&self.scene, |outline, site| {
            let (path, projection) = (outline.find(&self.grid)?, position::projection(outline, site));
            let (name, entry) = (outline.name(&path), outline.entry_mut(&path));
            if entry.get("grid").is_none() {
                return refuse(format!("{name} is not a grid"), "`scene grid new` adds one");
            }
            let Some(old) = Cells::read(entry, grid::corner(position::read(entry)?)) else {
                return refuse(
                    format!("the rows of {name} are not as they should be"),
                    "`pixpub check` shows what is wrong",
                );
            };
            let new = change(&old, self.character(entry))?;
            new.write(entry, old.rect, projection);
            let changed = count(new.rect.points().filter(|&cell| new.get(cell) != old.get(cell)).count(), "cell");
            Ok(Reply::new(format!("changed {changed} of {name} to `{}`", self.object)).about(entry.id))
        })
    }

    /// The character that stands for the object, which is added to `keys` if there is none.
    fn character(&self, entry: &mut Node) -> char {
        let keys = grid::keys(entry);
        let taken = keys.iter().map(|(character, _)| *character).chain([EMPTY]).collect_vec();
        let given = self.object.chars().exactly_one().ok().filter(|character| taken.contains(character));
        given.or_else(|| Some(keys.iter().find(|(_, object)| *object == self.object)?.0)).unwrap_or_else(|| {
            let character = grid::free_character(&self.object, &taken);
            grid::add_key(entry, character, &json!(self.object));
            character
        })
    }
}

/// Put an object in one cell of a grid, or in a rectangle of cells. The grid grows to hold them
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Paint {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    stroke: Stroke,
    /// The opposite corner of the rectangle
    #[arg(long, value_name = "COL,ROW", allow_hyphen_values = true)]
    to: Option<Numbers<2>>,
}

impl Action for Paint {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let corners = [self.stroke.at, self.to.unwrap_or(self.stroke.at)];
        let area = Rect::around(corners.map(|Numbers([col, row])| Rect::new(col, row, 1, 1)));
        self.stroke.apply(draft, |old, character| {
            let rect = if character == EMPTY { old.rect } else { old.rect.union(area) };
            Cells::from_fn(rect, |cell| if area.contains(cell) { character } else { old.get(cell) })
        })
    }
}

/// Put an object in one cell of a grid, and in all like it that join it along columns and rows
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub struct Fill {
    #[command(flatten)]
    #[serde(flatten, deserialize_with = "naming_errors")]
    stroke: Stroke,
}

impl Action for Fill {
    fn run(self, draft: &mut Draft) -> Outcome<Reply> {
        let start @ Point { x, y } = self.stroke.at.point();
        self.stroke.apply(draft, |old, character| {
            if !old.rect.contains(start) {
                let Rect { left, top, right, bottom } = old.rect;
                let hint = format!("its cells go from {left},{top} to {},{}", right - 1, bottom - 1);
                return refuse(format!("the grid has no cell {x},{y}"), hint);
            }
            let mut new = old.clone();
            new.fill(start, character);
            Ok(new)
        })
    }
}
