//! Which nodes meet when, over a whole loop.

use itertools::Itertools;

use super::{Node, NodeAt};
use crate::graph::{self, Crowded};
use crate::motion::{self, Span, Stop, Time};
use crate::pixels::Rect;
use crate::problem::Problem;

/// Two shown nodes that share a pixel for a time in which neither takes a step.
pub struct Encounter<'a> {
    /// The lesser index first.
    pub pair: (usize, usize),
    pub nodes_at: (NodeAt<'a>, NodeAt<'a>),
    pub span: Span,
}

/// Stops are searched for neighbours this many at a time, since one step changes little.
const STRETCH: usize = 12;

/// `wanted` is asked before the pixels are compared, which takes longer.
pub fn encounters<'a>(
    nodes: &[&'a Node<'a>],
    period: Time,
    wanted: impl Fn(&Encounter<'a>) -> bool,
    mut found: impl FnMut(Encounter<'a>),
) -> Result<(), Problem> {
    let stops = nodes.iter().map(|node| shown_stops(node, period)).collect_vec();
    let stretches = (0..).zip(&stops).flat_map(|(node, stops)| stops.chunks(STRETCH).map(move |stops| (node, stops)));
    let stretches: Vec<(usize, &[Stop])> = stretches.collect();
    let boxes = stretches.iter().map(|&(node, stops)| {
        let swept = Rect::around(stops.iter().map(|stop| nodes[node].bounds().moved(stop.offset)));
        (swept, stops[0].span.start..stops[stops.len() - 1].span.end)
    });
    let pairs =
        graph::overlapping_at_once(boxes).map_err(|Crowded(stretch)| nodes[stretches[stretch].0].too_crowded())?;
    for (a, b) in pairs {
        let ((a, mut ours), (b, mut theirs)) = (stretches[a], stretches[b]);
        while let (Some(one), Some(other)) = (ours.first(), theirs.first()) {
            if let Some(span) = motion::shared(&one.span, &other.span) {
                let nodes_at = (nodes[a].during(one), nodes[b].during(other));
                let encounter = Encounter { pair: (a, b), nodes_at, span };
                if nodes_at.0.bounds().overlaps(nodes_at.1.bounds())
                    && wanted(&encounter)
                    && nodes_at.0.meets(nodes_at.1)
                {
                    found(encounter);
                }
            }
            if one.span.end <= other.span.end { ours = &ours[1..] } else { theirs = &theirs[1..] }
        }
    }
    Ok(())
}

fn shown_stops(node: &Node, period: Time) -> Vec<Stop> {
    let mut stops = node.stops(period);
    // A stop lies within one leg, and so is shown throughout or not at all.
    stops.retain(|stop| node.track().is_none_or(|track| track.shown.contains(stop.span.start)));
    stops
}
