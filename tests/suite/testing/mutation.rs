//! Mutation testing.

use watchbill::tools::Mutation;

use super::{assert_has, suite, tanks};

const LOOSE: &str =
    r#"fn test_it() { let tank = given::tank(0); advance("1d"); assert(tank.level > 0); }"#;

fn mutate(tests: &str, files: &[(&str, &str)], only: &str) -> Mutation {
    suite(&tanks(tests, files)).mutate(only, |_, _| {}).unwrap()
}

fn survivors(mutation: &Mutation) -> Vec<String> {
    let all = mutation.files.iter().flat_map(|file| &file.survivors);
    all.map(|it| format!("{} => {}", it.original, it.replacement)).collect()
}

/// Every change to a library that no test calls.
fn changes(library: &str) -> Vec<String> {
    survivors(&mutate(LOOSE, &[("rules/lib/spare.rhai", library)], "lib/spare"))
}

#[test]
fn a_loose_test_misses_what_a_tight_one_notices() {
    let loose = mutate(LOOSE, &[], "");
    let log = "tank.log(\"filled\", `now ${tank.level}`); => ";
    assert_eq!(survivors(&loose), ["3 => 4", "2 => 3", log, "true => false", "< => <="]);
    // They are `+=` to `-=`, the loss of that statement, and `<` to `>=`.
    assert_eq!(loose.killed, 3);

    let tight = r#"fn test_it() {
        let tank = given::tank(1);
        advance("2d");
        assert_eq([tank.level, events().len, fired()[0].kept], [3, 1, true]);
    }"#;
    let tight = mutate(tight, &[], "");
    assert_eq!((tight.killed, tight.survived), (8, 0));
}

#[test]
fn operators_constants_conditions_and_statements_are_changed() {
    assert_eq!(
        changes("fn f(a, b) { if a { return -b % 0.25; } max(b, 500) in 0..b || !a }"),
        [
            "a => !(a)",
            "return -b % 0.25; => ",
            "- => ",
            "% => /",
            "0.25 => 0.5",
            "max => min",
            "500 => 1000",
            "in => !in",
            "0 => 1",
            ".. => ..=",
            "|| => &&",
            "! => ",
        ]
    );
    assert_eq!(changes("fn f(a) { a.some(|b| b) }"), ["some => all", "b => !(b)"]);
}

#[test]
fn what_is_no_operator_or_could_change_nothing_is_left_alone() {
    let library = r#"fn f(a) {
        // 1 + 2
        let g = || all("tank");
        for (b, c) in a { print(b + 5); }
        let text = "1 < 2" + a;
        a * 1.0
    }"#;
    assert_eq!(changes(library), ["1.0 => 2.0"]);
}

#[test]
fn a_test_that_calls_a_library_or_reads_a_setting_sees_the_mutant() {
    let library = [("rules/lib/spare.rhai", "fn twice(n) { n * 2 }")];
    let tests = "fn test_it() { assert_eq([spare::twice(4), settings::scoop], [8, 2]); }";
    for (only, killed) in [("spare", 2), ("settings.ron", 1)] {
        let mutation = mutate(tests, &library, only);
        assert_eq!((mutation.killed, mutation.survived), (killed, 0));
    }
}

#[test]
fn snapshots_kill_and_derived_fields_are_mutated() {
    let schema = r#"{"tank": (fields: {"level": "float", "routine": "rules", "room": (derived: "9.0 - tank.level")})}"#;
    let files = [("catalogues/schema.ron", schema), ("tests/snapshots/t/test_it.snap", "8.0")];
    let mutation =
        mutate("fn test_it() { assert_snapshot(given::tank(1).room); }", &files, "schema.ron");
    assert_eq!((mutation.killed, mutation.survived), (2, 0));
}

#[test]
fn a_mutant_that_does_not_load_counts_neither_way() {
    let settings = [("catalogues/settings.ron", r#"{"scoop": (value: 2, max: 2)}"#)];
    let mutation = mutate(LOOSE, &settings, "settings.ron");
    assert_eq!((mutation.killed, mutation.survived, mutation.invalid), (0, 0, 1));
}

#[test]
fn a_mutant_is_stopped_by_its_work_long_before_the_sandbox_would() {
    // Without its first statement this takes a million steps or so, and gives the same answer.
    let fill = "let n = 0;\nn = 200_000;\nwhile n < 200_000 { n += 1; }\ntank.level = 2;\ntrue";
    let tests =
        r#"fn test_it() { let tank = given::tank(0); while tank.level < 1 { advance("1d"); } }"#;
    let survivors = survivors(&mutate(tests, &[("rules/fill.rhai", fill)], "fill"));
    assert!(survivors.contains(&"2 => 3".into()));
    for endless in ["n = 200_000; => ", "< => >=", "tank.level = 2; => "] {
        assert!(!survivors.contains(&endless.into()), "{survivors:?}");
    }
}

#[test]
fn the_command_lists_each_survivor_with_its_place() {
    let folder = tanks(LOOSE, &[]);
    let output = folder.run(&["test", "--mutate=low"]);
    assert_has(&output.stdout, &["low.rhai:1:12: `<` to `<=`\n", "50.0%, 1 of 2 mutants killed"]);
    assert_eq!((output.status, &*folder.read("rules/low.rhai")), (0, "tank.level < params.limit"));
    assert_eq!(folder.run(&["test", "--mutate", ".", "--json"]).json()["mutation"]["survived"], 5);
    assert_eq!(folder.run(&["test", "--mutate=nowhere"]).status, 2);

    folder.write("tests/t.rhai", "fn test_it() { assert(false); }");
    let output = folder.run(&["test", "--mutate"]);
    assert_has(&output.stderr, &["the tests must pass first"]);
    assert_eq!(output.status, 1);
}
