//! The calls that the page can make. Each is a POST of JSON to `/api/NAME`, which a handler answers with JSON.

#[cfg(test)]
mod typescript;

use hyper::StatusCode;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::response::{self, Refusal, Response};
use super::state::State;
use super::{editing, importing, publishing, view};

type Handler<Request, Reply> = fn(&State, Request) -> Result<Reply, Refusal>;

/// One list gives both the dispatch and the page's types, so that the two cannot disagree.
macro_rules! calls {
    ($($name:literal => $handler:path,)*) => {
        pub fn call(name: &str, body: &[u8], state: &State) -> Result<Response, Refusal> {
            match name {
                $($name => run($handler, body, state),)*
                _ => Err(Refusal::not_found()),
            }
        }

        #[cfg(test)]
        fn declare_calls(types: &mut typescript::Types) {
            $(types.add_call($name, $handler);)*
        }
    };
}

calls! {
    "gallery" => view::gallery,
    "scene" => view::scene,
    "checks" => view::checks,
    "pick" => view::pick,
    "enclosed" => view::enclosed,
    "overlay" => view::overlay,
    "pending" => view::pending,
    "proposal" => view::proposal,
    "dry_run" => editing::dry_run,
    "edit" => editing::edit,
    "examine" => importing::examine,
    "import" => importing::import,
    "publish" => publishing::publish,
}

fn run<Request: DeserializeOwned, Reply: Serialize>(
    handler: Handler<Request, Reply>,
    body: &[u8],
    state: &State,
) -> Result<Response, Refusal> {
    let malformed = |error| Refusal::new(StatusCode::BAD_REQUEST, format!("a bad call: {error}"));
    Ok(response::json(&handler(state, serde_json::from_slice(body).map_err(malformed)?)?))
}
