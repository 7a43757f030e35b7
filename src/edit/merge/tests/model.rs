//! Random edits to items without ids, merged by the driver and by a model that knows which item is which.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;

use super::data;
use crate::edit::merge::{Merged, merge};
use crate::edit::tests::{Yard, item, scene};

const OBJECTS: [&str; 3] = ["mat", "box", "pine"];
const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;

#[derive(Clone, Copy, PartialEq)]
struct Item {
    object: &'static str,
    cell: usize,
    class: Option<usize>,
}

/// Items by a number that no file shows.
type Model = BTreeMap<usize, Item>;

#[derive(Clone, Copy)]
enum Edit {
    Repaint,
    Classify,
    Move,
    Remove,
    Add,
}

struct Trial {
    rng: Rng,
    base: Model,
    /// Counts up, so that each new cell and each new class is like no other.
    fresh: usize,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let objects = &OBJECTS[..rng.usize(2..=3)];
        let base = (0..CELLS).map(|cell| (cell, Item { object: rng.choice(objects).unwrap(), cell, class: None }));
        Self { base: base.collect(), rng, fresh: CELLS }
    }

    fn shuffled(&mut self, count: usize) -> Vec<usize> {
        let mut targets = (0..count).collect_vec();
        self.rng.shuffle(&mut targets);
        targets
    }

    fn edited(&mut self, model: &Model, targets: &[usize], edits: &[Edit]) -> Model {
        let mut model = model.clone();
        for &target in targets {
            self.fresh += self.rng.usize(1..4);
            let old = model[&target];
            let object = self.rng.choice(OBJECTS.iter().filter(|&&other| other != old.object).collect_vec()).unwrap();
            match self.rng.choice(edits).unwrap() {
                Edit::Repaint => model.insert(target, Item { object, ..old }),
                Edit::Classify => model.insert(target, Item { class: Some(self.fresh), ..old }),
                Edit::Move => model.insert(target, Item { cell: self.fresh, ..old }),
                Edit::Remove => model.remove(&target),
                Edit::Add => model.insert(self.fresh, Item { object, cell: self.fresh, class: None }),
            };
        }
        model
    }

    /// Both sides make one edit alike, and each makes two more on cells that the other leaves alone.
    fn on_different_cells(&mut self, edits: &[Edit]) -> [Model; 3] {
        let targets = self.shuffled(CELLS);
        let shared = self.edited(&self.base.clone(), &targets[..1], edits);
        [self.base.clone(), self.edited(&shared, &targets[1..3], edits), self.edited(&shared, &targets[3..5], edits)]
    }
}

/// `None` is a conflict.
fn three_way<T: PartialEq>(base: T, ours: T, theirs: T) -> Option<T> {
    if ours == base { Some(theirs) } else { (theirs == base || theirs == ours).then_some(ours) }
}

fn expected([base, ours, theirs]: &[Model; 3]) -> Option<Model> {
    let mut merged = Model::new();
    for number in ours.keys().chain(theirs.keys()) {
        let item = match [base, ours, theirs].map(|model| model.get(number).copied()) {
            [Some(base), Some(ours), Some(theirs)] => Some(Item {
                object: three_way(base.object, ours.object, theirs.object)?,
                cell: three_way(base.cell, ours.cell, theirs.cell)?,
                class: three_way(base.class, ours.class, theirs.class)?,
            }),
            [base, ours, theirs] => three_way(base, ours, theirs)?,
        };
        merged.extend(item.map(|item| (*number, item)));
    }
    Some(merged)
}

fn text(model: &Model) -> String {
    let line = |&Item { object, cell, class }| {
        let class = class.map(|number| format!("class: 'c{number}', ")).unwrap_or_default();
        item(object, &class, (cell % SIDE) as i32, (cell / SIDE) as i32)
    };
    let lines = model.values().sorted_by_key(|item| item.cell).map(line).collect_vec();
    scene(&lines.iter().map(String::as_str).collect_vec())
}

/// Checks that each clean merge holds exactly both sides' changes, and that each other one is marked. Counts the
/// conflicts that the model does not have.
fn needless_conflicts(seeds: u64, versions: impl Fn(&mut Trial) -> [Model; 3]) -> usize {
    let yard = Yard::new("{}");
    let (site, path) = (yard.site(), yard.path("scenes/s.json5"));
    let items =
        |text: &str| data(text)["items"].as_array().unwrap().iter().map(ToString::to_string).sorted().collect_vec();
    let is_needless = |&seed: &u64| {
        let models = versions(&mut Trial::new(seed));
        let ([base, ours, theirs], expected) = (models.each_ref().map(text), expected(&models));
        let Merged { text: merged, problems } = merge(&path, [&base, &ours, &theirs], &site);
        let context = format!("seed {seed}\n{base}{ours}{theirs}{merged}");
        assert_eq!(merged.contains("<<<<<<<"), !problems.is_empty(), "{context}");
        if problems.is_empty() {
            assert_eq!(Some(items(&merged)), expected.as_ref().map(|model| items(&text(model))), "{context}");
        }
        !problems.is_empty() && expected.is_some()
    };
    (0..seeds).filter(is_needless).count()
}

#[test]
fn edits_in_place_on_different_cells_always_merge_exactly() {
    assert_eq!(needless_conflicts(600, |trial| trial.on_different_cells(&[Edit::Repaint])), 0);
    let edits = [Edit::Repaint, Edit::Classify, Edit::Add];
    assert_eq!(needless_conflicts(200, |trial| trial.on_different_cells(&edits)), 0);
}

#[test]
fn moves_of_different_lookalikes_always_merge_exactly() {
    assert_eq!(needless_conflicts(200, |trial| trial.on_different_cells(&[Edit::Move, Edit::Repaint])), 0);
}

/// An item that both sides removed may instead have moved on one, if that side has a new lookalike.
#[test]
fn any_edits_on_different_cells_merge_exactly_or_conflict() {
    let edits = [Edit::Repaint, Edit::Classify, Edit::Move, Edit::Remove, Edit::Add];
    let conflicts = needless_conflicts(400, |trial| trial.on_different_cells(&edits));
    assert!(conflicts < 400 / 8, "{conflicts}");
}

#[test]
fn edits_to_the_same_items_merge_exactly_or_conflict() {
    let edits = [Edit::Repaint, Edit::Classify, Edit::Move, Edit::Remove];
    let conflicts = needless_conflicts(600, |trial| {
        let base = trial.base.clone();
        let shared = trial.edited(&base, &[CELLS - 1], &edits);
        let [ours, theirs] = [(); 2].map(|()| {
            let targets = trial.shuffled(4);
            trial.edited(&shared, &targets[..2], &edits)
        });
        [base, ours, theirs]
    });
    assert!(conflicts < 600 / 5, "{conflicts}");
}
