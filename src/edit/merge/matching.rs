//! Finding each entry in all three versions, by applying the `rules` in order.
//!
//! An item that both sides have brought to one place is a *shared* change: it is one item, and comes from one item of
//! the base or from none. Reading the sides apart would double it, or put it down to two different items.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::{Candidates, Pairs, Partner, has_other_id, place};
use super::version::{Entry, Version};

/// For each entry of the base, of ours and of theirs: an index that is the same in every version that has the entry.
pub type Identities = [Vec<Partner>; 3];

pub fn identities([base, ours, theirs]: &[Version; 3]) -> Identities {
    let mut sides = [ours, theirs].map(|side| Pairs::new(&base.entries, &side.entries));
    pair_sets_moved_together(&mut sides);
    for side in &mut sides {
        side.same_id();
        side.unchanged();
        side.same_object_and_place();
    }
    let is_changed = sides.each_ref().map(changed_in_base);
    let shared = shared_items(&sides);
    for side in &mut sides {
        side.same_comments_or_track();
        side.moved_or_repainted();
    }
    agree_on_origins(&mut sides, &shared);
    for (side, is_contested) in sides.iter_mut().zip(is_changed.iter().rev()) {
        side.moved_or_repainted();
        side.guess(is_contested);
        side.groups();
    }
    number(&sides, &shared)
}

/// If the other side has items in a set's new places too, and its own set has not moved together, it may have made the
/// same move and more. The set is then compared place by place on both sides.
fn pair_sets_moved_together(sides: &mut [Pairs; 2]) {
    let moved = sides.each_ref().map(Pairs::moved_together);
    for (side, sets) in moved.iter().enumerate().filter(|(_, sets)| !sets.is_empty()) {
        let other = &sides[1 - side];
        let [in_base, in_other] = [other.old, other.new].map(|all| all.iter().map(place).collect::<FxHashSet<_>>());
        let also_moved: FxHashSet<_> = moved[1 - side].iter().map(|[old, _]| old[0]).collect();
        let entries = sides[side].new;
        let is_shared =
            |&index: &usize| in_other.contains(&place(&entries[index])) && !in_base.contains(&place(&entries[index]));
        let is_own = |[old, new]: &&Candidates| also_moved.contains(&old[0]) || !new.iter().any(is_shared);
        sets.iter().filter(is_own).for_each(|set| sides[side].join_moved(set.clone()));
    }
}

/// For each entry of the base, whether this side may have changed it.
fn changed_in_base(side: &Pairs) -> Vec<bool> {
    let mut is_changed = vec![true; side.old.len()];
    for (new, partner) in side.new.iter().zip(&side.partners) {
        if let Some(Partner { index, .. }) = *partner {
            let old = &side.old[index];
            is_changed[index] = (old.facts.at, &old.facts.properties) != (new.facts.at, &new.facts.properties);
        }
    }
    is_changed
}

/// Our index and theirs of each open item that both sides have.
fn shared_items([ours, theirs]: &[Pairs; 2]) -> Vec<[usize; 2]> {
    let mut pairs = Pairs::new(ours.new, theirs.new);
    pairs.is_open = [ours, theirs].map(|side| side.is_open[1].clone());
    pairs.same_id();
    pairs.unchanged();
    pairs.pair_if_alone(|item| Some((&item.facts.object, place(item))), |ours, theirs| !has_other_id(ours, theirs));
    // Items in variants with different names are still one, if a side has renamed the variant.
    let [in_base, in_ours, in_theirs] = [ours.old, ours.new, theirs.new]
        .map(|entries| entries.iter().map(|entry| &entry.variants).dedup().collect::<FxHashSet<_>>());
    let is_renamed =
        |item: &Entry, side: &FxHashSet<&Rc<str>>| in_base.contains(&item.variants) && !side.contains(&item.variants);
    pairs.pair_if_alone(
        |item| Some((&item.facts.object, item.facts.at)),
        |ours, theirs| !has_other_id(ours, theirs) && (is_renamed(ours, &in_theirs) || is_renamed(theirs, &in_ours)),
    );
    pairs.partners.iter().enumerate().filter_map(|(theirs, ours)| Some([(*ours)?.index, theirs])).collect()
}

/// Gives each shared item the same partner in the base on both sides, or none. Its partner is an item that neither side
/// has kept: the one that a rule found on either side, or else one from its place, or else one with its object.
fn agree_on_origins(sides: &mut [Pairs; 2], shared: &[[usize; 2]]) {
    let mut found = Vec::new();
    for item in shared {
        let origins = [0, 1].map(|side| sides[side].partners[item[side]].take());
        for (side, origin) in origins.iter().enumerate() {
            origin.iter().for_each(|origin| sides[side].is_open[0][origin.index] = true);
            sides[side].is_open[1][item[side]] = false;
        }
        found.push(origins);
    }
    let (base, ours) = (sides[0].old, sides[0].new);
    for side in [0, 1] {
        claim(sides, shared, false, |index| Some(found[index][side]?.index));
    }

    let gone =
        sides[0].open_items(0).filter(|(index, _)| sides[1].is_open[0][*index]).map(|(index, _)| index).collect_vec();
    let mut by_place = gone.iter().copied().into_group_map_by(|&index| place(&base[index]));
    claim(sides, shared, true, |index| by_place.get_mut(&place(&ours[shared[index][0]]))?.pop());

    // If each side has a newcomer that nothing else explains, they may have moved one item to two places.
    let spare = sides.each_ref().map(spare_origins);
    let gone = gone.into_iter().filter(|&index| sides[0].is_open[0][index]);
    let gone = gone.filter(|&index| spare.iter().any(|spare| spare[&*base[index].facts.object] > 0));
    let mut by_object = gone.into_group_map_by(|&index| &base[index].facts.object);
    claim(sides, shared, true, |index| by_object.get_mut(&ours[shared[index][0]].facts.object)?.pop());
}

/// Pairs each shared item that has no partner yet with the one that `origin` offers, if that is open on both sides.
fn claim(
    sides: &mut [Pairs; 2],
    shared: &[[usize; 2]],
    is_guess: bool,
    mut origin: impl FnMut(usize) -> Option<usize>,
) {
    for (index, item) in shared.iter().enumerate() {
        if sides[0].partners[item[0]].is_none()
            && let Some(old) = origin(index).filter(|&old| sides.iter().all(|side| side.is_open[0][old]))
        {
            sides.iter_mut().zip(item).for_each(|(side, &new)| side.join(old, new, is_guess));
        }
    }
}

/// For each object, how many more open items have it in the base than on this side.
fn spare_origins<'a>(side: &Pairs<'a>) -> FxHashMap<&'a str, isize> {
    let mut spare = FxHashMap::default();
    for (version, change) in [(0, 1), (1, -1)] {
        side.open_items(version)
            .for_each(|(_, item): (_, &Entry)| *spare.entry(&*item.facts.object).or_default() += change);
    }
    spare
}

/// An entry of the base keeps its index, and each addition gets a new one. What both sides added gets the same.
fn number([ours, theirs]: &[Pairs; 2], shared: &[[usize; 2]]) -> Identities {
    let sure = |index| Partner { index, is_guess: false };
    let mut fresh = (ours.old.len()..).map(sure);
    let our_own = ours.partners.iter().filter_map(|partner| partner.or_else(|| fresh.next())).collect_vec();

    // Added groups are compared by their members, so this starts from every pair that is known.
    let mut added = Pairs::new(ours.new, theirs.new);
    added.is_open = [ours, theirs].map(|side| side.partners.iter().map(Option::is_none).collect());
    let in_ours: FxHashMap<_, _> = our_own.iter().enumerate().map(|(index, own)| (own.index, index)).collect();
    added.partners = theirs.partners.iter().map(|partner| in_ours.get(&(*partner)?.index).copied().map(sure)).collect();
    shared.iter().for_each(|&[ours, theirs]| added.join(ours, theirs, false));
    added.groups();

    let their_own = theirs.partners.iter().zip(&added.partners);
    let their_own =
        their_own.filter_map(|(old, ours)| old.or(ours.map(|ours| our_own[ours.index])).or_else(|| fresh.next()));
    let their_own = their_own.collect();
    [(0..ours.old.len()).map(sure).collect(), our_own, their_own]
}
