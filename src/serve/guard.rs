//! Who may ask. Any website can make a browser send requests to this machine, and any of its users can send their own.

use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering};

use tiny_http::Request;

use super::reply::Refusal;

/// Far more than any command needs.
const BODY_BYTES: usize = 64 * 1024;

/// Two secrets that are made at start, each as an address's query.
pub struct Guard {
    /// The printed address has it, and the page adds it to every request.
    pub token: String,
    /// Can be traded for the token once. It stands in for that on a browser's command line, which others can see.
    pub ticket: String,
    is_ticket_spent: AtomicBool,
}

impl Guard {
    pub fn new() -> Result<Self, getrandom::Error> {
        let secret = |name| Ok(format!("{name}={:016x}{:016x}", getrandom::u64()?, getrandom::u64()?));
        Ok(Self { token: secret("token")?, ticket: secret("ticket")?, is_ticket_spent: false.into() })
    }

    pub fn check_token(&self, query: &str) -> Result<(), Refusal> {
        let refusal = || Refusal::new(403, "open the address that `pixpub watch` printed when it started");
        is_same_secret(query, &self.token).then_some(()).ok_or_else(refusal)
    }

    /// Whether the query is the ticket, for the first time.
    pub fn takes_ticket(&self, query: &str) -> bool {
        is_same_secret(query, &self.ticket) && !self.is_ticket_spent.swap(true, Ordering::Relaxed)
    }
}

/// Hashes compare in constant time.
fn is_same_secret(offered: &str, secret: &str) -> bool {
    blake3::hash(offered.as_bytes()) == blake3::hash(secret.as_bytes())
}

/// The body of a call that the page itself made.
pub fn body_of_call(request: &mut Request) -> Result<Vec<u8>, Refusal> {
    let own = header(request, "Host").map(|host| format!("http://{host}"));
    if header(request, "Origin") != own.as_deref() {
        return Err(Refusal::new(403, "only pixpub's own page may make this call"));
    }
    let length = request.body_length().ok_or(Refusal::new(411, "a call must state its length"))?;
    if length > BODY_BYTES {
        return Err(Refusal::new(413, format!("a call may have at most {BODY_BYTES} bytes")));
    }
    let mut body = Vec::new();
    let read = request.as_reader().take(length as u64).read_to_end(&mut body);
    read.map(|_| body).map_err(|error| Refusal::new(400, format!("cannot read the call: {error}")))
}

/// Another name for this machine could be a website's, which would then count as the page's own origin.
/// Any port will do, so that a forwarded one works.
pub fn check_host(request: &Request) -> Result<(), Refusal> {
    let host = header(request, "Host").unwrap_or_default();
    let name = host.split_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    if name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost") {
        Ok(())
    } else {
        Err(Refusal::new(403, "pixpub answers only at 127.0.0.1 and localhost"))
    }
}

/// Nothing for a header that is missing or repeated.
fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    let mut values = request.headers().iter().filter(|header| header.field.equiv(name));
    values.next().filter(|_| values.next().is_none()).map(|header| header.value.as_str())
}
