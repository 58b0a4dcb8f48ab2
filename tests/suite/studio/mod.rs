//! `watchbill serve`, over its real protocol. The page itself is tested in `browser/`.

mod guards;
mod layouts;
mod timeline;
mod writes;

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};

use crate::support::{Folder, WORLD};

/// A studio that runs in a scratch folder until this is dropped.
struct Served {
    folder: Folder,
    process: Child,
    port: u16,
}

impl Served {
    fn new(folder: Folder, args: &[&str]) -> Self {
        let mut process = Command::new(env!("CARGO_BIN_EXE_watchbill"))
            .args(["serve", "--port", "0"])
            .args(args)
            .current_dir(folder.path(""))
            .env_remove("WATCHBILL_PATH")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let (_, port) = line.split_once("http://127.0.0.1:").unwrap();
        Self { folder, process, port: port.trim_end().trim_end_matches('/').parse().unwrap() }
    }

    /// On [`WORLD`].
    fn world() -> Self {
        Self::new(Folder::new(&[("world.ron", WORLD)]), &["world.ron"])
    }

    /// The status, the headers and the body. `PORT` in a header stands for the studio's.
    fn request(&self, line: &str, headers: &[&str], body: &str) -> (u16, String, String) {
        let headers = String::from_iter(headers.iter().map(|header| format!("{header}\r\n")));
        let headers = headers.replace("PORT", &self.port.to_string());
        let length = body.len();
        let request = format!(
            "{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), head.into(), body.into())
    }

    #[track_caller]
    fn reply(&self, ask: &Value) -> Value {
        let headers = ["Host: 127.0.0.1:PORT", "Content-Type: application/json"];
        let (status, _, body) = self.request("POST /api", &headers, &ask.to_string());
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    #[track_caller]
    fn ask(&self, ask: Value) -> Value {
        let reply = self.reply(&ask);
        reply.get("answer").unwrap_or_else(|| panic!("{ask}: {}", reply["error"])).clone()
    }

    #[track_caller]
    fn refusal(&self, ask: Value) -> String {
        self.reply(&ask)["error"].as_str().unwrap_or_else(|| panic!("{ask} was not refused")).into()
    }

    fn status(&self) -> Value {
        self.ask(json!({"ask": "status"}))
    }

    fn play_to(&self, tick: u64) {
        while let left @ 1.. = tick - self.status()["tick"].as_u64().unwrap() {
            self.ask(json!({"ask": "advance", "increments": left}));
        }
    }

    fn tweak(&self, path: &str, value: &str) {
        self.ask(json!({"ask": "tweak", "path": path, "value": value}));
    }

    /// The present world, as a save.
    fn saved(&self) -> String {
        self.ask(json!({"ask": "save_world", "name": "now.ron", "replace": true}));
        self.folder.read("now.ron")
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// A pack with no `studio.ron`, which is quick to compile and to play. Each bee flies on by `settings::pace` a day.
fn hive(more: &[(&str, &str)]) -> Folder {
    let files = [
        ("catalogues/pack.ron", r#"(name: "hive")"#),
        (
            "catalogues/schema.ron",
            r#"{"meadow": (role: "system"), "bee": (role: "place", plural: "bees", queue: true, fields: {"load": "int"})}"#,
        ),
        ("catalogues/settings.ron", r#"{"pace": (value: 1, max: 100)}"#),
        ("catalogues/schedule.ron", r#"{"fly": (each: "bee", script: "fly")}"#),
        (
            "catalogues/commands.ron",
            r#"{
                "feed": (script: "feed", args: (bee: "bee", drops: (type: "int", default: 3))),
                "send": (script: "send", args: (bee: "bee", x: "float", y: "float")),
            }"#,
        ),
        ("rules/fly.rhai", "bee.x += settings::pace; print(`buzz`);"),
        ("rules/feed.rhai", "bee.load += drops;"),
        ("rules/send.rhai", "bee.x = x; bee.y = y;"),
        ("tests/worlds/demo.ron", r#"(meadow: [(id: 1)], bee: [(id: 1, name: "Maya")])"#),
    ];
    Folder::new(&[&files, more].concat())
}
