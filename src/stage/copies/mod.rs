//! The plan of copies. SVG paints in document order, so an item that changes place is written once for each place,
//! and each copy shows in its own windows of time.
//!
//! 1. `constraints` finds which node must be drawn before which, over the whole loop. Only nodes whose constraints go
//!    round in a cycle over time, a strongly connected *component*, need copies.
//! 2. `conflicts` drops the constraints of a component that contradict firmer ones at the same moment.
//! 3. `intervals` lays the rest out as one graph, in which `pinning` has each still node stand once if it can.
//! 4. `sequence` finds a row of copies that serves that graph, and `shorten` searches for a shorter one.
//!
//! `docs/depth.md` works through an example.

mod conflicts;
mod constraints;
mod intervals;
mod pinning;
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
            let component = conflicts::resolve(constraints, period);
            let members = component.nodes.clone();
            let planned = sequence::copies(&pinning::lay_out(nodes, component, warnings)?, period);
            copies.extend(planned.into_iter().map(|copy| NodeCopy { node: members[copy.node], ..copy }));
        } else if component[node] == node {
            copies.push(whole(node));
        }
    }
    Ok(copies)
}
