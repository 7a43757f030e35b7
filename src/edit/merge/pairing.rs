//! Telling which item of one version is which of another, though most have no id and any may have moved.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::version::{Entry, Version, name};
use crate::edit::outline::is_group;
use crate::edit::text::Node;
use crate::pixels::Point;

/// Among more lookalikes than this, only a move of them all together is recognised.
const MOST_TO_COMPARE: usize = 500;

/// An entry of the old version that one of the new stands for.
#[derive(Clone, Copy)]
pub struct Partner {
    pub index: usize,
    /// It might as well be another, so a change from the other side must not be put on it.
    pub is_guess: bool,
}

pub struct Pairing<'a> {
    old: &'a [Entry],
    new: &'a [Entry],
    /// For each new entry.
    pub partners: Vec<Option<Partner>>,
    /// The old and the new entries that are not to be paired, or not again.
    closed: [Vec<bool>; 2],
}

const LOOKS: &[&str] = &["object", "id", "class", "layer", "depth", "facing", "ambient"];

impl<'a> Pairing<'a> {
    /// Finds the entries of `base` in `side`, from the surest signs to the weakest.
    pub fn since(base: &'a Version, side: &'a Version) -> Self {
        let closed = [base, side].map(|version| vec![false; version.entries.len()]);
        let mut pairing =
            Self { old: &base.entries, new: &side.entries, partners: vec![None; side.entries.len()], closed };
        pairing.sets_moved_whole();
        pairing.identical_items();
        pairing.items(|entry| entry.values(LOOKS) + &entry.values(&["at"]), false);
        pairing.items(|entry| entry.values(&["object", "at"]) + &entry.setting, false);
        pairing.items(|entry| entry.values(&["object", "at"]), false);
        let commented = |entry: &Entry| entry.values(LOOKS) + &entry.setting + &entry.node.comments().concat();
        pairing.pair(
            |entry| (!is_group(&entry.node) && !entry.node.comments().is_empty()).then(|| commented(entry)),
            false,
        );
        pairing.items(|entry| entry.values(LOOKS) + &entry.setting, false);
        pairing.items(|entry| entry.values(LOOKS), false);
        pairing.items(|entry| entry.values(&["object"]) + &entry.setting, false);
        pairing.objects_replaced();
        pairing.items(Entry::place, true);
        pairing.items(|entry| entry.values(&["object"]), true);
        pairing.doubt_renames();
        pairing.groups_by_members(true);
        pairing.groups_by_members(false);
        pairing.pair(|entry| is_group(&entry.node).then(|| entry.values(&["group"]) + &entry.setting), false);
        pairing
    }

    /// Finds what both sides added alike. The new version is theirs, and the old ours.
    pub fn of_additions(ours: &Self, theirs: &Self) -> Self {
        let places = ours.partners.iter().enumerate().filter_map(|(index, partner)| Some(((*partner)?.index, index)));
        let places: BTreeMap<_, _> = places.collect();
        let in_ours =
            |partner: &Option<Partner>| Some(Partner { index: *places.get(&(*partner)?.index)?, is_guess: false });
        let closed = [ours, theirs].map(|side| side.partners.iter().map(Option::is_some).collect());
        let mut pairing =
            Self { old: ours.new, new: theirs.new, partners: theirs.partners.iter().map(in_ours).collect(), closed };
        pairing.identical_items();
        pairing.pair(|entry| entry.is_empty_group.then(|| entry.values(&["group"]) + &entry.setting), false);
        pairing.groups_by_members(true);
        pairing
    }

    /// When a group or a layer of tiles moves by one, most land where a lookalike was, and would seem to have stayed.
    fn sets_moved_whole(&mut self) {
        let sets = |entries: &[Entry]| {
            let items = entries.iter().zip(0..).filter(|(entry, _)| !is_group(&entry.node));
            let items = items.map(|(entry, index)| {
                (entry.values(&["layer"]) + &entry.setting, (entry.point(), entry.values(LOOKS), index))
            });
            items.sorted().into_group_map()
        };
        let new_sets = sets(self.new);
        for (name, old) in sets(self.old).into_iter().sorted() {
            let Some(new) = new_sets.get(&name).filter(|new| new.len() == old.len()) else { continue };
            let shifts = old.iter().zip(new).map(|(a, b)| (a.1 == b.1).then(|| b.0 - a.0));
            let Ok(Some(shift)) = shifts.into_iter().all_equal_value() else { continue };
            // A row of lookalikes that moves along itself might instead have had one taken from end to end.
            let is_row = old.len() > 1
                && old.iter().tuple_windows().all(|(a, b)| a.1 == b.1 && [shift, -shift].contains(&(b.0 - a.0)));
            if shift != Point::ZERO {
                let comments = old.iter().zip(new).map(|(a, b)| [&self.old[a.2], &self.new[b.2]]);
                let comments = comments.map(|pair| pair.map(|entry| entry.node.comments())).collect_vec();
                let is_labelled = comments.iter().all(|[a, b]| !a.is_empty() && a == b) && comments.iter().all_unique();
                old.iter().zip(new).for_each(|(a, b)| self.join(a.2, b.2, is_row && !is_labelled));
            }
        }
    }

    fn identical_items(&mut self) {
        self.pair(|entry| entry.node.text("id").map(String::from), false);
        let whole = |entry: &Entry| entry.values(LOOKS) + &entry.place();
        self.items(|entry| whole(entry) + &entry.node.comments().concat(), false);
        self.items(whole, false);
    }

    /// An item has another object if it alone left a place, one alone came there, and neither can have moved instead.
    fn objects_replaced(&mut self) {
        let open = [(self.old, &self.closed[0]), (self.new, &self.closed[1])].map(|(entries, closed)| {
            let open = entries.iter().zip(closed).filter(|(entry, closed)| !**closed && !is_group(&entry.node));
            open.map(|(entry, _)| entry).collect_vec()
        });
        let places = open.each_ref().map(|items| items.iter().map(|item| item.place()).counts());
        let objects = open.map(|items| items.iter().map(|item| item.values(&["object"])).collect::<HashSet<_>>());

        // What seems to have moved onto a removed item, and left a new one behind, may be two that changed objects.
        let [left, taken] = &places;
        self.doubt(|old, new| {
            let is_named = old.node.text("id").is_some_and(|id| new.node.text("id") == Some(id));
            !is_named
                && old.point() != new.point()
                && taken.contains_key(&old.place())
                && left.contains_key(&new.place())
        });
        let is_alone = |item: &Entry| places.iter().all(|counts| counts.get(&item.place()) == Some(&1));
        let may_have_moved = |item: &Entry| objects.iter().all(|names| names.contains(&item.values(&["object"])));
        self.pair(
            |entry| (!is_group(&entry.node) && is_alone(entry) && !may_have_moved(entry)).then(|| entry.place()),
            false,
        );
    }

    /// Another id suggests another item, unless it has the same track, or is the only such object in the same place.
    fn doubt_renames(&mut self) {
        let sign = |entry: &Entry| entry.values(&["object"]) + &entry.place();
        let counts = [self.old, self.new].map(|entries| entries.iter().map(sign).counts());
        let keys = |entry: &Entry| entry.track.as_ref()?.get("keys").map(Node::data);
        self.doubt(|old, new| {
            let is_renamed = name(&old.node, "id").zip(name(&new.node, "id")).is_some_and(|(a, b)| a != b);
            let has_stayed = || {
                old.values(&["object", "at"]) == new.values(&["object", "at"])
                    && counts[0][&sign(old)] == 1
                    && counts[1][&sign(new)] == 1
            };
            is_renamed && !has_stayed() && (keys(old).is_none() || keys(old) != keys(new))
        });
    }

    /// Makes guesses of the pairs of an old and a new entry that are doubtful.
    fn doubt(&mut self, is_doubtful: impl Fn(&Entry, &Entry) -> bool) {
        for (partner, new) in self.partners.iter_mut().zip(self.new) {
            if let Some(partner) = partner {
                partner.is_guess |= is_doubtful(&self.old[partner.index], new);
            }
        }
    }

    fn items(&mut self, sign: impl Fn(&Entry) -> String, is_weak: bool) {
        self.pair(|entry| (!is_group(&entry.node)).then(|| sign(entry)), is_weak);
    }

    /// Pairs open entries that have the same sign.
    fn pair(&mut self, sign: impl Fn(&Entry) -> Option<String>, is_weak: bool) {
        let mut alike: BTreeMap<String, [Vec<(Point, usize)>; 2]> = BTreeMap::new();
        for (version, entries) in [self.old, self.new].into_iter().enumerate() {
            for (index, entry) in entries.iter().enumerate().filter(|(index, _)| !self.closed[version][*index]) {
                if let Some(sign) = sign(entry) {
                    alike.entry(sign).or_default()[version].push((entry.point(), index));
                }
            }
        }
        for (old, new, is_sure) in alike.into_values().flat_map(by_place) {
            self.join(old, new, is_weak || !is_sure);
        }
    }

    /// A group is the one that most of its members were in.
    fn groups_by_members(&mut self, with_same_attributes: bool) {
        let members = (0..self.new.len()).into_group_map_by(|&index| self.new[index].parent);
        for new in (0..self.new.len()).rev() {
            let homes = members.get(&Some(new)).into_iter().flatten();
            let homes = homes.filter_map(|&member| self.old[self.partners[member]?.index].parent);
            let is_alike = |old: usize| self.old[old].values(&["group"]) == self.new[new].values(&["group"]);
            let open = homes.filter(|&old| !self.closed[0][old] && (!with_same_attributes || is_alike(old)));
            if let Some((_, old)) = open.sorted().dedup_with_count().max().filter(|_| !self.closed[1][new]) {
                self.join(old, new, false);
            }
        }
    }

    fn join(&mut self, old: usize, new: usize, is_guess: bool) {
        self.partners[new] = Some(Partner { index: old, is_guess });
        (self.closed[0][old], self.closed[1][new]) = (true, true);
    }
}

/// Pairs lookalikes, and tells whether each pair is sure: they all moved alike, or the two are much the nearest.
fn by_place([mut old, mut new]: [Vec<(Point, usize)>; 2]) -> Vec<(usize, usize, bool)> {
    old.sort();
    new.sort();
    let in_step = old.iter().cartesian_product(new.first()).chain(old.first().into_iter().cartesian_product(&new));
    let have_stayed = in_step.into_iter().all(|(a, b)| a.0 == b.0);
    let moved_alike = old.len() == new.len() && old.iter().zip(&new).map(|(a, b)| b.0 - a.0).all_equal();
    if have_stayed || moved_alike || old.len().max(new.len()) > MOST_TO_COMPARE {
        return old.iter().zip(&new).map(|(a, b)| (a.1, b.1, have_stayed || moved_alike)).collect();
    }
    let distance = |a: Point, b: Point| u64::from(a.x.abs_diff(b.x)) + u64::from(a.y.abs_diff(b.y));
    let ways = old.iter().cartesian_product(&new).map(|(a, b)| (distance(a.0, b.0), a.1, b.1)).sorted().collect_vec();
    let mut pairs: Vec<(usize, usize, bool)> = Vec::new();
    for &(length, a, b) in &ways {
        if pairs.iter().all(|pair| pair.0 != a && pair.1 != b) {
            let mut rivals = ways.iter().take_while(|way| way.0 <= 2 * length);
            pairs.push((a, b, !rivals.any(|way| (way.1 == a) != (way.2 == b))));
        }
    }
    pairs
}
