//! Merging the order of a list. The sort settles most of it; this decides ties and the order of variants.

use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap as HashMap;

/// All that either side lists. Two things that were in the base change places if either side has swapped them.
/// Anything else comes after what it follows on its own side.
pub fn merge<K: Clone + Eq + Hash>([base, ours, theirs]: &[Vec<K>; 3]) -> Vec<K> {
    let [in_base, in_ours, in_theirs] =
        [base, ours, theirs].map(|list| list.iter().zip(0..).collect::<HashMap<_, usize>>());
    let is_common = |key: &&K| [&in_base, &in_ours, &in_theirs].iter().all(|ranks| ranks.contains_key(*key));
    // Start from the side that reordered more, as each swap of the other side costs a step.
    let [from_theirs, from_ours] = [(theirs, &in_ours), (ours, &in_theirs)].map(|(side, in_other)| {
        side.iter().filter(is_common).map(|key| (in_base[key], in_other[key], key)).collect_vec()
    });
    let disorder = |list: &[(usize, usize, &K)]| list.iter().tuple_windows().filter(|(a, b)| a.0 > b.0).count();
    let mut common = if disorder(&from_theirs) > disorder(&from_ours) { from_theirs } else { from_ours };
    for index in 1..common.len() {
        let (in_base, in_other, _) = common[index];
        let passed =
            common[..index].iter().rev().take_while(|before| before.0 < in_base && before.1 > in_other).count();
        common[index - passed..=index].rotate_right(1);
    }

    let mut followers: HashMap<Option<&K>, Vec<&K>> = HashMap::default();
    for side in [ours, theirs] {
        let mut leader = None;
        for key in side {
            if is_common(&key) { leader = Some(key) } else { followers.entry(leader).or_default().push(key) }
        }
    }
    let leaders = std::iter::once(None).chain(common.into_iter().map(|(.., key)| Some(key)));
    let all = leaders.flat_map(|leader| leader.into_iter().chain(followers.remove(&leader).unwrap_or_default()));
    all.unique().cloned().collect()
}
