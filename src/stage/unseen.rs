//! Finds the items that no visitor ever sees.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Art, Stage, Tree};
use crate::model::{ItemPath, Object};
use crate::motion::Trajectory;
use crate::pixels::{Bits, Color, Mask, Point, Raster, Rect};

/// The items that have a pixel in the view which is not always covered.
/// A page may hide a hook, so the paint in one covers only what is in it too.
pub fn seen_items(stage: &Stage) -> BTreeSet<&ItemPath> {
    let mut search = Search { view: stage.view, ..Search::default() };
    search.list(&stage.trees);
    search.seen
}

#[derive(Default)]
struct Search<'a> {
    view: Rect,
    seen: BTreeSet<&'a ItemPath>,
    /// The still, opaque paint so far of each enclosing list.
    covers: Vec<Mask>,
    /// Those that move the current list.
    trajectories: Vec<&'a Trajectory>,
    /// For each layer, what any frame paints and what all of them cover.
    words: FxHashMap<(*const Object, usize, bool), [Vec<Bits>; 2]>,
}

impl<'a> Search<'a> {
    /// Goes from front to back.
    fn list(&mut self, trees: &'a [Tree<Art>]) {
        self.covers.push(Mask::default());
        for tree in trees.iter().rev() {
            match tree {
                Tree::Leaf(art) => self.art(art),
                Tree::Wrap(wrapper, children) => {
                    let outer = self.trajectories.len();
                    self.trajectories.extend(wrapper.trajectory());
                    self.list(children);
                    self.trajectories.truncate(outer);
                }
            }
        }
        self.covers.pop();
    }

    fn art(&mut self, art: &'a Art) {
        let Some(item) = &art.item else { return };
        let [painted, opaque] =
            self.words.entry((Arc::as_ptr(&art.object), art.layer, art.flip)).or_insert_with(|| words(art));
        let shows_at = |at: Point| {
            painted.iter().any(|word| {
                let at = at + word.at;
                let bits = self.covers.iter().fold(word.bits, |bits, cover| bits & !cover.get(at));
                bits != 0 && Bits { at, bits }.points().any(|point| self.view.contains(point))
            })
        };
        if !self.seen.contains(item) && anywhere(art.at, &self.trajectories, &shows_at) {
            self.seen.insert(item);
        }
        if let ([.., cover], []) = (&mut self.covers[..], &self.trajectories[..]) {
            opaque.iter().for_each(|word| cover.add(art.at + word.at, word.bits));
        }
    }
}

/// Whether the test passes at some place to which the trajectories can take `at`.
fn anywhere(at: Point, trajectories: &[&Trajectory], test: &impl Fn(Point) -> bool) -> bool {
    let Some((outer, inner)) = trajectories.split_first() else { return test(at) };
    outer.stops().map(|stop| stop.offset).unique().any(|offset| anywhere(at + offset, inner, test))
}

fn words(art: &Art) -> [Vec<Bits>; 2] {
    let frames = &art.layer().frames;
    let rect = Rect::around(frames.iter().map(|frame| frame.art.rect()));
    let alphas = |point| frames.iter().map(move |frame| frame.art.get(point)).minmax_by_key(|color| color.alpha());
    let (least, most): (Vec<_>, Vec<_>) =
        rect.points().map(|point| alphas(point).into_option().unwrap_or_default()).unzip();
    let [least, most] = [least, most].map(|pixels| Raster::new(rect, pixels));
    let [least, most] = if art.flip { [least.mirrored(), most.mirrored()] } else { [least, most] };
    [Bits::of(&most, |color| !color.is_clear()).collect(), Bits::of(&least, Color::is_opaque).collect()]
}
