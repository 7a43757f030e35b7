//! The depth cycles of a band, and the node that goes first when only cycles are left to place.
//!
//! Cycles that share a node form one strongly connected component. Placing a node takes it out of its component, which
//! may then fall apart. To find out without searching all of it again, each component keeps two spanning trees: one of
//! paths from its root, and one of paths to it. Only the nodes that hung from the placed one need a new path.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;

use crate::graph::{self, Edge, Neighbours};

/// A node's key and its index. The least goes first.
type Rank = (Option<i64>, usize);

const NONE: usize = usize::MAX;

pub struct Cycles {
    keys: Vec<Option<i64>>,
    /// For each direction, the nodes that a node leads to.
    next: [Neighbours; 2],
    /// For each direction, each node's parent in its component's tree.
    parent: [Vec<usize>; 2],
    /// For each node, the root of its component, which is its greatest node and so the last to go.
    root: Vec<usize>,
    /// By their least nodes.
    components: BTreeMap<Rank, Component>,
}

struct Component {
    /// The least last. Some may have left.
    members: Vec<usize>,
    /// Each edge into it from outside.
    needs: Vec<Edge>,
}

impl Cycles {
    pub fn new(keys: Vec<Option<i64>>, edges: &[Edge]) -> Self {
        let count = keys.len();
        let mut cycles = Self {
            keys,
            next: [Neighbours::after(count, edges), Neighbours::before(count, edges)],
            parent: [vec![NONE; count], vec![NONE; count]],
            root: vec![NONE; count],
            components: BTreeMap::new(),
        };
        cycles.find_among(&(0..count).collect_vec());
        cycles
    }

    /// The nodes of each component, before any has been broken.
    pub fn all(&self) -> Vec<Vec<usize>> {
        let sorted = |component: &Component| component.members.iter().copied().sorted().collect();
        self.components.values().map(sorted).sorted().collect()
    }

    /// Among the components that wait for nothing outside themselves, takes out the node with the least key.
    pub fn take_least(&mut self, placed: &[bool]) -> usize {
        let is_free = |&(_, least): &Rank, Component { needs, .. }: &mut Component| {
            while needs.pop_if(|(need, member)| placed[*need] || self.root[*member] != self.root[least]).is_some() {}
            needs.is_empty()
        };
        let free = self.components.extract_if(.., is_free).next();
        let ((_, least), mut component) = free.expect("only a cycle stops the sort");
        let root = std::mem::replace(&mut self.root[least], NONE);

        let lost = [0, 1].map(|direction| self.cut_off(least, root, direction));
        let lost = lost.concat().into_iter().sorted_unstable().dedup().collect_vec();
        lost.iter().for_each(|&node| self.root[node] = NONE);
        let leaving = lost.iter().flat_map(|&node| self.next[0].of(node).map(move |next| (node, next)));
        component.needs.extend(leaving.filter(|&(_, next)| self.root[next] == root));
        self.find_among(&lost);

        while component.members.pop_if(|member| self.root[*member] != root).is_some() {}
        if let [_, .., least] = component.members[..] {
            self.components.insert(self.rank(least), component);
        }
        least
    }

    fn rank(&self, node: usize) -> Rank {
        (self.keys[node], node)
    }

    /// Adds the components that these nodes form among themselves. The nodes rise.
    fn find_among(&mut self, nodes: &[usize]) {
        let inside = |index: usize| self.next[0].of(nodes[index]).filter_map(|next| nodes.binary_search(&next).ok());
        let edges = (0..nodes.len()).flat_map(|index| inside(index).map(move |next| (index, next)));
        let by_component = graph::components(nodes.len(), edges).into_iter().zip(nodes).sorted().collect_vec();
        for found in by_component.chunk_by(|a, b| a.0 == b.0).filter(|found| found.len() > 1) {
            let members =
                found.iter().map(|&(_, &node)| node).sorted_by_key(|&node| self.rank(node)).rev().collect_vec();
            let root = members[0];
            members.iter().for_each(|&member| self.root[member] = root);
            for direction in 0..2 {
                members.iter().for_each(|&member| self.parent[direction][member] = NONE);
                self.parent[direction][root] = root;
                self.grow([root].into(), root, direction);
            }
            let entering = members.iter().flat_map(|&member| self.next[1].of(member).map(move |need| (need, member)));
            let needs = entering.filter(|&(need, _)| self.root[need] != root).collect();
            self.components.insert(self.rank(members[members.len() - 1]), Component { members, needs });
        }
    }

    /// Extends a tree from these nodes of it to all the members that they lead to.
    fn grow(&mut self, mut queue: VecDeque<usize>, root: usize, direction: usize) {
        while let Some(node) = queue.pop_front() {
            for next in self.next[direction].of(node) {
                if self.root[next] == root && self.parent[direction][next] == NONE {
                    self.parent[direction][next] = node;
                    queue.push_back(next);
                }
            }
        }
    }

    /// Mends a tree that has lost a node, and gives the members that it no longer reaches.
    fn cut_off(&mut self, gone: usize, root: usize, direction: usize) -> Vec<usize> {
        let (mut orphans, mut stack) = (Vec::new(), vec![gone]);
        while let Some(node) = stack.pop() {
            for child in self.next[direction].of(node) {
                if self.root[child] == root && self.parent[direction][child] == node {
                    self.parent[direction][child] = NONE;
                    orphans.push(child);
                    stack.push(child);
                }
            }
        }
        let neighbours = orphans.iter().flat_map(|&orphan| self.next[1 - direction].of(orphan));
        let attached = neighbours.filter(|&node| self.root[node] == root && self.parent[direction][node] != NONE);
        self.grow(attached.collect(), root, direction);
        orphans.retain(|&orphan| self.parent[direction][orphan] == NONE);
        orphans
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// The rule as it is stated, with a search of all that is left each time.
    fn least_slowly(keys: &[Option<i64>], edges: &[Edge], placed: &[bool]) -> usize {
        let left = edges.iter().copied().filter(|&(a, b)| !placed[a] && !placed[b]).collect_vec();
        let component = graph::components(keys.len(), left.iter().copied());
        let waits =
            |node: usize| left.iter().any(|&(a, b)| component[b] == component[node] && component[a] != component[b]);
        (0..keys.len()).filter(|&node| !placed[node] && !waits(node)).min_by_key(|&node| (keys[node], node)).unwrap()
    }

    #[test]
    fn each_break_is_the_one_that_a_full_search_finds() {
        let mut breaks = 0;
        for seed in 0..200 {
            let mut random = Rng::with_seed(seed);
            let keys = (0..30).map(|_| Some(random.i64(0..20))).collect_vec();
            let edges = (0..random.usize(30..120)).map(|_| (random.usize(0..30), random.usize(0..30)));
            let edges = edges.filter(|(a, b)| a != b).sorted().dedup().collect_vec();
            let mut cycles = Cycles::new(keys.clone(), &edges);
            graph::least_first(keys.len(), &edges, |placed| {
                let least = cycles.take_least(placed);
                assert_eq!(least, least_slowly(&keys, &edges, placed), "seed {seed}");
                breaks += 1;
                least
            });
        }
        assert!(breaks > 1000, "only {breaks} breaks");
    }
}
