//! Where the frames lie on a sheet, as an object's `crop`, `cell`, `margin`, `spacing` and `frames` say.

use crate::pixels::{Point, Rect};
use crate::source::context::LoadContext;
use crate::source::syntax::Field;

/// Cells of one size, read row by row.
pub struct Grid {
    /// The leftmost cell of the first row.
    corner: Rect,
    spacing: i32,
    columns: usize,
    /// The column of the first frame.
    first: usize,
    /// At least 1.
    pub count: usize,
}

impl Grid {
    /// One cell.
    pub fn single(cell: Rect) -> Self {
        Self { corner: cell, spacing: 0, columns: 1, first: 0, count: 1 }
    }

    /// The frames that `root` takes from a picture of the size `whole`.
    pub fn read(whole: Rect, root: Field, cx: &mut LoadContext) -> Option<Self> {
        let crop = root.get("crop").map_or(Some(whole), |field| crop(whole, field, cx))?;
        let all = match (root.get("cell"), root.get("frames")) {
            (Some(cell), _) => Self::of_cells(crop, cell, root, cx)?,
            (None, frames) => {
                for key in ["margin", "spacing"].into_iter().filter_map(|key| root.key(key)) {
                    cx.error(key, "the sheet has no `cell` to lay out", "add `cell: [width, height]`");
                }
                match frames {
                    None => Self::single(crop),
                    Some(_) if root.get("crop").is_some() => Self::starting_at(crop, whole),
                    Some(frames) => Self::of_strip(whole, frames, cx)?,
                }
            }
        };
        let Some(field) = root.get("frames") else { return Some(all) };
        let count = field.whole()?;
        if count > all.count {
            let message = format!("the sheet has room for {} of these {count} frames", all.count);
            cx.error(field, message, "frames are read to the right, and then along each row below");
            return None;
        }
        Some(Self { count, ..all })
    }

    pub fn cell(&self, frame: usize) -> Rect {
        let index = self.first + frame;
        let (column, row) = ((index % self.columns) as i32, (index / self.columns) as i32);
        let (width, height) = (self.corner.width() + self.spacing, self.corner.height() + self.spacing);
        self.corner.moved(Point::new(column * width, row * height))
    }

    /// Every cell that fits in `area`, from `corner` on.
    fn filling(area: Rect, corner: Rect, spacing: i32) -> Self {
        let fit = |room: i32, side: i32| ((room + spacing) / (side + spacing)).max(0) as usize;
        let columns = fit(area.right - corner.left, corner.width());
        Self { corner, spacing, columns, first: 0, count: columns * fit(area.bottom - corner.top, corner.height()) }
    }

    fn of_cells(area: Rect, cell: Field, root: Field, cx: &mut LoadContext) -> Option<Self> {
        let [width, height] = cell.wholes()?;
        let [margin, spacing] = ["margin", "spacing"].map(|key| root.get(key).map_or(Some(0), Field::whole));
        let grid = Self::filling(area, Rect::new(area.left + margin?, area.top + margin?, width, height), spacing?);
        if grid.count == 0 {
            let message = format!("no such cell fits on a sheet of {} × {}", area.width(), area.height());
            cx.error(
                cell,
                message,
                "`cell` is the `[width, height]` of one frame, and the first starts after `margin`",
            );
            return None;
        }
        Some(grid)
    }

    /// Later rows start as far left as cells in line with `first` fit.
    fn starting_at(first: Rect, whole: Rect) -> Self {
        let before = first.left / first.width();
        let grid = Self::filling(whole, first.moved(Point::new(-before * first.width(), 0)), 0);
        Self { first: before as usize, count: grid.count - before as usize, ..grid }
    }

    /// So many `frames` side by side, which share the whole width.
    fn of_strip(whole: Rect, frames: Field, cx: &mut LoadContext) -> Option<Self> {
        let (width, count) = (whole.width(), frames.whole::<i32>()?);
        if width % count != 0 {
            let message = format!("the image's width of {width} does not divide into {count} frames");
            cx.error(frames, message, "give the size of a frame as `cell: [width, height]`");
            return None;
        }
        Some(Self::filling(whole, Rect::new(0, 0, width / count, whole.height()), 0))
    }
}

fn crop(whole: Rect, field: Field, cx: &mut LoadContext) -> Option<Rect> {
    let [x, y, width, height] = field.wholes()?;
    let crop = Rect::new(x, y, width, height);
    if crop.right > whole.right || crop.bottom > whole.bottom {
        let Rect { right, bottom, .. } = crop;
        let message =
            format!("cropping needs an image of {right} × {bottom}, but it is {} × {}", whole.right, whole.bottom);
        cx.error(field, message, "`crop` is `[x, y, width, height]`");
        return None;
    }
    Some(crop)
}
