//! Rewrites the short loops of one item as a single loop, so that they need one animation.
//!
//! A walking figure may have four loops for its legs and two swaying hands, yet look only four ways in all. Each of
//! those moments is then written out whole.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::lower::Stamp;
use super::strips;
use crate::motion::{Time, Trajectory, Windows};
use crate::pixels::Point;
use crate::stage::{Tree, Wrapper};

type Trees = Vec<Tree<Stamp>>;

const MOST_MOMENTS: usize = strips::MOST_CELLS;
/// How many more stamps it is worth to save an animation.
const STAMPS_PER_ANIMATION: usize = 12;

pub fn as_one_loop(mut trees: Trees) -> Trees {
    if strips::animations(&trees) < 2 {
        return trees;
    }
    if trees.len() > 1 && strips::alternatives(&trees).count() == 1 {
        // Poses that share their moments can share an animation too.
        let poses = trees.iter().map(Tree::children).collect_vec();
        for (tree, moments) in written_out(&poses).into_iter().flatten().enumerate() {
            if let Tree::Wrap(_, children) = &mut trees[tree] {
                *children = moments;
            }
        }
    } else if let Some((first, last)) = trees.iter().positions(|tree| tree.leaf().is_none()).minmax().into_option()
        && let Some(moments) = written_out(&[&trees[first..=last]])
    {
        trees.splice(first..=last, moments.into_iter().flatten());
    }
    trees
}

/// Each list as the same series of moments, if that is worth it.
fn written_out(lists: &[&[Tree<Stamp>]]) -> Option<Vec<Trees>> {
    let mut loops = Vec::new();
    let before: usize = lists.iter().map(|list| find_loops(list, &mut loops)).sum::<Option<_>>()?;
    let period = loops.iter().map(|(period, _)| *period).max()?;
    if loops.iter().any(|(own, _)| period % own != 0 || period / own > MOST_MOMENTS as Time) {
        return None;
    }
    let repeated = loops.iter().flat_map(|(own, changes)| {
        (0..period / own).cartesian_product(changes).map(move |(round, time)| round * own + time)
    });
    let starts: BTreeSet<Time> = repeated.chain([0]).collect();
    if starts.len() > MOST_MOMENTS {
        return None;
    }

    let mut after = 0;
    let write_out = |list: &&[Tree<Stamp>]| {
        let moments = starts.iter().copied().chain([period]).tuple_windows().flat_map(|(start, end)| {
            let mut stamps = Vec::new();
            Tree::showing(list, start, Point::ZERO, Trajectory::shift_at, &mut |stamp, shift, _| {
                stamps.push(Tree::Leaf(Stamp { at: stamp.at + shift, ..*stamp }));
            });
            after += stamps.len();
            Wrapper::Shown(Windows::new(period, Some(start..end))).round(stamps)
        });
        moments.collect_vec()
    };
    let written = lists.iter().map(write_out).collect_vec();
    let saved = lists.iter().map(|list| strips::animations(list)).sum::<usize>() - 1;
    (saved > 0 && after <= before + saved * STAMPS_PER_ANIMATION).then_some(written)
}

/// Adds each loop's period and changes, and counts the stamps. Gives nothing for trees that cannot be written out.
fn find_loops(trees: &[Tree<Stamp>], loops: &mut Vec<(Time, Vec<Time>)>) -> Option<usize> {
    let count = |tree: &Tree<Stamp>| match tree {
        Tree::Leaf(_) => Some(1),
        Tree::Wrap(wrapper @ (Wrapper::Shown(_) | Wrapper::Moved(_)), children) => {
            let changes = wrapper.changes().take(MOST_MOMENTS + 1).collect_vec();
            loops.push((wrapper.period()?, Some(changes).filter(|changes| changes.len() <= MOST_MOMENTS)?));
            find_loops(children, loops)
        }
        Tree::Wrap(..) => None,
    };
    trees.iter().map(count).sum()
}
