//! Where a stage's art is: the default viewBox.

use super::{Art, Tree, Wrapper};
use crate::motion::{Trajectory, Windows};
use crate::pixels::Rect;
use crate::problem::Problem;

/// The rectangle round all that is drawn at any time.
pub fn ever_drawn(trees: &[Tree<Art>]) -> Rect {
    inside(trees, &mut Vec::new())
}

/// A warning if there is art, but none of it is ever in the view.
pub fn missed(trees: &[Tree<Art>], view: Rect) -> Option<Problem> {
    let is_seen = trees.chunks(1).any(|tree| ever_drawn(tree).overlaps(view));
    let art = (!is_seen).then(|| ever_drawn(trees)).filter(|art| !art.is_empty())?;
    let hint = format!("the art is in `{:?}`", art.view_box());
    Some(Problem::warning("the `viewBox` misses all the art, so the picture is empty").hint(hint))
}

fn inside<'a>(trees: &'a [Tree<Art>], wrappers: &mut Vec<&'a Wrapper>) -> Rect {
    Rect::around(trees.iter().map(|tree| match tree {
        Tree::Leaf(art) => wrappers.iter().fold(still(art), |rect, wrapper| {
            wrapper
                .trajectory()
                .map_or(rect, |trajectory| swept(rect, trajectory, wrappers))
                .union(wrapper.action_span(rect))
        }),
        Tree::Wrap(wrapper, children) => {
            wrappers.push(wrapper);
            let rect = inside(children, wrappers);
            wrappers.pop();
            rect
        }
    }))
}

fn still(art: &Art) -> Rect {
    let rect = Rect::around(art.frames().map(|(frame, _)| frame.bounds()));
    (if art.flip { rect.mirrored() } else { rect }).moved(art.at)
}

/// Where a trajectory takes `rect`, leaving out the stops that windows on the same clock hide.
fn swept(rect: Rect, trajectory: &Trajectory, wrappers: &[&Wrapper]) -> Rect {
    let same_clock = |windows: &&Windows| trajectory.phase == 0 && windows.period() == trajectory.period;
    let windows = wrappers.iter().filter_map(|wrapper| wrapper.windows()).filter(same_clock);
    let shown = windows.fold(Windows::always(trajectory.period), |shown, windows| shown.intersection(windows));
    let seen = trajectory.stops().filter(|stop| shown.within(stop.span.clone()).next().is_some());
    Rect::around(seen.map(|stop| rect.moved(stop.offset)))
}
