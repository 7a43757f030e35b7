//! What is under the pointer, and what to draw over the picture to show a selection or every depth box.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::figures::{self, Figure, figure};
use crate::model::{Body, ItemPath};
use crate::motion::Trajectory;
use crate::pixels::{Color, Point, Raster, Rect, Region};
use crate::serve::response::Refusal;
use crate::serve::snapshot::{Snapshot, SortedEntry, Subject};
use crate::serve::state::State;
use crate::stage::{Art, Stage, Tree};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PickRequest {
    subject: Subject,
    point: [i32; 2],
    time: u32,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OverlayRequest {
    subject: Subject,
    #[serde(default)]
    selected: BTreeSet<String>,
    #[serde(default)]
    boxes: bool,
    /// None while the scene plays.
    time: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picked {
    /// The item that paints the pixel, or the grid or included scene that it is from.
    path: Option<String>,
    /// The tile at the pixel, on the level of the frontmost block there, or else on level 0.
    tile: [i32; 3],
}

pub fn pick(state: &State, PickRequest { subject, point: [x, y], time }: PickRequest) -> Result<Picked, Refusal> {
    let (snapshot, point) = (state.shown(&subject)?, Point::new(x, y));
    let scene = &snapshot.file.scene;
    let top = |stage: &Stage| stage.view.contains(point).then(|| stage.item_at(point, time.into())).flatten();
    let blocks = filtered(&snapshot.stage, &|art| matches!(art.object.body, Body::Block { .. }));
    let level = top(&blocks).and_then(|path| scene.item(&path)).map_or(0, |block| block.at.level());
    let path = top(&snapshot.stage).and_then(|path| match scene.expansion_of(&path) {
        Some(expansion) => Some(expansion.path.clone()),
        None => scene.item(&path)?.origin.is_written().then_some(path),
    });
    Ok(Picked { path: path.map(|path| path.to_string()), tile: scene.projection.tile_at(point, level) })
}

pub fn overlay(state: &State, request: OverlayRequest) -> Result<Vec<Figure>, Refusal> {
    let snapshot = state.shown(&request.subject)?;
    Ok(figures_of(&snapshot, &request.selected, request.boxes, request.time))
}

pub fn figures_of(snapshot: &Snapshot, selected: &BTreeSet<String>, boxes: bool, time: Option<f64>) -> Vec<Figure> {
    let scene = &snapshot.file.scene;
    let mut staged = BTreeSet::new();
    add_staged(&snapshot.stage.trees, &mut staged);
    let items = || snapshot.sorted.iter().chain(&snapshot.expanded).filter(|entry| staged.contains(&entry.path));
    let chosen = snapshot.sorted.iter().filter(|entry| selected.contains(&entry.path.to_string())).collect_vec();
    let members =
        items().filter(|item| chosen.iter().any(|entry| item.path.0.starts_with(&entry.path.0))).collect_vec();

    let boxed = items().filter(|_| boxes);
    let mut all = boxed
        .filter_map(|entry| Some(figure("box", figures::edges(entry.depth_box?, scene), route(entry))))
        .collect_vec();
    if let [entry @ SortedEntry { depth_box: Some(depth_box), .. }] = chosen[..] {
        all.extend(route(entry).into_iter().flat_map(|route| figures::route_and_stops(route, entry.at)));
        all.push(figure("floor", figures::floor(*depth_box, scene), route(entry)));
        all.extend(boxes.then(|| figure("chosen-box", figures::edges(*depth_box, scene), route(entry))));
    }
    match time {
        _ if members.is_empty() => {}
        Some(time) => all.push(figure("outline", drawn_outline(&snapshot.stage, &members, time), None)),
        None => all.extend(reach_outlines(&members, snapshot.stage.view)),
    }
    all
}

fn route(entry: &SortedEntry) -> Option<&Trajectory> {
    entry.moved_by.as_deref()
}

/// The items that are drawn at some time, which leaves out those of other variants.
fn add_staged<'a>(trees: &'a [Tree<Art>], staged: &mut BTreeSet<&'a ItemPath>) {
    for tree in trees {
        match tree {
            Tree::Leaf(art) => staged.extend(&art.item),
            Tree::Wrap(_, children) => add_staged(children, staged),
        }
    }
}

/// An outline of the pixels that the items paint at `time`, even where other items hide them.
fn drawn_outline(stage: &Stage, items: &[&SortedEntry], time: f64) -> String {
    let paths: BTreeSet<_> = items.iter().map(|entry| &entry.path).collect();
    let bounds = items
        .iter()
        .map(|entry| if route(entry).is_some() { stage.view } else { entry.reach.bounds().moved(entry.at) });
    let view = Rect::around(bounds).intersection(stage.view);
    let alone = filtered(stage, &|art| art.item.as_ref().is_some_and(|path| paths.contains(path)));
    figures::outline(&Stage { view, ..alone }.picture(time))
}

fn filtered(stage: &Stage, wanted: &dyn Fn(&Art) -> bool) -> Stage {
    fn filter(trees: &[Tree<Art>], wanted: &dyn Fn(&Art) -> bool) -> Vec<Tree<Art>> {
        let keep = |tree: &Tree<Art>| match tree {
            Tree::Leaf(art) => wanted(art).then(|| tree.clone()),
            Tree::Wrap(wrapper, children) => Some(Tree::Wrap(wrapper.clone(), filter(children, wanted))),
        };
        trees.iter().filter_map(keep).collect()
    }
    Stage { view: stage.view, trees: filter(&stage.trees, wanted), ..Stage::default() }
}

/// Outlines of every pixel that the items can paint, so that they fit in every frame while the scene plays.
fn reach_outlines(items: &[&SortedEntry], view: Rect) -> Vec<Figure> {
    let (moving, still): (Vec<&SortedEntry>, Vec<&SortedEntry>) =
        items.iter().partition(|entry| route(entry).is_some());
    let outline = |entries: &[&SortedEntry], clip: Option<Rect>| {
        let region = Region::union(entries.iter().map(|entry| (entry.reach.as_ref(), entry.at)));
        let rect = clip.map_or(region.bounds(), |clip| clip.intersection(region.bounds()));
        let mut picture = Raster::blank(rect);
        region
            .points()
            .filter(|&point| rect.contains(point))
            .for_each(|point| picture.set(point, Color::new(0, 0, 0, u8::MAX)));
        figures::outline(&picture)
    };
    let moving = moving.into_iter().map(|entry| figure("outline", outline(&[entry], None), route(entry)));
    moving.chain([figure("outline", outline(&still, Some(view)), None)]).collect()
}
