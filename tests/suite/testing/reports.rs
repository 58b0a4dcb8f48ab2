//! JUnit, exit status and `--watch`.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    sync::mpsc::{Receiver, channel},
    thread,
    time::Duration,
};

use super::{assert_has, tanks};
use crate::support::Folder;

#[test]
fn junit_keeps_names_and_messages_as_text() {
    let tests = r#"fn cases_it() { #{ "<b>&\"": true, "]]>\u0007\uFFFF": false } }
        fn test_it(good) { print("<said>"); assert(good, "a < b"); }"#;
    let folder = tanks(tests, &[]);
    assert_eq!(folder.run(&["test", "--junit", "out.xml"]).status, 1);
    let xml = folder.read("out.xml");
    assert_has(
        &xml,
        &[
            r#"<testsuite name="t" tests="2""#,
            r#"failures="1""#,
            r#"name="test_it[&lt;b&gt;&amp;&quot;]""#,
            r#"<failure message="a &lt; b">"#,
            "&lt;said&gt;",
        ],
    );
    assert!(!xml.contains(['\u{7}', '\u{ffff}']) && !xml.contains("]]>"), "{xml}");
    assert_eq!(folder.run(&["test", "--junit", "no/such/folder.xml"]).status, 2);
}

#[test]
fn finding_no_test_is_a_failure() {
    let output = tanks("fn tset_it() {}", &[]).run(&["test"]);
    assert_has(&output.stderr, &["no test was found"]);
    assert_eq!(output.status, 1);
}

/// The command while it runs, and the lines of both its outputs.
struct Watching(Child, Receiver<String>);

impl Watching {
    fn new(folder: &Folder) -> Self {
        let ((reader, writer), (sender, lines)) = (std::io::pipe().unwrap(), channel());
        let mut command = folder.command(&["test", "--watch"]);
        command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let read = BufReader::new(reader).lines().map_while(Result::ok);
        thread::spawn(move || read.map(|line| sender.send(line)).all(|sent| sent.is_ok()));
        Self(command.spawn().unwrap(), lines)
    }

    /// Waits for a run that says something to end.
    fn expect(&self, text: &str) {
        for wanted in [text, "waiting for a change"] {
            while !self.1.recv_timeout(Duration::from_secs(60)).unwrap().contains(wanted) {}
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn watch_runs_again_after_each_edit_and_outlives_mistakes() {
    let tests = "fn test_it() { assert_eq(water::scoop(), 2); }";
    let folder = tanks(tests, &[("catalogues/settings.ron", r#"{"scoop": two}"#)]);
    let watching = Watching::new(&folder);
    watching.expect("`two` is not a value");

    // Neither its own reading nor a file that is no part of the pack starts a run.
    folder.write("notes.ron", "()");
    folder.write("rules/.low.rhai.swp", "");
    assert!(watching.1.recv_timeout(Duration::from_secs(1)).is_err());

    folder.write("catalogues/settings.ron", r#"{"scoop": 2}"#);
    watching.expect("1 passed, 0 failed");
    folder.write("rules/lib/water.rhai", "fn scoop() { settings::scoop + 1.0 }");
    watching.expect("0 passed, 1 failed");
    folder.write("tests/more/new.rhai", "fn test_new() {}");
    watching.expect("1 passed, 1 failed");
}

#[test]
fn the_examples_in_the_manual_pass() {
    let page = include_str!("../../../docs/testing.md").replace("\r\n", "\n");
    let blocks = page.split("```rhai\n// ").skip(1);
    let files = blocks.map(|block| block.split("```").next().unwrap().split_once('\n').unwrap());
    let output = Folder::with_mod(&Vec::from_iter(files)).run(&["test"]);
    assert_eq!(output.stdout, "3 passed, 0 failed\n", "{}", output.stderr);
}
