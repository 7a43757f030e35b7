//! Answers, and the headers that go with all of them.

use std::borrow::Cow;
use std::io::Write;

use serde_json::{Value, json};
use tiny_http::Request;

use super::view;
use crate::problem::Problem;

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// The report has its style and pictures inside it, and no script.
const REPORT_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'self'; sandbox";

pub const HTML: &str = "text/html; charset=utf-8";

pub struct Reply {
    status: u16,
    media_type: &'static str,
    policy: &'static str,
    caching: &'static str,
    body: Cow<'static, [u8]>,
}

/// Why a request was not carried out.
pub struct Refusal {
    status: u16,
    problems: Vec<Problem>,
}

impl Reply {
    pub fn new(media_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { status: 200, media_type, policy: PAGE_POLICY, caching: "no-store", body: body.into() }
    }

    pub fn json(value: &Value) -> Self {
        Self::new("application/json", value.to_string().into_bytes())
    }

    /// A PNG whose address holds its hash.
    pub fn thumbnail(bytes: Vec<u8>) -> Self {
        Self { caching: "max-age=31536000, immutable", ..Self::new("image/png", bytes) }
    }

    pub fn report(html: String) -> Self {
        Self { policy: REPORT_POLICY, ..Self::new(HTML, html.into_bytes()) }
    }

    /// In one write, because a head sent ahead of its body holds that up until a delayed acknowledgement, some 40 ms.
    pub fn send(self, request: Request) {
        let head = self.head(&format!("Content-Length: {}\r\n", self.body.len()));
        let mut writer = request.into_writer();
        // A tab may close at any moment.
        let _ = writer.write_all(&[head.as_bytes(), &self.body].concat()).and_then(|()| writer.flush());
    }

    /// Connections are not kept: each holds a thread of tiny_http's, and a burst of new ones can queue behind them.
    pub fn head(&self, more: &str) -> String {
        let Self { status, media_type, policy, caching, .. } = self;
        let reason = tiny_http::StatusCode(*status).default_reason_phrase();
        format!(
            "HTTP/1.1 {status} {reason}\r\nContent-Type: {media_type}\r\nContent-Security-Policy: {policy}\r\n\
            Cache-Control: {caching}\r\nX-Content-Type-Options: nosniff\r\n\
            Cross-Origin-Resource-Policy: same-origin\r\nConnection: close\r\n{more}\r\n"
        )
    }
}

impl Refusal {
    pub fn new(status: u16, message: impl Into<String>) -> Self {
        Self { status, problems: vec![Problem::error(message)] }
    }
}

impl From<Vec<Problem>> for Refusal {
    fn from(problems: Vec<Problem>) -> Self {
        Self { status: 422, problems }
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        vec![problem].into()
    }
}

impl From<Refusal> for Reply {
    fn from(Refusal { status, problems }: Refusal) -> Self {
        Self { status, ..Self::json(&json!({ "problems": view::problems(&problems) })) }
    }
}
