//! The most that pixpub accepts. Input is checked against these as it is read, so later stages cannot overflow.

/// Bytes in one file.
pub const FILE_BYTES: u64 = 64 << 20;
/// Brackets, groups or layers inside each other.
pub const NESTING: usize = 64;
/// Width or height of a picture, a piece of art or a viewBox.
pub const SIDE: i32 = 16_384;
/// Pixels in a picture or a viewBox, and in all the frames of one object together.
pub const PIXELS: usize = 1 << 26;
/// Distance of any point, anchor or move from zero, in pixels along each axis.
pub const COORDINATE: i32 = 1_000_000;
/// Items and groups in a scene, and tiles in a map.
pub const ITEMS: usize = 1_000_000;
/// Keys in one track or ambient.
pub const KEYS: usize = 10_000;
/// Steps in all the tracks and ambients of a scene.
pub const STEPS: usize = 2_000_000;
/// Frames in one loop.
pub const FRAMES: usize = 4_096;
/// Length of any loop, in milliseconds.
pub const DURATION: u32 = 3_600_000;
/// Sprites in one chain of `extends`.
pub const EXTENDS: usize = 32;
