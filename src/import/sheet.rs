//! Where the frames lie on a sprite sheet.

use super::Animation;
use super::animation::{DEFAULT_FRAME_MS, check_duration};
use crate::limits;
use crate::pixels::{Point, Raster, Rect};
use crate::problem::Problem;

/// How to cut a picture into frames. The default takes it whole. Its sizes are within the limits, and not 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    /// With `cell`, the part that holds the cells. Without, the first frame.
    pub crop: Option<Rect>,
    pub cell: Option<[i32; 2]>,
    /// Pixels above and to the left of the first `cell`.
    pub margin: i32,
    /// Pixels between one `cell` and the next.
    pub spacing: i32,
    /// How many frames to take.
    pub frames: Option<usize>,
    /// The time of each frame.
    pub ms: Option<u32>,
}

/// The name of the field of [`Sheet`] that does not fit a picture, and why.
pub type Misfit = (&'static str, Box<Problem>);

impl Sheet {
    pub fn cells(self, picture: &Animation) -> Result<Cells, Misfit> {
        let misfit = |field, message: String, hint| Err((field, Box::new(Problem::error(message).hint(hint))));
        let whole = picture.rect();
        let (crop @ Rect { right, bottom, .. }, width) = (self.crop.unwrap_or(whole), whole.width());
        if right > whole.right || bottom > whole.bottom {
            let message =
                format!("cropping needs an image of {right} × {bottom}, but it is {width} × {}", whole.height());
            return misfit("crop", message, "`crop` is `[x, y, width, height]`");
        }
        if picture.frames.len() > 1 && (self.cell.is_some() || self.frames.is_some()) {
            let field = if self.cell.is_some() { "cell" } else { "frames" };
            return misfit(
                field,
                "the image is an animation already".into(),
                "only a still sheet can be cut into frames",
            );
        }
        let all = match (self.cell, self.frames) {
            (Some([width, height]), _) => Cells::filling(
                crop,
                Rect::new(crop.left + self.margin, crop.top + self.margin, width, height),
                self.spacing,
            ),
            (None, None) => Cells::filling(crop, crop, 0),
            (None, Some(_)) if self.crop.is_some() => Cells::starting_at(crop, whole),
            (None, Some(count)) if width % count as i32 == 0 => {
                Cells::filling(whole, Rect::new(0, 0, width / count as i32, whole.height()), 0)
            }
            (None, Some(count)) => {
                let message = format!("the image's width of {width} does not divide into {count} frames");
                return misfit("frames", message, "give the width and height of a frame as `cell`");
            }
        };
        match self.frames.unwrap_or(all.count) {
            _ if all.count == 0 => {
                let message = format!("no such cell fits on a sheet of {} × {}", crop.width(), crop.height());
                misfit(
                    "cell",
                    message,
                    "`cell` is the width and height of one frame, and the first starts after `margin`",
                )
            }
            count if count > all.count => {
                let message = format!("the sheet has room for {} of these {count} frames", all.count);
                misfit("frames", message, "frames are read to the right, and then along each row below")
            }
            count => Ok(Cells { count, ..all }),
        }
    }

    /// All the frames of `picture` as one loop.
    pub(super) fn play(self, mut picture: Animation) -> Result<Animation, Problem> {
        if self.cell.is_some() || self.frames.is_some() {
            let cells = self.cells(&picture).map_err(|(_, problem)| *problem)?;
            cells.check_loop()?;
            let cut = |frame| (cells.cut(&picture.frames[0].0, frame), DEFAULT_FRAME_MS);
            picture.frames = (0..cells.count).map(cut).collect();
        }
        picture.frames.iter_mut().for_each(|(_, ms)| *ms = self.ms.unwrap_or(*ms));
        check_duration(picture.frames.iter().map(|(_, ms)| *ms)).map(|()| picture)
    }
}

/// Rectangles of one size, numbered row by row.
pub struct Cells {
    /// The leftmost cell of the first row.
    corner: Rect,
    spacing: i32,
    columns: usize,
    /// The column of the first frame.
    first: usize,
    /// At least 1 in those that [`Sheet::cells`] gives.
    pub count: usize,
}

impl Cells {
    pub fn rect(&self, frame: usize) -> Rect {
        let index = self.first + frame;
        let (column, row) = ((index % self.columns) as i32, (index / self.columns) as i32);
        let (width, height) = (self.corner.width() + self.spacing, self.corner.height() + self.spacing);
        self.corner.moved(Point::new(column * width, row * height))
    }

    /// A frame of `picture`, with its corner at (0, 0).
    pub fn cut(&self, picture: &Raster, frame: usize) -> Raster {
        picture.cropped(self.rect(frame)).moved(-self.rect(frame).corner())
    }

    /// Refuses more cells than a loop can have.
    pub fn check_loop(&self) -> Result<(), Problem> {
        if self.count > limits::FRAMES {
            let hint =
                format!("a loop has at most {}; take fewer with `frames`, or in a site with `states`", limits::FRAMES);
            return Err(Problem::error(format!("this sheet has {} cells", self.count)).hint(hint));
        }
        Ok(())
    }

    /// Every cell that fits in `area`, from `corner` on.
    pub(super) fn filling(area: Rect, corner: Rect, spacing: i32) -> Self {
        let fit = |room: i32, side: i32| ((room + spacing) / (side + spacing)).max(0) as usize;
        let columns = fit(area.right - corner.left, corner.width());
        Self { corner, spacing, columns, first: 0, count: columns * fit(area.bottom - corner.top, corner.height()) }
    }

    /// Later rows start as far left as cells in line with `first` fit.
    fn starting_at(first: Rect, whole: Rect) -> Self {
        let before = first.left / first.width();
        let all = Self::filling(whole, first.moved(Point::new(-before * first.width(), 0)), 0);
        Self { first: before as usize, count: all.count - before as usize, ..all }
    }
}
