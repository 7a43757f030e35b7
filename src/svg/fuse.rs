//! Joins the pieces of an object that are only ever drawn together, such as a block and the still part of its waves,
//! so that they share their colours' paths and one placement.

use rustc_hash::FxHashMap;

use super::lower::Drawing;
use crate::pixels::Point;
use crate::stage::Tree;

/// Without `may_mix`, half-clear paint is not fused onto other paint.
pub fn fuse(drawing: &mut Drawing, may_mix: bool) {
    drawing.renumber();
    let mut followed: FxHashMap<(usize, usize), usize> = FxHashMap::default();
    Drawing::each_list(&mut drawing.trees, |list| {
        for pair in list.windows(2) {
            if let [Tree::Leaf(under), Tree::Leaf(over)] = pair
                && under.at == over.at
            {
                *followed.entry((under.piece, over.piece)).or_default() += 1;
            }
        }
    });
    let pieces = &mut drawing.pieces;
    let mut absorbed = vec![false; pieces.len()];
    // Pieces are in order of first use, so going backwards folds a chain into its head.
    for over in (1..pieces.len()).rev() {
        let (a, b) = (&pieces[over - 1], &pieces[over]);
        let mixes = || b.art.pixels().iter().any(|color| color.is_half_clear());
        if a.name == b.name
            && a.uses == b.uses
            && followed.get(&(over - 1, over)) == Some(&a.uses)
            && (may_mix || !mixes())
        {
            let mut art = a.art.cropped(a.art.rect().union(b.art.rect()));
            art.paint(&b.art, Point::ZERO);
            (pieces[over - 1].art, absorbed[over]) = (art, true);
        }
    }
    Drawing::each_list(&mut drawing.trees, |list| {
        list.retain(|tree| !matches!(tree, Tree::Leaf(stamp) if absorbed[stamp.piece]))
    });
}
