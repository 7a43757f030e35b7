//! HTTP responses, and the security headers that all of them carry.

use std::convert::Infallible;

use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HeaderValue, LOCATION};
use serde::Serialize;

use super::view::{self, ProblemView};
use crate::problem::Problem;

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// The report has its style and pictures inside it, and no script.
const REPORT_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'self'; sandbox";

pub const HTML: &str = "text/html; charset=utf-8";

pub type Body = UnsyncBoxBody<Bytes, Infallible>;
pub type Response = hyper::Response<Body>;

pub fn streamed(media_type: &str, body: Body) -> Response {
    let response = hyper::Response::builder()
        .header(CONTENT_TYPE, media_type)
        .header(CONTENT_SECURITY_POLICY, PAGE_POLICY)
        .header(CACHE_CONTROL, "no-store")
        .header("x-content-type-options", "nosniff")
        .header("cross-origin-resource-policy", "same-origin");
    response.body(body).expect("the headers are ASCII")
}

pub fn bytes(media_type: &str, body: impl Into<Bytes>) -> Response {
    streamed(media_type, Full::new(body.into()).boxed_unsync())
}

pub fn json(value: &impl Serialize) -> Response {
    bytes("application/json", serde_json::to_vec(value).expect("a reply's keys are strings"))
}

/// A thumbnail's address holds its hash, so the browser may keep it for ever.
pub fn thumbnail(png: Vec<u8>) -> Response {
    let mut response = bytes("image/png", png);
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("max-age=31536000, immutable"));
    response
}

pub fn report(html: String) -> Response {
    let mut response = bytes(HTML, html);
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(REPORT_POLICY));
    response
}

pub fn redirect(address: &str) -> Response {
    let mut response = bytes(HTML, "");
    *response.status_mut() = StatusCode::SEE_OTHER;
    response.headers_mut().insert(LOCATION, address.parse().expect("the address is ASCII"));
    response
}

/// Why a request was not carried out.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    problems: Vec<ProblemView>,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, ..Problem::error(message).into() }
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "there is nothing at this address")
    }

    pub fn into_response(self) -> Response {
        let mut response = json(&self);
        *response.status_mut() = self.status;
        response
    }
}

impl From<Vec<Problem>> for Refusal {
    fn from(problems: Vec<Problem>) -> Self {
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, problems: view::problems(&problems) }
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        vec![problem].into()
    }
}
