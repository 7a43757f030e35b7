//! The most that pixpub accepts. Input is checked against these as it is read, so later stages cannot overflow.

use crate::problem::Problem;

/// Bytes in one file.
pub const FILE_BYTES: u64 = 64 << 20;
/// Brackets, groups or layers inside each other.
pub const NESTING: usize = 64;
/// Width or height of a picture, a piece of art or a viewBox.
pub const SIDE: i32 = 16_384;
/// Pixels in a picture or a viewBox, and in all the frames of one object together.
pub const PIXELS: usize = 1 << 26;
/// Pixels in all the frames of the different objects that one scene or rig uses.
pub const ART_PIXELS: usize = 2 * PIXELS;
/// Pixels that differ from those to their left and above, in one image or in a map's distinct tiles. Each is a shape.
pub const SPECKS: usize = 1 << 23;
/// Distance of any point, anchor or move from zero, in pixels along each axis.
pub const COORDINATE: i32 = 1_000_000;
/// Tiles in a map, and cells in all the grids of a scene.
pub const ITEMS: usize = 1_000_000;
/// Keys in one track or ambient.
pub const KEYS: usize = 10_000;
/// Steps in all the tracks and ambients of a scene.
pub const STEPS: usize = 2_000_000;
/// Tiles in the rectangle round a route's stops and all that is on its level.
pub const ROUTE_AREA: usize = 4_000_000;
/// Tiles that are looked at to plan all the routes of a scene.
pub const ROUTE_SEARCH: usize = 50_000_000;
/// Groups with a track or a route inside each other.
pub const MOVING_GROUPS: usize = 4;
/// Spots on which a scene's items with `repeat` or `drift` are drawn.
pub const REPEATS: usize = 100_000;
/// Frames in one loop.
pub const FRAMES: usize = 4_096;
/// Length of any loop, in milliseconds.
pub const DURATION: u32 = 3_600_000;
/// States of one object.
pub const STATES: usize = 1_024;
/// Frames in all the states of one object, counted once for each of its layers.
pub const STATE_FRAMES: usize = 65_536;
/// States in one chain of `then`. Each state is written with all that follow it.
pub const THEN: usize = 32;
/// Frames that all the items of a scene can show, in all their layers, states, poses and repetitions.
pub const ITEM_FRAMES: usize = 5_000_000;
/// Actions of one item or layer.
pub const ACTIONS: usize = 32;
/// Themes in a manifest.
pub const THEMES: usize = 16;
/// Sprites in one chain of `extends`.
pub const EXTENDS: usize = 32;
/// Included scenes and groups inside each other.
pub const INCLUDES: usize = 32;
/// Objects for one character of a grid.
pub const CHOICES: usize = 1_000;
/// Characters in an entry's `text`.
pub const TEXT_CHARACTERS: usize = 10_000;
/// Times that a `text` may be enlarged.
pub const TEXT_SCALE: u32 = 64;
/// Numbers, texts, lists and objects in one JSON5 file, and in a scene with all that it includes.
pub const VALUES: usize = 2_000_000;
/// Bytes in one text or key of a JSON5 file.
pub const TEXT_BYTES: usize = 1 << 20;
/// Distance of an ambient's move along each axis. Depth counts every pixel that it sweeps, and ambients nest.
pub const AMBIENT_MOVE: i32 = 4_096;
/// Pixels in a PNG that is written. Its rows are scaled on the way out, so it may be larger than a picture in memory.
pub const PNG_PIXELS: u64 = 4 * PIXELS as u64;
/// Cells in all the layers of a map, empty ones too.
pub const CELLS: usize = 16 * ITEMS;
/// Pairs in one list whose rectangles overlap at one time, beside [`OVERLAPS_PER_ITEM`] for each of its members.
pub const OVERLAPS: usize = 2_000_000;
/// See [`OVERLAPS`].
pub const OVERLAPS_PER_ITEM: usize = 50;
/// Intervals in the plan of one list's copies: each moving item gets one whenever the items that it is stacked with change.
pub const INTERVALS: usize = 3_000_000;
/// Height of a tile.
pub const TILE_HEIGHT: i32 = 512;
/// Tiles along each side of a sprite's footprint.
pub const FOOTPRINT: i32 = 16;
/// Times that an SVG's `width` and `height` may be its viewBox's.
pub const SVG_SCALE: u32 = 1_000;
/// Times that a scene's PNG may be enlarged.
pub const IMAGE_SCALE: u32 = 16;
/// Entries in a scene's `image`.
pub const IMAGES: usize = 32;
/// Milliseconds that a film may take for all of a scene's loops to come round together, unless one loop is longer.
pub const FILM_LOOP: u32 = 120_000;
/// Pixels in all the frames of a film: two minutes of 3840 × 2160 at 60 frames a second fit.
pub const FILM_PIXELS: u64 = 1 << 36;
/// Frames a second in a film with a steady rate.
pub const FPS: u32 = 60;
/// Errors reported for one object or scene.
pub const PROBLEMS: usize = 100;

/// Refuses a picture that is too large.
pub fn check_picture(width: i64, height: i64) -> Result<(), Problem> {
    check_frames(width, height, 1)
}

/// Refuses `count` pictures of one size that are too large, singly or together.
pub fn check_frames(width: i64, height: i64, count: usize) -> Result<(), Problem> {
    let size = format_args!("{width} × {height} pixels");
    if width.max(height) > SIDE.into() {
        return Err(Problem::error(format!("{size} is too large")).hint(format!("the limit is {SIDE} pixels a side")));
    }
    if ((width * height) as usize).saturating_mul(count) > PIXELS {
        let message =
            if count > 1 { format!("{count} frames of {size} are too large") } else { format!("{size} is too large") };
        return Err(Problem::error(message).hint(format!("the limit is {PIXELS} pixels in all")));
    }
    Ok(())
}

/// Refuses a film of `count` frames that would take hours to write.
pub fn check_film([width, height]: [u32; 2], count: usize) -> Result<(), Problem> {
    if u64::from(width) * u64::from(height) * count as u64 <= FILM_PIXELS {
        return Ok(());
    }
    let problem = Problem::error(format!("a film of {count} frames of {width} × {height} pixels is too large"));
    Err(problem.hint(format!("the limit is {FILM_PIXELS} pixels in all; lower `to`, `fps`, `scale` or `size`")))
}
