//! A scene's `themes` and `theme`.

use itertools::Itertools;

use crate::model::{Scene, Theme};
use crate::problem::Problem;
use crate::source::context::LoadContext;
use crate::source::names::suggest;
use crate::source::object::Assets;
use crate::source::syntax::Field;

/// The themes that the SVG holds.
pub fn listed(assets: &Assets, root: Field, cx: &mut LoadContext) -> Vec<Theme> {
    root.items_of("themes").filter_map(|field| named(assets, field, cx)).unique_by(|theme| theme.name.clone()).collect()
}

/// The one look to publish.
pub fn single(assets: &Assets, root: Field, cx: &mut LoadContext) -> Option<Theme> {
    if root.items_of("themes").next().is_some() {
        let hint = "`themes` lets the page choose, and `theme` publishes one look; keep one of them";
        cx.error(root.key("theme")?, "a scene cannot have both `theme` and `themes`", hint);
    }
    named(assets, root.get("theme")?, cx)
}

pub fn named(assets: &Assets, field: Field, cx: &mut LoadContext) -> Option<Theme> {
    let name = field.name()?;
    let mut themes = cx.include(&assets.themes)?;
    let theme = themes.remove(name.as_ref());
    if theme.is_none() {
        let known = themes.keys().map(String::as_str);
        cx.unknown(Some(&field.place()), "theme", &name, known, "add it to the manifest's `themes`");
    }
    theme
}

/// A theme serves many scenes, so one need not have its `state`. But a name that is nearly one of the scene's is probably a typo.
pub fn check_states(scene: &Scene, root: Field, cx: &mut LoadContext) {
    for theme in scene.themes.iter().chain(&scene.theme) {
        let Some((wanted, field)) = theme.state.as_deref().zip(root.get("themes").or(root.get("theme"))) else {
            continue;
        };
        let names = scene.state_names();
        if let Some(hint) = suggest(wanted, names.iter().copied()).filter(|_| !names.contains(&wanted)) {
            let message = format!("theme `{}` has the state `{wanted}`, which nothing in this scene has", theme.name);
            cx.report_at(&field.place(), Problem::warning(message).hint(hint));
        }
    }
}
