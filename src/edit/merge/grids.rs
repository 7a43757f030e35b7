//! Merging a grid cell by cell.

use itertools::Itertools;
use serde_json::Value as Json;

use super::values::Merger;
use crate::edit::grid::{self, Cells};
use crate::edit::position;
use crate::edit::text::Node;
use crate::model::{At, Projection};
use crate::pixels::{Point, Rect};
use crate::source::EMPTY;

/// The base, ours and theirs, each with the merged cells. What still differs is merged as in any other entry.
/// None unless all three are grids whose cells can be matched.
pub fn with_cells_merged(versions: [&Node; 3], merger: &mut Merger) -> Option<[Node; 3]> {
    let base = Cells::read(versions[0], Point::ZERO)?;
    let cells = [aligned(versions[1], versions[0], &base)?, aligned(versions[2], versions[0], &base)?];
    let ([ours, theirs], mut nodes) = (&cells, versions.map(Node::clone));
    let renamed = agree_on_new_keys(&mut nodes);
    let corner = grid::corner(position::read(versions[0]).ok()?);
    let merge = |cell: Point| {
        let theirs = theirs.get(cell);
        let theirs = renamed.iter().find(|(old, _)| *old == theirs).map_or(theirs, |(_, new)| *new);
        let label = || format!("cell {},{}", corner.x + cell.x, corner.y + cell.y);
        let takes_theirs =
            merger.at_key(label, |merger| merger.takes_theirs(Some(base.get(cell)), ours.get(cell), theirs));
        if takes_theirs { theirs } else { ours.get(cell) }
    };
    let merged = Cells::from_fn(Rect::around([base.rect, ours.rect, theirs.rect]), merge).ok()?;
    let filled = merged.rect.points().filter(|&cell| merged.get(cell) != EMPTY).map(|at| Rect::new(at.x, at.y, 1, 1));
    let rect = Rect::around(filled).union(edges([base.rect, ours.rect, theirs.rect]));
    let merged = Cells::from_fn(if rect.is_empty() { ours.rect } else { rect }, |cell| merged.get(cell)).ok()?;

    let olds = [base.rect, ours.rect, theirs.rect];
    for (node, old) in nodes.iter_mut().zip(olds) {
        // How far a pixel grid's corner moves depends on the site's tiles, which a merge does not know.
        if merged.rect.corner() != old.corner() && !matches!(position::read(node), Ok(At::Tile(_))) {
            return None;
        }
        merged.write(node, old, Projection::default());
    }
    Some(nodes)
}

/// A side's cells, counted from the base's first. A grid that has another `at` has moved; or, if its size has changed
/// too and more cells agree that way, it has grown or shrunk on that edge.
fn aligned(side: &Node, base: &Node, base_cells: &Cells) -> Option<Cells> {
    let moved = Cells::read(side, Point::ZERO)?;
    let (from, to) = (position::read(base).ok()?, position::read(side).ok()?);
    if moved.rect == base_cells.rect || from == to {
        return Some(moved);
    }
    let (At::Tile(_), At::Tile(_)) = (from, to) else { return None };
    let grown = Cells::read(side, grid::corner(to) - grid::corner(from))?;
    let agreement = |cells: &Cells| base_cells.rect.points().filter(|&at| cells.get(at) == base_cells.get(at)).count();
    [moved, grown].into_iter().max_by_key(agreement)
}

/// Each edge where the side that changed it has it, or the outer one if both did.
fn edges(rects: [Rect; 3]) -> Rect {
    let edge = |of: fn(Rect) -> i32, outer: fn(i32, i32) -> i32| {
        let [base, sides @ ..] = rects.map(of);
        sides.into_iter().filter(|&side| side != base).reduce(outer).unwrap_or(base)
    };
    Rect {
        left: edge(|rect| rect.left, i32::min),
        top: edge(|rect| rect.top, i32::min),
        right: edge(|rect| rect.right, i32::max),
        bottom: edge(|rect| rect.bottom, i32::max),
    }
}

/// The sides may have picked one character for two new objects, or two for one. This changes their `keys` to suit ours,
/// and gives each of their characters that changed, with its replacement.
fn agree_on_new_keys(nodes: &mut [Node; 3]) -> Vec<(char, char)> {
    let [base, ours, theirs] = nodes.each_ref().map(grid::keys);
    let mut taken = base.iter().chain(&ours).chain(&theirs).map(|(character, _)| *character).collect_vec();
    let is_new = |(character, _): &&(char, Json)| base.iter().all(|(old, _)| old != character);
    let ours = ours.iter().filter(is_new).collect_vec();
    let mut renamed = Vec::new();
    for key @ (character, object) in theirs.iter().filter(is_new) {
        let replacement = match ours.iter().find(|(_, our_object)| our_object == object) {
            _ if ours.contains(&key) => continue,
            Some((ours, _)) => *ours,
            None if ours.iter().all(|(ours, _)| ours != character) => continue,
            None => {
                let free = grid::free_character(object.as_str().unwrap_or_default(), &taken);
                taken.push(free);
                grid::add_key(&mut nodes[2], free, object);
                free
            }
        };
        nodes[2].get_mut("keys").into_iter().for_each(|keys| keys.set(&character.to_string(), Json::Null, &[]));
        renamed.push((*character, replacement));
    }
    renamed
}
