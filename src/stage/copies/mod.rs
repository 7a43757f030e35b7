//! The plan of copies. SVG paints in document order, so an item that changes place is written once for each place,
//! and each copy shows in its own windows of time.
//!
//! The nodes' [`demands`] on each other are found for the whole loop. Only nodes whose demands go round in a cycle
//! over time, a *knot*, need copies. In a knot, demands that contradict each other at one moment are [`untangle`]d,
//! the rest are laid out as one graph of [`appearances`], and a short [`sequence`] of copies is found that serves it.

mod appearances;
mod demands;
mod sequence;
mod shorten;
#[cfg(test)]
mod tests;
mod untangle;

use std::collections::BTreeMap;

use itertools::Itertools;

use self::demands::Demand;
use crate::depth::Node;
use crate::graph;
use crate::motion::{Time, Windows};
use crate::problem::Problem;

/// A node of the list, drawn at some times.
#[derive(Debug)]
pub struct Copy {
    pub node: usize,
    pub windows: Windows,
}

/// The copies of a list's nodes from back to front. Each node's copies share out the whole loop.
pub fn plan(nodes: &[Node], period: Time, warnings: &mut Vec<Problem>) -> Result<Vec<Copy>, Problem> {
    let whole = |node| Copy { node, windows: Windows::always(period) };
    if nodes.len() < 2 || !nodes.iter().any(Node::moves) {
        return Ok((0..nodes.len()).map(whole).collect());
    }
    let demands = demands::over_loop(nodes, period)?;
    let edges = demands.iter().map(Demand::edge).dedup().collect_vec();
    let knot = graph::components(nodes.len(), edges.iter().copied());
    let between = edges.iter().map(|&(a, b)| (knot[a], knot[b])).filter(|(a, b)| a != b).collect_vec();
    let mut inside: BTreeMap<usize, Vec<Demand>> = BTreeMap::new();
    for demand in demands.into_iter().filter(|demand| knot[demand.first] == knot[demand.second]) {
        inside.entry(knot[demand.first]).or_default().push(demand);
    }

    let mut copies = Vec::new();
    for node in graph::least_first(nodes.len(), &between, |_| unreachable!("cycles lie inside knots")) {
        if let Some(demands) = inside.remove(&node) {
            let appearances = appearances::lay_out(nodes, untangle::untangle(demands, period), warnings);
            copies.extend(sequence::copies(&appearances, period));
        } else if knot[node] == node {
            copies.push(whole(node));
        }
    }
    Ok(copies)
}
