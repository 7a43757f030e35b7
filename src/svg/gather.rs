//! Brings frame loops with the same timing together in their list, so that a lake of many tiles needs one animation.
//!
//! A loop may be painted later than its turn, as long as nothing that it passes touches its pixels.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::lower::{Drawing, Stamp};
use super::pieces::Piece;
use super::strips;
use crate::motion::Windows;
use crate::pixels::{Bits, Mask};
use crate::stage::{Tree, Wrapper};

type Trees = Vec<Tree<Stamp>>;

/// Every stamp is tested against each timing that waits, so only this many do.
const MOST_WAITING: usize = 8;

/// Loops that have not been painted yet.
struct Waiting {
    timing: Vec<Windows>,
    trees: Trees,
    pixels: Mask,
    /// Where the last of them stood in the list.
    turn: usize,
}

pub fn gather(drawing: &mut Drawing) {
    let mut words = FxHashMap::default();
    Drawing::each_list(&mut drawing.trees, |list| {
        if !strips::alternatives(list).filter_map(timing).all_unique() {
            *list = gathered(list, &drawing.pieces, &mut words);
        }
    });
}

/// The windows of a run of still frames.
fn timing(run: &[Tree<Stamp>]) -> Option<Vec<Windows>> {
    let windows = |tree: &Tree<Stamp>| match tree {
        Tree::Wrap(Wrapper::Shown(windows), frame) if frame.iter().all(|tree| tree.leaf().is_some()) => {
            Some(windows.clone())
        }
        _ => None,
    };
    run.iter().map(windows).collect::<Option<Vec<_>>>().filter(|timing| timing.len() > 1)
}

fn gathered(list: &[Tree<Stamp>], pieces: &[Piece], words: &mut FxHashMap<usize, Vec<Bits>>) -> Trees {
    let (mut turns, mut waiting): (Vec<Trees>, Vec<Waiting>) = Default::default();
    for run in strips::alternatives(list) {
        let (timing, turn) = (timing(run), turns.len());
        let is_known = timing.is_some() || run[0].leaf().is_some();
        let mut pixels = Vec::new();
        for stamp in run.iter().flat_map(|tree| [tree].into_iter().chain(tree.children())).filter_map(Tree::leaf) {
            let own = words.entry(stamp.piece).or_insert_with(|| pieces[stamp.piece].shape().words().collect());
            pixels.extend(own.iter().map(|word| Bits { at: stamp.at + word.at, ..*word }));
        }
        let is_in_the_way = |loops: &mut Waiting| {
            let touches = || pixels.iter().any(|word| loops.pixels.get(word.at) & word.bits != 0);
            Some(&loops.timing) != timing.as_ref() && (!is_known || touches())
        };
        waiting.extract_if(.., is_in_the_way).for_each(|loops| turns[loops.turn] = loops.trees);

        let Some(timing) = timing else {
            turns.push(run.to_vec());
            continue;
        };
        let joined = waiting.extract_if(.., |loops| loops.timing == timing).next();
        let mut loops = joined.unwrap_or_else(|| Waiting { timing, trees: Vec::new(), pixels: Mask::default(), turn });
        loops.trees.extend_from_slice(run);
        pixels.iter().for_each(|word| loops.pixels.add(word.at, word.bits));
        waiting.push(Waiting { turn, ..loops });
        turns.push(Vec::new());
        waiting.drain(..waiting.len().saturating_sub(MOST_WAITING)).for_each(|loops| turns[loops.turn] = loops.trees);
    }
    waiting.into_iter().for_each(|loops| turns[loops.turn] = loops.trees);
    turns.into_iter().flatten().collect_vec()
}
