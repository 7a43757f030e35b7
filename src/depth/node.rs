use std::sync::Arc;

use super::order::rest_order;
use super::reach::Reaches;
use super::{DepthBox, NodeAt};
use crate::limits;
use crate::model::{DepthBand, Entry, Group, Item, ItemPath, Object, Origin, Scene};
use crate::motion::{Stop, Time, Track, Windows};
use crate::pixels::{Point, Rect, Region};
use crate::problem::{Place, Problem};

/// The nodes of a scene or a group, in rest order.
pub struct List<'a> {
    pub nodes: Vec<Node<'a>>,
    /// Sets of `nodes` that are each behind another, so that no order suits them all.
    pub cycles: Vec<Vec<usize>>,
}

/// What sorts as one thing.
pub struct Node<'a> {
    pub kind: NodeKind<'a>,
    /// In the file; for a run, its first group's.
    pub path: ItemPath,
    pub band: DepthBand,
    /// At rest. An empty group has none.
    pub depth_box: Option<DepthBox>,
    /// The times at which an item shows a pose with another box, and that box at rest.
    pose_boxes: Vec<(Windows, DepthBox)>,
    /// The pixels that it may paint at rest, counted from `at`.
    pub reach: Arc<Region>,
    /// An item's anchor at rest. A group has no anchor, so any point serves.
    pub at: Point,
    /// A group's.
    group_track: Option<Box<Track>>,
}

pub enum NodeKind<'a> {
    Item(&'a Item, Option<Box<Track>>),
    Group(&'a Group, List<'a>),
    /// Neighbouring groups with a `data-class`, in the file's order.
    Run(Vec<Node<'a>>),
}

impl<'a> List<'a> {
    /// Sorts every list of a scene.
    pub fn of(scene: &'a Scene) -> Result<Self, Problem> {
        Builder { scene, reaches: Reaches::default(), for_file: false }.list(&scene.entries)
    }

    /// The order that the scene's file should have. Grids and included scenes are left out, and the entries between two
    /// of them are sorted by themselves: one that passed a grid might change which of two things on one spot is on top.
    pub fn for_file(scene: &'a Scene) -> Result<Self, Problem> {
        Builder { scene, reaches: Reaches::default(), for_file: true }.list(&scene.entries)
    }

    /// The file's index of each entry, in rest order.
    #[cfg(test)]
    pub fn file_indices(&self) -> Vec<usize> {
        self.entries().filter_map(|node| node.path.0.last().copied()).collect()
    }

    /// The nodes, with each run opened into its groups.
    pub fn entries(&self) -> impl Iterator<Item = &Node<'a>> {
        self.nodes.iter().flat_map(|node| match &node.kind {
            NodeKind::Run(groups) => groups.as_slice(),
            _ => std::slice::from_ref(node),
        })
    }
}

impl<'a> Node<'a> {
    pub fn track(&self) -> Option<&Track> {
        match &self.kind {
            NodeKind::Item(_, track) => track.as_deref(),
            _ => self.group_track.as_deref(),
        }
    }

    pub fn moves(&self) -> bool {
        self.track().is_some_and(|track| track.trajectory.moves())
    }

    /// Whether its box is ever elsewhere, or of another size, than at rest.
    pub fn changes_depth(&self) -> bool {
        self.moves() || !self.pose_boxes.is_empty()
    }

    /// The node during one of its own [`Self::stops`].
    pub fn during(&'a self, stop: &Stop) -> NodeAt<'a> {
        let posed = self.pose_boxes.iter().find(|(windows, _)| windows.contains(stop.span.start));
        NodeAt { node: self, shift: stop.offset, depth_box: posed.map(|(_, posed)| posed).or(self.depth_box.as_ref()) }
    }

    pub fn members(&self) -> &[Node<'a>] {
        match &self.kind {
            NodeKind::Item(..) => &[],
            NodeKind::Group(_, list) => &list.nodes,
            NodeKind::Run(groups) => groups,
        }
    }

    /// The rectangle round its reach at rest.
    pub fn bounds(&self) -> Rect {
        self.reach.bounds().moved(self.at)
    }

    /// Where it is through a loop of `period`, counted from where it rests, shown or not.
    pub fn stops(&self, period: Time) -> Vec<Stop> {
        let Some(Track { trajectory, .. }) = self.track() else {
            return vec![Stop { span: 0..period, offset: Point::ZERO }];
        };
        let rest = trajectory.offset_at(0);
        trajectory.stops().map(|stop| Stop { offset: stop.offset - rest, ..stop }).collect()
    }

    /// Its reach over the whole loop, and the point that this is counted from.
    fn journey(&self) -> (Arc<Region>, Point) {
        match self.track() {
            Some(Track { trajectory, .. }) => {
                (Arc::new(trajectory.sweep(&self.reach)), self.at - trajectory.offset_at(0))
            }
            None => (self.reach.clone(), self.at),
        }
    }

    pub fn origin(&self) -> &'a Origin {
        match &self.kind {
            NodeKind::Item(item, _) => &item.origin,
            NodeKind::Group(group, _) => &group.origin,
            NodeKind::Run(groups) => groups[0].origin(),
        }
    }

    pub fn place(&self) -> Option<&'a Place> {
        self.origin().place()
    }

    pub(super) fn too_crowded(&self) -> Problem {
        let (pairs, each) = (limits::OVERLAPS, limits::OVERLAPS_PER_ITEM);
        Problem::error(format!("too many things overlap round {}", self.describe()))
            .hint(format!("the limit for one list is {pairs} pairs and {each} for each item; look for repeated items"))
            .near(self.place())
    }

    /// For messages.
    pub fn describe(&self) -> String {
        let path = &self.path;
        match &self.kind {
            NodeKind::Item(item @ Item { origin: Origin::Map, .. }, _) => format!("the map's `{}`", item.name()),
            NodeKind::Item(item, _) => format!("`{}` (item {path})", item.name()),
            NodeKind::Group(Group { id: Some(id), .. }, _) => format!("`{id}` (group {path})"),
            NodeKind::Group(..) => format!("group {path}"),
            NodeKind::Run(_) => format!("the variants from group {path}"),
        }
    }
}

struct Builder<'a> {
    scene: &'a Scene,
    reaches: Reaches,
    for_file: bool,
}

impl<'a> Builder<'a> {
    fn list(&mut self, entries: &'a [Entry]) -> Result<List<'a>, Problem> {
        if !self.for_file {
            return self.sorted(entries);
        }
        let mut nodes = Vec::new();
        for stretch in entries.chunk_by(|entry, next| entry.is_just_before(next.path())) {
            if self.scene.expansion_of(stretch[0].path()).is_none() {
                nodes.extend(self.sorted(stretch)?.nodes);
            }
        }
        Ok(List { nodes, cycles: Vec::new() })
    }

    fn sorted(&mut self, entries: &'a [Entry]) -> Result<List<'a>, Problem> {
        let node = |entry: &'a Entry| match entry {
            Entry::Item(item) => Ok(self.item(item)),
            Entry::Group(group) => self.group(group),
            Entry::Run(run) => {
                let groups = run.iter().map(|group| self.group(group)).collect::<Result<_, _>>()?;
                Ok(holder(NodeKind::Run(groups), run[0].path.clone(), run[0].band))
            }
        };
        rest_order(entries.iter().map(node).collect::<Result<_, _>>()?)
    }

    fn group(&mut self, group: &'a Group) -> Result<Node<'a>, Problem> {
        let mut node = holder(NodeKind::Group(group, self.list(&group.entries)?), group.path.clone(), group.band);
        if let Some(track) = Track::of_group(group, self.scene) {
            let start = track.trajectory.offset_at(0);
            (node.at, node.depth_box) = (node.at + start, node.depth_box.map(|members| members.moved(start)));
            node.group_track = Some(track.into());
        }
        Ok(node)
    }

    fn item(&mut self, item: &'a Item) -> Node<'a> {
        let projection = self.scene.projection;
        let (placed, level) = (projection.point(item.at), item.at.level());
        let track = Track::of(item, self.scene).map(Box::new);
        let at = track.iter().fold(placed, |placed, track| placed + track.trajectory.offset_at(0));
        let first_pose = track.iter().flat_map(|track| &track.poses).find(|pose| pose.windows.contains(0));
        let object = first_pose.map_or(&item.object, |pose| &pose.object).clone();
        let depth_box = |object: &Object| DepthBox::new(object.body, at, level, projection);
        let poses = track.iter().flat_map(|track| &track.poses).filter(|pose| pose.object.body != object.body);
        Node {
            pose_boxes: poses.map(|pose| (pose.windows.clone(), depth_box(&pose.object))).collect(),
            kind: NodeKind::Item(item, track),
            path: item.path.clone(),
            band: item.band,
            depth_box: Some(depth_box(&object)),
            reach: self.reaches.of_item(item),
            group_track: None,
            at,
        }
    }
}

/// A group or a run, with its members' box at time 0 and their reach over the whole loop.
fn holder(kind: NodeKind<'_>, path: ItemPath, band: DepthBand) -> Node<'_> {
    let mut node = Node {
        kind,
        path,
        band,
        depth_box: None,
        pose_boxes: Vec::new(),
        reach: Arc::default(),
        at: Point::ZERO,
        group_track: None,
    };
    node.depth_box = node.members().iter().filter_map(|member| member.depth_box).reduce(DepthBox::union);
    (node.reach, node.at) = match node.members() {
        [only] if !only.moves() => (only.reach.clone(), only.at),
        members => {
            let journeys: Vec<_> = members.iter().map(Node::journey).collect();
            (Arc::new(Region::union(journeys.iter().map(|(reach, at)| (reach.as_ref(), *at)))), Point::ZERO)
        }
    };
    node
}
