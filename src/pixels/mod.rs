//! Points, rectangles, colours and the pictures made of them. All of it is in integers.

mod color;
mod geometry;
mod indexed;
mod mask;
mod raster;
mod region;

pub use color::Color;
pub use geometry::{Point, Rect, common_divisor, common_multiple};
pub use mask::{Bits, Mask};
pub use raster::Raster;
pub use region::Region;
