//! A scene's `map`.

use std::cell::RefCell;
use std::path::Path;

use itertools::Itertools;

use crate::import;
use crate::model::{Entry, Item, ItemPath, Origin, Scene};
use crate::source::context::LoadContext;
use crate::source::layer_filter;
use crate::source::object::Assets;
use crate::source::paths::tidy;
use crate::source::syntax::Field;

/// Gives the scene the map's backdrop, and lists the map's standing tiles after its entries, from the index `first`.
pub fn add(assets: &Assets, field: Field, first: usize, scene: &mut Scene, cx: &mut LoadContext) -> Option<()> {
    let file = field.get("file")?;
    let path = file.path()?;
    let standing = field.items_of("standing").filter_map(Field::string).collect_vec();
    let inputs = RefCell::new(Vec::new());
    let read = |wanted: &Path| {
        let (bytes, input) = assets.reader.read(&tidy(wanted));
        inputs.borrow_mut().push(input);
        bytes.map(Into::into).map_err(|problem| if wanted == path { problem.at(&file.place()) } else { problem })
    };
    let place_of = &|name: &str| {
        let mut names = layer_filter::KEYS.into_iter().chain(["standing"]).flat_map(|key| field.items_of(key));
        names.find(|written| written.string().as_deref() == Some(name)).map(Field::place)
    };
    let grid = import::Grid { projection: scene.projection, standing: &standing, place_of };
    let map = import::map(&path, &read, &layer_filter::read(field), Some(&grid));
    inputs.into_inner().into_iter().for_each(|input| cx.depend_on(input));
    let problems = match map {
        Ok(map) => {
            cx.ok(map.check_cost(&path))?;
            scene.backdrop.splice(..0, map.backdrop);
            scene.map_ground.extend(map.ground.iter().map(|cell| [cell.x, cell.y, 0]));
            let listed = |(tile, index)| Entry::Item(Item { path: ItemPath(vec![index]), origin: Origin::Map, ..tile });
            scene.entries.extend(map.standing.into_iter().zip(first..).map(listed));
            return Some(());
        }
        Err(problems) => problems,
    };
    for problem in problems {
        match problem.file {
            Some(_) => cx.report(problem),
            None => cx.report_at(&field.get("standing").unwrap_or(field).place(), problem),
        }
    }
    None
}
