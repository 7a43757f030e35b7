//! A scene as one tree of art and wrappers in paint order, which gives its picture at any time and becomes its SVG.

mod bounds;
mod build;
mod copies;
mod cover;
mod grouping;
mod linger;
pub mod page;
mod picture;
mod placement;
mod review;
#[cfg(test)]
mod tests;
mod tree;
mod unseen;

pub use cover::Unseen;
pub use review::{changed_pixels, review};
pub use tree::{Art, Tree, Wrapper};

use self::build::Builder;
use crate::depth::List;
use crate::limits;
use crate::model::{Scene, Theme};
use crate::motion::Tick;
use crate::pixels::Rect;
use crate::problem::Problem;

#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// The viewBox.
    pub view: Rect,
    pub tick: Tick,
    /// The look that it is drawn in, in place of its plain colours.
    pub theme: Option<Theme>,
    /// The looks that its SVG can switch to.
    pub themes: Vec<Theme>,
    /// From back to front.
    pub trees: Vec<Tree<Art>>,
    /// Whether art outside the viewBox must not show, since the ends of a repeat lie there.
    pub is_clipped: bool,
    /// Each moving item's or group's name, and how many times it is written.
    pub copies: Vec<(String, usize)>,
    /// After an error, nothing else here is of use.
    pub problems: Vec<Problem>,
}

impl Stage {
    pub fn new(scene: &Scene) -> Self {
        Self::in_states(scene, &[])
    }

    /// The scene as it plays once a page has put these names in `data-state` on its root.
    pub fn in_states(scene: &Scene, states: &[String]) -> Self {
        let states = &[states, scene.theme.as_ref().map_or(&[], |theme| theme.state.as_slice())].concat();
        Self::sorted(scene, |top| {
            let mut stage = Self::build(scene, top, Builder::new(scene, states));
            if !stage.problems.iter().any(Problem::is_error) {
                stage.problems.extend(grouping::warnings(scene, top, &stage));
            }
            stage
        })
    }

    /// The scene as it would look if its lists were painted in the file's order.
    pub fn in_file_order(scene: &Scene) -> Self {
        Self::sorted(scene, |top| Self::build(scene, top, Builder::new(scene, &[]).in_file_order()))
    }

    fn sorted(scene: &Scene, build: impl FnOnce(&List) -> Self) -> Self {
        let refused = |error| Self { view: Rect::new(0, 0, 1, 1), problems: vec![error], ..Self::default() };
        List::of(scene).map_or_else(refused, |top| build(&top))
    }

    fn build(scene: &Scene, top: &List, mut builder: Builder) -> Self {
        let mut trees = builder.trees(top);
        let (copies, mut problems) = builder.finish();
        problems.extend(scene.view_box.and_then(|view| bounds::missed(&trees, view)));
        let mut view = scene.view_box.unwrap_or_else(|| bounds::ever_drawn(&trees).grown(scene.margin));
        if let Err(problem) = limits::check_picture(view.width().into(), view.height().into()) {
            problems.push(problem.hint("look for an item that is far from the others, or give the scene a `viewBox`"));
            view = Rect::EMPTY;
        }
        // An SVG needs a size, even with nothing in it.
        let view = if view.is_empty() { Rect::new(0, 0, 1, 1) } else { view };
        trees.splice(..0, Builder::new(scene, &[]).background(view));
        let is_clipped = scene.items().any(|item| item.repeat.is_some());
        Self {
            view,
            tick: Tick::new(scene.tick),
            theme: scene.theme.clone(),
            themes: scene.themes.clone(),
            trees,
            is_clipped,
            copies,
            problems,
        }
    }

    /// What shows with reduced motion or without CSS is this stage's picture at time 0.
    pub fn settled(&self) -> Self {
        let mut settled = self.clone();
        tree::settle(&mut settled.trees);
        settled
    }

    /// With one variant of each run: the one named, or else its first.
    pub fn preview(&self, variant: Option<&str>) -> Self {
        let mut preview = self.clone();
        tree::keep_variant(&mut preview.trees, variant);
        preview
    }
}
