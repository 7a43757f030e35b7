//! A scene as one tree of art and wrappers in paint order, which gives its picture at any time and becomes its SVG.

mod bounds;
mod build;
mod copies;
mod linger;
mod picture;
mod review;
#[cfg(test)]
mod tests;
mod tree;
mod unseen;

pub use review::{changed_pixels, review};
pub use tree::{Art, Tree, Wrapper};

use self::build::Builder;
use crate::limits;
use crate::model::Scene;
use crate::pixels::Rect;
use crate::problem::Problem;

#[derive(Clone, Debug)]
pub struct Stage {
    /// The viewBox.
    pub view: Rect,
    /// From back to front.
    pub trees: Vec<Tree<Art>>,
    /// Each moving item's name, and how many times it is written.
    pub copies: Vec<(String, usize)>,
    /// After an error, nothing else here is of use.
    pub problems: Vec<Problem>,
}

impl Stage {
    pub fn new(scene: &Scene) -> Self {
        Self::build(scene, Builder::new(scene))
    }

    /// The scene as it would look if its lists were painted in the file's order.
    pub fn in_file_order(scene: &Scene) -> Self {
        Self::build(scene, Builder::new(scene).in_file_order())
    }

    fn build(scene: &Scene, mut builder: Builder) -> Self {
        let mut trees = builder.backdrop();
        trees.extend(builder.items());
        let (copies, mut problems) = builder.finish();
        problems.extend(scene.view_box.and_then(|view| bounds::missed(&trees, view)));
        let mut view = scene.view_box.unwrap_or_else(|| bounds::ever_drawn(&trees));
        if let Err(problem) = limits::check_picture(view.width().into(), view.height().into()) {
            problems.push(problem.hint("look for an item that is far from the others, or give the scene a `viewBox`"));
            view = Rect::EMPTY;
        }
        // An SVG needs a size, even with nothing in it.
        let view = if view.is_empty() { Rect::new(0, 0, 1, 1) } else { view };
        Self { view, trees, copies, problems }
    }

    /// With one variant of each run: the one named, or else its first.
    pub fn preview(&self, variant: Option<&str>) -> Self {
        let mut preview = self.clone();
        tree::keep_variant(&mut preview.trees, variant);
        preview
    }
}
