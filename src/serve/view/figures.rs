//! Outlines, boxes and routes as SVG paths in the scene's pixels.

use std::fmt::Write;

use itertools::Itertools;
use serde::Serialize;

use crate::depth::DepthBox;
use crate::model::Scene;
use crate::motion::Trajectory;
use crate::pixels::{Point, Raster, Rect};

/// An SVG path that is drawn over the picture.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Figure {
    /// The CSS class that styles it.
    role: &'static str,
    d: String,
    /// Keeps the figure on a moving item.
    keyframes: Option<Vec<CssKeyframe>>,
}

/// As `Element.animate` takes it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CssKeyframe {
    offset: f64,
    transform: String,
    easing: String,
}

pub fn figure(role: &'static str, d: String, route: Option<&Trajectory>) -> Figure {
    Figure { role, d, keyframes: route.filter(|route| route.moves()).map(keyframes) }
}

fn keyframes(route: &Trajectory) -> Vec<CssKeyframe> {
    let frame = |time, offset: Point, steps: i32| {
        let Point { x, y } = offset - route.offset_at(0);
        let (transform, easing) = (format!("translate({x}px,{y}px)"), format!("steps({steps})"));
        CssKeyframe { offset: time as f64 / route.period as f64, transform, easing }
    };
    let legs = route.even_legs().map(|leg| frame(leg.span.start, leg.from, leg.steps[0]));
    legs.chain([frame(route.period, route.offset_at(0), 1)]).collect()
}

/// A line round the painted pixels, one pixel away from them so that it hides none.
pub fn outline(picture: &Raster) -> String {
    let bounds = picture.bounds();
    let mut grown = Raster::blank(Rect::new(bounds.left - 1, bounds.top - 1, bounds.width() + 2, bounds.height() + 2));
    Rect::new(-1, -1, 3, 3).points().for_each(|by| grown.paint(picture, by));
    let rect = grown.rect();
    let painted = |x, y| !grown.get(Point::new(x, y)).is_clear();
    let mut path = String::new();
    for y in rect.top..=rect.bottom {
        for (x, length) in runs(rect.left..rect.right, |x| painted(x, y) != painted(x, y - 1)) {
            let _ = write!(path, "M{x} {y}h{length}");
        }
    }
    for x in rect.left..=rect.right {
        for (y, length) in runs(rect.top..rect.bottom, |y| painted(x, y) != painted(x - 1, y)) {
            let _ = write!(path, "M{x} {y}v{length}");
        }
    }
    path
}

/// The start and length of each run of `range` that passes the test.
fn runs(range: std::ops::Range<i32>, test: impl Fn(i32) -> bool) -> impl Iterator<Item = (i32, i32)> {
    let singles = range.filter(move |&at| test(at)).map(|at| (at, 1));
    singles.coalesce(|run, next| if run.0 + run.1 == next.0 { Ok((run.0, run.1 + 1)) } else { Err((run, next)) })
}

/// The bottom of a box.
pub fn floor(depth_box: DepthBox, scene: &Scene) -> String {
    through(depth_box, scene, &[[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0], [0, 0, 0]])
}

/// The nine edges of a box that face the viewer.
pub fn edges(depth_box: DepthBox, scene: &Scene) -> String {
    let lines: [&[[usize; 3]]; 3] = [
        &[[0, 0, 1], [1, 0, 1], [1, 0, 0], [1, 1, 0], [0, 1, 0], [0, 1, 1], [0, 0, 1]],
        &[[1, 0, 1], [1, 1, 1], [0, 1, 1]],
        &[[1, 1, 1], [1, 1, 0]],
    ];
    lines.iter().map(|corners| through(depth_box, scene, corners)).collect()
}

/// A corner is the low (0) or the high (1) end of each axis.
fn through(depth_box: DepthBox, scene: &Scene, corners: &[[usize; 3]]) -> String {
    let point = |corner: &[usize; 3]| {
        let [x, y] =
            scene.projection.project([0, 1, 2].map(|axis| [depth_box.low, depth_box.high][corner[axis]][axis]));
        format!("{x} {y}")
    };
    format!("M{}", corners.iter().map(point).join(" "))
}

/// The line that an anchor follows from its `rest` position round a track, and a dot on each key.
pub fn route_and_stops(route: &Trajectory, rest: Point) -> [Figure; 2] {
    let points = route.legs.iter().map(|leg| rest + leg.from - route.offset_at(0));
    let points = points.map(|Point { x, y }| format!("{x} {y}")).collect_vec();
    let dots = points.iter().map(|point| format!("M{point}h0")).collect();
    [figure("route", format!("M{}z", points.join(" ")), None), figure("stops", dots, None)]
}
