//! Loaded art that is shared while it is in use, and kept afterwards only up to a number of pixels.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::source::context::Loaded;
use crate::source::memo::Memo;

type Slot<V> = Arc<Mutex<Option<Loaded<Weak<V>>>>>;

pub struct ArtCache<K, V> {
    slots: Memo<K, Slot<V>>,
    /// The values that were loaded last, oldest first, and their pixels in all.
    kept: Mutex<(VecDeque<Arc<V>>, usize)>,
    most_pixels: usize,
    pixels: fn(&V) -> usize,
}

impl<K: Ord + Clone, V> ArtCache<K, V> {
    pub fn new(most_pixels: usize, pixels: fn(&V) -> usize) -> Self {
        Self { slots: Memo::default(), kept: Mutex::default(), most_pixels, pixels }
    }

    /// One thread loads a key while the others wait. `load` may ask for other keys, but never in a circle.
    pub fn get(&self, key: &K, load: impl FnOnce() -> Loaded<Arc<V>>) -> Loaded<Arc<V>> {
        let slot = self.slots.get(key, Slot::default);
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = &*slot {
            let loaded = known.clone().and_then(|value| value.upgrade());
            if loaded.value.is_some() == known.value.is_some() {
                return loaded;
            }
        }
        let loaded = load();
        *slot = Some(loaded.clone().and_then(|value| Some(Arc::downgrade(&value))));
        loaded.value.iter().for_each(|value| self.keep(value));
        loaded
    }

    fn keep(&self, value: &Arc<V>) {
        let (values, total) = &mut *self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        values.push_back(value.clone());
        *total += (self.pixels)(value);
        while let Some(oldest) = values.pop_front_if(|_| *total > self.most_pixels) {
            *total -= (self.pixels)(&oldest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_art_is_dropped_unless_it_is_in_use() {
        let (cache, mut loads) = (ArtCache::new(10, |pixels: &usize| *pixels), Vec::new());
        let mut get = |key: usize| {
            let load = || {
                loads.push(key);
                Loaded { value: Some(Arc::new(key)), problems: Vec::new(), inputs: Vec::new() }
            };
            cache.get(&key, load).value.unwrap()
        };
        let in_use = get(3);
        [4, 4, 6, 4, 5, 6].into_iter().for_each(|key| _ = get(key));
        assert!(Arc::ptr_eq(&in_use, &get(3)));
        assert_eq!(loads, [3, 4, 6, 5, 6]);
    }
}
