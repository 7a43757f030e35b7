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
        let line = &format!("{line}?{}", served.token);
        for host in ["example.test", "127.0.0.1.example.test", "localhost:80@example.test", ""] {
            assert_eq!(served.send(line, &[("Host", host)], "").status, 403, "{line} at {host}");
        }
        assert_eq!(served.send(line, &[], "").status, 403);
        assert_eq!(served.send(line, &[("Host", &served.host), ("Host", "example.test")], "").status, 403);
    }
}

#[test]
fn a_call_needs_the_pages_origin() {
    let served = Served::start(yard());
    let (host, line) = (("Host", served.host.as_str()), format!("POST /api/publish?{}", served.token));
    assert_eq!(served.send(&line, &[host], "{}").status, 403);
    for origin in ["null", "http://example.test", "http://127.0.0.1:1"] {
        assert_eq!(served.send(&line, &[host, ("Origin", origin)], "{}").status, 403, "{origin}");
    }
    assert_eq!(served.get(&format!("/api/publish?{}", served.token)).status, 404);
    assert_eq!(served.send(&line.replace("POST", "OPTIONS"), &[host], "").status, 405);
    assert_eq!(served.get(&format!("/report?{}", served.token)).status, 404);
}

#[test]
fn without_the_printed_token_only_the_pages_own_files_are_served() {
    let served = Served::start(yard());
    let report = served.call("publish", json!({}))["report"].take();
    let thumbnail = served.call("gallery", json!({}))["sites"][0]["objects"][0]["picture"]["url"].take();
    let [report, thumbnail] = [&report, &thumbnail].map(|url| url.as_str().unwrap());
    assert_eq!([served.get(report).status, served.get(thumbnail).status], [200; 2]);

    let headers = [("Host", served.host.as_str()), ("Origin", &format!("http://{}", served.host))];
    for line in ["GET /events", &format!("GET {report}"), &format!("GET {thumbnail}"), "POST /api/gallery"] {
        for query in ["", "?token=", &format!("?{}", &served.token[..served.token.len() - 1])] {
            let line = format!("{}{query}", line.split('?').next().unwrap());
            assert_eq!(served.send(&line, &headers, "{}").status, 403, "{line}");
        }
    }
    let page = served.get("/");
    assert!(page.status == 200 && !(page.text() + &page.head).contains(&served.token["token=".len()..]));
}

#[test]
fn a_large_or_malformed_call_is_refused() {
    let served = Served::start(yard());
    let padded = |length: usize| format!("{{}}{}", " ".repeat(length - 2));
    assert_eq!(served.post("gallery", &padded(4 << 20)).status, 200);
    assert_eq!(served.post("gallery", &padded((4 << 20) + 1)).status, 413);
    for body in ["", "{", &"[".repeat(50_000), r#"{"subject":3}"#] {
        assert_eq!(served.post("scene", body).status, 400);
    }
}

#[test]
fn the_size_limit_holds_for_a_call_that_states_no_length() {
    let served = Served::start(yard());
    let Served { host, token, .. } = &served;
    for (length, status) in [(4 << 20, 200), ((4 << 20) + 1, 413)] {
        let request = format!(
            "POST /api/gallery?{token} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nConnection: close\r\n\
            Transfer-Encoding: chunked\r\n\r\n{length:x}\r\n{{}}{}\r\n0\r\n\r\n",
            " ".repeat(length - 2)
        );
        assert_eq!(served.send_raw(&request).status, status);
    }
}

#[test]
fn no_address_or_name_reaches_a_file() {
    let site = yard();
    site.write("private.json5", "{ items: [] }");
    let served = Served::start(site);
    for path in ["/manifest.json5", "/../private.json5", "/%2e%2e/private.json5", "/thumbnail/../private.json5"] {
        assert_eq!(served.get(&format!("{path}?{}", served.token)).status, 404, "{path}");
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
