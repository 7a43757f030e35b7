//! The kinds of entry that a list of `items` may hold. Loading, editing and merging all go by this table.
//!
//! A new kind is a row here, a reader that gives plain items and groups, and its keys in the grammar's `ENTRY`. Depth
//! and drawing never see it.

use super::entries::EntryReader;
use super::{grid, include, text};
use crate::model::{Entry, ItemPath};
use crate::source::syntax::Field;

pub struct EntryKind {
    /// The key that makes an entry one of this kind.
    pub key: &'static str,
    /// What messages call the kind.
    pub name: &'static str,
    /// What messages call an entry that has this text at `key`.
    pub quote: fn(&str) -> String,
    /// Whether it stands for many items. Such an entry needs no `at`, and is edited as a whole.
    pub expands: bool,
    /// The cells that it would make, which count against a limit before any is made.
    pub(super) cells: fn(Field) -> usize,
    /// Adds the items and groups that the entry at a path stands for.
    pub(super) read: for<'a> fn(&mut EntryReader<'a>, Field<'a>, &ItemPath, &mut Vec<Entry>) -> Option<()>,
}

const ITEM: EntryKind = EntryKind {
    key: "object",
    name: "item",
    quote: |name| format!("`{name}`"),
    expands: false,
    cells: |_| 0,
    read: |reader, field, path, entries| reader.item(field, path).map(|item| entries.push(Entry::Item(item))),
};

/// All but [`ITEM`], in the order in which the grammar tries their keys.
static KINDS: [EntryKind; 4] = [
    EntryKind {
        key: "group",
        name: "group",
        read: |reader, field, path, entries| reader.group(field, path).map(|group| entries.push(Entry::Group(group))),
        ..ITEM
    },
    EntryKind { key: "grid", name: "grid", expands: true, cells: grid::cells, read: grid::read, ..ITEM },
    EntryKind { key: "scene", name: "scene", expands: true, read: include::read, ..ITEM },
    EntryKind { key: "text", quote: text::quoted_start, ..ITEM },
];

impl EntryKind {
    /// The kind of an entry that has these keys.
    pub fn of(has: impl Fn(&str) -> bool) -> &'static Self {
        KINDS.iter().find(|kind| has(kind.key)).unwrap_or(&ITEM)
    }

    pub(super) fn at(entry: Field) -> &'static Self {
        Self::of(|key| entry.get(key).is_some())
    }
}
