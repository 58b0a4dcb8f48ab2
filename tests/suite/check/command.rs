//! `watchbill check`, as it prints.

use super::folder;

const BROKEN: &str = r#"//- catalogues/conditions.ron
{
    "low_fuel": (script: "conditions/trial", params: (litres: 5)),
}
//- condition
// Any ship is low.
fleet.ships.some(|ship| ship.feul < params.litres)"#;

#[test]
fn an_error_has_its_place_its_help_and_its_row() {
    let output = folder(BROKEN).run(&["check"]);
    let expected = "\
error: `ship` has no field `feul`
 --> ./rules/conditions/trial.rhai:2:30
  |
2 | fleet.ships.some(|ship| ship.feul < params.litres)
  |                              ^^^^
  |
  = help: did you mean `fuel`?
  = note: used by condition `low_fuel` (./catalogues/conditions.ron:2)
";
    let shown = output.stderr.replace('\\', "/").replace("./", "");
    assert!(shown.contains(&expected.replace("./", "")), "{shown}");
    assert_eq!((output.status, output.stdout.trim()), (1, "1 error, 0 warnings"));
}

#[test]
fn json_and_exit_status() {
    let broken = folder(BROKEN);
    let json = broken.run(&["check", "--json"]).json();
    assert_eq!((&json["errors"][0]["line"], &json["errors"][0]["column"]), (&2.into(), &30.into()));
    assert_eq!(json["warnings"], serde_json::json!([]));
    assert_eq!(broken.run(&["run"]).status, 2);
    assert_eq!(broken.run(&["check", "nowhere"]).status, 2);
    assert_eq!(broken.run(&["check", "aurora", "--world", "nowhere.ron"]).status, 2);

    let doubtful = folder("//- rules/spare.rhai\ntrue\n//- bad.ron\n(flet: [])");
    let output = doubtful.run(&["check"]);
    assert_eq!((output.status, output.stdout.trim()), (0, "0 errors, 1 warning"));
    assert!(!doubtful.run(&["list", "events"]).stderr.contains("warning"));
    assert_eq!(doubtful.run(&["check", "--world", "bad.ron"]).status, 1);
}

#[test]
fn a_mistake_in_a_library_names_its_caller_and_loading_counts_the_rest() {
    let folder = folder("//- condition\norders::watched(fleet.ships[0]) || fleet.divertd");
    let report = super::report(&folder);
    let in_library = report.errors.iter().find(|it| it.span().unwrap().text() == "race").unwrap();
    assert!(in_library.notes()[0].starts_with("called from"), "{in_library}");
    assert!(in_library.notes()[0].ends_with("trial.rhai:1:9"), "{in_library}");
    let more = format!("`watchbill check` lists this and {} more", report.errors.len() - 1);
    assert!(folder.runtime().err().unwrap().to_string().contains(&more));
}

#[cfg(feature = "import")]
#[test]
fn an_import_query_is_checked_without_a_database() {
    let row = r#"{"more": (updates: "shp", sql: "SELECT 1 AS id")}"#;
    let report = super::report(&folder(&format!("//- catalogues/import.ron\n{row}")));
    crate::support::assert_error(&report.errors[0], "did you mean `ship`?", "shp");
}

#[test]
fn a_game_checks_scripts_that_call_its_own_functions() {
    let folder = folder("//- condition\nis_night()");
    let functions = watchbill::Functions::new().add("is_night()", "", || Ok(true)).unwrap();
    let packs = watchbill::Loader::new().pack(folder.path("")).load();
    let report = watchbill::tools::check_with_functions(packs, functions, None).unwrap();
    assert_eq!((report.errors.len(), super::report(&folder).errors.len()), (0, 1));
}
