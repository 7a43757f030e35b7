//! A watched site, and just enough HTTP to ask it anything.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Running, Sandbox};

pub const SCENE: &str = "scenes/yard.json5";

/// A red post on the first tile, and a blue one in front of it that walks.
pub fn yard() -> Sandbox {
    let post = |color| {
        format!(
            "{{ kind: 'sprite', anchor: [0, 11], keys: {{ x: '{color}' }}, layers: [{{ map: {:?} }}] }}",
            ["xx"; 12]
        )
    };
    let scene = "{
  output: 'yard.svg',
  viewBox: [-40, -20, 80, 60],
  items: [
    { object: 'red', at: { tile: [0, 0, 0] } },
    { object: 'blue', id: 'walker', at: { tile: [1, 0, 0] } },
  ],
  motion: { duration: 2000, tracks: [{ item: 'walker', keys: [{ t: 0 }, { t: 1000, move: [-32, 0] }] }] },
}";
    let (red, blue) = (post("#f00"), post("#00f"));
    Sandbox::with(&[
        ("manifest.json5", "{}"),
        ("objects/red.json5", &red),
        ("objects/blue.json5", &blue),
        (SCENE, scene),
    ])
}

pub fn subject() -> Value {
    json!({ "site": "manifest.json5", "kind": "scene", "name": "yard" })
}

pub struct Served {
    _watch: Running,
    pub site: Sandbox,
    /// As in a Host header.
    pub host: String,
    /// The query of the printed address.
    pub token: String,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Served {
    pub fn start(site: Sandbox) -> Self {
        Self::with_args(site, &["watch", "--port", "0"])
    }

    /// Waits for the first build.
    pub fn with_args(site: Sandbox, args: &[&str]) -> Self {
        let watch = site.spawn(args);
        let line = watch.line_with("http://");
        let (host, token) = line.split_once("http://").unwrap().1.split_once("/?").unwrap();
        let served = Self { _watch: watch, site, host: host.into(), token: token.into() };
        served.events().next().unwrap();
        served
    }

    fn connect(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    pub fn events(&self) -> impl Iterator<Item = String> + use<> {
        let stream = self.connect(&format!("GET /events?{} HTTP/1.1\r\nHost: {}\r\n\r\n", self.token, self.host));
        BufReader::new(stream).lines().filter_map(|line| line.unwrap().strip_prefix("data: ").map(String::from))
    }

    pub fn send(&self, line: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let request =
            format!("{line} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n{body}", body.len());
        self.send_raw(&request)
    }

    pub fn send_raw(&self, request: &str) -> Answer {
        let mut bytes = Vec::new();
        self.connect(request).read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Answer { status: head[9..12].parse().unwrap(), head, body }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &[("Host", &self.host)], "")
    }

    /// As the page would.
    pub fn post(&self, name: &str, body: &str) -> Answer {
        let origin = format!("http://{}", self.host);
        self.send(&format!("POST /api/{name}?{}", self.token), &[("Host", &self.host), ("Origin", &origin)], body)
    }

    /// A call about the yard that must succeed.
    #[track_caller]
    pub fn call(&self, name: &str, mut body: Value) -> Value {
        body["subject"] = subject();
        let answer = self.post(name, &body.to_string());
        assert_eq!(answer.status, 200, "{}", answer.text());
        serde_json::from_slice(&answer.body).unwrap()
    }
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }
}
