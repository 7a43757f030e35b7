//! Where half of an isometric cell is not a whole number of pixels, Tiled's rounding decides where each tile lands.
//!
//! Tiled finds the cell at the top left of the area to paint, and walks from there in rounded half cells. Which cell
//! that is depends on the layer's extent and on how far its tiles may overhang, so each layer drifts in its own way.

use super::lattice::{Lattice, Shape, Spot, spot};
use crate::pixels::{Point, Rect};

/// What to add to the foot of a cell whose `x + y` is even, and of one where it is odd.
#[derive(Clone, Copy, Default)]
pub struct Drift([Spot; 2]);

impl Drift {
    pub fn affects(lattice: &Lattice) -> bool {
        lattice.shape == Shape::Isometric && (lattice.tile.x | lattice.tile.y) & 1 == 1
    }

    /// For a layer with these `cells`, whose tiles reach at most `overhang` right of and below their feet.
    pub fn new(lattice: &Lattice, cells: Rect, overhang: Point) -> Self {
        let ([left, top], _) = lattice.bounds(cells);
        let corner = [left - f64::from(overhang.x - lattice.tile.x), top - f64::from(overhang.y)];
        let half = spot(Point::new(lattice.tile.x / 2, lattice.tile.y / 2));
        let mut cell = lattice.cell_at(corner);
        let mut foot = [lattice.centre(cell)[0] - half[0], lattice.foot(cell)[1]];

        let in_left_half = corner[0] - foot[0] < half[0];
        let in_upper_half = foot[1] - corner[1] > half[1];
        if in_upper_half {
            let (step, sideways) =
                if in_left_half { (Point::new(1, 0), -half[0]) } else { (Point::new(0, 1), half[0]) };
            (cell, foot) = (cell - step, [foot[0] + sideways, foot[1] - half[1]]);
        }
        let goes_left = in_upper_half != in_left_half;
        let (step, sideways) = if goes_left { (Point::new(0, 1), -half[0]) } else { (Point::new(1, 0), half[0]) };

        let down = foot[1] - lattice.foot(cell)[1];
        let mut drift = [(cell, foot[0]), (cell + step, foot[0] + sideways)]
            .map(|(cell, x)| [x.trunc() - lattice.foot(cell)[0], down]);
        drift.rotate_left(parity(cell));
        Self(drift)
    }

    pub fn of(self, cell: Point) -> Spot {
        self.0[parity(cell)]
    }
}

fn parity(cell: Point) -> usize {
    ((cell.x + cell.y) & 1) as usize
}
