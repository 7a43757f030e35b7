//! Something made from each scene or object, kept until one of the files behind it changes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::locked;
use super::snapshot::Subject;
use crate::source::{Loaded, Site};

pub struct SubjectCache<T>(Mutex<BTreeMap<Subject, Loaded<Arc<T>>>>);

impl<T> Default for SubjectCache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> SubjectCache<T> {
    /// Calls `load` if a file has changed. If loading fails, the result has the new problems and the last good value.
    pub fn current(&self, subject: &Subject, site: &Site, load: impl FnOnce() -> Loaded<T>) -> Loaded<Arc<T>> {
        let known = locked(&self.0).get(subject).cloned();
        match known {
            Some(known) if known.inputs.iter().all(|input| site.is_current(input)) => known,
            _ => {
                let Loaded { value, problems, inputs } = load();
                let loaded = Loaded { value: value.map(Arc::new).or_else(|| known?.value), problems, inputs };
                locked(&self.0).insert(subject.clone(), loaded.clone());
                loaded
            }
        }
    }

    /// The last good value, whether or not the files have changed since.
    pub fn last(&self, subject: &Subject) -> Option<Arc<T>> {
        locked(&self.0).get(subject)?.value.clone()
    }

    pub fn find(&self, wanted: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        locked(&self.0).values().filter_map(|loaded| loaded.value.as_ref()).find(|value| wanted(value)).cloned()
    }
}
