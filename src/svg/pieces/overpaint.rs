//! The shape with few corners and short edges that covers a colour's pixels, given pixels that it may cover as well.

use super::bitmap::{Bitmap, PixelRun, low_bits, ones, transpose};
use crate::pixels::{Point, Rect};

/// The side of the part that is reshaped at once: a word, less a fixed border.
const BLOCK: i32 = 62;
/// A corner is a number in the path, but edges count too: short ones are the likelier numbers, and repeat more.
const CORNER_COST: i32 = 12;
const EDGE_COST: i32 = 4;

/// The corners of a shape that holds all of `runs` and otherwise only `free` pixels.
/// `free` must reach one pixel beyond the runs on every side. Runs that lie `gap` pixels apart are not joined.
pub fn corners(runs: &mut [PixelRun], free: &Bitmap, gap: i32) -> Vec<Point> {
    let mut corners = Vec::new();
    let mut clusters = vec![runs];
    while let Some(cluster) = clusters.pop() {
        let bounds = Rect::around(cluster.iter().map(|run| run.rect()));
        match part_at_gap(cluster, bounds, gap) {
            Some(count) => clusters.extend(<[_; 2]>::from(cluster.split_at_mut(count))),
            None => trace(&reshape(cluster, bounds, free), bounds, &mut corners),
        }
    }
    corners
}

/// Finds the empty band of rows or columns nearest the middle, moves the runs before it to the front and counts them.
fn part_at_gap(runs: &mut [PixelRun], bounds: Rect, gap: i32) -> Option<usize> {
    let extents = [|run: &PixelRun| (run.y, run.y + 1), |run: &PixelRun| (run.left, run.right)];
    let axes = [(bounds.top, bounds.height()), (bounds.left, bounds.width())];
    extents.into_iter().zip(axes).filter(|(_, (_, length))| *length > gap).find_map(|(extent, (origin, length))| {
        let mut ends = vec![0; length as usize];
        for (start, end) in runs.iter().map(extent) {
            let longest = &mut ends[(start - origin) as usize];
            *longest = (end - origin).max(*longest);
        }
        let mut reach = 0;
        let after_gaps = (0..).zip(ends).filter(|&(start, end)| {
            let is_after_gap = end > 0 && start - reach >= gap;
            reach = reach.max(end);
            is_after_gap
        });
        let (cut, _) = after_gaps.min_by_key(|(start, _)| (start - length / 2).abs())?;
        Some(itertools::partition(runs.iter_mut(), |run| extent(run).0 < origin + cut))
    })
}

fn reshape(runs: &[PixelRun], bounds: Rect, free: &Bitmap) -> Bitmap {
    let mut shape = Bitmap::new(bounds.grown(1));
    runs.iter().for_each(|&run| shape.toggle_run(run));
    // A second grid of blocks lies across the borders of the first.
    let is_large = bounds.width().max(bounds.height()) > BLOCK;
    let shifts: &[i32] = if runs.len() == 1 {
        &[]
    } else if is_large {
        &[0, BLOCK / 2]
    } else {
        &[0]
    };
    for shift in shifts {
        for top in (bounds.top - shift..bounds.bottom).step_by(BLOCK as usize) {
            for left in (bounds.left - shift..bounds.right).step_by(BLOCK as usize) {
                reshape_block(&mut shape, free, Rect::new(left, top, BLOCK, BLOCK).intersection(bounds));
            }
        }
    }
    shape
}

fn reshape_block(shape: &mut Bitmap, free: &Bitmap, inside: Rect) {
    let block = inside.grown(1);
    let (width, height) = (block.width() as usize, block.height() as usize);
    let start = |row: usize| block.corner() + Point::new(0, row as i32);
    let (mut lines, mut free_rows) = ([0; 64], [0; 64]);
    for (row, line) in lines[..height].iter_mut().enumerate() {
        *line = shape.word(start(row)) & low_bits(block.width());
    }
    let before = lines;
    if before == [0; 64] {
        return;
    }
    for (row, line) in free_rows[..height - 1].iter_mut().enumerate().skip(1) {
        *line = free.word(start(row)) & low_bits(inside.width()) << 1;
    }
    // Starting with every free pixel set gives fewer corners in the end than starting with none.
    lines.iter_mut().zip(free_rows).for_each(|(line, free)| *line |= free);
    let side = width.max(height).next_power_of_two();
    let mut free_columns = free_rows;
    transpose(&mut free_columns, side);
    for (free, count) in [(&free_rows, height), (&free_columns, width)] {
        for i in 1..count - 1 {
            lines[i] = best_line(lines[i], free[i], [lines[i - 1], lines[i + 1]]);
        }
        for i in (1..count - 2).rev() {
            lines[i] = best_line(lines[i], free[i], [lines[i + 1], lines[i - 1]]);
        }
        transpose(&mut lines, side);
    }
    (1..height - 1).for_each(|row| shape.toggle(start(row), lines[row] ^ before[row]));
}

/// Chooses a line's free pixels so that it makes the cheapest corners and edges with the lines behind and ahead.
fn best_line(mut line: u64, mut free: u64, beside: [u64; 2]) -> u64 {
    let uneven = (line ^ beside[0]) | (line ^ beside[1]);
    while free != 0 {
        let run = free & !(free + (1 << free.trailing_zeros()));
        if (run << 1 | run >> 1 | run) & uneven != 0 {
            line = line & !run | best_run(line, run, beside);
        }
        free ^= run;
    }
    line
}

/// A shortest path through one run of free pixels. It is only worth switching where a line beside it does.
fn best_run(line: u64, run: u64, beside: [u64; 2]) -> u64 {
    // What a set bit adds against a clear one: it agrees or disagrees with each of the two lines.
    let against = |lines: [u64; 2], x: i32| 2 - 2 * ((lines[0] >> x & 1) + (lines[1] >> x & 1)) as i32;
    let turns = beside.map(changes);
    let switch = |x| EDGE_COST + CORNER_COST * against(turns, x);
    // A tie goes to the line behind, so each sweep moves an edge on until it lines up with another.
    let fill = |x| EDGE_COST * against(beside, x) + (beside[1] >> x & 1) as i32 - (beside[0] >> x & 1) as i32;
    let cheaper = |stay: (i32, u64), other: (i32, u64), x| {
        if other.0 + switch(x) < stay.0 { (other.0 + switch(x), other.1) } else { stay }
    };
    let (mut x, end) = (run.trailing_zeros() as i32, 64 - run.leading_zeros() as i32);
    // The cost and the pixels of the best way so far that ends clear, and of the best that ends set.
    let (possible, impossible) = ((0, 0), (1 << 20, 0));
    let (mut clear, mut set) = if line >> (x - 1) & 1 == 0 { (possible, impossible) } else { (impossible, possible) };
    for next in ones((turns[0] | turns[1]) & run << 1 | 1 << end) {
        (clear, set) = (cheaper(clear, set, x), cheaper(set, clear, x));
        set = (set.0 + (next - x) * fill(x), set.1 | ((1 << next) - (1 << x)));
        x = next;
    }
    if line >> end & 1 == 0 { cheaper(clear, set, end).1 } else { cheaper(set, clear, end).1 }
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
