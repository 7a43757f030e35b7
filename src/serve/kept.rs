//! Results that are kept for as long as the files behind them stay the same.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::locked;
use crate::source::{Loaded, Site};

pub struct Kept<Key, T>(Mutex<BTreeMap<Key, Loaded<Arc<T>>>>);

impl<Key, T> Default for Kept<Key, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Key: Ord + Clone, T> Kept<Key, T> {
    /// Where `load` fails, its problems come with the last good value.
    pub fn current(&self, key: &Key, site: &Site, load: impl FnOnce() -> Loaded<T>) -> Loaded<Arc<T>> {
        let known = locked(&self.0).get(key).cloned();
        match known {
            Some(known) if known.inputs.iter().all(|input| site.is_current(input)) => known,
            _ => {
                let Loaded { value, problems, inputs } = load();
                let loaded = Loaded { value: value.map(Arc::new).or_else(|| known?.value), problems, inputs };
                locked(&self.0).insert(key.clone(), loaded.clone());
                loaded
            }
        }
    }

    /// The last good value, without a look at the files.
    pub fn last(&self, key: &Key) -> Option<Arc<T>> {
        locked(&self.0).get(key)?.value.clone()
    }

    pub fn find(&self, wanted: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        locked(&self.0).values().filter_map(|loaded| loaded.value.as_ref()).find(|value| wanted(value)).cloned()
    }
}
