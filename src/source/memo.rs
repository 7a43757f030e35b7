use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Values that are made at most once each, however many threads ask.
pub struct Memo<K, V>(Mutex<BTreeMap<K, Arc<OnceLock<V>>>>);

impl<K: Ord + Clone, V: Clone> Memo<K, V> {
    /// `make` may ask for other keys, but never in a circle.
    pub fn get(&self, key: &K, make: impl FnOnce() -> V) -> V {
        let cell = self.cells().entry(key.clone()).or_default().clone();
        cell.get_or_init(make).clone()
    }

    pub fn keys(&self) -> Vec<K> {
        self.cells().keys().cloned().collect()
    }

    fn cells(&self) -> MutexGuard<'_, BTreeMap<K, Arc<OnceLock<V>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}
