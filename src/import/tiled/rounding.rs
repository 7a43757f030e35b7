//! Where half of an isometric cell is not a whole number of pixels, Tiled's rounding decides where each tile lands.
//!
//! Tiled finds the cell at the top left of the area to paint, and walks from there in rounded half cells. Which cell
//! that is depends on the layer's extent and on how far its tiles may overhang, so each layer has its own error.

use super::layout::{Layout, Orientation, PointF, point_f};
use crate::pixels::{Point, Rect};

/// What to add to the foot of a cell whose `x + y` is even, and of one where it is odd.
#[derive(Clone, Copy, Default)]
pub struct RoundingError([PointF; 2]);

impl RoundingError {
    pub fn affects(layout: &Layout) -> bool {
        layout.orientation == Orientation::Isometric && (layout.tile.x | layout.tile.y) & 1 == 1
    }

    /// For a layer with these `cells`, whose tiles reach at most `overhang` right of and below their feet.
    pub fn new(layout: &Layout, cells: Rect, overhang: Point) -> Self {
        let ([left, top], _) = layout.bounds(cells);
        let corner = [left - f64::from((overhang.x - layout.tile.x).max(0)), top - f64::from(overhang.y)];
        let half = point_f(Point::new(layout.tile.x / 2, layout.tile.y / 2));
        let mut cell = layout.cell_at(corner);
        let mut foot = [layout.centre(cell)[0] - half[0], layout.foot(cell)[1]];

        let in_left_half = corner[0] - foot[0] < half[0];
        let in_upper_half = foot[1] - corner[1] > half[1];
        if in_upper_half {
            let (step, sideways) =
                if in_left_half { (Point::new(1, 0), -half[0]) } else { (Point::new(0, 1), half[0]) };
            (cell, foot) = (cell - step, [foot[0] + sideways, foot[1] - half[1]]);
        }
        let goes_left = in_upper_half != in_left_half;
        let (step, sideways) = if goes_left { (Point::new(0, 1), -half[0]) } else { (Point::new(1, 0), half[0]) };

        let down = foot[1] - layout.foot(cell)[1];
        let mut rounding = [(cell, foot[0]), (cell + step, foot[0] + sideways)]
            .map(|(cell, x)| [x.trunc() - layout.foot(cell)[0], down]);
        rounding.rotate_left(parity(cell));
        Self(rounding)
    }

    pub fn of(self, cell: Point) -> PointF {
        self.0[parity(cell)]
    }
}

fn parity(cell: Point) -> usize {
    ((cell.x + cell.y) & 1) as usize
}
