//! The preview and editor that `pixpub watch` serves.
//!
//! `routes` checks each request with `access` and hands a call to the `api`. Its handlers are in `view`, which only
//! reads, and in `editing`, `importing` and `publishing`. `events` tells the open tabs about each build. The page is in `page/`.

mod access;
mod api;
mod assets;
mod cache;
mod editing;
mod events;
mod gestures;
mod importing;
mod publishing;
mod response;
mod routes;
mod snapshot;
mod state;
mod view;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::FutureExt;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;

use self::access::Secrets;
use self::response::Refusal;
use self::state::State;
use crate::problem::Problem;
use crate::publish::Options;
use crate::watch::Rebuild;

const USUAL_PORT: u16 = 4816;
/// A second site gets the next free port, so that its address is the same from day to day.
const SPARE_PORTS: u16 = 10;
/// Accepting fails while the process has no file descriptor to spare. Trying again at once would take a whole core.
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);

pub struct Server {
    port: u16,
    state: Arc<State>,
}

impl Server {
    /// Serves until the process ends. The Publish button builds with `options`.
    pub fn start(port: Option<u16>, options: Options) -> Result<Self, Problem> {
        let failure = |error: &dyn std::fmt::Display| {
            let place = port.map(|port| format!(" on port {port}")).unwrap_or_default();
            Problem::error(format!("cannot serve the preview{place}: {error}"))
                .hint("choose another `--port`, or watch with `--no-serve`")
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|error| failure(&error))?;
        let listener = runtime.block_on(listen(port)).map_err(|error| failure(&error))?;
        let port = listener.local_addr().map_err(|error| failure(&error))?.port();
        let state = Arc::new(State::new(Secrets::new().map_err(|error| failure(&error))?, options));
        let serving = serve(listener, state.clone());
        std::thread::spawn(move || runtime.block_on(serving));
        Ok(Self { port, state })
    }

    /// Whoever has this address can edit the site.
    pub fn url(&self) -> String {
        self.url_with(&self.state.secrets.token)
    }

    /// Redirects its first visitor to [`Self::url`].
    pub fn single_use_url(&self) -> String {
        self.url_with(&self.state.secrets.ticket)
    }

    fn url_with(&self, query: &str) -> String {
        format!("http://{}:{}/?{query}", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Shows a build in every open tab.
    pub fn update(&self, rebuild: &Rebuild) {
        self.state.update(&rebuild.manifests, rebuild.report.clone());
    }
}

async fn listen(port: Option<u16>) -> io::Result<TcpListener> {
    let ports = port.map_or_else(|| (USUAL_PORT..=USUAL_PORT + SPARE_PORTS).chain([0]).collect(), |port| vec![port]);
    let addresses: Vec<SocketAddr> = ports.into_iter().map(|port| (Ipv4Addr::LOCALHOST, port).into()).collect();
    TcpListener::bind(&addresses[..]).await
}

async fn serve(listener: TcpListener, state: Arc<State>) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
            continue;
        };
        let state = state.clone();
        let service = service_fn(move |request| {
            let routed = routes::route(request, state.clone());
            routed.map(|result| Ok::<_, Infallible>(result.unwrap_or_else(Refusal::into_response)))
        });
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
    }
}

/// Ignores poisoning, so that a panic in one request does not fail all later ones.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
