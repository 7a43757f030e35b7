//! Blends still stacks of half-clear paint beforehand. A browser rounds once for each coat, and the errors add up.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::lower::{Drawing, Stamp};
use super::pieces::Piece;
use crate::pixels::{Bits, Color, Mask, Point, Raster};
use crate::stage::{Tree, Wrapper};

/// Fewer half-clear coats than this stay within 2/255.
const DEEP: usize = 3;

/// The first `backdrop` trees are a map's, whose importer has already made their stacks come out as in Tiled.
pub fn blend(drawing: &mut Drawing, mut backdrop: usize) {
    let half_clear =
        |piece: &Piece| Bits::of(&piece.art, Color::is_half_clear).filter(|word| word.bits != 0).collect_vec();
    let half_clear = drawing.pieces.iter().map(half_clear).collect_vec();
    if half_clear.iter().all(Vec::is_empty) {
        return;
    }
    let pieces = &mut drawing.pieces;
    Drawing::each_list(&mut drawing.trees, |list| {
        let backdrop = std::mem::take(&mut backdrop);
        let deep = deep_pixels(&list[backdrop..], &half_clear);
        if !deep.is_empty() {
            let changes = Stacks::default().blended(list, backdrop, &deep, pieces);
            repaint(list, changes, pieces);
        }
    });
}

/// The pixels that get at least [`DEEP`] half-clear coats from the stamps of a list.
fn deep_pixels(list: &[Tree<Stamp>], half_clear: &[Vec<Bits>]) -> Mask {
    let mut coated: [Mask; DEEP] = Default::default();
    for Stamp { piece, at } in list.iter().filter_map(Tree::leaf) {
        for word in &half_clear[*piece] {
            let mut bits = word.bits;
            for mask in &mut coated {
                let again = bits & mask.get(*at + word.at);
                mask.add(*at + word.at, bits);
                bits = again;
            }
        }
    }
    let [.., deep] = coated;
    deep
}

/// New colours for the pixels of some of a list's stamps, by the stamp's index.
type Changes = BTreeMap<usize, Vec<(Point, Color)>>;

#[derive(Default)]
struct Stacks {
    open: FxHashMap<Point, Stack>,
    changes: Changes,
}

/// The paint on one pixel since the last opaque coat, or since something came between.
#[derive(Default)]
struct Stack {
    color: Color,
    /// The stamps whose half-clear coats are in it.
    coats: Vec<usize>,
}

impl Stacks {
    fn blended(mut self, list: &[Tree<Stamp>], backdrop: usize, deep: &Mask, pieces: &[Piece]) -> Changes {
        for (index, tree) in list.iter().enumerate() {
            let points = deep.points_in(tree.reach(pieces));
            match tree {
                Tree::Leaf(Stamp { piece, at }) => points.for_each(|point| {
                    self.paint(point, pieces[*piece].art.get(point - *at), (index >= backdrop).then_some(index));
                }),
                _ if has_hook(tree) => self.close_all(),
                _ => points.for_each(|point| self.close(point)),
            }
        }
        self.close_all();
        self.changes
    }

    /// `stamp` is none for the backdrop, which is left as it is.
    fn paint(&mut self, point: Point, color: Color, stamp: Option<usize>) {
        if color.is_opaque() {
            self.open.insert(point, Stack { color, coats: Vec::new() });
        } else if !color.is_clear() {
            let stack = self.open.entry(point).or_default();
            if stamp.is_some() || stack.color.is_opaque() {
                stack.color = color.over(stack.color);
                stack.coats.extend(stamp);
            }
        }
    }

    /// The top coat takes the colour of the whole stack. Unless that hides them, the coats beneath are cleared.
    fn close(&mut self, point: Point) {
        let Some(Stack { color, mut coats }) = self.open.remove(&point).filter(|stack| stack.coats.len() >= DEEP)
        else {
            return;
        };
        let top = coats.pop().map(|top| (top, color));
        let beneath = coats.into_iter().filter(|_| !color.is_opaque()).map(|stamp| (stamp, Color::CLEAR));
        beneath.chain(top).for_each(|(stamp, color)| self.changes.entry(stamp).or_default().push((point, color)));
    }

    fn close_all(&mut self) {
        self.open.keys().copied().sorted().for_each(|point| self.close(point));
    }
}

/// A page may move a hook anywhere.
fn has_hook(tree: &Tree<Stamp>) -> bool {
    matches!(tree, Tree::Wrap(Wrapper::Hook(_), _)) || tree.children().iter().any(has_hook)
}

/// Gives each changed stamp a piece of its own, or one that it shares with those that changed alike.
fn repaint(list: &mut [Tree<Stamp>], changes: Changes, pieces: &mut Vec<Piece>) {
    let mut piece_of_art: FxHashMap<Raster, usize> = FxHashMap::default();
    for (index, pixels) in changes {
        let Tree::Leaf(stamp) = &mut list[index] else { unreachable!("only stamps are changed") };
        let mut art = pieces[stamp.piece].art.clone();
        pixels.into_iter().for_each(|(point, color)| art.set(point - stamp.at, color));
        stamp.piece = *piece_of_art.entry(art.trimmed()).or_insert_with_key(|art| {
            pieces.push(Piece::new(art.clone(), &pieces[stamp.piece].name));
            pieces.len() - 1
        });
    }
}
