//! The preview and editor that `pixpub watch` serves.
//!
//! A request passes the `guard`, and `routes` hands it to a `view`, which only looks, or to `editing`, which runs a
//! registry command. `events` tells the open tabs when to look again. The page itself is in `page/`.

mod assets;
mod editing;
mod events;
mod guard;
mod kept;
mod publishing;
mod reply;
mod routes;
mod snapshot;
mod state;
mod view;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use self::guard::Guard;
use self::state::State;
use crate::problem::Problem;
use crate::publish::Options;
use crate::watch::Rebuild;

const USUAL_PORT: u16 = 4816;
/// Trying the next few ports before any other keeps a second site's port the same from day to day.
const NEIGHBOURS: u16 = 10;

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
        let listener = listen(port).map_err(|error| failure(&error))?;
        let port = listener.local_addr().map_err(|error| failure(&error))?.port();
        let guard = Guard::new().map_err(|error| failure(&error))?;
        let server = tiny_http::Server::from_listener(listener, None).map_err(|error| failure(&error))?;
        let state = Arc::new(State::new(guard, options));
        let shared = state.clone();
        thread::spawn(move || {
            for request in server.incoming_requests() {
                let state = shared.clone();
                // Where the system has no thread to spare, dropping the request answers it with an error.
                let _ = thread::Builder::new().spawn(move || routes::answer(request, &state));
            }
        });
        Ok(Self { port, state })
    }

    /// Whoever has it can edit the site.
    pub fn url(&self) -> String {
        self.url_with(&self.state.guard.token)
    }

    /// Leads to [`Self::url`], but only the first to follow it.
    pub fn url_for_once(&self) -> String {
        self.url_with(&self.state.guard.ticket)
    }

    fn url_with(&self, query: &str) -> String {
        format!("http://{}:{}/?{query}", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Shows a build in every open tab.
    pub fn update(&self, rebuild: &Rebuild) {
        self.state.update(&rebuild.manifests, rebuild.report.clone());
    }
}

fn listen(port: Option<u16>) -> std::io::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bind(port),
        None => (USUAL_PORT..=USUAL_PORT + NEIGHBOURS).find_map(|port| bind(port).ok()).map_or_else(|| bind(0), Ok),
    }
}

/// One request's panic must not take the others with it.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
