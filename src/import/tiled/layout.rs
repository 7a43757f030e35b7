//! Where a map's cells and objects are in its picture, for each orientation.

use super::element::Element;
use crate::limits;
use crate::pixels::{Point, Rect};
use crate::problem::Problem;

/// A place in pixels, `[x, y]`. Tiled lets layers and objects lie between pixels.
pub type PointF = [f64; 2];

pub struct Layout {
    pub orientation: Orientation,
    /// The size of a cell.
    pub tile: Point,
    /// The cells of a map that is not infinite.
    pub cells: Rect,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Orientation {
    Orthogonal { leftwards: bool, upwards: bool },
    Isometric,
    Staggered(Stagger),
}

/// Every other row or column is pushed half a cell along.
#[derive(Clone, Copy, PartialEq)]
pub struct Stagger {
    /// The axis whose indices alternate: 0 for x, 1 for y.
    axis: usize,
    /// The parity of the indices that are pushed.
    pushed: i32,
    /// The length of a hexagon's side along the axis. Diamonds have none.
    side: Option<i32>,
}

impl Layout {
    pub fn read(map: &Element) -> Result<Self, Problem> {
        let order = map.get("renderorder").unwrap_or_default();
        let stagger = |side| {
            let axis = usize::from(map.get("staggeraxis") != Some("x"));
            Orientation::Staggered(Stagger { axis, pushed: (map.get("staggerindex") != Some("even")).into(), side })
        };
        let orientation = match &*map.required::<String>("orientation")? {
            "orthogonal" => {
                Orientation::Orthogonal { leftwards: order.starts_with("left"), upwards: order.ends_with("up") }
            }
            "isometric" => Orientation::Isometric,
            "staggered" => stagger(None),
            "hexagonal" => stagger(Some(map.bounded("hexsidelength")?)),
            other => {
                let hint = "it draws orthogonal, isometric, staggered and hexagonal maps";
                return Err(map.unsupported(&format!("the `{other}` orientation"), hint));
            }
        };
        let side =
            |name| map.bounded(name).and_then(|side| (side > 0).then_some(side).ok_or_else(|| map.invalid(name)));
        Ok(Self {
            orientation,
            tile: Point::new(side("tilewidth")?, side("tileheight")?),
            cells: Rect::new(0, 0, map.bounded("width")?, map.bounded("height")?),
        })
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered(Stagger { side: Some(_), .. }))
    }

    /// Cells are painted in the order of this key.
    pub fn rank(&self, Point { x, y }: Point) -> (i32, i32) {
        match self.orientation {
            Orientation::Orthogonal { leftwards, upwards } => {
                (if upwards { -y } else { y }, if leftwards { -x } else { x })
            }
            Orientation::Isometric => (x + y, x),
            Orientation::Staggered(stagger) if stagger.axis == 0 => (2 * y + i32::from(stagger.pushes(x)), x),
            Orientation::Staggered(_) => (y, x),
        }
    }

    /// The bottom left corner of the rectangle round a cell, on which its tile stands.
    pub fn foot(&self, cell: Point) -> PointF {
        let ([x, y], [width, height]) = (point_f(cell), point_f(self.tile));
        match self.orientation {
            Orientation::Orthogonal { .. } => [x * width, (y + 1.) * height],
            Orientation::Isometric => [self.apex() + (x - y - 1.) * width / 2., (x + y) * height / 2. + height],
            Orientation::Staggered(stagger) => {
                let [left, top] = stagger.corner(cell, self.tile);
                [left, top + stagger.size(self.tile)[1]]
            }
        }
    }

    pub fn centre(&self, cell: Point) -> PointF {
        let [width, height] = point_f(self.tile);
        add(self.foot(cell), [width / 2., -height / 2.])
    }

    /// The cell of an isometric map that a position is in.
    pub fn cell_at(&self, [x, y]: PointF) -> Point {
        let (across, down) = ((x - self.apex()) / f64::from(self.tile.x), y / f64::from(self.tile.y));
        Point::new((down + across).floor() as i32, (down - across).floor() as i32)
    }

    /// An object's position in the picture. On an isometric map it is measured along the axes of the cells.
    pub fn project(&self, [x, y]: PointF) -> PointF {
        let [width, height] = point_f(self.tile);
        match self.orientation {
            Orientation::Isometric => {
                let (column, row) = (x / height, y / height);
                [(column - row) * width / 2. + self.apex(), (column + row) * height / 2.]
            }
            _ => [x, y],
        }
    }

    /// The corner and size of the picture of `cells`.
    pub fn bounds(&self, cells: Rect) -> (PointF, PointF) {
        let ([x, y], [width, height]) = (point_f(cells.corner()), point_f(self.tile));
        let (columns, rows) = (f64::from(cells.width()), f64::from(cells.height()));
        let half = |value: f64| (value / 2.).trunc();
        match self.orientation {
            Orientation::Orthogonal { .. } => ([x * width, y * height], [columns * width, rows * height]),
            Orientation::Isometric => (
                [half((x - y - rows) * width) + self.apex(), half((x + y) * height)],
                [half((columns + rows) * width), half((columns + rows) * height)],
            ),
            Orientation::Staggered(stagger) => stagger.bounds(cells, self.tile),
        }
    }

    /// The x of an isometric map's top corner.
    fn apex(&self) -> f64 {
        (f64::from(self.cells.height()) * f64::from(self.tile.x) / 2.).trunc()
    }
}

impl Stagger {
    fn pushes(self, index: i32) -> bool {
        index & 1 == self.pushed
    }

    /// Turns `[x, y]` into the values along the staggered axis and across it, or back.
    fn swap<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.axis == 0 { [x, y] } else { [y, x] }
    }

    /// The step from one line of cells to the next, how far lines overlap, and the step within a line.
    fn steps(self, tile: Point) -> [f64; 3] {
        let [along, across] = self.swap([tile.x, tile.y]);
        let side = self.side.unwrap_or(0);
        let overlap = (along - side) / 2;
        [overlap + side, overlap, across & !1].map(f64::from)
    }

    /// A cell's width and height. Both its slopes are whole pixels, so it may be a pixel smaller than `tile`.
    fn size(self, tile: Point) -> PointF {
        let [line_step, overlap, step] = self.steps(tile);
        self.swap([line_step + overlap, step])
    }

    fn corner(self, cell: Point, tile: Point) -> PointF {
        let ([line, index], [line_step, _, step]) = (self.swap([cell.x, cell.y]), self.steps(tile));
        let push = if self.pushes(line) { step / 2. } else { 0. };
        self.swap([f64::from(line) * line_step, f64::from(index) * step + push])
    }

    fn bounds(self, cells: Rect, tile: Point) -> (PointF, PointF) {
        let [line_step, overlap, step] = self.steps(tile);
        let [line, index] = self.swap(point_f(cells.corner()));
        let [lines, count] = self.swap([cells.width(), cells.height()]).map(f64::from);
        // Several lines are half a cell longer than one, and start where those that are not pushed do.
        let (corner, push) = if lines > 1. {
            (self.swap([line * line_step, index * step]), step / 2.)
        } else {
            (self.corner(cells.corner(), tile), 0.)
        };
        (corner, self.swap([lines * line_step + overlap, count * step + push]))
    }
}

pub fn point_f(point: Point) -> PointF {
    [point.x.into(), point.y.into()]
}

pub fn add(first: PointF, second: PointF) -> PointF {
    [first[0] + second[0], first[1] + second[1]]
}

/// The pixel that a position is in, if it is within the limits. `whose` is blamed if not.
pub fn pixel([x, y]: PointF, whose: &Element) -> Result<Point, Problem> {
    let limit = f64::from(limits::COORDINATE);
    if x.abs() <= limit && y.abs() <= limit {
        return Ok(Point::new(x.floor() as i32, y.floor() as i32));
    }
    Err(whose.error(format!("this {} reaches past the limit of {limit} pixels from the origin", whose.name)))
}
