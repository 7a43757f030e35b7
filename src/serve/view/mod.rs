//! What the page is told, as JSON. `page/core/types.js` has the same shapes.

mod checks;
mod entries;
mod figures;
mod gallery;
mod overlay;
mod proposals;
mod scene;

use base64::prelude::{BASE64_STANDARD, Engine};
pub use checks::checks;
pub use entries::paths_on_layer;
pub use gallery::gallery;
pub use overlay::{figures_of, overlay, pick};
pub use proposals::{pending, proposal};
pub use scene::{news, scene, svg_of};
use serde_json::{Value, json};

use crate::pixels::Raster;
use crate::problem::Problem;
use crate::publish::png;

/// A picture that is shown once, and so travels inside its reply.
pub fn picture(picture: &Raster) -> Result<Value, Problem> {
    let url = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png::encode(picture, 1)?));
    Ok(json!({ "url": url, "size": [picture.rect().width(), picture.rect().height()] }))
}
