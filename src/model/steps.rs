//! How a move between two keys is cut into steps of whole pixels.

use crate::pixels::Point;

/// A step longer than this many pixels along an axis would be seen as a jump.
const LONGEST_STEP: i32 = 8;
/// Keys this many milliseconds apart, about a frame of the display, are meant as a jump.
pub const INSTANT: u32 = 20;

/// How many equal steps each axis takes for a move `by` that lasts `ms`. Both are at least 1.
///
/// The axes step together, which keeps the item on its line. Where that would look like a jump, as (37, 20) in one
/// step would, each axis goes a pixel at a time instead.
pub fn step_counts(by: Point, ms: u32, shown: bool) -> [i32; 2] {
    let (pixels, together) = ([by.x.abs(), by.y.abs()], by.steps().max(1));
    let jumps = pixels.iter().any(|pixels| pixels / together > LONGEST_STEP);
    if jumps && shown && ms > INSTANT { pixels } else { [together; 2] }
}
