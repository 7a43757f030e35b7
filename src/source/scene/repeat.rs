//! An item's `repeat` and `drift`.

use itertools::{Itertools, iproduct};

use crate::limits;
use crate::model::{Action, Ambient, Drift, Item, Layer, Look, Object, Repeat};
use crate::pixels::{Point, Rect};
use crate::problem::Problem;
use crate::source::context::LoadContext;
use crate::source::syntax::Field;

/// For the item at `field`, whose anchor is on the pixel `at`. `total` counts the spots of all the scene's repeats.
pub fn read(
    field: Field,
    item: &Item,
    at: Point,
    view: Option<Rect>,
    total: &mut usize,
    cx: &mut LoadContext,
) -> Option<Repeat> {
    let key = field.key("repeat").or(field.key("drift"))?;
    if !item.track.is_empty() || field.get("route").is_some() {
        cx.error(key, "an item with a track or a route cannot repeat or drift", "remove one of the two");
    }
    let unbounded = || Problem::error("an item can repeat or drift only in a `viewBox`").hint("give the scene one");
    let view = cx.ok_at(key, view.ok_or_else(unbounded))?.moved(-at);
    let (canvas, painted) = (item.object.canvas, Some(painted(item)).filter(|rect| !rect.is_empty())?);

    let repeat = field.get("repeat").and_then(Field::text);
    let speeds = field.items_of("drift").filter_map(Field::thousandths).collect_array().unwrap_or([0; 2]);
    let [across, down] = [0, 1].map(|axis| {
        let ends = |rect: Rect| [(rect.left, rect.right), (rect.top, rect.bottom)][axis];
        let is_tiled = repeat == Some("both") || repeat == Some(["x", "y"][axis]);
        Axis::new(ends(view), ends(painted), is_tiled.then(|| ends(canvas).1 - ends(canvas).0), speeds[axis])
    });
    *total += across.spots().len() * down.spots().len();
    if *total > limits::REPEATS {
        let hint = format!("the limit is {}; repeat larger pictures", limits::REPEATS);
        cx.error(key, format!("this brings the scene to {total} repetitions"), hint);
        return None;
    }
    let drifts =
        [(&across, Point::new(1, 0)), (&down, Point::new(0, 1))].into_iter().filter(|(axis, _)| axis.speed != 0);
    let drifts =
        cx.ok_at(field.get("drift").unwrap_or(key), drifts.map(|(axis, unit)| axis.drift(unit)).try_collect())?;
    Some(Repeat { offsets: iproduct!(down.spots(), across.spots()).map(|(y, x)| Point::new(x, y)).collect(), drifts })
}

/// The repetitions along x or y.
struct Axis {
    /// Pixels from one to the next.
    pitch: i32,
    /// Their numbers, counted from the item's own place.
    numbers: std::ops::Range<i32>,
    /// In thousandths of a pixel a second.
    speed: i64,
}

impl Axis {
    /// `view` and `painted` are starts and ends, from the anchor. Art that drifts and has no `pitch` comes back in at one
    /// side of the view when it has left by the other.
    fn new(view: (i32, i32), painted: (i32, i32), pitch: Option<i32>, speed: i64) -> Self {
        if pitch.is_none() && speed == 0 {
            return Self { pitch: 0, numbers: 0..1, speed };
        }
        let pitch = pitch.unwrap_or(view.1 - view.0 + painted.1 - painted.0).max(1);
        // A drift takes each repetition up to a pixel short of the next one's spot.
        let travel = (pitch - 1) * speed.signum() as i32;
        let (start, end) = (painted.0 + travel.min(0), painted.1 + travel.max(0));
        Self { pitch, numbers: (view.0 - end).div_euclid(pitch) + 1..(view.1 - 1 - start).div_euclid(pitch) + 1, speed }
    }

    fn spots(&self) -> impl ExactSizeIterator<Item = i32> + Clone {
        self.numbers.clone().map(|number| number * self.pitch)
    }

    fn drift(&self, unit: Point) -> Result<Drift, Problem> {
        let ms = (i64::from(self.pitch) * 1_000_000 / self.speed.abs()).max(1);
        if ms > limits::DURATION.into() {
            let message = format!("this drift takes {ms} ms to go its {} pixels", self.pitch);
            return Err(Problem::error(message).hint(format!("the limit is {} ms; make it faster", limits::DURATION)));
        }
        Ok(Drift { by: unit * (self.pitch * self.speed.signum() as i32), ms: ms as u32 })
    }
}

/// A rectangle round all that the item may paint, from its anchor.
fn painted(item: &Item) -> Rect {
    swept(of_object(&item.object), moves(&item.ambient, &item.actions))
}

fn of_object(object: &Object) -> Rect {
    let of_layer = |layer: &Layer| {
        let frames = Rect::around(layer.frames.iter().map(|frame| frame.art.rect()));
        swept(frames, moves(&layer.ambient, &layer.actions))
    };
    let own = match &object.look {
        Look::Layers(layers) => Rect::around(layers.iter().map(of_layer)),
        Look::Rig(rig) => Rect::around(
            rig.all_parts().map(|part| swept(part.place(of_object(&part.object)), moves(&part.ambient, &[]))),
        ),
    };
    own.union(Rect::around(object.states.iter().map(|state| swept(of_object(&state.object), &state.moves))))
}

fn moves<'a>(ambient: &'a Option<Ambient>, actions: &'a [Action]) -> impl Iterator<Item = &'a (u32, Point)> {
    ambient.iter().flat_map(|ambient| &ambient.keys).chain(actions.iter().flat_map(|action| &action.keys))
}

fn swept<'a>(rect: Rect, keys: impl IntoIterator<Item = &'a (u32, Point)>) -> Rect {
    rect.union(Rect::around(keys.into_iter().map(|&(_, by)| rect.moved(by))))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use crate::pixels::{Color, Point};
    use crate::stage::Stage;
    use crate::testing::{BLUE, RED, scene_with};

    /// It is 5 × 3, with clear margins.
    const CLOUD: &str = "{ kind: 'sprite', anchor: [1, 2], keys: { r: '#f00', b: '#00f' }, layers: [{ map: ['.....', '.rb..', '.....'] }] }";

    fn stage(settings: &str, item: &str) -> Stage {
        let text = format!("{{ viewBox: [-3, 2, 12, 7], {settings} items: [{{ object: 'cloud', {item} }}] }}");
        Stage::new(&scene_with(&[("cloud", CLOUD.into())], &text))
    }

    #[test]
    fn a_repeat_covers_the_view_wherever_it_has_drifted_to() {
        for seed in 0..40 {
            let mut random = Rng::with_seed(seed);
            let at = Point::new(random.i32(-30..30), random.i32(-30..30));
            let [dx, dy] = [(); 2].map(|()| random.choice([-10, -2, 0, 5]).unwrap());
            let item = format!("at: {{ px: [{}, {}] }}, repeat: 'both', drift: [{dx}, {dy}]", at.x, at.y);
            let stage = stage(["", "tick: 100,"][seed as usize % 2], &item);
            for ms in (0..4000).step_by(100) {
                let (picture, shift) = (stage.picture(ms.into()), Point::new(dx * ms / 1000, dy * ms / 1000));
                for pixel in picture.rect().points() {
                    let Point { x, y } = pixel - at - shift;
                    let expected = [((0, 2), RED), ((1, 2), BLUE)]
                        .into_iter()
                        .find(|it| it.0 == (x.rem_euclid(5), y.rem_euclid(3)));
                    assert_eq!(picture.get(pixel), expected.map_or(Color::CLEAR, |it| it.1), "{item} at {ms} ms");
                }
            }
        }
    }

    #[test]
    fn a_repeat_covers_the_view_while_an_action_moves_it() {
        let action = "actions: { push: { duration: 200, keys: [{ t: 0 }, { t: 100, move: [20, 0] }] } }";
        let items = format!("items: [{{ object: 'cloud', at: {{ px: [0, 0] }}, repeat: 'x', {action} }}]");
        let scene = scene_with(&[("cloud", CLOUD.into())], &format!("{{ viewBox: [0, -2, 10, 3], {items} }}"));
        let offsets = &scene.items().next().unwrap().repeat.as_ref().unwrap().offsets;
        assert_eq!((offsets[0].x, offsets[offsets.len() - 1].x), (-20, 5));
    }

    #[test]
    fn art_that_drifts_alone_comes_back_when_it_has_left() {
        let stage = stage("", "at: { px: [6, 5] }, drift: [1, 0]");
        let red_at =
            |second: i32| (-3..9).find(|&x| stage.picture(f64::from(second * 1000)).get(Point::new(x, 4)) == RED);
        assert_eq!([0, 2, 3, 5, 14].map(red_at), [Some(6), Some(8), None, Some(-3), Some(6)]);
    }
}
