//! Drops what is never seen, and tells each piece which of its pixels are covered wherever it is placed.
//!
//! A pixel may hide another only if it is always there when the other is. A page may hide or move a hook, and a
//! trajectory moves its children, so nothing inside those covers anything outside, or the other way round. What shows
//! only at times can be covered from outside.

use itertools::izip;

use super::lower::{Drawing, Stamp};
use crate::pixels::{Bits, Color, Mask, Point, Raster, Rect, Region};
use crate::stage::Tree;

pub fn cull(drawing: &mut Drawing, view: Rect) {
    let mut coverage: Vec<Coverage> = drawing.pieces.iter().map(|piece| Coverage::of(&piece.art)).collect();
    let mut scope = Scope { coverage: &mut coverage, covers: Vec::new(), view: Some(view) };
    scope.list(&mut drawing.trees);
    for (piece, Coverage { rect, words }) in drawing.pieces.iter_mut().zip(coverage) {
        let hidden = words.iter().flat_map(|word| Bits { at: word.at, bits: word.hidden }.points());
        piece.hidden = hidden.filter(|&point| rect.contains(point)).collect::<Region>();
    }
}

/// What one piece paints, and what is hidden of it.
struct Coverage {
    rect: Rect,
    words: Vec<Word>,
}

/// Three [`Bits`] at one place.
struct Word {
    at: Point,
    painted: u64,
    opaque: u64,
    /// At every placement so far.
    hidden: u64,
}

impl Coverage {
    fn of(art: &Raster) -> Self {
        let words = izip!(Bits::of(art, |color| !color.is_clear()), Bits::of(art, Color::is_opaque)).map(
            |(painted, opaque)| Word { at: painted.at, painted: painted.bits, opaque: opaque.bits, hidden: u64::MAX },
        );
        Self { rect: art.rect(), words: words.collect() }
    }
}

struct Scope<'a> {
    coverage: &'a mut [Coverage],
    /// The opaque paint so far of each enclosing list, as far out as it can cover this one.
    covers: Vec<Mask>,
    /// The viewBox, unless what is here may be moved into it.
    view: Option<Rect>,
}

impl Scope<'_> {
    /// Goes from front to back.
    fn list(&mut self, trees: &mut Vec<Tree<Stamp>>) {
        self.covers.push(Mask::default());
        let mut behind = trees.len();
        trees.reverse();
        trees.retain_mut(|tree| {
            behind -= 1;
            self.is_seen(tree, behind > 0)
        });
        trees.reverse();
        self.covers.pop();
    }

    fn is_seen(&mut self, tree: &mut Tree<Stamp>, more_behind: bool) -> bool {
        let (wrapper, children) = match tree {
            Tree::Leaf(stamp) => return self.stamp(*stamp, more_behind),
            Tree::Wrap(wrapper, children) => (wrapper, children),
        };
        if wrapper.windows().is_some() {
            self.list(children);
        } else {
            Scope { coverage: self.coverage, covers: Vec::new(), view: None }.list(children);
        }
        !children.is_empty() || wrapper.stands_alone()
    }

    fn stamp(&mut self, Stamp { piece, at }: Stamp, more_behind: bool) -> bool {
        let Coverage { rect, words } = &mut self.coverage[piece];
        let covers = self.covers.iter().filter(|cover| !cover.is_empty());
        let covered = |word: &Word| covers.clone().fold(0, |bits, cover| bits | cover.get(at + word.at));
        if self.view.is_some_and(|view| !view.overlaps(rect.moved(at)))
            || words.iter().all(|word| word.painted & !covered(word) == 0)
        {
            return false;
        }
        for word in words.iter_mut().filter(|word| word.hidden != 0) {
            word.hidden &= covered(word);
        }
        if let Some(cover) = self.covers.last_mut().filter(|_| more_behind) {
            words.iter().for_each(|word| cover.add(at + word.at, word.opaque));
        }
        true
    }
}
