//! The graph searches that depth sorting, the plan of copies and the order of markup have in common.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{RTree, RTreeObject};

use crate::limits;
use crate::pixels::Rect;

/// A vertex that must come first, and one that must come after it.
pub type Edge = (usize, usize);

/// The strongly connected component of each vertex. Two vertices share one if they are on a cycle.
pub fn components(count: usize, edges: impl IntoIterator<Item = Edge>) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::with_capacity(count, 0);
    (0..count).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(edges.into_iter().map(|(from, to)| (from as u32, to as u32)));
    let mut component = vec![0; count];
    for members in kosaraju_scc(&graph) {
        // Named for its least vertex, so that the result does not depend on the search's order.
        let least = members.iter().map(|vertex| vertex.index()).min().unwrap_or_default();
        members.iter().for_each(|vertex| component[vertex.index()] = least);
    }
    component
}

/// For each vertex, the ends of the edges that leave it. A crowd has millions, so the numbers are kept short.
pub struct Neighbours {
    starts: Vec<u32>,
    ends: Vec<u32>,
}

impl Neighbours {
    pub fn after(count: usize, edges: &[Edge]) -> Self {
        Self::new(count, edges.iter().copied())
    }

    pub fn before(count: usize, edges: &[Edge]) -> Self {
        Self::new(count, edges.iter().map(|&(first, second)| (second, first)))
    }

    fn new(count: usize, edges: impl DoubleEndedIterator<Item = Edge> + ExactSizeIterator + Clone) -> Self {
        let mut starts = vec![0; count + 1];
        edges.clone().for_each(|(from, _)| starts[from] += 1);
        (0..count).for_each(|vertex| starts[vertex + 1] += starts[vertex]);
        let mut ends = vec![0; edges.len()];
        for (from, to) in edges.rev() {
            starts[from] -= 1;
            ends[starts[from] as usize] = to as u32;
        }
        Self { starts, ends }
    }

    /// In the order of the edges.
    pub fn of(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.ends[self.starts[vertex] as usize..self.starts[vertex + 1] as usize].iter().map(|&end| end as usize)
    }
}

/// Who still waits for whom, as vertices are placed one by one.
pub struct Waiting {
    after: Neighbours,
    unplaced_before: Vec<usize>,
}

impl Waiting {
    pub fn new(count: usize, edges: &[Edge]) -> Self {
        let mut unplaced_before = vec![0; count];
        edges.iter().for_each(|&(_, second)| unplaced_before[second] += 1);
        Self { after: Neighbours::after(count, edges), unplaced_before }
    }

    /// The vertices that wait for nothing.
    pub fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.unplaced_before.len()).filter(|&vertex| self.unplaced_before[vertex] == 0)
    }

    /// Places a vertex, and calls `freed` with each one that waited for it alone.
    pub fn place(&mut self, vertex: usize, mut freed: impl FnMut(usize)) {
        for next in self.after.of(vertex) {
            self.unplaced_before[next] -= 1;
            if self.unplaced_before[next] == 0 {
                freed(next);
            }
        }
    }
}

/// The vertices in an order that the edges allow, always taking the least that is free.
/// When none is free, `break_cycle` is told which are placed, and names the next.
pub fn least_first(count: usize, edges: &[Edge], mut break_cycle: impl FnMut(&[bool]) -> usize) -> Vec<usize> {
    let mut waiting = Waiting::new(count, edges);
    let mut free: BinaryHeap<_> = waiting.free().map(Reverse).collect();
    let (mut order, mut placed) = (Vec::with_capacity(count), vec![false; count]);
    while order.len() < count {
        let vertex = free.pop().map_or_else(|| break_cycle(&placed), |Reverse(vertex)| vertex);
        placed[vertex] = true;
        order.push(vertex);
        waiting.place(vertex, |next| free.extend((!placed[next]).then_some(Reverse(next))));
    }
    order
}

/// More pairs overlap than [`limits::OVERLAPS`] allows. The rectangle with this index is in the thick of it.
pub struct Crowded(pub usize);

/// The pairs of rectangles that overlap, in rising order.
pub fn overlapping(rects: impl IntoIterator<Item = Rect>) -> Result<Vec<Edge>, Crowded> {
    overlapping_at_once(rects.into_iter().map(|rect| (rect, 0..1)))
}

/// The same for rectangles that each last for a span of time.
pub fn overlapping_at_once(boxes: impl IntoIterator<Item = (Rect, Range<i64>)>) -> Result<Vec<Edge>, Crowded> {
    let solid = boxes.into_iter().enumerate().filter(|(_, (rect, _))| !rect.is_empty()).map(|(index, (rect, span))| {
        let low = [rect.left.into(), rect.top.into(), span.start];
        let high = [i64::from(rect.right) - 1, i64::from(rect.bottom) - 1, span.end - 1];
        GeomWithData::new(Rectangle::from_corners(low, high), index)
    });
    let tree = RTree::bulk_load(solid.collect());
    // Each pair is met from both its ends. Counting only those that are kept would let a large pile run on for minutes.
    let (mut pairs, mut ends) = (Vec::new(), 0);
    for one in &tree {
        let others = tree.locate_in_envelope_intersecting(one.envelope());
        let others = others.inspect(|other| ends += usize::from(other.data != one.data));
        pairs.extend(others.filter(|other| one.data < other.data).map(|other| (one.data, other.data)));
        if ends > 2 * (limits::OVERLAPS + limits::OVERLAPS_PER_ITEM * tree.size()) {
            return Err(Crowded(one.data));
        }
    }
    pairs.sort_unstable();
    Ok(pairs)
}

/// The vertices on the way from `first`, each once, in a graph where none has more than one `next`.
pub fn chain(first: usize, next: impl Fn(usize) -> Option<usize>) -> impl Iterator<Item = usize> {
    let mut seen = rustc_hash::FxHashSet::default();
    std::iter::successors(Some(first), move |&vertex| next(vertex)).take_while(move |&vertex| seen.insert(vertex))
}
