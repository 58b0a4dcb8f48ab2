//! Snapshots, and when they are written.

use super::{assert_has, suite, tanks};

const TEST: &str = r#"fn test_it() { given::tank(0); advance("3d"); assert_snapshot(); }"#;
const FILE: &str = "tests/snapshots/t/test_it.snap";
const TRACE: &str = "\
0d 00:00:00 Butt: event filled: now 2.0
0d 00:00:00 Butt: rule fill when low in work
1d 00:00:00 Butt: event filled: now 4.0
1d 00:00:00 Butt: rule fill when low in work
";

#[test]
fn a_snapshot_is_written_only_by_accept_and_never_in_ci() {
    let folder = tanks(TEST, &[]);
    let new = folder.run(&["test"]);
    assert_eq!(new.status, 1);
    assert_has(&new.stdout, &["there is no snapshot", "+1d 00:00:00 Butt: event", "t.rhai:1:4"]);
    let in_ci = folder.command(&["test", "--accept"]).env("CI", "true").output().unwrap();
    assert_eq!(in_ci.status.code(), Some(2));
    assert!(!folder.path("tests/snapshots").exists());

    assert_has(&folder.run(&["test", "--accept"]).stdout, &[&format!("wrote {FILE}"), "1 passed"]);
    assert_eq!(folder.read(FILE), TRACE);
    assert_eq!(folder.run(&["test"]).status, 0);
}

#[test]
fn a_change_is_shown_as_a_diff_and_leaves_the_file_alone() {
    let folder = tanks(TEST, &[(FILE, TRACE)]);
    let output = folder.run(&["test", "--set", "settings.scoop=2.5"]);
    let lines = [
        "\n-0d 00:00:00 Butt: event filled: now 2.0",
        "\n+1d 00:00:00 Butt: event filled: now 5.0",
    ];
    assert_has(&output.stdout, &lines);
    assert_eq!((output.status, &*folder.read(FILE)), (1, TRACE));
}

#[test]
fn line_endings_and_a_byte_order_mark_make_no_difference() {
    let written = format!("\u{feff}{}", TRACE.trim_end().replace('\n', "\r\n"));
    let folder = tanks(TEST, &[(FILE, &written)]);
    assert!(suite(&folder).run().unwrap().is_success());
    suite(&folder).accept().unwrap();
    assert_eq!(folder.read(FILE), written);
}

#[test]
fn each_case_and_each_call_has_a_file_inside_the_folder() {
    let tests = r#"fn cases_it() { #{ "a b": 1, "../a-b": 2 } }
        fn test_it(n) { assert_snapshot([n, "x"]); assert_snapshot(#{ n: n }); }"#;
    let folder = tanks(tests, &[]);
    assert!(suite(&folder).accept().unwrap().is_success());
    let read = |name| folder.read(&format!("tests/snapshots/t/test_it@{name}.snap"));
    assert_eq!(["a-b", "a-b.2", "%2E%2E%2Fa%2Db"].map(read), ["1\nx\n", "n: 1\n", "2\nx\n"]);
    let again = suite(&folder).run().unwrap();
    assert!(again.is_success() && again.orphans.is_empty());
}

#[test]
fn a_test_that_fails_otherwise_has_nothing_accepted() {
    let folder = tanks("fn test_it() { assert_snapshot(1); assert(false); }", &[]);
    assert_eq!(suite(&folder).accept().unwrap().failed(), 1);
    assert!(!folder.path(FILE).exists());
}

#[test]
fn orphans_are_reported_unless_a_test_may_have_missed_them() {
    let orphans = ["tests/snapshots/gone/test_it.snap", "tests/snapshots/t/test_it.2.snap"];
    let files = [FILE, orphans[0], orphans[1], "tests/snapshots/t/test_bad.snap"];
    let tests = format!("{TEST} fn test_bad() {{ assert(false); assert_snapshot(); }}");
    let folder = tanks(&tests, &files.map(|file| (file, TRACE)));
    assert_eq!(suite(&folder).run().unwrap().orphans, orphans);
    assert_has(
        &folder.run(&["test"]).stdout,
        &[&format!("no test uses the snapshot {}", orphans[0])],
    );
    assert_eq!(folder.run(&["test", "--filter", "test_it"]).stdout, "1 passed, 0 failed\n");
}
