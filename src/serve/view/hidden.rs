//! Why something that the user has just put down cannot be seen, and what would show it.

use serde::Serialize;

use super::ProblemView;
use crate::model::{DepthBand, Group, Item, Scene};
use crate::problem::Problem;
use crate::serve::snapshot::Snapshot;
use crate::stage::Unseen;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hidden {
    problem: ProblemView,
    /// The path of an entry that would show it by having the depth `front`: its own, or that of a group round it.
    raise: Option<String>,
}

/// `None` if the entry at `path` shows at that time.
pub fn hidden(snapshot: &Snapshot, path: &str, ms: u32) -> Option<Hidden> {
    let (scene, stage, path) = (&snapshot.file.scene, &snapshot.stage, &snapshot.entry(path)?.path);
    let (name, band) = match (scene.expansion_of(path), scene.item(path)) {
        (Some(expansion), _) => (format!("`{}`", expansion.name()), expansion.band),
        (_, Some(item)) => (format!("`{}`", item.name()), item.band),
        _ => ("the group".into(), scene.group(path)?.band),
    };
    let cover = match scene.item(path).and_then(|item| stage.ground_over(scene, item, ms)) {
        Some(ground) => ground,
        None => match stage.unseen(path, ms)? {
            Unseen::Under(cover) => scene.item(cover)?,
            Unseen::OutsideTheView => {
                let problem = Problem::warning(format!("{name} is outside the picture"))
                    .hint("undo the move, or make the viewBox larger in the scene's settings");
                return Some(Hidden { problem: (&problem).into(), raise: None });
            }
        },
    };
    // The outermost groups that the two do not share are what is sorted.
    let (own_groups, cover_groups) = scene.groups_between(path, &cover.path);
    let (sorted, band) = own_groups.first().map_or((path, band), |group| (&group.path, group.band));
    let cover_band = cover_groups.first().map_or(cover.band, |group| group.band);
    let reason = if cover_band > band {
        format!("depth `{}` is drawn after depth `{}`", cover_band.name(), band.name())
    } else {
        reason(scene, cover, cover_groups.first().or(own_groups.first()).copied())
    };
    let problem = Problem::warning(format!("`{}` is drawn over {name}", cover.name())).hint(reason);
    Some(Hidden { problem: (&problem).into(), raise: (cover_band != DepthBand::Front).then(|| sorted.to_string()) })
}

/// `group` holds either `cover` or what it covers, but not both.
fn reason(scene: &Scene, cover: &Item, group: Option<&Group>) -> String {
    let Some(group) = group else { return "it comes later in the depth order".into() };
    match scene.expansion_of(&group.path) {
        Some(included) => format!(
            "`{}` is in a group of the included scene `{}`, and a group sorts as one thing. \
             To put something in that group, open that scene",
            cover.name(),
            included.label
        ),
        None => "they are not in the same group, and a group sorts as one thing. The inspector sets the group".into(),
    }
}
