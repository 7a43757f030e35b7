//! Builds, waits for a change to anything that the build depended on, and builds again.
//!
//! The system's file events make it quick. A regular look at the files makes it right whatever those miss: a folder
//! that was replaced, a link that moved, a network drive.

mod interest;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use interest::{Interest, Stamps};
use notify::{EventKindMask, RecommendedWatcher, Watcher};

use crate::disk;
use crate::problem::Problem;
use crate::publish::{self, Options, Report};
use crate::source;

/// One save is a burst of events, and this much silence ends it.
const QUIET: Duration = Duration::from_millis(15);
/// A file that has gone is often about to come back: editors and git remove a file before they write it.
const QUIET_AFTER_REMOVAL: Duration = Duration::from_millis(200);
/// Changes that never stop must not hold the build up for ever.
const LONGEST_BURST: Duration = Duration::from_secs(1);
/// How often to look at the files.
const LOOK: Duration = Duration::from_millis(250);

pub struct Watch {
    /// Where to find the manifests, of which there may come to be more or fewer.
    site: PathBuf,
    manifests: Vec<PathBuf>,
    options: Options,
    poll: bool,
    sender: Sender<Signal>,
    signals: Receiver<Signal>,
}

pub struct Rebuild {
    pub manifests: Vec<PathBuf>,
    pub report: Arc<Report>,
    pub took: Duration,
}

/// From the least to the most pressing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Signal {
    /// Nothing is known to have changed.
    Look,
    Changed,
}

impl Watch {
    /// With `poll`, it asks the system for no events.
    pub fn new(site: Option<&Path>, options: Options, poll: bool) -> Result<Self, Problem> {
        let manifests = source::find_manifests(site)?;
        let site = site.map_or_else(|| disk::site_root(&manifests[0]), Path::to_owned);
        let (sender, signals) = channel();
        Ok(Self { site, manifests, options, poll, sender, signals })
    }

    /// Hands the first build and every later one to `on_build`, until that fails.
    pub fn run(mut self, mut on_build: impl FnMut(&Rebuild) -> Result<(), Problem>) -> Problem {
        let (mut interest, mut cause) = (Arc::new(Interest::default()), Signal::Changed);
        let (mut last_problems, mut _subscription) = (Vec::new(), None);
        loop {
            let (started, before) = (SystemTime::now(), interest.stamps());
            let rebuild = self.build();
            interest = Arc::new(Interest::of(&rebuild, &interest));
            let stamps = interest.stamps_when_built(&before, started);
            if cause != Signal::Look || rebuild.report.problems != last_problems {
                if let Err(problem) = on_build(&rebuild) {
                    return problem;
                }
                last_problems.clone_from(&rebuild.report.problems);
                // A subscription follows a folder and not its name, so each build takes a fresh one.
                _subscription = self.subscribe(&interest);
            }
            let opened = rebuild.report.complete || rebuild.report.status != publish::Status::Failed;
            cause = self.wait(&interest, &stamps, opened);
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

    /// Where the system refuses, as when it is out of watches, the regular look still finds every change.
    fn subscribe(&self, interest: &Arc<Interest>) -> Option<RecommendedWatcher> {
        if self.poll {
            return None;
        }
        let (sender, filter) = (self.sender.clone(), interest.clone());
        let forward = move |event: notify::Result<notify::Event>| {
            if let Some(signal) =
                event.iter().flat_map(|event| &event.paths).filter_map(|path| filter.signal(path)).max()
            {
                let _ = sender.send(signal);
            }
        };
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(forward, config).ok()?;
        for (folder, mode) in interest.folders() {
            let _ = watcher.watch(folder, mode);
        }
        Some(watcher)
    }

    /// Returns the cause of the next build. A site that could not be opened names no files, so it is simply retried.
    fn wait(&self, interest: &Interest, built: &Stamps, opened: bool) -> Signal {
        loop {
            let signal = self.signals.recv_timeout(LOOK).unwrap_or(Signal::Look);
            if signal == Signal::Changed || interest.stamps() != *built || interest.has_lost_an_output() {
                self.settle(interest, built);
                return Signal::Changed;
            }
            if !opened {
                return Signal::Look;
            }
        }
    }

    /// Waits until the files hold still.
    fn settle(&self, interest: &Interest, built: &Stamps) {
        let started = Instant::now();
        let (mut last, mut last_change) = (Some(interest.stamps()), started);
        while started.elapsed() < LONGEST_BURST {
            if self.signals.recv_timeout(QUIET).is_ok() {
                (last, last_change) = (None, Instant::now());
                continue;
            }
            let now = interest.stamps();
            if last.replace(now.clone()).is_some_and(|last| last != now) {
                last_change = Instant::now();
            } else if !built.has_lost_files_in(&now) || last_change.elapsed() >= QUIET_AFTER_REMOVAL {
                break;
            }
        }
        self.signals.try_iter().for_each(drop);
    }
}
