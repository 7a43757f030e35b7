//! Builds, waits for a change to anything that the build depended on, and builds again.
//!
//! The `list` holds what to watch, and a `subscription` to the system's file events says when to look at it. Without a
//! subscription, the list is polled.

mod list;
mod subscription;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use self::list::{Fingerprints, WatchList};
use self::subscription::{Change, Subscription};
use crate::problem::Problem;
use crate::publish::{self, Options, Report};
use crate::{disk, source};

/// One save is a burst of events, and this much silence ends it.
const QUIET: Duration = Duration::from_millis(15);
/// A file that has gone is often about to come back: editors and git remove a file before they write it.
const QUIET_AFTER_REMOVAL: Duration = Duration::from_millis(200);
/// Changes that never stop must not hold the build up for ever.
const LONGEST_BURST: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_millis(250);

pub struct Watch {
    /// Searched for manifests before each build, since they may be added or removed.
    site: PathBuf,
    manifests: Vec<PathBuf>,
    options: Options,
    poll: bool,
    subscription: Subscription,
}

pub struct Rebuild {
    pub manifests: Vec<PathBuf>,
    pub report: Arc<Report>,
    pub took: Duration,
}

impl Watch {
    /// With `poll`, it asks the system for no events.
    pub fn new(site: Option<&Path>, options: Options, poll: bool) -> Result<Self, Problem> {
        let manifests = source::find_manifests(site)?;
        let site = site.map_or_else(|| disk::site_root(&manifests[0]), Path::to_owned);
        Ok(Self { site, manifests, options, poll, subscription: Subscription::new() })
    }

    /// Hands the first build and every later one to `on_build`, until `on_build` fails.
    pub fn run(mut self, mut on_build: impl FnMut(&Rebuild) -> Result<(), Problem>) -> Problem {
        let mut list = WatchList::default();
        loop {
            let (started, before) = (SystemTime::now(), list.fingerprints());
            let rebuild = self.build();
            list = WatchList::after(&rebuild, &self.site, list);
            let built = list.fingerprints_when_built(before, started);
            if let Err(problem) = on_build(&rebuild) {
                return problem;
            }
            self.wait_for_change(&list, &built);
            self.wait_for_quiet(&list, &built);
        }
    }

    fn build(&mut self) -> Rebuild {
        let started = Instant::now();
        let report = match source::find_manifests(Some(&self.site)) {
            Ok(manifests) => {
                self.manifests = manifests;
                publish::run(&self.manifests, &self.options)
            }
            Err(problem) => Report::failure(vec![problem]),
        };
        Rebuild { manifests: self.manifests.clone(), report: Arc::new(report), took: started.elapsed() }
    }

    fn wait_for_change(&mut self, list: &WatchList, built: &Fingerprints) {
        loop {
            // Subscribing comes before looking, so that no change can fall between the two.
            if !self.poll {
                self.subscription.cover(list);
            }
            if list.fingerprints() != *built || list.has_a_stale_output() {
                return;
            }
            let timeout = if self.subscription.is_active() { Duration::MAX } else { POLL_INTERVAL };
            if self.subscription.wait(timeout) == Some(Change::Certain) {
                return;
            }
        }
    }

    fn wait_for_quiet(&mut self, list: &WatchList, built: &Fingerprints) {
        let started = Instant::now();
        let (mut last, mut last_change) = (list.fingerprints(), started);
        while started.elapsed() < LONGEST_BURST {
            let (event, now) = (self.subscription.wait(QUIET), list.fingerprints());
            if event.is_some() || now != last {
                (last, last_change) = (now, Instant::now());
            } else if built.keys().all(|path| now.contains_key(path)) || last_change.elapsed() >= QUIET_AFTER_REMOVAL {
                return;
            }
        }
    }
}
