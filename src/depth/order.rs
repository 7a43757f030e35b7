//! The rest order of one list: right in depth, and otherwise as near to the file's order as it can be.

use std::cmp::Ordering;

use itertools::Itertools;

use super::cycles::Cycles;
use super::{DepthBox, List, Node, NodeAt};
use crate::graph::{self, Crowded, Edge, Neighbours};
use crate::problem::Problem;

pub fn rest_order(mut listed: Vec<Node<'_>>) -> Result<List<'_>, Problem> {
    if listed.len() < 2 {
        return Ok(List { nodes: listed, cycles: Vec::new() });
    }
    listed.sort_by_key(|node| node.band);
    let mut rank = vec![0; listed.len()];
    let (mut cycles, mut start) = (Vec::new(), 0);
    for band in listed.chunk_by(|a, b| a.band == b.band) {
        let (order, band_cycles) = sort_band(band, &behind(band)?);
        order.iter().enumerate().for_each(|(place, index)| rank[start + index] = start + place);
        let ranks = |cycle: Vec<usize>| cycle.iter().map(|index| rank[start + index]).sorted().collect();
        cycles.extend(band_cycles.into_iter().map(ranks));
        start += band.len();
    }
    let nodes = listed.into_iter().zip(rank).sorted_unstable_by_key(|(_, rank)| *rank).map(|(node, _)| node);
    Ok(List { nodes: nodes.collect(), cycles })
}

/// The order, and the cycles that it had to break.
fn sort_band(nodes: &[Node], edges: &[Edge]) -> (Vec<usize>, Vec<Vec<usize>>) {
    let (mut cycles, mut found) = (None, Vec::new());
    let waited = graph::least_first(nodes.len(), edges, |placed| {
        let cycles = cycles.get_or_insert_with(|| {
            let cycles = Cycles::new(nodes.iter().map(|node| node.depth_box.map(DepthBox::key)).collect(), edges);
            found = cycles.all();
            cycles
        });
        cycles.take_least(placed)
    });
    if !found.is_empty() {
        return (waited, found);
    }
    let pulled = pull(nodes.len(), edges);
    (if displaced(&pulled) < displaced(&waited) { pulled } else { waited }, Vec::new())
}

/// Each node that is behind another, with that other, in rising order.
fn behind(nodes: &[Node]) -> Result<Vec<Edge>, Problem> {
    let ordered = |(a, b): Edge| match NodeAt::rest(&nodes[a]).depth_against(NodeAt::rest(&nodes[b])) {
        Ordering::Less => Some((a, b)),
        Ordering::Greater => Some((b, a)),
        Ordering::Equal => None,
    };
    let pairs =
        graph::overlapping(nodes.iter().map(Node::bounds)).map_err(|Crowded(node)| nodes[node].too_crowded())?;
    Ok(pairs.into_iter().filter_map(ordered).sorted_unstable().collect())
}

/// Walks the list, placing before each node whatever is behind it.
fn pull(count: usize, edges: &[Edge]) -> Vec<usize> {
    let before = Neighbours::before(count, edges);
    let (mut order, mut seen) = (Vec::with_capacity(count), vec![false; count]);
    let mut stack = Vec::new();
    for root in 0..count {
        if !std::mem::replace(&mut seen[root], true) {
            stack.push((root, before.of(root)));
        }
        while let Some((node, needs)) = stack.last_mut() {
            if let Some(need) = needs.find(|&need| !seen[need]) {
                seen[need] = true;
                stack.push((need, before.of(need)));
            } else {
                order.push(*node);
                stack.pop();
            }
        }
    }
    order
}

/// How many must move: all but the longest rising subsequence.
fn displaced(order: &[usize]) -> usize {
    let mut tails: Vec<usize> = Vec::new();
    for &old in order {
        match tails.partition_point(|&tail| tail < old) {
            end if end == tails.len() => tails.push(old),
            at => tails[at] = old,
        }
    }
    order.len() - tails.len()
}
