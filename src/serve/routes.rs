//! Which request goes where. No address names a file: the page's own are embedded, and the rest is asked for by name.

use serde::de::DeserializeOwned;
use serde_json::Value;
use tiny_http::{Method, Request};

use super::reply::{Refusal, Reply};
use super::state::{State, locked};
use super::{assets, editing, guard, publishing, view};

pub fn answer(mut request: Request, state: &State) {
    let path = request.url().split('?').next().unwrap_or_default().to_owned();
    let reply = match (guard::check_host(&request), request.method()) {
        (Err(refusal), _) => Err(refusal),
        (_, Method::Get) if path == "/events" => return drop(state.events.stream(request, &state.guard.token)),
        (_, Method::Get) => get(&path, state).ok_or_else(not_found),
        (_, Method::Post) => state.guard.body_of_call(&mut request).and_then(|body| call(&path, &body, state)),
        _ => Err(Refusal::new(405, "only GET and POST are answered")),
    };
    reply.unwrap_or_else(Reply::from).send(request);
}

fn get(path: &str, state: &State) -> Option<Reply> {
    match path.strip_prefix("/thumbnail/") {
        Some(hash) => {
            state.thumbnails.find(|known| known.hash == hash).map(|found| Reply::thumbnail(found.png.clone()))
        }
        None if path == "/report" => locked(&state.published).clone().map(Reply::report),
        None => assets::find(path),
    }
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
