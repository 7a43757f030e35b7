//! Joins pieces that are only ever drawn together, so that they share their colours' paths and one placement.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::lower::{Drawing, Stamp};
use super::pieces::Piece;
use crate::pixels::{Point, Raster, Rect};
use crate::stage::Tree;

pub fn fuse(drawing: &mut Drawing) {
    drawing.renumber();
    let next = partners(drawing);
    let mut absorbed = vec![false; next.len()];
    // Pieces are in order of first use, so a chain's head comes before the rest of it.
    for head in 0..next.len() {
        if absorbed[head] {
            continue;
        }
        let pieces = &drawing.pieces;
        let mut chain = vec![Stamp { piece: head, at: Point::ZERO }];
        let (mut rect, mut area) = (pieces[head].art.rect(), pieces[head].art.rect().area());
        while let Some(&Stamp { piece, at }) = chain.last()
            && let Some(partner) = next[piece]
        {
            let added = pieces[partner.piece].art.rect().moved(at + partner.at);
            if !worth_joining(rect, added, area) {
                break;
            }
            (rect, area) = (rect.union(added), area + added.area());
            chain.push(Stamp { at: at + partner.at, ..partner });
            absorbed[partner.piece] = true;
        }
        if chain.len() > 1 {
            let mut art = Raster::blank(rect);
            chain.iter().for_each(|stamp| art.paint(&pieces[stamp.piece].art, stamp.at));
            drawing.pieces[head].art = art;
        }
    }
    Drawing::each_list(&mut drawing.trees, |list| {
        list.retain(|tree| !matches!(tree, Tree::Leaf(stamp) if absorbed[stamp.piece]))
    });
}

/// Far-apart pieces would make a picture that is mostly empty, and slow to trace.
fn worth_joining(rect: Rect, added: Rect, area: usize) -> bool {
    rect.union(added).area() <= 2 * (area + added.area())
}

/// For each piece, the one that always comes right after it and nowhere else, and how far away.
fn partners(drawing: &mut Drawing) -> Vec<Option<Stamp>> {
    let mut pairs: FxHashMap<(usize, usize, Point), usize> = FxHashMap::default();
    Drawing::each_list(&mut drawing.trees, |list| {
        for pair in list.windows(2) {
            if let [Tree::Leaf(a), Tree::Leaf(b)] = pair {
                *pairs.entry((a.piece, b.piece, b.at - a.at)).or_default() += 1;
            }
        }
    });
    let pieces = &drawing.pieces;
    let mut next = vec![None; pieces.len()];
    let always =
        |&((a, b, _), count): &((usize, usize, Point), usize)| pieces[a].uses == count && pieces[b].uses == count;
    let always = pairs.into_iter().filter(always).collect_vec();
    let twinned = if always.is_empty() { Vec::new() } else { twins(pieces) };
    for ((a, piece, at), _) in always {
        next[a] = (!twinned[a] && !twinned[piece]).then_some(Stamp { piece, at });
    }
    next
}

/// Whether each piece is another one moved or mirrored. Such art is written once as long as it stays apart.
fn twins(pieces: &[Piece]) -> Vec<bool> {
    let shape = |piece: &Piece| {
        let (art, mirrored) = (&piece.art, piece.art.mirrored());
        (art.rect().width(), art.pixels().min(mirrored.pixels()).to_vec())
    };
    let shapes = pieces.iter().map(shape).collect_vec();
    let mut counts: FxHashMap<_, usize> = FxHashMap::default();
    shapes.iter().for_each(|shape| *counts.entry(shape).or_default() += 1);
    shapes.iter().map(|shape| counts[shape] > 1).collect()
}
