//! Who may ask. Any website can make a browser send requests to this machine, so none is taken on trust.

use std::io::Read;

use tiny_http::Request;

use super::reply::Refusal;

/// Far more than any command needs.
const BODY_BYTES: usize = 64 * 1024;

pub struct Guard {
    /// Made at start. Only the page can read it, from the event stream.
    pub token: String,
}

impl Guard {
    pub fn new() -> Result<Self, getrandom::Error> {
        let mut secret = [0; 32];
        getrandom::fill(&mut secret)?;
        Ok(Self { token: blake3::Hash::from_bytes(secret).to_string() })
    }

    /// The body of a call that the page itself made.
    pub fn body_of_call(&self, request: &mut Request) -> Result<Vec<u8>, Refusal> {
        let own = header(request, "Host").map(|host| format!("http://{host}"));
        if header(request, "Origin") != own.as_deref() {
            return Err(Refusal::new(403, "only pixpub's own page may make this call"));
        }
        // Hashes compare in constant time.
        let offered = header(request, "X-Pixpub-Token").unwrap_or_default();
        if blake3::hash(offered.as_bytes()) != blake3::hash(self.token.as_bytes()) {
            return Err(Refusal::new(403, "this page was opened by an earlier `pixpub watch`; reload it"));
        }
        match request.body_length() {
            None => Err(Refusal::new(411, "a call must state its length")),
            Some(length) if length > BODY_BYTES => {
                Err(Refusal::new(413, format!("a call may have at most {BODY_BYTES} bytes")))
            }
            Some(length) => {
                let mut body = Vec::new();
                let read = request.as_reader().take(length as u64).read_to_end(&mut body);
                read.map(|_| body).map_err(|error| Refusal::new(400, format!("cannot read the call: {error}")))
            }
        }
    }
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
