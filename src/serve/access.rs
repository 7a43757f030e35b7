//! Who may make a request. Any website can make a browser send requests to this machine, and other users of the
//! machine can send their own.

use std::sync::atomic::{AtomicBool, Ordering};

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{HOST, HeaderName, ORIGIN};
use hyper::{HeaderMap, StatusCode};
use itertools::Itertools;

use super::response::Refusal;

/// Room for a picture that is dropped on the page.
const BODY_BYTES: usize = 4 << 20;

/// Random values that are new at each start. Each is a whole query string, such as `token=3f…`.
pub struct Secrets {
    /// Part of the printed address. The page adds it to every request.
    pub token: String,
    /// Redirects to the token, once. `--open` gives the browser the ticket, because other users can see a command line.
    pub ticket: String,
    is_ticket_used: AtomicBool,
}

impl Secrets {
    pub fn new() -> Result<Self, getrandom::Error> {
        let secret = |name| Ok(format!("{name}={:016x}{:016x}", getrandom::u64()?, getrandom::u64()?));
        Ok(Self { token: secret("token")?, ticket: secret("ticket")?, is_ticket_used: false.into() })
    }

    pub fn check_token(&self, query: &str) -> Result<(), Refusal> {
        forbid_unless(
            is_same_secret(query, &self.token),
            "open the address that `pixpub watch` printed when it started",
        )
    }

    /// True for the first query that is the ticket, and never again.
    pub fn redeem_ticket(&self, query: &str) -> bool {
        is_same_secret(query, &self.ticket) && !self.is_ticket_used.swap(true, Ordering::Relaxed)
    }
}

/// BLAKE3 hashes compare in constant time.
fn is_same_secret(offered: &str, secret: &str) -> bool {
    blake3::hash(offered.as_bytes()) == blake3::hash(secret.as_bytes())
}

/// Stops DNS rebinding, in which a website points its own name at this machine.
/// Any port is accepted, so that a forwarded one works.
pub fn check_host(headers: &HeaderMap) -> Result<(), Refusal> {
    let host = only_value(headers, HOST).unwrap_or_default();
    let name = host.split_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    let is_local = name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
    forbid_unless(is_local, "pixpub answers only at 127.0.0.1 and localhost")
}

pub fn check_origin(headers: &HeaderMap) -> Result<(), Refusal> {
    let own = format!("http://{}", only_value(headers, HOST).unwrap_or_default());
    forbid_unless(only_value(headers, ORIGIN) == Some(&own), "only pixpub's own page may make this call")
}

pub async fn read_limited(body: Incoming) -> Result<Bytes, Refusal> {
    match Limited::new(body, BODY_BYTES).collect().await {
        Ok(body) => Ok(body.to_bytes()),
        Err(error) if error.is::<LengthLimitError>() => {
            Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, format!("a call may have at most {BODY_BYTES} bytes")))
        }
        Err(error) => Err(Refusal::new(StatusCode::BAD_REQUEST, format!("cannot read the call: {error}"))),
    }
}

fn forbid_unless(is_allowed: bool, message: &str) -> Result<(), Refusal> {
    if is_allowed { Ok(()) } else { Err(Refusal::new(StatusCode::FORBIDDEN, message)) }
}

/// `None` for a header that is missing or repeated.
fn only_value(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get_all(name).iter().exactly_one().ok()?.to_str().ok()
}
