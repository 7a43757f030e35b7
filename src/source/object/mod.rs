//! The readers of objects: from a name to the [`Object`] that it stands for. Each `kind` has its own file.

mod art_limit;
mod assets;
mod block;
mod cache;
mod definition;
mod frames;
mod image;
mod image_file;
mod pixel_map;
mod recolor;
mod rig;
mod sprite;
mod states;

use std::sync::Arc;

pub use art_limit::{check_art_limit, too_much_art};
pub use assets::Assets;
use definition::{Definition, ObjectKind};
pub use recolor::Recolor;
pub use states::find as find_state;

use crate::model::Object;
use crate::problem::{Place, Problem};
use crate::source::context::LoadContext;
use crate::source::syntax::Field;

/// `named_at` is where the name is written, if it is.
pub fn named(assets: &Assets, name: &str, named_at: Option<&Place>, cx: &mut LoadContext) -> Option<Arc<Object>> {
    Definition::find(assets, name, named_at, cx)?.object(assets, draw, cx)
}

/// The object that a scene spells out at `field`.
pub fn in_place(assets: &Assets, field: Field, cx: &mut LoadContext) -> Option<Arc<Object>> {
    let name = format!("({})", field.get("kind").and_then(Field::text).unwrap_or("sprite"));
    let document = Some(Arc::new(field.to_document()));
    let own = Definition { name, path: field.file().into(), document, selector: None, named_at: Some(field.place()) };
    draw(assets, &own, cx).map(Arc::new)
}

/// None if the object is not a block.
pub fn block_has_surface(assets: &Assets, name: &str) -> Option<bool> {
    let own = Definition::find(assets, name, None, &mut LoadContext::default())?;
    (own.kind() == ObjectKind::Block).then_some(own.root()?.get("surface").is_some())
}

pub fn is_untimed_sheet(assets: &Assets, name: &str) -> bool {
    let own = Definition::find(assets, name, None, &mut LoadContext::default());
    own.as_ref().and_then(Definition::root).is_some_and(|root| root.get("cell").is_some() && root.get("ms").is_none())
}

fn draw(assets: &Assets, own: &Definition, cx: &mut LoadContext) -> Option<Object> {
    match (own.kind(), own.root()) {
        (ObjectKind::Block | ObjectKind::Rig, Some(root)) if own.selector.is_some() && root.get("image").is_none() => {
            let problem =
                Problem::error(format!("`{}` asks for a state or a frame of an object that has none", own.name));
            cx.ok(Err(problem.hint("only sprites, and blocks with an `image`, have them").near(own.named_at.as_ref())))
        }
        (ObjectKind::Block, _) => block::read(assets, own, cx),
        (ObjectKind::Rig, Some(root)) => {
            check_art_limit(assets, own.document.as_ref()?, cx)?;
            let (body, look) = rig::read(assets, root, cx)?;
            Some(Object { passability: root.passability(), ..Object::new(&own.name, body, look) })
        }
        _ => sprite::read(assets, own, cx),
    }
}
