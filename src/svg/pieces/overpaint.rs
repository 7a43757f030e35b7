//! The shape with few corners that covers a colour's pixels, given pixels that it may cover as well.

use super::bitmap::{Bitmap, Span, low_bits, ones, transpose};
use crate::pixels::{Point, Rect};

/// Pixels this far apart are not worth joining: the long edges would cost more than the corners saved.
const GAP: i32 = 12;
/// The side of the part that is reshaped at once: a word, less a fixed border.
const WINDOW: i32 = 62;
const ROUNDS: usize = 2;

/// The corners of a shape that holds all of `spans` and otherwise only `free` pixels.
/// `free` must reach one pixel beyond the spans on every side.
pub fn corners(spans: &mut [Span], free: &Bitmap) -> Vec<Point> {
    let mut corners = Vec::new();
    let mut clusters = vec![spans];
    while let Some(cluster) = clusters.pop() {
        let bounds = Rect::around(cluster.iter().map(|span| span.rect()));
        match part_at_gap(cluster, bounds) {
            Some(count) => clusters.extend(<[_; 2]>::from(cluster.split_at_mut(count))),
            None => trace(&reshape(cluster, bounds, free), bounds, &mut corners),
        }
    }
    corners
}

/// Finds the empty band of rows or columns nearest the middle, moves the spans before it to the front and counts them.
fn part_at_gap(spans: &mut [Span], bounds: Rect) -> Option<usize> {
    let extents = [|span: &Span| (span.y, span.y + 1), |span: &Span| (span.left, span.right)];
    let axes = [(bounds.top, bounds.height()), (bounds.left, bounds.width())];
    extents.into_iter().zip(axes).filter(|(_, (_, length))| *length > GAP).find_map(|(extent, (origin, length))| {
        let mut ends = vec![0; length as usize];
        for (start, end) in spans.iter().map(extent) {
            let longest = &mut ends[(start - origin) as usize];
            *longest = (end - origin).max(*longest);
        }
        let mut reach = 0;
        let after_gaps = (0..).zip(ends).filter(|&(start, end)| {
            let is_after_gap = end > 0 && start - reach >= GAP;
            reach = reach.max(end);
            is_after_gap
        });
        let (cut, _) = after_gaps.min_by_key(|(start, _)| (start - length / 2).abs())?;
        Some(itertools::partition(spans.iter_mut(), |span| extent(span).0 < origin + cut))
    })
}

pub fn with_border(rect: Rect) -> Rect {
    Rect::new(rect.left - 1, rect.top - 1, rect.width() + 2, rect.height() + 2)
}

fn reshape(spans: &[Span], bounds: Rect, free: &Bitmap) -> Bitmap {
    let mut shape = Bitmap::new(with_border(bounds));
    spans.iter().for_each(|&span| shape.toggle_span(span));
    // A second grid of windows lies across the borders of the first.
    let is_large = bounds.width().max(bounds.height()) > WINDOW;
    let shifts: &[i32] = if spans.len() == 1 {
        &[]
    } else if is_large {
        &[0, WINDOW / 2]
    } else {
        &[0]
    };
    for shift in shifts {
        for top in (bounds.top - shift..bounds.bottom).step_by(WINDOW as usize) {
            for left in (bounds.left - shift..bounds.right).step_by(WINDOW as usize) {
                reshape_window(&mut shape, free, Rect::new(left, top, WINDOW, WINDOW).intersection(bounds));
            }
        }
    }
    shape
}

fn reshape_window(shape: &mut Bitmap, free: &Bitmap, inside: Rect) {
    let window = with_border(inside);
    let (width, height) = (window.width() as usize, window.height() as usize);
    let start = |row: usize| window.corner() + Point::new(0, row as i32);
    let (mut lines, mut free_rows) = ([0; 64], [0; 64]);
    for (row, line) in lines[..height].iter_mut().enumerate() {
        *line = shape.word(start(row)) & low_bits(window.width());
    }
    let before = lines;
    if before == [0; 64] {
        return;
    }
    for (row, line) in free_rows[..height - 1].iter_mut().enumerate().skip(1) {
        *line = free.word(start(row)) & low_bits(inside.width()) << 1;
    }
    let side = width.max(height).next_power_of_two();
    let mut free_columns = free_rows;
    transpose(&mut free_columns, side);
    for _ in 0..ROUNDS {
        for (free, count) in [(&free_rows, height), (&free_columns, width)] {
            for i in 1..count - 1 {
                lines[i] = best_line(lines[i], free[i], lines[i - 1], lines[i + 1]);
            }
            for i in (1..count - 1).rev() {
                lines[i] = best_line(lines[i], free[i], lines[i + 1], lines[i - 1]);
            }
            transpose(&mut lines, side);
        }
    }
    (1..height - 1).for_each(|row| shape.toggle(start(row), lines[row] ^ before[row]));
}

/// Chooses a line's free pixels so that it makes the fewest corners with the lines on either side.
///
/// A corner lies wherever the difference between two lines starts or stops. So through each run of free pixels the
/// difference from `behind` is carried on unchanged. If the run's two ends disagree it has to switch once, and that is
/// free where `behind` and `ahead` make a corner anyway. Ties copy `behind`, which pushes edges along until they meet.
fn best_line(line: u64, free: u64, behind: u64, ahead: u64) -> u64 {
    let difference = (line ^ behind) & !free;
    let before_switch = spread_up(!free, free & !changes(behind ^ ahead));
    let from_left = spread_up(difference, free);
    let from_right = spread_up(difference.reverse_bits(), free.reverse_bits()).reverse_bits();
    behind ^ (difference | from_left & before_switch | from_right & !before_switch)
}

/// The runs of `through` that start just above a bit of `seeds`.
fn spread_up(seeds: u64, through: u64) -> u64 {
    (through.wrapping_add(seeds << 1 & through) ^ through) & through
}

/// The bits that differ from the one below.
fn changes(line: u64) -> u64 {
    line ^ line << 1
}

/// Adds the points round which an odd number of the four pixels is set.
fn trace(shape: &Bitmap, bounds: Rect, corners: &mut Vec<Point>) {
    for left in (bounds.left - 1..bounds.right).step_by(63) {
        let mut above = 0;
        for y in bounds.top..=bounds.bottom {
            let row = shape.word(Point::new(left, y));
            corners.extend(ones(changes(row ^ above) & !1).map(|x| Point::new(left + x, y)));
            above = row;
        }
    }
}
