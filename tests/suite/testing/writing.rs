//! What a test can say, and what its failure shows.

use crate::support::run_tests;

use super::{assert_has, assert_passes, failure, results, tanks};
use crate::support::{assert_error, assert_tests_pass};

#[test]
fn a_failure_shows_its_place_its_operands_and_the_rules_that_fired() {
    let body =
        "let tank = given::tank(0); advance(\"1d\");\nassert(tank.level > 1 + 4, \"too low\");";
    let error = failure(body).unwrap();
    assert_error(&error, "too low", "assert");
    assert_eq!(error.span().unwrap().line_and_column(), (3, 1));
    let rule = "`fill` ran for `Butt` in `work` as `low` held, and kept its changes";
    assert_has(&error.to_string(), &["`tank.level` is `2.0`", "`1 + 4` is `5`", rule]);

    let idle = failure("given::tank(9); advance(\"1d\"); assert(false);").unwrap();
    assert_has(&idle.to_string(), &["no rule fired"]);
}

#[test]
fn only_the_operands_that_were_worked_out_in_the_failing_turn_are_shown() {
    let body = r#"let word = "a"; for n in [1, 7] { assert(n < 5 && !(word in ["b"])); }"#;
    let text = failure(body).unwrap().to_string();
    assert_has(&text, &["`n` is `7`"]);
    assert!(!text.contains("`n` is `1`") && !text.contains("`word` is"), "{text}");
    let text = failure(r#"let word = "é"; assert(!(word in ["é"]));"#).unwrap().to_string();
    assert_has(&text, &[r#"`word` is `"é"`"#]);
}

#[test]
fn each_case_runs_in_its_own_world_and_is_reported_by_name() {
    let tests = r#"
        fn cases_fills() { #{ "a wrong one": [0, 9], empty: [0, 2], full: [3, 3] } }
        fn test_fills(before, after) {
            let tank = given::tank(before);
            advance("1d");
            assert_eq([all("tank").len, tank.level], [1, after]);
        }
        fn cases_small() { [1, 8] }
        fn test_small(n) { assert(n < 5); }
        fn cases_pair() { [[1, "a"]] }
        fn test_pair(n, text) { assert_eq(text.len, n); }"#;
    let results = results(tests);
    assert_eq!(
        Vec::from_iter(results.iter().map(|test| (&*test.name, test.failure.is_none()))),
        [
            ("t::test_fills[a wrong one]", false),
            ("t::test_fills[empty]", true),
            ("t::test_fills[full]", true),
            ("t::test_small[1]", true),
            ("t::test_small[8]", false),
            ("t::test_pair[1, \"a\"]", true),
        ]
    );
    assert_eq!(
        tanks(tests, &[]).run(&["test", "--filter", "[full]", "--json"]).json()["passed"],
        1
    );
}

#[test]
fn a_bad_table_fails_its_test_and_no_other() {
    for (table, cause, underlined) in [
        ("[]", "the table has no cases", "cases_it"),
        ("7", "cases are a map or an array", "cases_it"),
        ("[[1, 2], [1, 2]]", "the case `1, 2` is given twice", "cases_it"),
        ("[[1]]", "must be an array of the test's 2 arguments", "cases_it"),
        ("[[given::tank(0), 1]]", "holds an entity", "cases_it"),
        ("throw \"no table\"", "no table", "throw"),
    ] {
        let tests =
            format!("fn cases_it() {{ {table} }} fn test_it(a, b) {{}} fn test_other() {{}}");
        let results = results(&tests);
        assert_error(results[0].failure.as_ref().unwrap(), cause, underlined);
        assert!(results[1].failure.is_none());
    }
}

#[test]
fn arguments_and_cases_go_together() {
    for (tests, cause) in [
        ("fn test_it(n) {}", "takes arguments, but has no cases"),
        ("fn test_it() {} fn cases_it() { [1] }", "has cases, and so must take arguments"),
    ] {
        let error = run_tests(&tanks(tests, &[]).runtime().unwrap(), "").unwrap_err();
        assert_error(&error, cause, "test_it");
    }
}

#[test]
fn run_until_stops_as_soon_as_the_condition_holds() {
    assert_passes(
        r#"let tank = given::tank(0);
        assert_eq(run_until(|| tank.level == 0, "9d"), 0);
        assert_eq(run_until(|| events().len == 1, "9d"), 86_400);
        assert_eq(run_until(|| tank.level > 3, "1d"), 86_400);
        assert_eq(now(), 2 * 86_400);"#,
    );
}

#[test]
fn run_until_fails_at_its_bound() {
    let error = failure(r#"let tank = given::tank(0); run_until(|| tank.level > 4, "5d");"#);
    assert_error(&error.unwrap(), "still does not hold after `5d`", "run_until");
    assert_error(&failure(r#"run_until(|| 1, "5d");"#).unwrap(), "`true` or `false`", "run_until");
    let error = failure(r#"run_until(|tank| true, "5d");"#).unwrap();
    assert_error(&error, "this closure must take no arguments", "run_until");
}

#[test]
fn settings_follow_set_in_the_test_and_in_the_libraries_that_it_calls() {
    assert_passes(
        r#"assert_eq([settings::scoop, water::scoop()], [2, 2]);
        set("settings.scoop", 5);
        assert_eq([settings::scoop, water::scoop()], [5, 5]);
        assert_eq(`settings::scoop ${settings::scoop}`, "settings:" + ":scoop 5.0");"#,
    );
    assert_error(
        &failure("settings::scoop; assert_eq(1, 2);").unwrap(),
        "expected `2`",
        "assert_eq",
    );
}

#[test]
fn a_closure_can_read_the_array_that_it_goes_over() {
    assert_passes(
        r#"let levels = [2, 1, 3];
        assert_eq(levels.filter(|level| level > levels[0]), [3]);
        levels.retain(|level| level < levels.len);
        let seen = [];
        levels.map(|level| seen.push(level));
        assert_eq(seen, [2, 1]);"#,
    );
}

#[test]
fn an_array_that_must_stay_shared_fails_at_the_closure() {
    let body = "let a = [1];\n[2].map(|n| a.push(n));\na.filter(|n| n > a[0]);";
    let error = failure(body).unwrap();
    assert_has(&error.to_string(), &["whose own method is calling it", "copy the variable"]);
    assert_eq!(error.span().unwrap().line_and_column(), (4, 18));
}

#[test]
fn a_closure_in_a_rule_or_a_library_can_read_the_array_that_it_goes_over() {
    let files = [
        ("rules/lib/lists.rhai", "fn rising(a) { a.filter(|n| n > a[0]) }"),
        (
            "rules/fill.rhai",
            "let b = lists::rising([1, 5, 7, 9]); tank.level = b.filter(|n| n > b[0]).len; true",
        ),
    ];
    let tests =
        r#"fn test_it() { let tank = given::tank(0); advance("1d"); assert_eq(tank.level, 2); }"#;
    assert_tests_pass(tanks(tests, &files).runtime().unwrap());
}

#[test]
fn tests_that_set_the_same_things_keep_their_own_values() {
    let test = |(name, sets, level): (&str, &str, u32)| {
        format!(
            r#"fn test_{name}() {{
                {sets}
                let tank = given::tank(0);
                advance("5d");
                assert_eq(tank.level, {level});
            }}"#
        )
    };
    let (scoop, limit) =
        (r#"set("settings.scoop", 5);"#, r#"set("conditions.low.params.limit", 7);"#);
    let cases = [
        ("scoop", scoop, 5),
        ("both", &format!("{scoop} {limit}"), 10),
        ("limit", limit, 8),
        ("scoop_again", scoop, 5),
        ("undone", &format!(r#"{scoop} set("settings.scoop", 1);"#), 3),
        ("neither", "", 4),
    ];
    let failures = results(&cases.map(test).concat()).into_iter().map(|test| test.failure);
    assert_eq!(Vec::from_iter(failures), vec![None; 6]);
    let error = failure(&format!("{scoop}\nset(\"settings.scop\", 1);\n{limit}")).unwrap();
    assert!(error.to_string().contains("t.rhai:3:"), "{error}");
}
