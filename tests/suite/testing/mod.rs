//! `watchbill test`, on a pack small enough to work out by hand.

mod base;
mod coverage;
mod mutation;
mod reports;
mod snapshots;
mod writing;

use watchbill::{
    Error,
    tools::{TestOptions, TestResult, TestSuite},
};

use crate::support::Folder;

/// Each day, a tank that holds less than 3 gains 2. It starts empty, so it stops at 4 after two days.
const TANKS: [(&str, &str); 11] = [
    ("catalogues/pack.ron", r#"(name: "tanks")"#),
    ("catalogues/schema.ron", r#"{"tank": (fields: {"level": "float", "routine": "rules"})}"#),
    ("catalogues/schedule.ron", r#"{"work": (each: "tank", rules: "routine")}"#),
    ("catalogues/settings.ron", r#"{"scoop": 2}"#),
    ("catalogues/events.ron", r#"{"filled": (description: "Filled")}"#),
    ("catalogues/conditions.ron", r#"{"low": (script: "low", params: (limit: 3))}"#),
    ("catalogues/orders.ron", r#"{"fill": (script: "fill")}"#),
    ("rules/low.rhai", "tank.level < params.limit"),
    (
        "rules/fill.rhai",
        "tank.level += water::scoop();\ntank.log(\"filled\", `now ${tank.level}`);\ntrue",
    ),
    ("rules/lib/water.rhai", "fn scoop() { settings::scoop }"),
    (
        "tests/lib/given.rhai",
        r#"fn tank(level) {
            create("tank", #{ name: "Butt", level: level, routine: [#{ when: "low", order: "fill" }] })
        }"#,
    ),
];

/// That pack, with these tests in `tests/t.rhai` and any other files.
fn tanks(tests: &str, files: &[(&str, &str)]) -> Folder {
    Folder::new(&[&TANKS[..], &[("tests/t.rhai", tests)], files].concat())
}

#[track_caller]
fn suite(folder: &Folder) -> TestSuite {
    let suite = folder.runtime().and_then(|game| TestSuite::new(&game, &TestOptions::default()));
    suite.unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn results(tests: &str) -> Vec<TestResult> {
    suite(&tanks(tests, &[])).run().unwrap().tests
}

/// How a test with this body fails, if it does.
#[track_caller]
fn failure(body: &str) -> Option<Error> {
    results(&format!("fn test_it() {{\n{body}\n}}")).remove(0).failure
}

#[track_caller]
fn assert_passes(body: &str) {
    assert_eq!(failure(body).map(|error| error.to_string()), None);
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in\n{text}"));
}
