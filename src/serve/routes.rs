//! Which request goes where. No address names a file on disk: the page's files are embedded, and scenes and objects are
//! asked for by name.

use std::sync::Arc;

use hyper::body::Incoming;
use hyper::{Method, Request, StatusCode};

use super::response::{self, Refusal, Response};
use super::state::State;
use super::{access, api, assets, locked};

pub async fn route(request: Request<Incoming>, state: Arc<State>) -> Result<Response, Refusal> {
    let (head, body) = request.into_parts();
    access::check_host(&head.headers)?;
    let (path, query) = (head.uri.path(), head.uri.query().unwrap_or_default());
    if state.secrets.redeem_ticket(query) {
        return Ok(response::redirect(&format!("/?{}", state.secrets.token)));
    }
    // The page's own files need no token, because they hold nothing of the site.
    if let Some(file) = assets::find(path) {
        return Ok(file);
    }
    state.secrets.check_token(query)?;
    match head.method {
        Method::GET => get(path, &state).ok_or_else(Refusal::not_found),
        Method::POST => {
            access::check_origin(&head.headers)?;
            let body = access::read_limited(body).await?;
            let name = path.strip_prefix("/api/").ok_or_else(Refusal::not_found)?.to_owned();
            // A call may compile a scene, and other requests must not wait for that.
            let called = tokio::task::spawn_blocking(move || api::call(&name, &body, &state)).await;
            called.map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?
        }
        _ => Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "only GET and POST are answered")),
    }
}

fn get(path: &str, state: &State) -> Option<Response> {
    match path {
        "/events" => Some(state.events.stream()),
        "/report" => locked(&state.published).clone().map(response::report),
        _ => {
            let hash = path.strip_prefix("/thumbnail/")?;
            state.thumbnails.find(|known| known.hash == hash).map(|found| response::thumbnail(found.png.clone()))
        }
    }
}
