//! A mod under the tests of its base.

use watchbill::tools::{TestOptions, TestSuite};

use super::{assert_has, tanks};
use crate::support::{Folder, pack};

const TESTS: &str = r#"
    fn test_scoop() { let tank = given::tank(0); advance("1d"); assert_eq(tank.level, 2); }
    fn test_limit() { assert(!holds(given::tank(3), "low")); }"#;

/// The pack, and in `big` a mod of it that breaks `test_scoop`.
fn modded(intended: &str) -> Folder {
    let files = [
        ("big/catalogues/pack.ron", r#"(name: "big", depends: ["tanks"])"#),
        ("big/catalogues/settings.ron", r#"{"scoop": 5}"#),
        ("big/tests/own.rhai", "fn test_own() { assert_eq(settings::scoop, 5); }"),
        ("big/tests/intended.ron", intended),
    ];
    tanks(TESTS, &files)
}

#[test]
fn a_mod_sees_what_it_broke() {
    let folder = modded("{}");
    assert_eq!(folder.run(&["test", "big"]).stdout, "1 passed, 0 failed\n");
    let output = folder.run(&["test", "big", "--base"]);
    assert_has(&output.stdout, &["FAILED tanks:t::test_scoop", "2 passed, 1 failed"]);
    assert_eq!(output.status, 1);
    assert_has(&folder.run(&["test", "--base"]).stderr, &["`tanks` builds on no other pack"]);
}

#[test]
fn an_intended_failure_is_no_failure() {
    let folder = modded(r#"{"tanks:t::test_scoop": "Scoops are bigger"}"#);
    let output = folder.run(&["test", "big", "--base", "--junit", "out.xml"]);
    let parts = ["test_scoop: Scoops are bigger", "2 passed, 0 failed, 1 failed as intended"];
    assert_has(&output.stdout, &parts);
    assert_has(&folder.read("out.xml"), &["<skipped", "Scoops are bigger"]);
    assert_eq!(output.status, 0);
}

#[test]
fn a_listed_test_that_passes_or_does_not_exist_is_reported() {
    let output = modded(r#"{"tanks:t::test_limit": "Wrong"}"#).run(&["test", "big", "--base"]);
    assert_has(&output.stdout, &["meant to fail, but it passes", "intended.ron:1:3", "2 failed"]);
    let output = modded(r#"{"tanks:t::test_scop": "Typo"}"#).run(&["test", "big", "--base"]);
    assert_has(&output.stderr, &["did you mean `tanks:t::test_scoop`?"]);
    assert_eq!(output.status, 2);
}

#[test]
fn a_mod_of_the_mod_inherits_the_list_and_may_mend_what_is_on_it() {
    let folder = modded(r#"{"tanks:t::test_scoop": "Scoops are bigger"}"#);
    folder.write("top/catalogues/pack.ron", r#"(name: "top", depends: ["big"])"#);
    assert_eq!(folder.run(&["test", "top", "--base", "--json"]).json()["intended"], 1);
    folder.write("top/catalogues/settings.ron", r#"{"scoop": 2}"#);
    let output = folder.run(&["test", "top", "--base"]);
    assert_has(&output.stdout, &["FAILED big:own::test_own", "2 passed, 1 failed\n"]);
}

#[test]
fn a_file_of_the_base_that_no_longer_compiles_is_one_failure() {
    let folder = modded(r#"{"tanks:t::test_scoop": "Bigger", "tanks:old": "It has gone"}"#);
    folder.write("tests/old.rhai", "fn test_it() { settings::gone }");
    assert_eq!(folder.run(&["test", "big", "--base", "--json"]).json()["intended"], 2);
}

#[test]
fn the_classic_packs_break_only_what_they_list() {
    for name in ["aurora-classic", "warzone-classic"] {
        let options = TestOptions { base: true, ..Default::default() };
        let report = TestSuite::new(&pack(name), &options).unwrap().run().unwrap();
        let failed = report.tests.iter().filter(|test| test.failure.is_some());
        assert_eq!(Vec::from_iter(failed.map(|test| &*test.name)), [""; 0], "{name}");
        assert!(report.intended() > 0, "{name}");
    }
}
