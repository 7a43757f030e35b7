//! Warnings about depth that an author should hear before publishing.

use itertools::Itertools;

use super::{List, NodeKind};
use crate::model::Scene;
use crate::problem::Problem;

pub fn review(scene: &Scene) -> Vec<Problem> {
    warnings(scene).unwrap_or_else(|error| vec![error])
}

fn warnings(scene: &Scene) -> Result<Vec<Problem>, Problem> {
    let top = List::of(scene)?;
    let cycles = lists(&top).flat_map(|list| list.cycles.iter().map(|cycle| cycle_warning(list, cycle)));
    Ok(disorder(scene, &top).into_iter().chain(cycles).collect())
}

/// The warning for a file that `scene sort` would change. `top` is the scene in rest order.
pub fn disorder(scene: &Scene, top: &List) -> Option<Problem> {
    let for_file = if scene.expansions.is_empty() { None } else { Some(List::for_file(scene).ok()?) };
    lists(for_file.as_ref().unwrap_or(top)).find_map(out_of_order)
}

/// A list and those of its groups, outermost first.
fn lists<'a>(top: &'a List<'a>) -> impl Iterator<Item = &'a List<'a>> {
    let mut lists = vec![top];
    let mut next = 0;
    while let Some(&list) = lists.get(next) {
        lists.extend(list.entries().filter_map(|node| match &node.kind {
            NodeKind::Group(_, members) => Some(members),
            _ => None,
        }));
        next += 1;
    }
    lists.into_iter()
}

fn out_of_order(list: &List) -> Option<Problem> {
    let in_file = list.entries().filter(|node| node.origin().is_written());
    let (early, late) = in_file.tuple_windows().find(|(a, b)| a.path > b.path)?;
    let message = format!("the file is not in depth order: {} is drawn after {}", late.describe(), early.describe());
    let hint = "the picture is right as it is; `pixpub scene sort --all` puts the files in the same order";
    Some(Problem::warning(message).hint(hint).near(late.place()))
}

fn cycle_warning(list: &List, cycle: &[usize]) -> Problem {
    let names = cycle.iter().map(|&index| list.nodes[index].describe()).join(", ");
    Problem::warning(format!("these are behind each other in a cycle, so no order is right for all of them: {names}"))
        .hint("split a long block in two, or settle it with `depth: 'front'` or `depth: 'back'`")
        .near(cycle.iter().find_map(|&index| list.nodes[index].place()))
}
