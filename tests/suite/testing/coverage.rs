//! Line coverage.

use watchbill::tools::{TestOptions, TestSuite};

use super::{assert_has, suite, tanks};
use crate::support::{built_in, pack};

const TEST: &str = r#"fn test_it() { given::tank(0); advance("3d"); }"#;

const FILL: &str = r#"// A comment; with a { brace
let full = all("tank")
    .filter(|other| other.level > 100)
    .filter(|other| other != tank);
if !full.is_empty {
    tank.log("filled", `é; ${if tank.level > 1 { "}" } else { "{" }} done`);

    return false;
} else if tank.level == 0 {
    tank.level += 2;
} else {
    tank.level += switch tank.name {
        "Butt" => 2,
        _ => 3
    };
}
true"#;

#[test]
fn a_line_counts_if_it_begins_a_statement_a_closure_or_an_arm() {
    for text in [FILL.into(), FILL.replace('\n', "\r\n")] {
        let folder = tanks(TEST, &[("rules/fill.rhai", &text)]);
        let fill = suite(&folder).coverage().unwrap().files.remove(0);
        assert_eq!(
            Vec::from_iter(fill.hits.clone()),
            [
                (2, 2),
                (3, 2),
                (4, 0),
                (5, 2),
                (6, 0),
                (8, 0),
                (10, 1),
                (12, 1),
                (13, 1),
                (14, 0),
                (17, 2)
            ]
        );
        assert_eq!(fill.missed(), [4..=4, 6..=8, 14..=14]);
    }
}

#[test]
fn files_that_never_ran_count_in_the_table_and_in_lcov() {
    let folder = tanks(TEST, &[("rules/lib/spare.rhai", "fn f() {\n    let a = 1;\n    a\n}")]);
    let output = folder.run(&["test", "--coverage", "--lcov", "out.info"]);
    let words = Vec::from_iter(output.stdout.split_whitespace()).join(" ").replace('\\', "/");
    assert_has(&words, &["rules/lib/spare.rhai 2 0.0% 2-3", "71.4%, 5 of 7 lines in 4 scripts"]);
    assert_has(
        &folder.read("out.info").replace('\\', "/"),
        &[
            "SF:rules/lib/spare.rhai\nDA:2,0\nDA:3,0\nLF:2\nLH:0\nend_of_record\n",
            "SF:rules/low.rhai\nDA:1,3\nLF:1\nLH:1\nend_of_record\n",
        ],
    );
    assert_eq!(folder.run(&["test", "--coverage", "--json"]).json()["coverage"]["covered"], 5);
}

#[test]
fn lines_count_after_set_and_when_a_test_calls_them_itself() {
    let covered = |body: &str| {
        suite(&tanks(&format!("fn test_it() {{ {body} }}"), &[])).coverage().unwrap().covered
    };
    assert_eq!(covered("water::scoop();"), 1);
    assert_eq!(covered(r#"given::tank(0); set("settings.scoop", 1); advance("1d");"#), 5);
}

#[test]
fn every_built_in_script_can_be_measured() {
    for name in built_in() {
        let options = TestOptions { filter: "no test has this name".into(), ..Default::default() };
        let coverage = TestSuite::new(&pack(&name), &options).and_then(|suite| suite.coverage());
        let coverage = coverage.unwrap_or_else(|error| panic!("{error}"));
        assert!(coverage.covered == 0 && coverage.lines >= coverage.files.len(), "{name}");
    }
}
