//! Pictures typed as rows of characters, and loops of them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::assets::Assets;
use crate::import::DEFAULT_FRAME_MS;
use crate::limits;
use crate::model::{Frame, Layer};
use crate::pixels::{Color, Raster, Rect};
use crate::problem::{Place, Problem};
use crate::source::context::{LoadContext, all};
use crate::source::files::palette;
use crate::source::rows::{self, EMPTY};
use crate::source::syntax::Field;

/// Pixel Lab's loops, and the milliseconds for all their frames.
const NAMED_CYCLES: [(&str, u32); 3] = [("wf", 1000), ("ff", 600), ("hf", 3000)];

/// Draws maps of one size with one set of keys.
pub struct Painter {
    colors: FxHashMap<char, Color>,
    rect: Rect,
    /// Why a map must have that size.
    size_hint: &'static str,
}

impl Painter {
    /// Of two entries in `keys` for one character, the later wins.
    pub fn new<'a>(
        assets: &Assets,
        keys: impl IntoIterator<Item = (&'a str, Field<'a>, Field<'a>)>,
        rect: Rect,
        size_hint: &'static str,
        cx: &mut LoadContext,
    ) -> Self {
        let mut colors = FxHashMap::from_iter([(EMPTY, Color::CLEAR)]);
        for (name, key, value) in keys {
            if let Some(character) = rows::key_character(name, key, "a colour", cx) {
                colors.insert(character, palette::color(&assets.palette, value, cx).unwrap_or_default());
            }
        }
        Self { colors, rect, size_hint }
    }

    pub fn map(&mut self, map: Field, cx: &mut LoadContext) -> Option<Raster> {
        self.rows(map, map.items(), cx)
    }

    /// Draws `rows` in place of those that `map` has.
    pub fn rows<'a>(
        &mut self,
        map: Field,
        rows: impl ExactSizeIterator<Item = Field<'a>>,
        cx: &mut LoadContext,
    ) -> Option<Raster> {
        let (count, height) = (rows.len(), self.rect.height() as usize);
        if count != height && !map.is_blank() {
            cx.error(map, format!("this map's height is {count}, not {height}"), self.size_hint);
        }
        let rows = all(rows.map(|row| self.row(row, cx)))?;
        (count == height).then(|| Raster::new(self.rect, rows.concat()))
    }

    /// A record with `frames`, each of which `finish` turns from the map as typed into the art.
    pub fn frame_loop(
        &mut self,
        record: Field,
        finish: impl Fn(Raster) -> Raster,
        cx: &mut LoadContext,
    ) -> Option<Layer> {
        let maps = all(record.items_of("frames").map(|map| self.map(map, cx))).filter(|maps| !maps.is_empty())?;
        let cycle = cycle(record, maps.len(), cx)?;
        let frames = maps.into_iter().map(|map| Frame { art: Arc::new(finish(map)), share: 1 }).collect();
        Some(Layer::new(frames, cycle))
    }

    fn row(&mut self, row: Field, cx: &mut LoadContext) -> Option<Vec<Color>> {
        let characters = rows::characters(row, self.rect.width() as usize, self.size_hint, cx)?;
        let color_at = |(character, range)| {
            // An unknown character is reported once, and is empty from then on.
            *self.colors.entry(character).or_insert_with(|| {
                let problem = Problem::error(format!("the character {character:?} has no colour"));
                let place = Place { range, ..row.place() };
                cx.report_at(&place, problem.hint("add it to `keys`, or write `.` for an empty pixel"));
                Color::CLEAR
            })
        };
        Some(characters.into_iter().map(color_at).collect())
    }
}

/// The milliseconds for all `count` frames of a record that may have `ms` and `loop`.
pub fn cycle(record: Field, count: usize, cx: &mut LoadContext) -> Option<u32> {
    let Some(ms) = record.get("ms") else {
        let name = record.get("loop").and_then(Field::text);
        let named = NAMED_CYCLES.iter().find(|(known, _)| Some(*known) == name);
        return Some(named.map_or(DEFAULT_FRAME_MS * count as u32, |(_, cycle)| *cycle));
    };
    cx.ok_at(ms, loop_length(ms.whole::<u64>()? * count as u64))
}

/// Refuses a loop that is too long.
pub fn loop_length(ms: u64) -> Result<u32, Problem> {
    if ms > limits::DURATION.into() {
        let hint = format!("the limit is {} ms", limits::DURATION);
        return Err(Problem::error(format!("this loop takes {ms} ms")).hint(hint));
    }
    Ok(ms as u32)
}
