//! Puts neighbouring pieces in reading order as far as their overlaps allow, since a repeated `y` costs gzip little.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::lower::{Drawing, Stamp};
use crate::graph::{self, Waiting};
use crate::pixels::Region;
use crate::stage::Tree;

pub fn line_up(drawing: &mut Drawing) {
    // Only pieces that are sorted get a shape. Those of a long animation's patches would take much memory.
    let mut shapes = vec![Region::default(); drawing.pieces.len()];
    Drawing::each_list(&mut drawing.trees, |list| {
        for run in list.chunk_by_mut(|a, b| a.leaf().is_some() && b.leaf().is_some()).filter(|run| run.len() > 2) {
            let stamps = run.iter().filter_map(Tree::leaf).copied().collect_vec();
            for &Stamp { piece, .. } in &stamps {
                if shapes[piece].bounds().is_empty() {
                    shapes[piece] = drawing.pieces[piece].shape();
                }
            }
            run.iter_mut().zip(sweeps(&stamps, &shapes)).for_each(|(tree, stamp)| *tree = Tree::Leaf(stamp));
        }
    });
}

/// Sweeps down the picture again and again, taking whatever has nothing unplaced beneath it.
fn sweeps(stamps: &[Stamp], shapes: &[Region]) -> Vec<Stamp> {
    let Ok(mut edges) = graph::overlapping(stamps.iter().map(|stamp| shapes[stamp.piece].bounds().moved(stamp.at)))
    else {
        return stamps.to_vec();
    };
    edges.retain(|&(a, b)| shapes[stamps[a].piece].meets(&shapes[stamps[b].piece], stamps[b].at - stamps[a].at));
    let mut waiting = Waiting::new(stamps.len(), &edges);
    let place = |index: usize| (stamps[index].at.y, stamps[index].at.x, index);
    let mut free: BTreeSet<_> = waiting.free().map(place).collect();
    let (mut order, mut last) = (Vec::new(), (i32::MIN, i32::MIN, 0));
    while let Some(&next) = free.range(last..).next().or(free.first()) {
        free.remove(&next);
        order.push(stamps[next.2]);
        waiting.place(next.2, |freed| _ = free.insert(place(freed)));
        last = (next.0, next.1, 0);
    }
    order
}
