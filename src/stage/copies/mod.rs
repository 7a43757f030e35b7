//! The plan of copies. SVG paints in document order, so an item that changes place is written once for each place,
//! and each copy shows in its own windows of time.
//!
//! The nodes' [`constraints`] on each other are found for the whole loop. Only nodes whose constraints go round in a cycle
//! over time, a *component*, need copies. In a component, constraints that contradict each other at one moment are [`untangle`]d,
//! the rest are laid out as one graph of [`intervals`], and a short [`sequence`] of copies is found that serves it.

mod conflicts;
mod constraints;
mod intervals;
mod sequence;
mod shorten;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use itertools::Itertools;

use self::constraints::Constraint;
use crate::depth::Node;
use crate::graph;
use crate::motion::{Time, Windows};
use crate::problem::Problem;

/// A node of the list, drawn at some times.
#[derive(Debug)]
pub struct NodeCopy {
    pub node: usize,
    pub windows: Windows,
}

/// The copies of a list's nodes from back to front. Each node's copies share out the whole loop.
pub fn plan(nodes: &[Node], period: Time, warnings: &mut Vec<Problem>) -> Result<Vec<NodeCopy>, Problem> {
    let whole = |node| NodeCopy { node, windows: Windows::always(period) };
    if nodes.len() < 2 || !nodes.iter().any(Node::changes_depth) {
        return Ok((0..nodes.len()).map(whole).collect());
    }
    let constraints = constraints::over_loop(nodes, period)?;
    let edges = constraints.iter().map(Constraint::edge).dedup().collect_vec();
    let component = graph::components(nodes.len(), edges.iter().copied());
    let between = edges.iter().map(|&(a, b)| (component[a], component[b])).filter(|(a, b)| a != b).collect_vec();
    let mut inside: BTreeMap<usize, Vec<Constraint>> = BTreeMap::new();
    for constraint in
        constraints.into_iter().filter(|constraint| component[constraint.first] == component[constraint.second])
    {
        inside.entry(component[constraint.first]).or_default().push(constraint);
    }

    let mut copies = Vec::new();
    for node in graph::least_first(nodes.len(), &between, |_| unreachable!("cycles lie inside components")) {
        if let Some(constraints) = inside.remove(&node) {
            let intervals = intervals::lay_out(nodes, conflicts::resolve(constraints, period), warnings);
            copies.extend(sequence::copies(&intervals, period));
        } else if component[node] == node {
            copies.push(whole(node));
        }
    }
    Ok(copies)
}
