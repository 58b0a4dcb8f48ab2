//! What holds of every built-in pack.

use std::fs;

use watchbill::{Format, increments};

use crate::support::{ROOT, assert_tests_pass, built_in, faults, games, pack, run_tests};

#[test]
fn its_script_tests_pass() {
    built_in().iter().for_each(|name| assert_tests_pass(pack(name)));
}

#[test]
fn its_demo_has_no_fault_and_is_the_same_lowered_or_not() {
    for (name, mut game) in games() {
        let [lowered, interpreted] = [false, true].map(|interpreted| {
            game.set_interpreted(interpreted);
            game.load_demo().unwrap();
            let steps = increments(game.packs().run_for(), game.packs().step()).unwrap();
            let records: Vec<_> = steps.flat_map(|step| game.advance(step).unwrap()).collect();
            (records, game.save_text(Format::Ron))
        });
        assert!(faults(&lowered.0).is_empty(), "{name}: {:?}", faults(&lowered.0));
        assert!(lowered == interpreted, "{name}");
    }
}

#[test]
fn each_numbered_behaviour_has_a_test_named_after_it() {
    let bugs = [18, 19, 33, 34, 63, 64];
    for (name, prefix, numbers) in [
        ("aurora", "defect", Vec::from_iter(1..=10)),
        ("aurora-classic", "defect", Vec::from_iter(1..=10)),
        ("aurora-npr", "npr", Vec::from_iter(1..=51)),
        ("stars", "st", Vec::from_iter(1..=46)),
        ("warzone", "wz", Vec::from_iter(1..=65)),
        ("warzone-classic", "wz", bugs.into()),
        ("horizon", "ai", Vec::from_iter(1..=45)),
    ] {
        let tests = run_tests(&pack(name), &format!("::test_{prefix}_")).unwrap();
        for item in numbers.iter().map(|number| format!("{prefix}_{number:02}")) {
            let is_tested = tests.iter().any(|test| test.name.contains(&format!("::test_{item}_")));
            assert!(is_tested, "{name} has no test of {item}");
        }
    }
}

#[test]
fn the_readme_names_it() {
    let readme = fs::read_to_string(format!("{ROOT}/README.md")).unwrap();
    for name in built_in() {
        assert!(readme.contains(&format!("`{name}`")), "{name}");
    }
}
