//! What playing an SVG asks of a browser.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::motion::{MILLISECOND, Time, Trajectory, Windows};
use crate::problem::Problem;
use crate::stage::page::Phase;
use crate::stage::{Tree, Wrapper};

const SECOND: Time = 1000 * MILLISECOND;
/// Frames a second on a common display.
const DISPLAY_RATE: Time = 60;
/// Loops of different lengths fall in and out of step, so they are watched for at least this many seconds.
const LEAST_WATCHED: Time = 60;

/// In Chromium a running animation takes about a millisecond a second, and a redraw one for this many elements.
const ELEMENTS_PER_MS: usize = 2500;
/// Loading this many elements takes seconds.
pub(super) const MOST_ELEMENTS: usize = 250_000;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Workload {
    /// As a browser holds them, with a clone for each `<use>`.
    pub elements: usize,
    /// Running at once.
    pub animations: usize,
    /// Frames a second in which the picture changes.
    pub redraws: usize,
}

impl Workload {
    /// Of an SVG and the trees that it was written from.
    pub(super) fn of<Leaf>(svg: &str, trees: &[Tree<Leaf>]) -> Self {
        let mut animations = Vec::new();
        find_animations(trees, &mut animations);
        Self { elements: elements(svg), animations: animations.len(), redraws: redraws(animations) }
    }

    /// Warns of a picture that would keep a whole core busy, or take seconds to show.
    pub fn stall_warning(self) -> Option<Problem> {
        let Self { elements, animations, redraws } = self;
        let busy_ms = animations + redraws * elements / ELEMENTS_PER_MS;
        let message =
            format!("this may stall a page: {elements} elements, {animations} animations, {redraws} redraws a second");
        let hint = "use fewer items or a smaller picture; in a scene that moves, `tick: 100` cuts the redraws to 10";
        (busy_ms > 1000 || elements > MOST_ELEMENTS).then(|| Problem::warning(message).hint(hint))
    }
}

/// The elements that a browser holds for our markup. Each `<use>` holds a clone of all that it refers to.
pub(super) fn elements(svg: &str) -> usize {
    let attribute = |tag: &'_ str, start: &str| Some(tag.split_once(start)?.1.split_once('"')?.0.to_owned());
    let (mut count, mut open, mut sizes) = (0, Vec::new(), FxHashMap::default());
    // Users' text is escaped, so each `<` starts a tag. A definition comes before its uses.
    for tag in svg.split('<').skip(1) {
        if !tag.starts_with('/') {
            let named =
                tag.split_once(" d=\"").map_or(tag, |(before, path)| if path.contains('=') { tag } else { before });
            open.push((attribute(named, " id=\""), count));
            count += 1 + attribute(named, " href=\"#").and_then(|id| sizes.get(&id)).unwrap_or(&0);
        }
        if (tag.starts_with('/') || tag.ends_with("/>"))
            && let Some((Some(id), before)) = open.pop()
        {
            sizes.insert(id, count - before);
        }
    }
    count
}

/// In how many frames a second anything changes, on average and rounded up.
fn redraws(mut loops: Vec<&Wrapper>) -> usize {
    let mut known: FxHashSet<(Option<&Trajectory>, Option<&Windows>)> = FxHashSet::default();
    loops.retain(|&wrapper| known.insert((wrapper.trajectory(), wrapper.windows())));
    let longest = loops.iter().filter_map(|wrapper| wrapper.period()).max().unwrap_or(0);
    let seconds = (longest / SECOND).max(LEAST_WATCHED);
    let mut changed = vec![false; (seconds * DISPLAY_RATE) as usize];
    for (wrapper, period) in loops.into_iter().filter_map(|wrapper| Some((wrapper, wrapper.period()?))) {
        for change in wrapper.changes() {
            let times = (change..seconds * SECOND).step_by(period as usize);
            times.for_each(|time| changed[(time * DISPLAY_RATE / SECOND) as usize] = true);
        }
    }
    changed.into_iter().filter(|&changed| changed).count().div_ceil(seconds as usize)
}

fn find_animations<'a, Leaf>(trees: &'a [Tree<Leaf>], found: &mut Vec<&'a Wrapper>) {
    for tree in trees {
        match tree {
            // These run only once the page asks, or only at first.
            Tree::Wrap(Wrapper::Case(case), _) if !case.shows() => {}
            Tree::Wrap(Wrapper::Phase(Phase { ends: Some(_), .. }), _) | Tree::Leaf(_) => {}
            Tree::Wrap(wrapper, children) => {
                let comes_and_goes = matches!(wrapper, Wrapper::Target(target) if target.reachable().is_some());
                found.extend((comes_and_goes || wrapper.period().is_some()).then_some(wrapper));
                find_animations(children, found);
            }
        }
    }
}
