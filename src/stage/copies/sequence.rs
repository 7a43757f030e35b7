//! A short sequence of copies that has room for every interval in order: a common supersequence of all the moments.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use itertools::Itertools;

use super::NodeCopy;
use super::intervals::Intervals;
use super::shorten::{Position, Shortened, shortened};
use crate::graph::{self, Neighbours, Waiting};
use crate::motion::{Span, Time, Windows};

/// How many of its later intervals are looked at to choose a copy for a member.
const LOOKAHEAD: usize = 64;

/// Each copy names its node by its place among the members.
pub fn copies(graph: &Intervals, period: Time) -> Vec<NodeCopy> {
    let (positions, rank) = greedy(graph);
    let sequence = shortened(graph, positions, &rank);
    let chosen = choose(graph, &sequence);

    let mut spans: BTreeMap<(Position, usize), Vec<Span>> = BTreeMap::new();
    for (member, vertices) in sequence.intervals_of.iter().enumerate() {
        let changes =
            vertices.iter().map(|&vertex| (chosen[vertex], graph.vertices[vertex].from)).dedup_by(|a, b| a.0 == b.0);
        for ((position, start), (_, end)) in changes.chain([(0, period)]).tuple_windows() {
            spans.entry((position, member)).or_default().push(start..end);
        }
    }
    let copy = |((_, member), spans): ((_, usize), _)| NodeCopy { node: member, windows: Windows::new(period, spans) };
    spans.into_iter().map(copy).collect()
}

/// Builds the sequence from the back, always writing the member that has the greatest share of its intervals free.
/// Gives each member's positions, and each vertex's rank in an order that the edges allow.
fn greedy(graph: &Intervals) -> (Vec<Vec<Position>>, Vec<usize>) {
    let members = graph.members;
    let mut waiting = Waiting::new(graph.vertices.len(), &graph.edges);
    let (mut free, mut left) = (vec![Vec::new(); members], vec![0; members]);
    graph.vertices.iter().for_each(|vertex| left[vertex.member] += 1);
    waiting.free().for_each(|vertex| free[graph.vertices[vertex].member].push(vertex));
    let share = |free: &[usize], left: usize| (free.len() << 20) / left.max(1);
    let mut queue: BinaryHeap<_> = (0..members).map(|member| (share(&free[member], left[member]), member)).collect();

    let (mut positions, mut rank) = (vec![Vec::new(); members], vec![0; graph.vertices.len()]);
    let mut written = 0;
    while let Some((queued, member)) = queue.pop() {
        if free[member].is_empty() || queued != share(&free[member], left[member]) {
            continue;
        }
        written += 1;
        positions[member].push(written as Position);
        let mut freed = Vec::new();
        for vertex in std::mem::take(&mut free[member]) {
            left[member] -= 1;
            rank[vertex] = written;
            waiting.place(vertex, |next| {
                free[graph.vertices[next].member].push(next);
                freed.push(graph.vertices[next].member);
            });
        }
        queue.extend(
            freed.into_iter().sorted_unstable().dedup().map(|member| (share(&free[member], left[member]), member)),
        );
    }
    (positions, rank)
}

/// A copy for each vertex, such that members seldom change copies: each change costs two keyframes.
fn choose(graph: &Intervals, sequence: &Shortened) -> Vec<Position> {
    let (count, room) = (graph.vertices.len(), &sequence.rooms);
    let in_order = graph::least_first(count, &graph.edges, |_| unreachable!("the graph has no cycle"));
    let before = Neighbours::before(count, &graph.edges);
    let mut chosen = graph.vertices.iter().map(|vertex| sequence.positions[vertex.member][0]).collect_vec();
    let mut current = vec![None; graph.members];
    for vertex in in_order {
        let member = graph.vertices[vertex].member;
        let allowed = before.of(vertex).map(|other| chosen[other] + 1).max().unwrap_or(Position::MIN)..room[vertex].end;
        let own = &sequence.intervals_of[member];
        let ahead = || &own[own.partition_point(|&other| other < vertex)..];
        let lasts = |position: &Position| {
            ahead().iter().take(LOOKAHEAD).take_while(|&&later| room[later].contains(position)).count()
        };
        chosen[vertex] = current[member].filter(|position| allowed.contains(position)).unwrap_or_else(|| {
            let fitting = sequence.positions[member].iter().copied().filter(|position| allowed.contains(position));
            // A near copy lets the one left behind linger, and disturbs the fewest neighbours.
            let distance = |position: &Position| position.abs_diff(current[member].unwrap_or(0));
            fitting
                .max_by_key(|position| (lasts(position), Reverse(distance(position))))
                .expect("the sequence has room for every vertex")
        });
        current[member] = Some(chosen[vertex]);
    }
    chosen
}
