//! Server-sent events, which tell every open tab that a build has finished.

use futures_util::{StreamExt, stream};
use http_body_util::StreamBody;
use hyper::body::{Bytes, Frame};
use tokio::sync::watch;

use super::response::{self, Body, Response};

/// Counts the builds.
#[derive(Default)]
pub struct Events(watch::Sender<u64>);

impl Events {
    pub fn announce(&self) {
        self.0.send_modify(|builds| *builds += 1);
    }

    /// Sends an event after each build, and one at once if there has been a build already.
    pub fn stream(&self) -> Response {
        let events = stream::unfold((self.0.subscribe(), 0), |(mut builds, sent)| async move {
            let count = *builds.wait_for(|count| *count != sent).await.ok()?;
            Some((format!("retry: 500\ndata: {count}\n\n"), (builds, count)))
        });
        let frames = events.map(|event| Ok(Frame::data(Bytes::from(event))));
        response::streamed("text/event-stream", Body::new(StreamBody::new(frames)))
    }
}
