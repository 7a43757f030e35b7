use super::{Bits, Color, Point, Raster, Rect};

/// A set of pixels, kept as runs so that a thin or scattered set costs little however far it spreads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region {
    /// In reading order; no two touch.
    runs: Vec<Run>,
    bounds: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Run {
    y: i32,
    left: i32,
    right: i32,
}

impl Run {
    fn moved(self, by: Point) -> Self {
        Self { y: self.y + by.y, left: self.left + by.x, right: self.right + by.x }
    }
}

impl Region {
    /// The pixels of `art` whose colour passes the test.
    pub fn of(art: &Raster, wanted: impl Fn(Color) -> bool) -> Self {
        let mut runs = Vec::new();
        for (y, row) in art.rows() {
            let mut left = art.rect().left;
            for alike in row.chunk_by(|a, b| wanted(*a) == wanted(*b)) {
                let right = left + alike.len() as i32;
                if wanted(alike[0]) {
                    runs.push(Run { y, left, right });
                }
                left = right;
            }
        }
        Self::from_runs(runs)
    }

    /// All the pixels of the regions, each moved by its offset.
    pub fn union<'a>(parts: impl IntoIterator<Item = (&'a Self, Point)>) -> Self {
        let mut runs = Vec::new();
        let mut merge_at = 1 << 16;
        for (part, by) in parts {
            runs.extend(part.runs.iter().map(|run| run.moved(by)));
            // A long track piles up far more runs than its union has.
            if runs.len() > merge_at {
                merge(&mut runs);
                merge_at = merge_at.max(2 * runs.len());
            }
        }
        Self::from_runs(runs)
    }

    fn from_runs(mut runs: Vec<Run>) -> Self {
        merge(&mut runs);
        let bounds = Rect::around(runs.iter().map(|run| Rect::new(run.left, run.y, run.right - run.left, 1)));
        Self { runs, bounds }
    }

    /// The mirror image in which pixel column 0 stays where it is.
    pub fn mirrored(&self) -> Self {
        Self::from_runs(self.runs.iter().map(|run| Run { left: 1 - run.right, right: 1 - run.left, ..*run }).collect())
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.runs.iter().flat_map(|run| (run.left..run.right).map(|x| Point::new(x, run.y)))
    }

    pub fn words(&self) -> impl Iterator<Item = Bits> {
        self.runs.iter().flat_map(|run| {
            let word = |x: i32| Bits { at: Point::new(x, run.y), bits: u64::MAX >> (64 - (run.right - x).min(64)) };
            (run.left..run.right).step_by(64).map(word)
        })
    }

    /// Whether this region shares a pixel with `other` moved by `offset`.
    pub fn meets(&self, other: &Self, offset: Point) -> bool {
        let shared = self.bounds.intersection(other.bounds.moved(offset));
        if shared.is_empty() {
            return false;
        }
        let (mut ours, mut theirs) = (self.below(shared.top), other.below(shared.top - offset.y));
        while let (Some(a), Some(b)) = (ours.first(), theirs.first().map(|run| run.moved(offset))) {
            if (a.y, a.right) <= (b.y, b.left) {
                ours = &ours[1..];
            } else if (b.y, b.right) <= (a.y, a.left) {
                theirs = &theirs[1..];
            } else {
                return true;
            }
        }
        false
    }

    fn below(&self, top: i32) -> &[Run] {
        &self.runs[self.runs.partition_point(|run| run.y < top)..]
    }
}

impl FromIterator<Point> for Region {
    fn from_iter<Points: IntoIterator<Item = Point>>(points: Points) -> Self {
        let mut runs: Vec<Run> = Vec::new();
        for Point { x, y } in points {
            match runs.last_mut() {
                Some(run) if (run.y, run.right) == (y, x) => run.right += 1,
                _ => runs.push(Run { y, left: x, right: x + 1 }),
            }
        }
        Self::from_runs(runs)
    }
}

fn merge(runs: &mut Vec<Run>) {
    // The runs come as a few sorted stretches, which the stable sort merges in one pass.
    runs.sort();
    runs.dedup_by(|next, kept| {
        let touches = next.y == kept.y && next.left <= kept.right;
        if touches {
            kept.right = kept.right.max(next.right);
        }
        touches
    });
}
