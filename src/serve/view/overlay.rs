//! What is under the pointer, and what to draw over the picture to show a selection or every depth box.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::figures::{self, figure};
use crate::model::{Body, ItemPath, Scene};
use crate::motion::Trajectory;
use crate::pixels::{Color, Point, Raster, Rect, Region};
use crate::serve::reply::Refusal;
use crate::serve::snapshot::{Row, Snapshot, Subject};
use crate::serve::state::State;
use crate::stage::{Art, Stage, Tree};

#[derive(Deserialize)]
pub struct Pick {
    subject: Subject,
    point: [i32; 2],
    time: u32,
}

#[derive(Deserialize)]
pub struct Call {
    subject: Subject,
    #[serde(default)]
    selected: BTreeSet<String>,
    #[serde(default)]
    boxes: bool,
    /// None while the scene plays.
    time: Option<f64>,
}

/// The item that paints a pixel, and the tile there on the level of the block that does, or else on level 0.
pub fn pick(state: &State, Pick { subject, point: [x, y], time }: Pick) -> Result<Value, Refusal> {
    let (snapshot, point) = (state.shown(&subject)?, Point::new(x, y));
    let top = |stage: &Stage| stage.view.contains(point).then(|| stage.item_at(point, time.into())).flatten();
    let blocks = only(&snapshot.stage, &|art| matches!(art.object.body, Body::Block { .. }));
    let level = top(&blocks).and_then(|path| snapshot.item(&path)).map_or(0, |block| block.at.level());
    let path = top(&snapshot.stage).filter(|path| snapshot.item(path).is_some_and(|item| item.place.is_some()));
    Ok(json!({ "path": path.map(|path| path.to_string()), "tile": tile_under(point, level, &snapshot.file.scene) }))
}

fn tile_under(point: Point, level: i32, scene: &Scene) -> [i32; 3] {
    let height = f64::from(scene.tile.height);
    let across = (f64::from(point.x) + 0.5 - f64::from(scene.origin.x)) / (2.0 * height);
    let down = (f64::from(point.y) + 0.5 - f64::from(scene.origin.y)) / height + f64::from(level);
    [(down + across).round() as i32, (down - across).round() as i32, level]
}

pub fn overlay(state: &State, call: Call) -> Result<Value, Refusal> {
    let snapshot = state.shown(&call.subject)?;
    Ok(json!(figures_of(&snapshot, &call.selected, call.boxes, call.time)))
}

pub fn figures_of(snapshot: &Snapshot, selected: &BTreeSet<String>, boxes: bool, time: Option<f64>) -> Vec<Value> {
    let scene = &snapshot.file.scene;
    let mut staged = BTreeSet::new();
    add_staged(&snapshot.stage.trees, &mut staged);
    let items = || snapshot.rows.iter().filter(|row| staged.contains(&row.path));
    let chosen = snapshot.rows.iter().filter(|row| selected.contains(&row.path.to_string())).collect_vec();
    let members = items().filter(|item| chosen.iter().any(|row| item.path.0.starts_with(&row.path.0))).collect_vec();

    let boxed = items().filter(|_| boxes);
    let mut all =
        boxed.filter_map(|row| Some(figure("box", figures::edges(row.solid?, scene), route(row)))).collect_vec();
    if let [row @ Row { solid: Some(solid), .. }] = chosen[..] {
        all.extend(route(row).into_iter().flat_map(|route| figures::way(route, row.at)));
        all.push(figure("floor", figures::floor(*solid, scene), route(row)));
        all.extend(boxes.then(|| figure("chosen-box", figures::edges(*solid, scene), route(row))));
    }
    match time {
        _ if members.is_empty() => {}
        Some(time) => all.push(figure("outline", drawn_outline(&snapshot.stage, &members, time), None)),
        None => all.extend(reach_outlines(&members, snapshot.stage.view)),
    }
    all
}

fn route(row: &Row) -> Option<&Trajectory> {
    row.track.as_ref().map(|(route, _)| route).filter(|route| route.moves())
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

/// Round the pixels that the items paint at `time`, hidden by others or not.
fn drawn_outline(stage: &Stage, items: &[&Row], time: f64) -> String {
    let paths: BTreeSet<_> = items.iter().map(|row| &row.path).collect();
    let bounds =
        items.iter().map(|row| if route(row).is_some() { stage.view } else { row.reach.bounds().moved(row.at) });
    let view = Rect::around(bounds).intersection(stage.view);
    let alone = only(stage, &|art| art.item.as_ref().is_some_and(|path| paths.contains(path)));
    figures::outline(&Stage { view, ..alone }.picture(time))
}

fn only(stage: &Stage, wanted: &dyn Fn(&Art) -> bool) -> Stage {
    fn kept(trees: &[Tree<Art>], wanted: &dyn Fn(&Art) -> bool) -> Vec<Tree<Art>> {
        let keep = |tree: &Tree<Art>| match tree {
            Tree::Leaf(art) => wanted(art).then(|| tree.clone()),
            Tree::Wrap(wrapper, children) => Some(Tree::Wrap(wrapper.clone(), kept(children, wanted))),
        };
        trees.iter().filter_map(keep).collect()
    }
    Stage { view: stage.view, trees: kept(&stage.trees, wanted), copies: Vec::new(), problems: Vec::new() }
}

/// Round all that the items may paint, so that the outlines hold in every frame.
fn reach_outlines(items: &[&Row], view: Rect) -> Vec<Value> {
    let (moving, still): (Vec<&Row>, Vec<&Row>) = items.iter().partition(|row| route(row).is_some());
    let outline = |rows: &[&Row], clip: Option<Rect>| {
        let region = Region::union(rows.iter().map(|row| (row.reach.as_ref(), row.at)));
        let rect = clip.map_or(region.bounds(), |clip| clip.intersection(region.bounds()));
        let mut picture = Raster::blank(rect);
        region
            .points()
            .filter(|&point| rect.contains(point))
            .for_each(|point| picture.set(point, Color::new(0, 0, 0, u8::MAX)));
        figures::outline(&picture)
    };
    let moving = moving.into_iter().map(|row| figure("outline", outline(&[row], None), route(row)));
    moving.chain([figure("outline", outline(&still, Some(view)), None)]).collect()
}
