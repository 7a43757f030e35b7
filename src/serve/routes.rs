//! Which request goes where. No address names a file: the page's own are embedded, and the rest is asked for by name.

use serde::de::DeserializeOwned;
use serde_json::Value;
use tiny_http::{Method, Request};

use super::reply::{Refusal, Reply};
use super::state::State;
use super::{assets, editing, guard, locked, publishing, view};

pub fn answer(mut request: Request, state: &State) {
    match route(&mut request, state).unwrap_or_else(|refusal| Some(refusal.into())) {
        Some(reply) => reply.send(request),
        None => drop(state.events.stream(request)),
    }
}

/// `None` for the stream of events, which has no end.
fn route(request: &mut Request, state: &State) -> Result<Option<Reply>, Refusal> {
    guard::check_host(request)?;
    let url = request.url().to_owned();
    let (path, query) = url.split_once('?').unwrap_or((&url, ""));
    if state.guard.takes_ticket(query) {
        return Ok(Some(Reply::redirect(&format!("/?{}", state.guard.token))));
    }
    // The page's own files say nothing of the site.
    if let Some(file) = assets::find(path) {
        return Ok(Some(file));
    }
    state.guard.check_token(query)?;
    match request.method() {
        Method::Get if path == "/events" => Ok(None),
        Method::Get => get(path, state).ok_or_else(not_found).map(Some),
        Method::Post => call(path, &guard::body_of_call(request)?, state).map(Some),
        _ => Err(Refusal::new(405, "only GET and POST are answered")),
    }
}

fn get(path: &str, state: &State) -> Option<Reply> {
    if path == "/report" {
        return locked(&state.published).clone().map(Reply::report);
    }
    let hash = path.strip_prefix("/thumbnail/")?;
    state.thumbnails.find(|known| known.hash == hash).map(|found| Reply::thumbnail(found.png.clone()))
}

fn call(path: &str, body: &[u8], state: &State) -> Result<Reply, Refusal> {
    match path {
        "/api/gallery" => run(view::gallery, body, state),
        "/api/scene" => run(view::scene, body, state),
        "/api/checks" => run(view::checks, body, state),
        "/api/pick" => run(view::pick, body, state),
        "/api/overlay" => run(view::overlay, body, state),
        "/api/pending" => run(view::pending, body, state),
        "/api/proposal" => run(view::proposal, body, state),
        "/api/trial" => run(editing::trial, body, state),
        "/api/edit" => run(editing::edit, body, state),
        "/api/publish" => run(publishing::publish, body, state),
        _ => Err(not_found()),
    }
}

fn run<Call: DeserializeOwned>(
    handler: fn(&State, Call) -> Result<Value, Refusal>,
    body: &[u8],
    state: &State,
) -> Result<Reply, Refusal> {
    let call = serde_json::from_slice(body).map_err(|error| Refusal::new(400, format!("a bad call: {error}")))?;
    handler(state, call).map(|value| Reply::json(&value))
}

fn not_found() -> Refusal {
    Refusal::new(404, "there is nothing at this address")
}
