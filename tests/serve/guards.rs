use std::net::TcpListener;

use serde_json::json;

use crate::client::{Served, yard};

#[test]
fn listens_on_loopback_and_gives_a_second_site_another_port() {
    let [first, second] = [yard(), yard()].map(|site| Served::with_args(site, &["watch"]));
    assert!(first.host.starts_with("127.0.0.1:") && second.host.starts_with("127.0.0.1:"));
    assert_ne!(first.host, second.host);
    assert_ne!(first.token, second.token);
}

#[test]
fn a_chosen_port_that_is_busy_is_an_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    yard().run(&["watch", "--port", &port]).exits(1).says(&format!("cannot serve the preview on port {port}"));
}

#[test]
fn answers_only_to_this_machines_own_names() {
    let served = Served::start(yard());
    for host in ["localhost:9000", "LocalHost", "127.0.0.1"] {
        assert_eq!(served.send("GET /", &[("Host", host)], "").status, 200, "{host}");
    }
    for line in ["GET /", "GET /events", "POST /api/gallery"] {
        for host in ["example.test", "127.0.0.1.example.test", "localhost:80@example.test", ""] {
            assert_eq!(served.send(line, &[("Host", host)], "").status, 403, "{line} at {host}");
        }
        assert_eq!(served.send(line, &[], "").status, 403);
        assert_eq!(served.send(line, &[("Host", &served.host), ("Host", "example.test")], "").status, 403);
    }
}

#[test]
fn a_call_needs_the_pages_origin_and_its_token() {
    let served = Served::start(yard());
    let own = format!("http://{}", served.host);
    let status = |origin: Option<&str>, token: Option<&str>| {
        let headers = [("Host", Some(served.host.as_str())), ("Origin", origin), ("X-Pixpub-Token", token)];
        let headers: Vec<_> = headers.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        served.send("POST /api/publish", &headers, "{}").status
    };
    for origin in [None, Some("null"), Some("http://example.test"), Some("http://127.0.0.1:1")] {
        assert_eq!(status(origin, Some(&served.token)), 403, "{origin:?}");
    }
    for token in [None, Some(""), Some(&served.token[1..])] {
        assert_eq!(status(Some(&own), token), 403, "{token:?}");
    }
    assert_eq!(served.get("/report").status, 404);
    assert_eq!(status(Some(&own), Some(&served.token)), 200);
    assert_eq!(served.get("/report").status, 200);
    assert_eq!(served.get("/api/publish").status, 404);
    assert_eq!(served.send("OPTIONS /api/publish", &[("Host", &served.host)], "").status, 405);
}

#[test]
fn a_large_or_malformed_call_is_refused() {
    let served = Served::start(yard());
    let padded = |length: usize| format!("{{}}{}", " ".repeat(length - 2));
    assert_eq!(served.post("gallery", &padded(65_536)).status, 200);
    assert_eq!(served.post("gallery", &padded(65_537)).status, 413);
    for body in ["", "{", &"[".repeat(50_000), r#"{"subject":3}"#] {
        assert_eq!(served.post("scene", body).status, 400);
    }
}

#[test]
fn no_address_or_name_reaches_a_file() {
    let site = yard();
    site.write("private.json5", "{ items: [] }");
    let served = Served::start(site);
    for path in ["/manifest.json5", "/../private.json5", "/%2e%2e/private.json5", "/thumbnail/../private.json5"] {
        assert_eq!(served.get(path).status, 404, "{path}");
    }
    let ask = |site, name| {
        served.post("scene", &json!({ "subject": { "site": site, "kind": "scene", "name": name } }).to_string())
    };
    assert!(ask("manifest.json5", "../private").text().contains("unknown scene"));
    assert_eq!(ask("private.json5", "yard").status, 404);
}

#[test]
fn the_page_may_run_only_its_own_files_and_cannot_be_framed() {
    let head = Served::start(yard()).get("/").head;
    for part in ["default-src 'none'", "script-src 'self';", "style-src 'self';", "frame-ancestors 'none'", "nosniff"] {
        assert!(head.contains(part), "{head}");
    }
}
