//! What to draw over the picture to show a selection or every depth box.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Deserialize;

use super::figures::{self, Figure, figure};
use crate::model::ItemPath;
use crate::motion::Trajectory;
use crate::pixels::{Color, Raster, Rect, Region};
use crate::serve::response::Refusal;
use crate::serve::snapshot::{Snapshot, SortedEntry, Subject};
use crate::serve::state::State;
use crate::stage::{Art, Stage, Tree};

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

pub fn overlay(state: &State, request: OverlayRequest) -> Result<Vec<Figure>, Refusal> {
    let snapshot = state.shown(&request.subject)?;
    Ok(figures_of(&snapshot, &request.selected, request.boxes, request.time))
}

pub fn figures_of(snapshot: &Snapshot, selected: &BTreeSet<String>, boxes: bool, time: Option<f64>) -> Vec<Figure> {
    let scene = &snapshot.file.scene;
    let staged = staged(&snapshot.stage.trees);
    let items = || snapshot.sorted.iter().chain(&snapshot.expanded).filter(|entry| staged.contains(&entry.path));
    let chosen = snapshot.sorted.iter().filter(|entry| selected.contains(&entry.path.to_string())).collect_vec();
    let members =
        items().filter(|item| chosen.iter().any(|entry| item.path.0.starts_with(&entry.path.0))).collect_vec();

    let boxed = items().filter(|_| boxes);
    let mut all = boxed
        .filter_map(|entry| Some(figure("box", figures::edges(entry.depth_box?, scene), route(entry))))
        .collect_vec();
    if let [entry @ SortedEntry { depth_box: Some(depth_box), .. }] = chosen[..] {
        // A group has no anchor, so its line starts from its hindmost member's.
        let anchor = members.first().map_or(entry.at, |member| member.at);
        all.extend(route(entry).into_iter().flat_map(|route| figures::route_and_stops(route, anchor)));
        all.push(figure("floor", figures::floor(*depth_box, scene), route(entry)));
        all.extend(boxes.then(|| figure("chosen-box", figures::edges(*depth_box, scene), route(entry))));
    }
    match time {
        _ if members.is_empty() => {}
        Some(time) => all.push(figure("outline", drawn_outline(snapshot, &members, time), None)),
        None => all.extend(reach_outlines(&members, snapshot.stage.view)),
    }
    all
}

fn route(entry: &SortedEntry) -> Option<&Trajectory> {
    entry.moved_by.as_deref()
}

/// The items that are drawn at some time, which leaves out those of other variants.
pub fn staged(trees: &[Tree<Art>]) -> BTreeSet<&ItemPath> {
    Tree::leaves(trees).flat_map(|art| &art.item).collect()
}

/// An outline of the pixels that the items paint at `time`, even where other items hide them.
fn drawn_outline(snapshot: &Snapshot, items: &[&SortedEntry], time: f64) -> String {
    let stage = &snapshot.stage;
    let paths: BTreeSet<_> = items.iter().map(|entry| &entry.path).collect();
    let bounds = items
        .iter()
        .map(|entry| if route(entry).is_some() { stage.view } else { entry.reach.bounds().moved(entry.at) });
    let view = Rect::around(bounds).intersection(stage.view);
    let alone = snapshot.only(&|art| art.item.as_ref().is_some_and(|path| paths.contains(path)));
    figures::outline(&Stage { view, ..alone }.picture(time))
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
