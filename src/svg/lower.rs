//! From the stage's layers to a drawing made of distinct still pieces.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::pieces::Piece;
use super::{frames, moments};
use crate::model::{ItemPath, Object, Theme};
use crate::motion::Windows;
use crate::pixels::{Point, Raster, Rect};
use crate::stage::{Art, Stage, Tree, Wrapper};

/// What is inside a [`Wrapper::Moved`] here stands where it is at time 0, so the picture is right without CSS.
pub struct Drawing {
    pub trees: Vec<Tree<Stamp>>,
    pub pieces: Vec<Piece>,
    /// Whether it has art outside the viewBox that must not show, even in a box of other proportions.
    pub is_clipped: bool,
}

/// A piece at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub piece: usize,
    pub at: Point,
}

/// Also gives how many of the drawing's trees are the backdrop.
pub fn lower(stage: &Stage) -> (Drawing, usize) {
    let mut lowering = Lowering { theme: stage.theme.as_ref(), ..Lowering::default() };
    let (backdrop, items) = stage.trees.split_at(stage.trees.iter().take_while(|tree| is_backdrop(tree)).count());
    let mut trees = lowering.trees(backdrop, Point::ZERO);
    let backdrop = trees.len();
    trees.extend(lowering.trees(items, Point::ZERO));
    (Drawing { trees, pieces: lowering.pieces, is_clipped: stage.is_clipped }, backdrop)
}

fn is_backdrop(tree: &Tree<Art>) -> bool {
    match tree {
        Tree::Leaf(art) => art.item.is_none(),
        Tree::Wrap(_, children) => children.first().is_some_and(is_backdrop),
    }
}

/// The item that a tree is part of. What is in a hook stays apart from what is outside.
fn item_of(tree: &Tree<Art>) -> Option<&ItemPath> {
    match tree {
        Tree::Leaf(art) => art.item.as_ref(),
        Tree::Wrap(Wrapper::Shown(_) | Wrapper::Moved(_), children) => item_of(children.first()?),
        Tree::Wrap(..) => None,
    }
}

/// A layer as pieces, each with the times at which it shows.
type Split = Vec<(usize, Windows)>;

#[derive(Default)]
struct Lowering<'a> {
    theme: Option<&'a Theme>,
    pieces: Vec<Piece>,
    piece_of_art: FxHashMap<Raster, usize>,
    layers: FxHashMap<(*const Object, usize, bool), Split>,
}

impl Lowering<'_> {
    fn trees(&mut self, trees: &[Tree<Art>], shift: Point) -> Vec<Tree<Stamp>> {
        let by_item = trees.chunk_by(|a, b| item_of(a).is_some() && item_of(a) == item_of(b));
        by_item.flat_map(|trees| moments::as_one_loop(self.item(trees, shift))).collect()
    }

    fn item(&mut self, trees: &[Tree<Art>], shift: Point) -> Vec<Tree<Stamp>> {
        let mut lowered = Vec::with_capacity(trees.len());
        for tree in trees {
            match tree {
                Tree::Leaf(art) => {
                    for (piece, windows) in self.split(art) {
                        let stamp = Tree::Leaf(Stamp { piece: *piece, at: art.at + shift });
                        let windows = art.clock.windows(windows);
                        if !windows.is_never() {
                            lowered.extend(Wrapper::Shown(windows).round(vec![stamp]));
                        }
                    }
                }
                Tree::Wrap(Wrapper::Variant(_), children) => lowered.extend(self.trees(children, shift)),
                Tree::Wrap(Wrapper::Moved(trajectory), children) => {
                    let children = self.trees(children, shift + trajectory.offset_at(0));
                    let parts = trajectory.without_glides().into_iter().filter(|part| part.moves());
                    lowered.extend(parts.fold(children, |inside, part| Wrapper::Moved(Arc::new(part)).round(inside)));
                }
                Tree::Wrap(wrapper, children) => {
                    let rest = wrapper.trajectory().map_or(Point::ZERO, |ambient| ambient.offset_at(0));
                    lowered.extend(wrapper.clone().moved(shift).round(self.trees(children, shift + rest)));
                }
            }
        }
        lowered
    }

    fn split(&mut self, art: &Art) -> &Split {
        let Self { theme, pieces, piece_of_art, layers } = self;
        layers.entry((Arc::as_ptr(&art.object), art.layer, art.flip)).or_insert_with(|| {
            let piece = |(raster, windows): (Raster, Windows)| {
                let raster = if art.flip { raster.mirrored() } else { raster };
                let raster = theme.iter().fold(raster, |raster, theme| theme.art(&raster));
                let index = *piece_of_art.entry(raster).or_insert_with_key(|raster| {
                    pieces.push(Piece::new(raster.clone(), &art.object.name));
                    pieces.len() - 1
                });
                (index, windows)
            };
            frames::split(art).into_iter().map(piece).collect()
        })
    }
}

impl Tree<Stamp> {
    /// The rectangle round all that it paints at any time, unless a page moves it.
    pub fn reach(&self, pieces: &[Piece]) -> Rect {
        let inside = Rect::around(self.children().iter().map(|child| child.reach(pieces)));
        match self {
            Self::Leaf(Stamp { piece, at }) => pieces[*piece].art.rect().moved(*at),
            Self::Wrap(wrapper, _) => {
                let home = inside.moved(-wrapper.trajectory().map_or(Point::ZERO, |moved| moved.offset_at(0)));
                wrapper.trajectory().map_or(home, |moved| moved.span_of(home)).union(wrapper.action_span(home))
            }
        }
    }
}

impl Drawing {
    /// Counts each piece's uses, drops those that have none, and puts the rest in order of first use.
    pub fn renumber(&mut self) {
        let mut old: Vec<_> = self.pieces.drain(..).map(Some).collect();
        let mut number = vec![0; old.len()];
        for_each_list(&mut self.trees, &mut |_| {}, &mut |stamp| {
            if let Some(piece) = old[stamp.piece].take() {
                number[stamp.piece] = self.pieces.len();
                self.pieces.push(Piece { uses: 0, ..piece });
            }
            stamp.piece = number[stamp.piece];
            self.pieces[stamp.piece].uses += 1;
        });
    }

    /// Calls `visit` with the top list, and then the children of every wrapper.
    pub fn each_list(trees: &mut Vec<Tree<Stamp>>, mut visit: impl FnMut(&mut Vec<Tree<Stamp>>)) {
        for_each_list(trees, &mut visit, &mut |_| {});
    }
}

fn for_each_list(
    trees: &mut Vec<Tree<Stamp>>,
    list: &mut impl FnMut(&mut Vec<Tree<Stamp>>),
    leaf: &mut impl FnMut(&mut Stamp),
) {
    list(trees);
    for tree in trees {
        match tree {
            Tree::Leaf(stamp) => leaf(stamp),
            Tree::Wrap(_, children) => for_each_list(children, list, leaf),
        }
    }
}
