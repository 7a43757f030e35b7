//! A shape's corners as path data.

use std::fmt::Write;

use crate::pixels::Point;

/// Where the path starts, and its data from there on.
pub fn tour(corners: &[Point]) -> (Point, String) {
    let mut rows: std::collections::BTreeSet<_> = corners.iter().map(|corner| (corner.y, corner.x)).collect();
    let mut columns: std::collections::BTreeSet<_> = corners.iter().map(|corner| (corner.x, corner.y)).collect();
    let take_nearest = |lines: &mut std::collections::BTreeSet<(i32, i32)>, from: (i32, i32)| {
        lines.remove(&from);
        let sides = [lines.range(from..).next(), lines.range(..from).next_back()];
        let nearest =
            *sides.into_iter().flatten().filter(|to| to.0 == from.0).min_by_key(|to| (to.1 - from.1).abs())?;
        lines.take(&nearest).map(|to| to.1)
    };
    let first = rows.first().map_or(Point::ZERO, |&(y, x)| Point::new(x, y));
    let (mut at, mut data) = (first, String::new());
    while let Some((y, x)) = rows.pop_first() {
        if !data.is_empty() {
            let _ = write!(data, "m{} {}", x - at.x, y - at.y);
        }
        at = Point::new(x, y);
        while let Some(y) = take_nearest(&mut columns, (at.x, at.y)) {
            let _ = write!(data, "v{}", y - std::mem::replace(&mut at.y, y));
            let Some(x) = take_nearest(&mut rows, (at.y, at.x)) else { break };
            let _ = write!(data, "h{}", x - std::mem::replace(&mut at.x, x));
        }
    }
    (first, data)
}
