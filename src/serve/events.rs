//! Server-sent events, which tell every open tab to look again.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use tiny_http::Request;

use super::locked;
use super::reply::Reply;

/// Only a write finds out that a tab has gone.
const HEARTBEAT: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Events {
    changes: Mutex<u64>,
    changed: Condvar,
}

impl Events {
    pub fn announce(&self) {
        *locked(&self.changes) += 1;
        self.changed.notify_all();
    }

    /// Sends an event after each change, and at once if there has been one. Returns when the tab has gone.
    pub fn stream(&self, request: Request) -> io::Result<()> {
        let mut writer = request.into_writer();
        let mut text = Reply::new("text/event-stream", Vec::new()).head() + "\r\nretry: 500\n\n";
        let mut seen = 0;
        loop {
            writer.write_all(text.as_bytes())?;
            writer.flush()?;
            let waited = self.changed.wait_timeout_while(locked(&self.changes), HEARTBEAT, |changes| *changes == seen);
            let changes = *waited.unwrap_or_else(PoisonError::into_inner).0;
            text = if changes == seen { ":\n\n".into() } else { format!("data: {changes}\n\n") };
            seen = changes;
        }
    }
}
