//! A loop whose frames are all views of one larger picture, as when a camera pans, is drawn as that picture moving.

use std::sync::Arc;

use itertools::Itertools;

use super::lower::{Drawing, Stamp};
use super::pieces::Piece;
use crate::limits;
use crate::motion::{Leg, Stop, Trajectory};
use crate::pixels::{Point, Raster, Rect};
use crate::stage::{Art, Stage, Tree, Wrapper};

/// The furthest that the view is looked for from one frame to the next, in pixels along each axis.
const LONGEST_STEP: i32 = 32;

/// The drawing of a stage that is one such loop and nothing else.
pub fn slide(stage: &Stage) -> Option<Drawing> {
    let [Tree::Leaf(art)] = &stage.trees[..] else { return None };
    let frames = art.frames().map(|(frame, _)| frame).collect_vec();
    if art.flip || frames.len() < 2 || frames.iter().any(|frame| frame.rect().moved(art.at) != stage.view) {
        return None;
    }
    let places = places(&frames)?;
    let panorama = panorama(&frames, &places)?.trimmed();
    let moved = Wrapper::Moved(Arc::new(trajectory(art, &places)));
    Some(Drawing {
        trees: moved.round(vec![Tree::Leaf(Stamp { piece: 0, at: art.at })]),
        pieces: vec![Piece::new(panorama, &art.object.name)],
        is_clipped: true,
    })
}

/// Where each frame lies in the panorama, if each agrees with the one before it wherever they overlap.
fn places(frames: &[&Raster]) -> Option<Vec<Point>> {
    let reach = |side: i32| -LONGEST_STEP.min(side / 4)..=LONGEST_STEP.min(side / 4);
    let steps = reach(frames[0].rect().width()).cartesian_product(reach(frames[0].rect().height()));
    let steps = steps.map(|(x, y)| Point::new(x, y)).sorted_by_key(|step| step.x.abs() + step.y.abs()).collect_vec();
    let (mut places, mut step) = (vec![Point::ZERO], Point::ZERO);
    for (before, after) in frames.iter().map(|&frame| frame.clone().direct()).tuple_windows() {
        let (changed_row, _) = before.rows().zip(after.rows()).find(|(a, b)| a != b)?.0;
        // Most cameras keep their pace, so the last step is tried first.
        step = *[step].iter().chain(&steps).find(|&&step| agree(&before, &after, step, changed_row))?;
        places.push(places[places.len() - 1] + step);
    }
    Some(places)
}

/// Whether `after`, moved by `step`, matches `before` where they overlap.
fn agree(before: &Raster, after: &Raster, step: Point, changed_row: i32) -> bool {
    let shared = before.rect().intersection(after.rect().moved(step));
    // A row that changes rules out most steps at once, however much of the picture is plain.
    let rows = [changed_row, changed_row + step.y].into_iter().chain(shared.top..shared.bottom);
    let lines = rows.map(|y| Rect { top: y, bottom: y + 1, ..shared }.intersection(shared));
    lines.flat_map(Rect::points).all(|point| before.get(point) == after.get(point - step))
}

/// All the frames in their places, unless two disagree or the result is hardly smaller than they are.
fn panorama(frames: &[&Raster], places: &[Point]) -> Option<Raster> {
    let view = frames[0].rect();
    let rect = Rect::around(places.iter().map(|&place| view.moved(place)));
    if rect.width().max(rect.height()) > limits::SIDE || rect.area() >= view.area() * frames.len() {
        return None;
    }
    let (mut panorama, mut last) = (Raster::blank(rect), Rect::EMPTY);
    for (frame, &place) in frames.iter().zip(places) {
        let new_points = view.moved(place).points().filter(|&point| !last.contains(point));
        new_points.for_each(|point| panorama.set(point, frame.get(point - place)));
        last = view.moved(place);
    }
    let is_shown = |(&frame, &place): (&&Raster, &Point)| panorama.cropped(view.moved(place)).moved(-place) == *frame;
    frames.iter().zip(places).all(is_shown).then_some(panorama)
}

/// The panorama moves against the view.
fn trajectory(art: &Art, places: &[Point]) -> Trajectory {
    let stops = art.frames().zip(places).map(|((_, span), &place)| Stop { span, offset: -place });
    Trajectory { period: art.period(), phase: 0, legs: Leg::through(stops, Point::ZERO) }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::model::{Frame, Layer};
    use crate::motion;
    use crate::pixels::Color;
    use crate::svg::{Options, write};
    use crate::testing::backdrop_stage;

    const VIEW: Rect = Rect::new(0, 0, 24, 16);

    /// Views of a random world from a camera that changes its pace, and the milliseconds of each.
    fn pan(random: &mut Rng) -> Vec<(Raster, u32)> {
        let colors = [Color::CLEAR, Color::new(9, 9, 9, 255), Color::new(200, 0, 0, 255), Color::new(0, 0, 90, 99)];
        let world = Raster::from_fn(Rect::new(-50, -50, 130, 130), |_| colors[random.usize(..4)]);
        let (mut place, mut frames) = (Point::ZERO, Vec::new());
        for _ in 0..4 {
            let (step, ms) = (Point::new(random.i32(-4..=4), random.choice([-3, 1, 2]).unwrap()), random.u32(20..23));
            for _ in 0..random.u32(1..4) {
                frames.push((world.cropped(VIEW.moved(place)).moved(-place), ms));
                place = place + step;
            }
        }
        frames
    }

    fn stage(frames: Vec<(Raster, u32)>) -> Stage {
        let frames = frames.into_iter().map(|(art, share)| Frame { art: Arc::new(art), share }).collect_vec();
        let layer =
            Layer { cycle: frames.iter().map(|frame| frame.share).sum(), frames, ..Layer::still(Raster::default()) };
        Stage { view: VIEW, ..backdrop_stage(layer, [Point::ZERO]) }
    }

    #[test]
    fn the_panorama_shows_each_frame_at_its_time() {
        for seed in 0..20 {
            let stage = stage(pan(&mut Rng::with_seed(seed)));
            let Drawing { trees, pieces, .. } = slide(&stage).unwrap();
            let [Tree::Wrap(Wrapper::Moved(trajectory), _)] = &trees[..] else { panic!("{trees:?}") };
            for ms in 0..300 {
                let shown = pieces[0].art.clone().moved(trajectory.offset_at(motion::from_ms(ms))).cropped(VIEW);
                assert_eq!(shown, stage.picture(ms.into()), "seed {seed} at {ms} ms");
            }
            let svg = write(&stage, &Options::default());
            assert!(svg.workload.animations == 1 && svg.text.contains("clip-path"), "{}", svg.text);
        }
    }

    #[test]
    fn a_loop_in_which_one_pixel_changes_does_not_slide() {
        let mut frames = pan(&mut Rng::with_seed(1));
        frames[2].0.set(Point::new(12, 8), Color::new(1, 2, 3, 255));
        assert!(slide(&stage(frames)).is_none());
    }

    #[test]
    fn a_camera_that_comes_back_to_something_else_does_not_slide() {
        let mut random = Rng::with_seed(1);
        let mut first = Raster::from_fn(VIEW, |_| Color::new(random.u8(..), 0, 0, 255));
        let (away, back) = (first.clone().moved(Point::new(-3, 0)).cropped(VIEW), first.clone());
        assert!(slide(&stage(vec![(first.clone(), 20), (away.clone(), 20), (back.clone(), 20)])).is_some());
        first.set(Point::ZERO, Color::CLEAR);
        assert!(slide(&stage(vec![(first, 20), (away, 20), (back, 20)])).is_none());
    }
}
