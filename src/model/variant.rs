//! Groups with a `data-class`: which of them form runs, and which show when one name is chosen.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use itertools::Itertools;

use super::{Entry, Group};

/// Names of which a scene's `variant` keeps only one.
type Alternatives = Arc<BTreeSet<String>>;

/// When a group with a `data-class` shows.
#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    /// Whether it shows when none of its alternatives is chosen, as a run's first and a group that stands alone do.
    is_default: bool,
    alternatives: Arc<[Alternatives]>,
}

impl Variant {
    pub fn shows(&self, chosen: Option<&str>) -> bool {
        match chosen {
            Some(name) if self.alternatives.iter().any(|names| names.contains(name)) => name == self.name,
            _ => self.is_default,
        }
    }
}

/// A scene's items and groups, with neighbouring variants gathered into runs, and each group's `variant` filled in.
///
/// A group in a run has the run's names as its alternatives. A group that stands alone has those of every run with its
/// name, and of the other groups that stand alone. Only a variant round them parts such groups; a plain group does not,
/// because sorting a file may add one.
pub fn resolve_variants(entries: Vec<Entry>) -> Vec<Entry> {
    let mut entries = gather_runs(entries);
    let mut sets = BTreeSet::new();
    let alone = find_alternatives(&entries, &mut sets);
    sets.insert(alone);
    let by_name = sets.iter().flat_map(|set| set.iter().map(move |name| (name.as_str(), set.clone()))).into_group_map();
    assign(&mut entries, &by_name.into_iter().map(|(name, sets)| (name, sets.into())).collect());
    entries
}

fn gather_runs(entries: Vec<Entry>) -> Vec<Entry> {
    // A grid's items take megabytes to copy.
    if entries.iter().all(|entry| entry.groups().is_empty()) {
        return entries;
    }
    let mut gathered = Vec::with_capacity(entries.len());
    for entry in entries {
        let Entry::Group(group) = entry else {
            gathered.push(entry);
            continue;
        };
        let group = Group { entries: gather_runs(group.entries), ..group };
        let entry = match gathered
            .pop_if(|last| group.data_class().is_some() && is_variant(last) && last.is_just_before(&group.path))
        {
            Some(Entry::Group(first)) => Entry::Run(vec![first, group]),
            Some(Entry::Run(mut run)) => {
                run.push(group);
                Entry::Run(run)
            }
            _ => Entry::Group(group),
        };
        gathered.push(entry);
    }
    gathered
}

fn is_variant(entry: &Entry) -> bool {
    entry.groups().iter().any(|group| group.data_class().is_some())
}

fn names(groups: &[Group]) -> Alternatives {
    Arc::new(groups.iter().filter_map(Group::data_class).map(String::from).collect())
}

/// Adds the sets of alternatives inside `entries` to `sets`, but for the groups that stand alone there, which it returns.
fn find_alternatives(entries: &[Entry], sets: &mut BTreeSet<Alternatives>) -> Alternatives {
    let mut alone = BTreeSet::new();
    for entry in entries {
        match entry {
            Entry::Run(groups) => _ = sets.insert(names(groups)),
            Entry::Group(group) => alone.extend(group.data_class().map(String::from)),
            Entry::Item(_) => {}
        }
        for group in entry.groups() {
            let inside = find_alternatives(&group.entries, sets);
            match group.data_class() {
                Some(_) => _ = sets.insert(inside),
                None => alone.extend(inside.iter().cloned()),
            }
        }
    }
    Arc::new(alone)
}

fn assign(entries: &mut [Entry], by_name: &HashMap<&str, Arc<[Alternatives]>>) {
    for entry in entries {
        let (groups, run) = match entry {
            Entry::Item(_) => continue,
            Entry::Group(group) => (std::slice::from_mut(group), None),
            Entry::Run(groups) => {
                let run: Arc<[_]> = Arc::new([names(groups)]);
                (groups.as_mut_slice(), Some(run))
            }
        };
        let first = groups[0].data_class().map(String::from);
        for group in groups {
            group.variant = group.data_class().map(|name| Variant {
                name: name.into(),
                is_default: first.as_deref() == Some(name),
                alternatives: run.as_ref().unwrap_or(&by_name[name]).clone(),
            });
            assign(&mut group.entries, by_name);
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use crate::model::Entry;
    use crate::testing::scene;

    /// The variants that show. In `layout`, a word is a variant, `-` an item, `(` … `)` a plain group, and `word(` … `)`
    /// a variant with members.
    fn shown(layout: &str, chosen: Option<&str>) -> String {
        let entry = |word: &str| match (word, word.strip_suffix('(')) {
            ("-", _) => "{ object: 'pine', at: { px: [0, 0] } },".into(),
            ("(", _) => "{ group: {}, items: [".into(),
            (")", _) => "] },".into(),
            (_, Some(name)) => format!("{{ group: {{ 'data-class': '{name}' }}, items: ["),
            (name, None) => format!("{{ group: {{ 'data-class': '{name}' }}, items: [] }},"),
        };
        let scene = scene(&format!("{{ items: [{}] }}", layout.split(' ').map(entry).join("")));
        let variants = scene.all_entries().flat_map(Entry::groups).filter_map(|group| group.variant.as_ref());
        variants.filter(|variant| variant.shows(chosen)).map(|variant| &variant.name).join(" ")
    }

    #[test]
    fn a_run_shows_the_chosen_variant_or_else_its_first() {
        assert_eq!(shown("summer winter summer - day night", None), "summer summer day");
        assert_eq!(shown("summer winter summer - day night", Some("winter")), "winter day");
    }

    #[test]
    fn a_group_that_stands_alone_gives_way_to_an_alternative() {
        for layout in ["summer - winter", "summer ( winter )", "summer winter - summer", "summer winter( summer )"] {
            assert_eq!(shown(layout, Some("winter")), "winter", "{layout}");
        }
        assert_eq!(shown("summer - winter", None), "summer winter");
    }

    #[test]
    fn a_group_that_is_no_alternative_to_the_chosen_one_stays() {
        assert_eq!(shown("summer winter - boat", Some("winter")), "winter boat");
        assert_eq!(shown("summer - winter( boat )", Some("winter")), "winter boat");
        assert_eq!(shown("boat( summer - winter )", Some("winter")), "boat winter");
    }
}
