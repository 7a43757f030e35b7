//! What the page is told, as JSON. `page/types.js` has the same shapes.

mod checks;
mod entries;
mod figures;
mod gallery;
mod overlay;
mod scene;

pub use checks::{checks, problems};
pub use gallery::{Thumbnail, gallery};
pub use overlay::{overlay, pick};
pub use scene::scene;

use crate::pixels::Rect;

fn rect(rect: Rect) -> [i32; 4] {
    [rect.left, rect.top, rect.width(), rect.height()]
}
