//! Sorted nodes to a tree: lists become their copies, items their poses, rigs their parts, and objects their layers.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::copies::{self, NodeCopy};
use super::{Art, Tree, Wrapper, linger};
use crate::depth::{List, Node, NodeKind};
use crate::model::{Ambient, Body, Facing, Group, Item, ItemPath, Layer, Look, Object, Repeat, Scene};
use crate::motion::{self, Tick, Time, Track, Trajectory, Windows};
use crate::pixels::{Point, Raster, Rect};
use crate::problem::Problem;

type Trees = Vec<Tree<Art>>;

pub struct Builder<'a> {
    scene: &'a Scene,
    period: Time,
    sorted: bool,
    copies: BTreeMap<ItemPath, (String, usize)>,
    problems: Vec<Problem>,
}

impl<'a> Builder<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let period = motion::period(scene);
        Self { scene, period, sorted: true, copies: BTreeMap::new(), problems: Vec::new() }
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
        let look = Look::Layers(vec![Layer::still(Raster::from_fn(view, |_| color))]);
        let object = Object::new("background", Body::Sprite { footprint: [1, 1], height: 0 }, look);
        self.placement(Point::ZERO, None).object(&Arc::new(object), None)
    }

    fn placement<'p>(&self, at: Point, item: Option<&'p ItemPath>) -> Placement<'p> {
        Placement { at, flip: false, item, tick: Tick::new(self.scene.tick) }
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
        // For each node, its copies so far, and the time that those further forward have left to fill.
        let shown =
            |node: &Node| node.track().map_or_else(|| Windows::always(self.period), |track| track.shown.clone());
        let mut progress = nodes.iter().map(|node| (0, shown(node))).collect_vec();
        for NodeCopy { node, windows } in copies {
            let (node, (written, unfilled)) = (&nodes[node], &mut progress[node]);
            let needed = unfilled.intersection(&windows);
            if needed.is_never() {
                continue;
            }
            let lingers =
                needed != *unfilled && matches!(node.kind, NodeKind::Item(item, _) if linger::covers_itself(item));
            let shown = if lingers { linger::lingering(&needed, unfilled) } else { needed.clone() };
            let inside = self.node(node, &needed, &shown);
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
                let placement = self.placement(node.at, Some(&node.path));
                match track {
                    Some(track) => placement.tracked(item, track, needed, shown),
                    None => placement.swaying(
                        item.ambient.as_ref(),
                        false,
                        classed(
                            &item.class,
                            placement.repeated(item.repeat.as_deref(), |it| it.object(&item.object, item.facing)),
                        ),
                    ),
                }
            }
            NodeKind::Group(group, members) => {
                let chosen = self.scene.variant.as_deref();
                let mut hook = || {
                    let hook = Wrapper::Hook(group.attributes.clone()).round(self.list(members));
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

/// Where and for whom an object is drawn.
#[derive(Clone, Copy)]
struct Placement<'a> {
    at: Point,
    flip: bool,
    item: Option<&'a ItemPath>,
    tick: Tick,
}

impl Placement<'_> {
    /// An item that rests here, with only the poses that it takes while it is `needed`.
    fn tracked(self, item: &Item, Track { trajectory, poses, .. }: &Track, needed: &Windows, shown: &Windows) -> Trees {
        let placement = if trajectory.moves() { Self { at: self.at - trajectory.offset_at(0), ..self } } else { self };
        let taken = poses.iter().filter(|pose| !pose.windows.intersection(needed).is_never());
        let looks = taken.flat_map(|pose| {
            let art = placement.object(&pose.object, Some(pose.facing));
            if pose.windows.intersection(shown) == *shown {
                art
            } else {
                Wrapper::Shown(pose.windows.clone()).round(art)
            }
        });
        let looks = classed(&item.class, looks.collect());
        if trajectory.moves() { Wrapper::Moved(Arc::new(trajectory.clone())).round(looks) } else { looks }
    }

    /// What `draw` gives, on each spot of the repeat if there is one.
    fn repeated(self, repeat: Option<&Repeat>, draw: impl Fn(Self) -> Trees) -> Trees {
        let Some(Repeat { offsets, drifts }) = repeat else { return draw(self) };
        let all = offsets.iter().flat_map(|&offset| draw(Self { at: self.at + offset, ..self })).collect();
        let trajectories = drifts.iter().map(|&drift| self.tick.trajectory(Trajectory::of_drift(drift)));
        trajectories.fold(all, |inside, trajectory| Wrapper::Moved(Arc::new(trajectory)).round(inside))
    }

    fn swaying(self, ambient: Option<&Ambient>, flip: bool, children: Trees) -> Trees {
        let Some(ambient) = ambient else { return children };
        let trajectory = self.tick.trajectory(Trajectory::of_ambient(ambient));
        Wrapper::Moved(Arc::new(if flip { trajectory.mirrored() } else { trajectory })).round(children)
    }

    fn object(self, object: &Arc<Object>, facing: Option<Facing>) -> Trees {
        match &object.look {
            Look::Layers(layers) => {
                let drawn = layers.iter().enumerate().flat_map(|(index, layer)| {
                    let Self { at, flip, item, tick } = self;
                    let art = Art { object: object.clone(), layer: index, flip, at, tick, item: item.cloned() };
                    self.swaying(layer.ambient.as_ref(), flip, classed(&layer.class, vec![Tree::Leaf(art)]))
                });
                drawn.collect()
            }
            Look::Rig(rig) => {
                let drawn = rig.parts(object.facing(facing)).iter().flat_map(|part| {
                    let placement = Self { at: self.at + part.at, flip: part.flip, ..self };
                    self.swaying(part.ambient.as_ref(), false, placement.object(&part.object, None))
                });
                drawn.collect()
            }
        }
    }
}

fn classed(class: &Option<String>, children: Trees) -> Trees {
    Wrapper::Hook(class.iter().map(|class| ("class".to_owned(), class.clone())).collect()).round(children)
}
