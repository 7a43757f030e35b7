//! Merging the order of a list. The sort settles most of it; this decides ties and the order of variants.

use std::collections::HashMap;
use std::hash::Hash;

use itertools::Itertools;

/// All that either side lists. Two things that were in the base have our order, unless only they have changed it.
/// Anything else comes after what it follows on its own side.
pub fn merge<K: Clone + Eq + Hash>([base, ours, theirs]: &[Vec<K>; 3]) -> Vec<K> {
    let [in_base, in_ours, in_theirs] =
        [base, ours, theirs].map(|list| list.iter().zip(0..).collect::<HashMap<_, usize>>());
    let is_common = |key: &&K| [&in_base, &in_ours, &in_theirs].iter().all(|ranks| ranks.contains_key(*key));
    let mut common = ours.iter().filter(is_common).collect_vec();
    if common.is_sorted_by_key(|key| in_base[key]) {
        common.sort_by_key(|key| in_theirs[key]);
    }
    let they_swapped = |a: &K, b: &K| in_base[a] < in_base[b] && in_theirs[b] < in_theirs[a];
    for mut index in 1..common.len() {
        while index > 0 && they_swapped(common[index - 1], common[index]) {
            common.swap(index - 1, index);
            index -= 1;
        }
    }

    let mut followers: HashMap<Option<&K>, Vec<&K>> = HashMap::new();
    for side in [ours, theirs] {
        let mut leader = None;
        for key in side {
            if is_common(&key) { leader = Some(key) } else { followers.entry(leader).or_default().push(key) }
        }
    }
    let leaders = std::iter::once(None).chain(common.into_iter().map(Some));
    let all = leaders.flat_map(|leader| leader.into_iter().chain(followers.remove(&leader).unwrap_or_default()));
    all.unique().cloned().collect()
}
