//! The views that a scene can have. A view is a name for a shape of tile and an order of drawing; nothing else in pixpub
//! asks which view it has.

use super::TileSize;

const VIEWS: [(&str, View); 3] = [("isometric", View::ISOMETRIC), ("top-down", View::TOP_DOWN), ("side", View::SIDE)];

/// From where a scene is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct View {
    pub shape: TileShape,
    pub order: DepthOrder,
}

/// The outline of a tile's top face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TileShape {
    /// A level lifts a place by a tile's height, so a block shows its sides.
    #[default]
    Diamond,
    /// A level changes only depth.
    Rectangle,
}

/// What decides which of two things is in front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DepthOrder {
    /// Their boxes in the world.
    #[default]
    Boxes,
    /// Their levels, and on one level their feet.
    Feet,
    /// Their order in the file.
    File,
}

impl View {
    pub const ISOMETRIC: Self = Self { shape: TileShape::Diamond, order: DepthOrder::Boxes };
    pub const TOP_DOWN: Self = Self { shape: TileShape::Rectangle, order: DepthOrder::Feet };
    pub const SIDE: Self = Self { shape: TileShape::Rectangle, order: DepthOrder::File };

    pub const NAMES: [&str; VIEWS.len()] = {
        let (mut names, mut index) = ([""; VIEWS.len()], 0);
        while index < names.len() {
            names[index] = VIEWS[index].0;
            index += 1;
        }
        names
    };

    pub fn named(name: &str) -> Option<Self> {
        VIEWS.into_iter().find_map(|(known, view)| (known == name).then_some(view))
    }

    pub fn name(self) -> &'static str {
        VIEWS.into_iter().find_map(|(name, view)| (view == self).then_some(name)).expect("every view is in the table")
    }
}

impl TileShape {
    /// For a scene that gives no `tile`.
    pub fn usual_size(self) -> TileSize {
        match self {
            Self::Diamond => TileSize { width: 32, height: 16 },
            Self::Rectangle => TileSize { width: 16, height: 16 },
        }
    }
}
