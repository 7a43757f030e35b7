//! Turns frames and poses into filmstrips, since a browser pays for every running animation in every frame.
//!
//! Things of which only one shows at a time are laid far apart, and one animation slides the right one into view.
//! Frames go along x. Poses that have frames of their own go along y.

use std::sync::Arc;

use itertools::Itertools;

use super::lower::{Drawing, Stamp};
use crate::motion::{Leg, Stop, Trajectory, Windows};
use crate::pixels::{Point, Rect};
use crate::stage::{Tree, Wrapper};

/// The least distance between cells. A box of other proportions than the viewBox shows what lies beside the picture.
const LEAST_PITCH: i32 = 3000;
/// Browsers place things with 32-bit floats, whose errors would show further out than this.
const LONGEST_STRIP: i32 = 12 * LEAST_PITCH;
pub const MOST_CELLS: usize = (LONGEST_STRIP / LEAST_PITCH) as usize;

/// What the markup is written from.
#[derive(Clone, Debug)]
pub enum Still {
    Stamp(Stamp),
    /// Cells with their anchor at a place. Equal cells can be defined once.
    Strip(Point, Cells),
}

/// Each cell's offset, and its stamps from there.
pub type Cells = Vec<(Point, Vec<Stamp>)>;

type Trees = Vec<Tree<Still>>;

pub fn strips(drawing: &Drawing, view: Rect) -> Trees {
    let extent = Rect::around(drawing.trees.iter().map(|tree| tree.reach(&drawing.pieces))).union(view);
    let pitch = LEAST_PITCH * (1 + 2 * extent.width().max(extent.height()) / LEAST_PITCH);
    Layout { pitch }.list(&drawing.trees).0
}

/// Cuts a list into runs. The trees of one show in windows of the same loop, and never together.
pub fn alternatives<Leaf>(mut trees: &[Tree<Leaf>]) -> impl Iterator<Item = &[Tree<Leaf>]> {
    std::iter::from_fn(move || {
        let mut free = shown(trees.first()?).map(Windows::complement);
        let fits = |tree: &&Tree<Leaf>| match (&mut free, shown(tree)) {
            (Some(free), Some(windows))
                if windows.period() == free.period() && free.intersection(windows) == *windows =>
            {
                *free = free.intersection(&windows.complement());
                true
            }
            _ => false,
        };
        let length = 1 + trees[1..].iter().take(MOST_CELLS - 1).take_while(fits).count();
        trees.split_off(..length)
    })
}

/// About how many animations a list will need.
pub fn animations<Leaf>(trees: &[Tree<Leaf>]) -> usize {
    let own = |run: &[Tree<Leaf>]| usize::from(matches!(&run[0], Tree::Wrap(wrapper, _) if wrapper.period().is_some()));
    alternatives(trees).map(own).sum::<usize>() + trees.iter().map(|tree| animations(tree.children())).sum::<usize>()
}

fn shown<Leaf>(tree: &Tree<Leaf>) -> Option<&Windows> {
    if let Tree::Wrap(Wrapper::Shown(windows), _) = tree { Some(windows) } else { None }
}

struct Layout {
    pitch: i32,
}

impl Layout {
    /// Also gives how many axes its strips take up.
    fn list(&self, trees: &[Tree<Stamp>]) -> (Trees, usize) {
        let (mut list, mut most_axes) = (Vec::with_capacity(trees.len()), 0);
        for run in alternatives(trees) {
            if let [Tree::Leaf(stamp)] = run {
                list.push(Tree::Leaf(Still::Stamp(*stamp)));
                continue;
            }
            let (contents, axes): (Vec<_>, Vec<_>) = run.iter().map(|tree| self.list(tree.children())).unzip();
            let mut axes = axes.into_iter().max().unwrap_or(0);
            let pitch = [Point::new(self.pitch, 0), Point::new(0, self.pitch)].get(axes).copied();
            match pitch.filter(|_| run.len() > 1 && self.pitch <= LONGEST_STRIP / run.len() as i32) {
                Some(pitch) => {
                    list.push(strip(&run.iter().filter_map(shown).collect_vec(), contents, pitch));
                    axes += 1;
                }
                None => list.extend(run.iter().zip(contents).filter_map(|(tree, contents)| match tree {
                    Tree::Wrap(wrapper, _) => Some(Tree::Wrap(wrapper.clone(), contents)),
                    Tree::Leaf(_) => None,
                })),
            }
            most_axes = most_axes.max(axes);
        }
        (share_moves(list), most_axes)
    }
}

/// The cells lie in the order in which they first show. A time at which none shows gets an empty cell.
fn strip(windows: &[&Windows], contents: Vec<Trees>, pitch: Point) -> Tree<Still> {
    let period = windows[0].period();
    let gaps = windows.iter().fold(Windows::always(period), |gaps, windows| gaps.intersection(&windows.complement()));
    let all = windows.iter().copied().chain([&gaps]).enumerate();
    let spans = all.flat_map(|(cell, windows)| windows.spans().iter().map(move |span| (span.clone(), cell)));
    let spans = spans.sorted_by_key(|(span, _)| span.start).collect_vec();
    let order = spans.iter().map(|&(_, cell)| cell).unique().collect_vec();
    let offset = |cell: usize| pitch * order.iter().position(|&other| other == cell).unwrap_or(0) as i32;

    let stops = spans.iter().map(|(span, cell)| Stop { span: span.clone(), offset: -offset(*cell) });
    // Going on past the last cell makes an even loop one leg.
    let end = if order.len() == spans.len() { -(pitch * order.len() as i32) } else { Point::ZERO };
    let trajectory = Trajectory { period, phase: 0, legs: Leg::through(stops, end) };
    let cells = contents.into_iter().enumerate().map(|(cell, trees)| (offset(cell), trees));
    Tree::Wrap(Wrapper::Moved(Arc::new(trajectory)), side_by_side(cells.sorted_by_key(|cell| cell.0).collect()))
}

fn side_by_side(cells: Vec<(Point, Trees)>) -> Trees {
    let stamp = |tree: &Tree<Still>| if let Tree::Leaf(Still::Stamp(stamp)) = tree { Some(*stamp) } else { None };
    let stamps = cells.iter().map(|(offset, trees)| Some((*offset, trees.iter().map(stamp).collect::<Option<_>>()?)));
    let Some(mut stills) = stamps.collect::<Option<Cells>>() else {
        return share_moves(cells.into_iter().flat_map(|(offset, trees)| moved(trees, offset)).collect());
    };
    let anchor = stills[0].1[0].at;
    stills.iter_mut().flat_map(|(_, stamps)| stamps).for_each(|stamp| stamp.at = stamp.at - anchor);
    vec![Tree::Leaf(Still::Strip(anchor, stills))]
}

/// A stamp that goes far out becomes a strip of one cell, which the markup places by a transform.
fn moved(trees: Trees, by: Point) -> Trees {
    let move_one = |tree| match tree {
        Tree::Leaf(Still::Stamp(stamp)) if by == Point::ZERO => Tree::Leaf(Still::Stamp(stamp)),
        Tree::Leaf(Still::Stamp(Stamp { piece, at })) => {
            Tree::Leaf(Still::Strip(at + by, vec![(Point::ZERO, vec![Stamp { piece, at: Point::ZERO }])]))
        }
        Tree::Leaf(Still::Strip(at, cells)) => Tree::Leaf(Still::Strip(at + by, cells)),
        Tree::Wrap(wrapper, children) => Tree::Wrap(wrapper.moved(by), moved(children, by)),
    };
    trees.into_iter().map(move_one).collect()
}

/// Neighbours that move alike are moved together.
fn share_moves(trees: Trees) -> Trees {
    let mut shared = Trees::with_capacity(trees.len());
    for tree in trees {
        match (shared.last_mut(), tree) {
            (Some(Tree::Wrap(Wrapper::Moved(one), ours)), Tree::Wrap(Wrapper::Moved(other), theirs))
                if *one == other =>
            {
                ours.extend(theirs);
            }
            (_, tree) => shared.push(tree),
        }
    }
    shared
}
