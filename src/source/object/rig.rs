//! Rigs: figures made of sprites.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use super::assets::Assets;
use super::definition::{Definition, ObjectKind, footprint};
use super::sprite;
use crate::art::rig::{arrange, built_in_order};
use crate::model::{Body, Facing, Look, Object, Part, Rig};
use crate::problem::Problem;
use crate::source::context::{LoadContext, all};
use crate::source::keys::StepCounter;
use crate::source::names::nearest;
use crate::source::syntax::Field;

const FACINGS: [Facing; 3] = [Facing::Left, Facing::Right, Facing::Forward];

pub fn read(assets: &Assets, root: Field, cx: &mut LoadContext) -> Option<(Body, Look)> {
    let orders = FACINGS.map(|facing| order(root.get("order").and_then(|order| order.get(facing.name())), facing, cx));
    warn_of_typos_in_parts(root, &orders, cx);
    root.members_of("order").for_each(|(.., order)| warn_of_typos_in_order(order, root, cx));
    let mut steps = StepCounter::default();
    let parts =
        all(root.members_of("parts").map(|(name, _, part)| Some((name, facings(assets, part, &mut steps, cx)?))))?;

    let height = parts.iter().flat_map(|(_, facings)| facings).map(reach_above_anchor).max().unwrap_or(0);
    let [left, right, forward] = std::array::from_fn(|facing| {
        let parts = parts.iter().map(|(name, facings)| (*name, facings[facing].clone())).collect();
        arrange(parts, &orders[facing].iter().map(AsRef::as_ref).collect_vec())
    });
    let facing = root.get("facing").and_then(Field::facing).unwrap_or(Facing::Forward);
    let body = Body::Sprite { footprint: footprint(root.get("footprint")), height };
    Some((body, Look::Rig(Rig { facing, left, right, forward })))
}

fn reach_above_anchor(part: &Part) -> i32 {
    match part.object.body {
        Body::Sprite { height, .. } => height - part.at.y,
        Body::Block { .. } => unreachable!("parts are sprites"),
    }
}

/// A part as it is for each of [`FACINGS`].
fn facings(assets: &Assets, part: Field, steps: &mut StepCounter, cx: &mut LoadContext) -> Option<Vec<Part>> {
    let usual = part.get("object").and_then(|field| part_sprite(assets, field, cx));
    let ambient = part.get("ambient").and_then(|field| steps.ambient(field, cx));
    all(FACINGS.map(|facing| {
        let turned = |key| part.get(facing.name())?.get(key);
        let setting = |key| turned(key).or(part.get(key));
        Some(Part {
            object: turned("object").map_or(usual.clone(), |field| part_sprite(assets, field, cx))?,
            at: setting("at").and_then(Field::point).unwrap_or_default(),
            flip: setting("flip").and_then(Field::flag).unwrap_or(false),
            ambient: ambient.clone(),
        })
    }))
}

/// The kind is checked before anything is drawn, or a rig that names itself would wait for its own drawing for ever.
fn part_sprite(assets: &Assets, field: Field, cx: &mut LoadContext) -> Option<Arc<Object>> {
    let name = field.name()?;
    let definition = Definition::find(assets, &name, Some(&field.place()), cx)?;
    match definition.kind() {
        ObjectKind::Sprite => return definition.object(assets, sprite::read, cx),
        ObjectKind::Rig => cx.error(
            field,
            format!("`{name}` is a rig, and a rig cannot be inside a rig"),
            "list its parts here instead",
        ),
        ObjectKind::Block => cx.error(field, format!("`{name}` is a block"), "the parts of a rig are sprites"),
    }
    None
}

fn order<'a>(own: Option<Field<'a>>, facing: Facing, cx: &mut LoadContext) -> Vec<Cow<'a, str>> {
    let Some(own) = own else { return built_in_order(facing).into_iter().map(Cow::from).collect() };
    let mut seen = BTreeSet::new();
    let name_once = |field: Field<'a>| {
        let name = field.name()?;
        if !seen.insert(name.clone()) {
            cx.error(field, format!("`{name}` is in this order twice"), "a part is drawn once; keep one of them");
        }
        Some(name)
    };
    own.items().filter_map(name_once).collect()
}

/// A part that no order names is drawn at the back, so a misspelt `head` would give a wrong picture and no message.
fn warn_of_typos_in_parts(root: Field, orders: &[Vec<Cow<str>>], cx: &mut LoadContext) {
    let ordered: BTreeSet<&str> = orders.iter().flatten().map(AsRef::as_ref).collect();
    for (name, key, _) in root.members_of("parts").filter(|(name, ..)| !ordered.contains(name)) {
        let spelt = name.replace(['_', ' '], "-");
        if let Some(meant) = nearest(&spelt, built_in_order(Facing::Forward), 1).filter(|meant| *meant != name) {
            let problem =
                Problem::warning(format!("no order names the part `{name}`, so it is drawn at the very back"));
            cx.report_at(&key.place(), problem.hint(format!("did you mean `{meant}`?")));
        }
    }
}

/// An order may name parts that the rig lacks, but a name one typo away from a part that it leaves out is a mistake.
fn warn_of_typos_in_order(order: Field, root: Field, cx: &mut LoadContext) {
    let parts: BTreeSet<&str> = root.members_of("parts").map(|(name, ..)| name).collect();
    let named: BTreeSet<&str> = order.items().filter_map(Field::text).collect();
    let built_in = built_in_order(Facing::Forward);
    for field in order.items() {
        let Some(name) = field.text().filter(|name| !parts.contains(name) && !built_in.contains(name)) else {
            continue;
        };
        if let Some(meant) = nearest(&name.replace(['_', ' '], "-"), parts.difference(&named).copied(), 1) {
            let problem =
                Problem::warning(format!("there is no part `{name}`, and `{meant}` is drawn at the very back"));
            cx.report_at(&field.place(), problem.hint(format!("did you mean `{meant}`?")));
        }
    }
}
