//! Sorted nodes to a tree: lists become their copies, and groups and items get their wrappers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;

use super::copies::{self, NodeCopy};
use super::page::{Pointed, Target, Trigger};
use super::placement::{Placement, hook};
use super::{Art, Tree, Wrapper, linger};
use crate::depth::{List, Node, NodeKind};
use crate::model::{Body, Group, Interaction, ItemPath, Layer, Look, Object, Scene};
use crate::motion::{self, Tick, Time, Windows};
use crate::pixels::{Point, Raster, Rect};
use crate::problem::Problem;

type Trees = Vec<Tree<Art>>;

pub struct Builder<'a> {
    scene: &'a Scene,
    period: Time,
    sorted: bool,
    page_states: &'a [String],
    /// What the nodes round the current one set off.
    triggers: Vec<Trigger>,
    /// Whether the current node, or one round it, is written more than once.
    is_copied: bool,
    /// Whether it is in a copy that Tab and screen readers pass over.
    is_spare: bool,
    /// When neither its own track nor one round it hides it.
    present: Windows,
    copies: BTreeMap<ItemPath, (String, usize)>,
    problems: Vec<Problem>,
}

impl<'a> Builder<'a> {
    pub fn new(scene: &'a Scene, page_states: &'a [String]) -> Self {
        let period = motion::period(scene);
        Self {
            scene,
            period,
            sorted: true,
            page_states,
            triggers: Vec::new(),
            is_copied: false,
            is_spare: false,
            present: Windows::always(period),
            copies: BTreeMap::new(),
            problems: Vec::new(),
        }
    }

    pub fn in_file_order(self) -> Self {
        Self { sorted: false, ..self }
    }

    /// The copies of each moving item in the file's order, and the problems.
    pub fn finish(self) -> (Vec<(String, usize)>, Vec<Problem>) {
        (self.copies.into_values().collect(), self.problems.into_iter().unique().collect())
    }

    /// The backdrop, and over it the scene's sorted list.
    pub fn trees(&mut self, top: &List) -> Trees {
        let backdrop =
            self.scene.backdrop.iter().flat_map(|placed| self.placement(placed.at, None).object(&placed.object, None));
        let mut trees = backdrop.collect_vec();
        trees.extend(self.list(top));
        trees
    }

    /// The scene's `background` over the whole `view`, if it has one.
    pub fn background(&self, view: Rect) -> Trees {
        let Some(color) = self.scene.background else { return Vec::new() };
        let look = Look::Layers(vec![Layer::still(Raster::filled(view, color))]);
        let object = Object::new("background", Body::Sprite { footprint: [1, 1], height: 0 }, look);
        self.placement(Point::ZERO, None).object(&Arc::new(object), None)
    }

    fn placement<'p>(&'p self, at: Point, item: Option<&'p ItemPath>) -> Placement<'p> {
        Placement {
            at,
            flip: false,
            item,
            tick: Tick::new(self.scene.tick),
            page_states: self.page_states,
            triggers: &self.triggers,
        }
    }

    fn refuse<T>(&mut self, error: Problem) -> Vec<T> {
        self.problems.push(error);
        Vec::new()
    }

    fn list(&mut self, List { nodes, .. }: &List) -> Trees {
        let copies = if self.sorted {
            copies::plan(nodes, self.period, &mut self.problems).unwrap_or_else(|error| self.refuse(error))
        } else {
            let listed = (0..nodes.len()).sorted_by_key(|&node| &nodes[node].path);
            listed.map(|node| NodeCopy { node, windows: Windows::always(self.period) }).collect()
        };
        let mut trees = Vec::new();
        let copied: BTreeSet<usize> = copies.iter().map(|copy| copy.node).duplicates().collect();
        // For each node, its copies so far, and the time that those further forward have left to fill.
        let shown =
            |node: &Node| node.track().map_or_else(|| Windows::always(self.period), |track| track.shown.clone());
        let mut progress = nodes.iter().map(|node| (0, shown(node))).collect_vec();
        for NodeCopy { node, windows } in copies {
            let is_copied = self.is_copied || copied.contains(&node);
            let (node, (written, unfilled)) = (&nodes[node], &mut progress[node]);
            let needed = unfilled.intersection(&windows);
            let is_there_at_first = node.track().is_none_or(|track| track.shown.contains(0));
            if needed.is_never() {
                continue;
            }
            let lingers =
                needed != *unfilled && matches!(node.kind, NodeKind::Item(item, _) if linger::covers_itself(item));
            let shown = if lingers { linger::lingering(&needed, unfilled) } else { needed.clone() };
            // Under reduced motion only the copy of time 0 is displayed, so that is the one to reach.
            let is_reached = if is_there_at_first { needed.contains(0) } else { *written == 0 };
            let outer = (self.is_copied, self.is_spare);
            (self.is_copied, self.is_spare) = (is_copied, self.is_spare || !is_reached);
            let inside = self.node(node, &needed, &shown);
            (self.is_copied, self.is_spare) = outer;
            trees.extend(if *written == 0 { Wrapper::Shown(shown) } else { Wrapper::Copy(shown) }.round(inside));
            (*written, *unfilled) = (*written + 1, unfilled.intersection(&needed.complement()));
        }
        for (node, (count, _)) in nodes.iter().zip(progress) {
            let name = match node.kind {
                _ if !node.changes_depth() => continue,
                NodeKind::Item(item, _) => item.name(),
                NodeKind::Group(Group { id: Some(id), .. }, _) => id,
                _ => "group",
            };
            self.copies.insert(node.path.clone(), (name.to_owned(), count));
        }
        trees
    }

    /// A copy of a node that must be whole when it is `needed`, and draw nothing wrong whenever it is `shown`.
    fn node(&mut self, node: &Node, needed: &Windows, shown: &Windows) -> Trees {
        match &node.kind {
            NodeKind::Item(item, track) => {
                let moved = track.as_ref().map(|track| &track.trajectory).filter(|trajectory| trajectory.moves());
                let at = node.at - moved.map_or(Point::ZERO, |trajectory| trajectory.offset_at(0));
                let looks =
                    self.target(node, &item.interaction, &item.data, node.reach.bounds().moved(at), |builder| {
                        let placement = builder.placement(at, Some(&node.path));
                        let looks = placement
                            .repeated(item.repeat.as_deref(), |it| it.looks(item, track.as_deref(), needed, shown));
                        let looks = hook(&item.class, &item.data, looks);
                        placement.moved(item.ambient.as_ref(), &item.actions, looks)
                    });
                moved.into_iter().fold(looks, |looks, moved| Wrapper::Moved(Arc::new(moved.clone())).round(looks))
            }
            NodeKind::Group(group, members) => {
                let chosen = self.scene.variant.as_deref();
                let mut hook = || {
                    let rest = node.track().map_or(Point::ZERO, |track| track.trajectory.offset_at(0));
                    let members = self.target(
                        node,
                        &group.interaction,
                        &group.attributes,
                        node.bounds().moved(-rest),
                        |builder| builder.list(members),
                    );
                    let hook = Wrapper::Hook(group.attributes.clone()).round(members);
                    let Some(track) = node.track() else { return hook };
                    Wrapper::Moved(Arc::new(track.trajectory.clone())).round(hook)
                };
                match (&group.variant, chosen) {
                    (Some(variant), None) => Wrapper::Variant(variant.clone()).round(hook()),
                    (Some(variant), _) if !variant.shows(chosen) => Vec::new(),
                    _ => hook(),
                }
            }
            NodeKind::Run(groups) => {
                let variants = groups.iter().flat_map(|group| {
                    let own = group.track().map_or(shown, |track| &track.shown);
                    Wrapper::Shown(own.clone()).round(self.node(group, needed, shown))
                });
                variants.collect()
            }
        }
    }
}

impl Builder<'_> {
    /// What `contents` gives, inside the node's target if it has one.
    fn target(
        &mut self,
        node: &Node,
        interaction: &Interaction,
        attributes: &[(String, String)],
        bounds: Rect,
        contents: impl FnOnce(&mut Self) -> Trees,
    ) -> Trees {
        let Interaction { hover, click, href, title } = interaction.clone();
        let copied = self.is_copied.then(|| node.path.clone());
        let [hover, click] = [hover, click].map(|state| Some(Pointed { state: state?, copied: copied.clone() }));
        let outer = self.triggers.len();
        self.triggers.extend(Trigger::set_by(attributes));
        // A click is made with the pointer over it, so the click must win.
        self.triggers.extend(hover.clone().map(Trigger::Hover).into_iter().chain(click.clone().map(Trigger::Click)));
        let present = node.track().map(|track| self.present.intersection(&track.shown));
        let outer_present = present.map(|present| std::mem::replace(&mut self.present, present));
        let children = contents(self);
        let present = outer_present.map(|outer| std::mem::replace(&mut self.present, outer));
        self.triggers.truncate(outer);
        if *interaction == Interaction::default() {
            return children;
        }
        let (is_spare, present) = (self.is_spare, present.unwrap_or_else(|| self.present.clone()));
        Wrapper::Target(Box::new(Target { href, title, hover, click, copied, is_spare, present, bounds }))
            .round(children)
    }
}
