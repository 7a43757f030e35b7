//! Drops what is never seen, and tells each piece which of its pixels are covered wherever it is placed.
//!
//! Paint covers only what shares its fate. A page may hide or move a hook, and a trajectory moves its children, so nothing
//! inside those covers anything outside, or the other way round. What shows only at times can be covered from outside.

use rustc_hash::FxHashMap;

use super::lower::{Drawing, Stamp};
use crate::pixels::{Color, Point, Raster, Rect, Region};
use crate::stage::{Tree, Wrapper};

pub fn cull(drawing: &mut Drawing, view: Rect) {
    let mut masks: Vec<Masks> = drawing.pieces.iter().map(|piece| Masks::of(&piece.art)).collect();
    let mut scope = Scope { masks: &mut masks, covers: Vec::new(), view: Some(view) };
    scope.list(&mut drawing.trees);
    for (piece, masks) in drawing.pieces.iter_mut().zip(masks) {
        let hidden = masks
            .words
            .iter()
            .flat_map(|word| (0..64).filter(|bit| word.hidden >> bit & 1 == 1).map(|bit| word.at + Point::new(bit, 0)));
        let rect = piece.art.rect();
        piece.hidden = hidden.filter(|&point| rect.contains(point)).collect::<Region>();
    }
}

struct Masks {
    rect: Rect,
    words: Vec<Word>,
}

/// Up to 64 pixels of a row, the leftmost in the lowest bit.
struct Word {
    at: Point,
    painted: u64,
    opaque: u64,
    /// At every placement so far.
    hidden: u64,
}

impl Masks {
    fn of(art: &Raster) -> Self {
        let bits = |pixels: &[Color], test: fn(Color) -> bool| {
            pixels.iter().rfold(0, |bits, &color| bits << 1 | u64::from(test(color)))
        };
        let words = art.rows().flat_map(|(y, row)| {
            (art.rect().left..).step_by(64).zip(row.chunks(64)).map(move |(x, pixels)| Word {
                at: Point::new(x, y),
                painted: bits(pixels, |color| !color.is_clear()),
                opaque: bits(pixels, Color::is_opaque),
                hidden: u64::MAX,
            })
        });
        Self { rect: art.rect(), words: words.collect() }
    }
}

/// The pixels under opaque paint, as words of 64 that start at multiples of 64.
#[derive(Default)]
struct Cover(FxHashMap<Point, u64>);

impl Cover {
    /// The two words that the 64 pixels from `at` fall in, and how far into the first they start.
    fn words(at: Point) -> ([Point; 2], i32) {
        ([0, 1].map(|next| Point::new((at.x >> 6) + next, at.y)), at.x & 63)
    }

    fn get(&self, at: Point) -> u64 {
        let (words, skip) = Self::words(at);
        let [low, high] = words.map(|word| self.0.get(&word).copied().map_or(0, u128::from));
        ((high << 64 | low) >> skip) as u64
    }

    fn add(&mut self, at: Point, bits: u64) {
        let (words, skip) = Self::words(at);
        let wide = u128::from(bits) << skip;
        for (word, bits) in words.into_iter().zip([wide as u64, (wide >> 64) as u64]).filter(|(_, bits)| *bits != 0) {
            *self.0.entry(word).or_default() |= bits;
        }
    }
}

struct Scope<'a> {
    masks: &'a mut [Masks],
    /// One for each enclosing list, as far out as it can cover this one.
    covers: Vec<Cover>,
    /// The viewBox, unless what is here may be moved into it.
    view: Option<Rect>,
}

impl Scope<'_> {
    /// Goes from front to back.
    fn list(&mut self, trees: &mut Vec<Tree<Stamp>>) {
        self.covers.push(Cover::default());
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
            Scope { masks: self.masks, covers: Vec::new(), view: None }.list(children);
        }
        !children.is_empty() || matches!(wrapper, Wrapper::Hook(_))
    }

    fn stamp(&mut self, Stamp { piece, at }: Stamp, more_behind: bool) -> bool {
        let Masks { rect, words } = &mut self.masks[piece];
        let covers = self.covers.iter().filter(|cover| !cover.0.is_empty());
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
