//! The `watchbill` command.

use serde_json::json;
use walkdir::WalkDir;

use crate::support::{Folder, ROOT, WORLD};

/// A folder with the built-in pack's own files in it, as a clone of the repository has.
fn checkout() -> Folder {
    let folder = Folder::new(&[("world.ron", WORLD)]);
    for part in ["catalogues", "rules"] {
        for file in WalkDir::new(format!("{ROOT}/{part}"))
            .into_iter()
            .flatten()
            .filter(|file| file.file_type().is_file())
        {
            folder.write(
                file.path().strip_prefix(ROOT).unwrap().to_str().unwrap(),
                std::fs::read(file.path()).unwrap(),
            );
        }
    }
    folder
}

#[test]
fn the_demo_runs_from_an_empty_folder() {
    let output = Folder::new(&[]).run(&["run", "--for", "30 days"]);
    assert_eq!((output.status, &*output.stderr), (0, "packs: aurora 0.1.0 (built in)\n"));
    assert!(
        output.stdout.contains("Survey 1")
            && output
                .stdout
                .ends_with("From day 0 to day 30: 0 unable to move, 0 script faults.\n")
    );
}

#[test]
fn an_edited_threshold_and_a_new_order_take_effect_without_a_rebuild() {
    let folder = checkout();
    let diversions = || {
        folder.run(&["run", "world.ron", "--only", "conditional", "--json"]).json()["entities"][1]["diversions"].clone()
    };
    assert_eq!(diversions(), 0);
    folder.write(
        "catalogues/conditions.ron",
        folder.read("catalogues/conditions.ron").replacen("percent: 30", "percent: 35", 1),
    );
    assert_eq!(diversions(), 1);

    let row = "{\n\"visit_moon\": (script: \"orders/visit_moon\"),";
    folder
        .write("catalogues/orders.ron", folder.read("catalogues/orders.ron").replacen('{', row, 1));
    let script = r#"let moon = fleet.system.bodies
        .filter(|body| body.class == "moon" && !(fleet.race in body.surveyed_by))
        .nearest(fleet);
    if moon == () { return false; }
    fleet.enqueue("geological_survey", moon);
    true"#;
    folder.write("rules/orders/visit_moon.rhai", script);
    folder.write(
        "world.ron",
        WORLD.replace(r#""Survey 2","#, r#""Survey 2", standing: [(order: "visit_moon")],"#),
    );
    let output = folder.run(&["run", "world.ron", "--only", "standing", "--save", "save.json"]);
    assert_eq!((output.status, &*output.stderr), (0, "packs: aurora 0.1.0 (from .)\n"));
    let save: serde_json::Value = serde_json::from_str(&folder.read("save.json")).unwrap();
    assert_eq!(
        (&save["time"], &save["fleet"][1]["queue"][0]["target"]),
        (&json!(0.0), &json!("body:2"))
    );
}

#[test]
fn a_mistake_exits_with_2_and_names_its_place() {
    let folder = Folder::new(&[
        ("world.ron", &WORLD.replace("fuel: 28000", "feul: 28000")),
        ("save.ron", "precious"),
    ]);
    let output = folder.run(&["run", "world.ron", "--save", "save.ron"]);
    assert_eq!((output.status, &*output.stdout, &*folder.read("save.ron")), (2, "", "precious"));
    assert!(
        output.stderr.contains("error: `ship` has no field `feul`\n  --> world.ron:11:59"),
        "{}",
        output.stderr
    );

    for (args, cause) in [
        (&["run", "missing.ron"][..], "cannot read `missing.ron`"),
        (&["run", "--for", "soon"], "write a number and a unit"),
        (&["run", "--for", "-5d"], "write a number and a unit"),
        (&["run", "--step", "0"], "longer than zero"),
        (&["run", "--only", "standing", "--for", "5d"], "cannot be used with"),
        (&["run", "--only", "standng"], "did you mean `standing`?"),
        (&["run", "--save", "no/such/folder.ron"], "cannot write `no/such/folder.ron`"),
        (&["run", "--pack", "."], "is not a pack"),
        (&["list", "order"], "did you mean `orders`?"),
    ] {
        let output = folder.run(args);
        assert!(output.status == 2 && output.stderr.contains(cause), "{args:?}: {}", output.stderr);
    }
}

#[test]
fn a_fault_exits_with_1_and_the_run_still_finishes_and_saves() {
    let folder = Folder::with_mod(&[
        ("world.ron", WORLD),
        ("rules/conditions/fuel_at_most.rhai", "\nthrow \"no gauge\";"),
    ]);
    let output = folder.run(&["run", "world.ron", "--for", "5d", "--save", "save.ron"]);
    assert_eq!(output.status, 1);
    for part in [
        "no gauge",
        "fuel_at_most.rhai:2:1",
        "`refuel_at_colony`",
        "for fleet `Survey 1`",
        "also for fleet `Survey 2`",
        "10 times",
    ] {
        assert_eq!(
            output.stderr.matches(part).count(),
            if part == "no gauge" { 2 } else { 1 },
            "{}",
            output.stderr
        );
    }
    assert!(folder.read("save.ron").contains("time: 432000.0"));
}

#[test]
fn the_summary_counts_deeds_and_idle_time_and_folds_events() {
    let world = WORLD.replace(r#""Survey 2","#, r#""Survey\u{1b}2", standing: [(order: 1)],"#);
    let folder = Folder::new(&[("world.ron", &world)]);
    let summary = folder.run(&["run", "world.ron", "--for", "3d", "--json"]).json();
    // 74,800 s to the depot and 5,184 s there; the same way back on the second day; then out to the moon.
    let first = &summary["entities"][0];
    assert_eq!(
        (&first["diversions"], &first["done"]),
        (&json!(1), &json!({"refuel_from_colony": 1, "move_to_location": 1}))
    );
    assert_eq!(first["idle"], (86_400.0 - 74_800.0 - 5184.0) + (86_400.0 - 74_800.0));
    assert_eq!(summary["entities"][1]["idle"], 259_200.0);
    assert_eq!(
        summary["events"]
            .as_array()
            .unwrap()
            .iter()
            .map(|event| &event["count"])
            .collect::<Vec<_>>(),
        [1, 3]
    );
    assert!(!folder.run(&["run", "world.ron", "--for", "3d"]).stdout.contains('\u{1b}'));
}

#[test]
fn test_reports_failures_with_their_place_and_values() {
    let tests = "fn test_good() { assert(true); }\nfn test_bad() {\n    assert_eq(given::fleet().name, \"Flotilla\");\n}";
    let folder = Folder::with_mod(&[("tests/mine.rhai", tests)]);
    let output = folder.run(&["test"]);
    assert_eq!(output.status, 1);
    for part in [
        "FAILED mine::test_bad",
        "expected `Flotilla`, found `Fleet`",
        "mine.rhai:3:5",
        "1 passed, 1 failed",
    ] {
        assert!(output.stdout.contains(part), "{}", output.stdout);
    }
    assert_eq!(folder.run(&["test", ".", "--filter", "good", "--json"]).json()["passed"], 1);
    assert_eq!(folder.run(&["test", "--filter", "nothing"]).status, 1);
    assert_eq!(folder.run(&["test", "aurora", "--filter", "worked_examples"]).status, 0);
}

#[test]
fn list_prints_one_array_of_rows() {
    let folder = Folder::new(&[]);
    let rows =
        folder.run(&["list", "orders", "--json", "--set", "orders.13.params.count=7"]).json();
    let row = rows.as_array().unwrap().iter().find(|row| row["id"] == 13).unwrap();
    assert_eq!(
        (rows.as_array().unwrap().len(), &row["params"]["count"], &row["set_by"]["params.count"]),
        (47, &json!(7), &json!("--set"))
    );
    assert!(folder.run(&["list", "schedule"]).stdout.contains("passes/may_divert"));
}

#[test]
fn completions_name_the_commands_and_their_options() {
    let output = Folder::new(&[]).run(&["completions", "bash"]);
    assert_eq!((output.status, &*output.stderr), (0, ""));
    assert!(output.stdout.contains("explain") && output.stdout.contains("--entity"));
}
