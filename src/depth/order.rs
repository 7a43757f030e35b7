//! The rest order of one list: right in depth, and otherwise as near to the file's order as it can be.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::{List, Node, DepthBox, NodeAt};
use crate::graph::{self, Crowded, Edge, Neighbours};
use crate::problem::Problem;

pub fn rest_order(mut listed: Vec<Node<'_>>) -> Result<List<'_>, Problem> {
    if listed.len() < 2 {
        return Ok(List { nodes: listed, cycles: Vec::new() });
    }
    listed.sort_by_key(|node| node.mark);
    let mut rank = vec![0; listed.len()];
    let (mut cycles, mut start) = (Vec::new(), 0);
    for band in listed.chunk_by(|a, b| a.mark == b.mark) {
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
    let mut components = None;
    let waited = graph::least_first(nodes.len(), edges, |placed| {
        components.get_or_insert_with(|| Knots::new(nodes, edges)).take_loosest(placed)
    });
    if let Some(components) = components {
        return (waited, components.cycles);
    }
    let pulled = pull(nodes.len(), edges);
    (if displaced(&pulled) < displaced(&waited) { pulled } else { waited }, Vec::new())
}

/// Each node that is behind another, with that other, in rising order.
fn behind(nodes: &[Node]) -> Result<Vec<Edge>, Problem> {
    let ordered = |(a, b): Edge| match NodeAt::at_rest(&nodes[a]).depth_against(NodeAt::at_rest(&nodes[b])) {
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
            stack.push((root, before.of(root).iter()));
        }
        while let Some((node, needs)) = stack.last_mut() {
            if let Some(&need) = needs.find(|&&need| !seen[need]) {
                seen[need] = true;
                stack.push((need, before.of(need).iter()));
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

/// The cycles of a band.
struct Knots<'a> {
    nodes: &'a [Node<'a>],
    before: Neighbours,
    /// Those at the start.
    cycles: Vec<Vec<usize>>,
    /// Those of the nodes still to be placed, by their node with the least key.
    unbroken: BTreeMap<(Option<i64>, usize), Vec<usize>>,
}

impl<'a> Knots<'a> {
    fn new(nodes: &'a [Node], edges: &[Edge]) -> Self {
        let before = Neighbours::before(nodes.len(), edges);
        let mut components = Self { nodes, before, cycles: Vec::new(), unbroken: BTreeMap::new() };
        components.find_among(&(0..nodes.len()).collect_vec());
        components.cycles = components.unbroken.values().cloned().sorted().collect();
        components
    }

    /// `members` rise.
    fn find_among(&mut self, members: &[usize]) {
        let needs =
            |index: usize| self.before.of(members[index]).iter().filter_map(|need| members.binary_search(need).ok());
        let edges = (0..members.len()).flat_map(|index| needs(index).map(move |need| (need, index)));
        let by_component = graph::components(members.len(), edges).into_iter().zip(members).sorted().collect_vec();
        for cycle in by_component.chunk_by(|a, b| a.0 == b.0).filter(|cycle| cycle.len() > 1) {
            let cycle = cycle.iter().map(|&(_, &node)| node).collect_vec();
            let least = cycle.iter().map(|&node| (self.nodes[node].depth_box.map(DepthBox::key), node)).min();
            self.unbroken.extend(least.map(|least| (least, cycle)));
        }
    }

    /// Among the cycles that wait for nothing outside themselves, takes out the node with the least key.
    fn take_loosest(&mut self, placed: &[bool]) -> usize {
        let is_free = |cycle: &[usize]| {
            let mut needs = cycle.iter().flat_map(|&node| self.before.of(node));
            needs.all(|need| placed[*need] || cycle.binary_search(need).is_ok())
        };
        let loosest = self.unbroken.extract_if(.., |_, cycle| is_free(cycle)).next();
        let ((_, least), mut cycle) = loosest.expect("only a cycle stops the sort");
        cycle.retain(|&node| node != least);
        self.find_among(&cycle);
        least
    }
}
