//! `watchbill lsp`, driven over its protocol as an editor would.

mod completion;
mod diagnostics;
mod navigation;

use std::{
    collections::BTreeMap,
    fs,
    io::BufReader,
    process::{Child, Stdio},
    sync::mpsc::{Receiver, channel},
    thread,
    time::Duration,
};

use ls_types::Uri;
use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::support::Folder;

/// The mod's folder, which has a name that a URI must escape.
const MOD: &str = "my mod é";
const SCRIPT: &str = "rules/orders/trial.rhai";
const ORDERS: &str = "catalogues/orders.ron";
const ROW: &str =
    r#"{"trial": (script: "orders/trial", params: (litres: (value: 5, doc: "How low.")))}"#;
const SOUND: &str = "fleet.ships.some(|ship| ship.fuel < params.litres)";

/// Marks the cursor in a text.
const CURSOR: char = '‸';

struct Editor {
    folder: Folder,
    server: Child,
    messages: Receiver<Message>,
    /// Numbers both requests and versions.
    count: i32,
    open: Vec<String>,
    /// By URI, as last published.
    diagnostics: BTreeMap<String, Value>,
}

impl Editor {
    /// Starts on a mod of `aurora` with one order, and some further files.
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = Folder::new(&[]);
        let manifest = ("catalogues/pack.ron", r#"(name: "trial", depends: ["aurora"])"#);
        for (path, text) in [manifest, (ORDERS, ROW), (SCRIPT, SOUND)].iter().chain(files) {
            folder.write(&format!("{MOD}/{path}"), text);
        }
        let mut command = folder.command(&["lsp"]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(server.stdout.take().unwrap()), channel());
        // Anything on standard output but the protocol ends this thread, and so fails the test.
        thread::spawn(move || {
            while let Some(message) = Message::read(&mut output).unwrap() {
                sender.send(message).ok();
            }
        });
        let (open, diagnostics) = Default::default();
        let mut editor = Self { folder, server, messages, count: 0, open, diagnostics };
        let answer = editor.request("initialize", json!({ "capabilities": {} }));
        assert_eq!(answer["capabilities"]["hoverProvider"], true);
        editor.notify("initialized", json!({}));
        editor
    }

    /// That of a file in the mod, unless it is one already.
    fn uri(&self, file: &str) -> String {
        if file.contains(':') {
            return file.into();
        }
        let path = self.folder.path(MOD).canonicalize().unwrap().join(file);
        Uri::from_file_path(path).unwrap().to_string()
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    fn receive(&mut self) -> Message {
        let message = self.messages.recv_timeout(Duration::from_secs(60)).unwrap();
        if let Message::Notification(Notification { params, .. }) = &message {
            self.diagnostics.insert(params["uri"].as_str().unwrap().into(), params.clone());
        }
        message
    }

    fn response(&mut self, method: &str, params: Value) -> Response {
        self.count += 1;
        self.send(Request::new(self.count.into(), method.into(), params));
        loop {
            if let Message::Response(response) = self.receive() {
                return response;
            }
        }
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.response(method, params).response_result.unwrap()
    }

    /// Opens or changes a file, and does not save it.
    fn write(&mut self, file: &str, text: &str) {
        self.count += 1;
        let (uri, version) = (self.uri(file), self.count);
        if self.open.contains(&uri) {
            let file = json!({ "uri": uri, "version": version });
            let change = json!({ "textDocument": file, "contentChanges": [{ "text": text }] });
            self.notify("textDocument/didChange", change);
        } else {
            let file = json!({ "uri": uri, "version": version, "languageId": "", "text": text });
            self.notify("textDocument/didOpen", json!({ "textDocument": file }));
            self.open.push(uri);
        }
    }

    /// The same, and waits for all the diagnostics that follow.
    fn edit(&mut self, file: &str, text: &str) {
        self.write(file, text);
        let uri = self.uri(file);
        while self.diagnostics.get(&uri).is_none_or(|it| it["version"] != self.count) {
            self.receive();
        }
        // They are sent together, so an answer comes after the last of them.
        assert!(self.response("nothing", Value::Null).response_result.is_err());
    }

    fn shown(&self, file: &str) -> Vec<Value> {
        let told = self.diagnostics.get(&self.uri(file));
        told.map_or(Vec::new(), |it| it["diagnostics"].as_array().unwrap().clone())
    }

    /// Writes a text, and asks about the place that is marked in it.
    fn ask(&mut self, method: &str, file: &str, marked: &str) -> Value {
        let before = marked.split_once(CURSOR).unwrap().0;
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        self.write(file, &marked.replace(CURSOR, ""));
        let params = json!({
            "textDocument": { "uri": self.uri(file) },
            "position": { "line": before.matches('\n').count(), "character": column },
        });
        self.request(&format!("textDocument/{method}"), params)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // With its input closed the server ends, and removes its copies.
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

fn path_of(uri: &Value) -> std::path::PathBuf {
    uri.as_str().unwrap().parse::<Uri>().unwrap().to_file_path().unwrap().into()
}

/// The text from the start of a range to the end of its line.
fn line_from(text: &str, range: &Value) -> String {
    let at = |part: &str| range["start"][part].as_u64().unwrap() as usize;
    let line = text.lines().nth(at("line")).unwrap().encode_utf16();
    String::from_utf16(&Vec::from_iter(line.skip(at("character")))).unwrap()
}

fn line_at(location: &Value) -> String {
    line_from(&fs::read_to_string(path_of(&location["uri"])).unwrap(), &location["range"])
}

#[test]
fn it_outlives_bad_requests_and_ends_when_asked() {
    let mut editor = Editor::new(&[]);
    let mut code = |method| editor.response(method, json!({})).response_result.unwrap_err().code;
    assert_eq!([code("textDocument/rename"), code("textDocument/hover")], [-32601, -32602]);
    editor.notify("textDocument/didOpen", json!({ "textDocument": 3 }));
    editor.write(SCRIPT, "fleet.");
    let file = json!({ "uri": editor.uri(SCRIPT) });
    let beyond = json!({ "textDocument": file, "position": { "line": 9, "character": 99 } });
    assert!(editor.request("textDocument/completion", beyond).to_string().contains("ships"));
    assert_eq!(editor.request("shutdown", Value::Null), Value::Null);
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}
