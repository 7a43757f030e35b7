//! Answers, and the headers that go with all of them.

use std::borrow::Cow;
use std::io::Write;

use itertools::Itertools;
use serde_json::{Value, json};
use tiny_http::Request;

use crate::problem::Problem;
use crate::report;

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
    /// The header lines that only some replies have.
    headers: String,
    body: Cow<'static, [u8]>,
}

/// Why a request was not carried out.
pub struct Refusal {
    status: u16,
    problems: Vec<Problem>,
}

impl Reply {
    pub fn new(media_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        Self {
            status: 200,
            media_type,
            policy: PAGE_POLICY,
            headers: "Cache-Control: no-store\r\n".into(),
            body: body.into(),
        }
    }

    pub fn json(value: &Value) -> Self {
        Self::new("application/json", value.to_string().into_bytes())
    }

    /// A PNG whose address holds its hash.
    pub fn thumbnail(bytes: Vec<u8>) -> Self {
        Self { headers: "Cache-Control: max-age=31536000, immutable\r\n".into(), ..Self::new("image/png", bytes) }
    }

    pub fn redirect(address: &str) -> Self {
        Self { status: 303, headers: format!("Location: {address}\r\n"), ..Self::new(HTML, Vec::new()) }
    }

    pub fn report(html: String) -> Self {
        Self { policy: REPORT_POLICY, ..Self::new(HTML, html.into_bytes()) }
    }

    /// In one write, because a head sent ahead of its body holds that up until a delayed acknowledgement, some 40 ms.
    pub fn send(self, request: Request) {
        let head = format!("{}Content-Length: {}\r\n\r\n", self.head(), self.body.len());
        let mut writer = request.into_writer();
        // A tab may close at any moment.
        let _ = writer.write_all(&[head.as_bytes(), &self.body].concat()).and_then(|()| writer.flush());
    }

    /// Without the blank line that ends it.
    ///
    /// Connections are not kept: each holds a thread of tiny_http's, and a burst of new ones can queue behind them.
    pub fn head(&self) -> String {
        let Self { status, media_type, policy, headers, .. } = self;
        let reason = tiny_http::StatusCode(*status).default_reason_phrase();
        format!(
            "HTTP/1.1 {status} {reason}\r\nContent-Type: {media_type}\r\nContent-Security-Policy: {policy}\r\n\
            X-Content-Type-Options: nosniff\r\nCross-Origin-Resource-Policy: same-origin\r\nConnection: close\r\n{headers}"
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
        Self { status, ..Self::json(&json!({ "problems": self::problems(&problems) })) }
    }
}

pub fn problems(problems: &[Problem]) -> Vec<Value> {
    problems.iter().map(problem).collect()
}

/// As the page shows it.
pub fn problem(problem: &Problem) -> Value {
    let Problem { severity, file, line, column, message, hint, snippet } = problem;
    let numbers = [line, column].into_iter().flatten().map(usize::to_string);
    let place = file.as_deref().map(report::shown).into_iter().chain(numbers).join(":");
    let snippet = snippet.as_ref().and_then(|snippet| {
        let (text, range) = (&snippet.text, &snippet.range);
        Some([text.get(..range.start)?, text.get(range.clone())?, text.get(range.end..)?])
    });
    json!({ "severity": severity, "place": place, "message": message, "hint": hint, "snippet": snippet })
}
