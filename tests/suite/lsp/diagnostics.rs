//! Errors and warnings while typing.

use serde_json::{Value, json};

use super::{Editor, MOD, ORDERS, ROW, SCRIPT, SOUND, line_at, line_from};

#[track_caller]
fn only(editor: &Editor, file: &str, message: &str) -> Value {
    let shown = editor.shown(file);
    assert!(
        shown.len() == 1 && shown[0].to_string().contains(message),
        "{:#?}",
        editor.diagnostics
    );
    shown[0].clone()
}

#[track_caller]
fn assert_clean(editor: &Editor) {
    let mut told = editor.diagnostics.values();
    assert!(told.all(|it| it["diagnostics"] == json!([])), "{:#?}", editor.diagnostics);
}

#[test]
fn a_mistake_shows_before_it_is_saved_and_goes_when_mended() {
    let mut editor = Editor::new(&[]);
    editor.edit(SCRIPT, &SOUND.replace("fuel", "feul"));
    assert_eq!(only(&editor, SCRIPT, "did you mean `fuel`?")["severity"], 1);
    editor.edit(SCRIPT, "true");
    assert_eq!(editor.shown(SCRIPT), [] as [Value; 0]);
    assert_eq!(only(&editor, ORDERS, "reads the param `litres`")["severity"], 2);
    editor.edit(SCRIPT, SOUND);
    assert_clean(&editor);
}

#[test]
fn a_change_to_one_file_shows_in_another_until_it_is_given_up() {
    let mut editor = Editor::new(&[]);
    editor.edit(ORDERS, &ROW.replace("litres", "tons"));
    only(&editor, SCRIPT, "has no param `litres`");
    editor
        .notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri(ORDERS) } }));
    editor.edit(SCRIPT, SOUND);
    assert_clean(&editor);
}

#[test]
fn unsaved_text_mends_a_pack_that_is_broken_on_disk() {
    let mut editor = Editor::new(&[("catalogues/pack.ron", "(name: "), (ORDERS, "{(")]);
    editor.edit(ORDERS, ROW);
    assert_eq!(editor.shown("catalogues/pack.ron").len(), 1);
    editor.edit("catalogues/pack.ron", r#"(name: "trial", depends: ["aurora"])"#);
    assert_clean(&editor);
}

#[test]
fn a_change_on_disk_is_seen_when_the_editor_tells_of_it() {
    let mut editor = Editor::new(&[]);
    editor.edit(ORDERS, ROW);
    editor.folder.write(&format!("{MOD}/{SCRIPT}"), "fleet.sped > params.litres");
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    editor.receive();
    only(&editor, SCRIPT, "no field `sped`");
}

#[test]
fn columns_are_in_utf_16_whatever_the_line_ends_and_the_mark() {
    let mut editor = Editor::new(&[]);
    let line = r#"let n = "é🚀"; n != "" && fleet.sped > params.litres"#;
    for text in [line.into(), format!("\u{feff}{line}"), format!("// ü\r\n\r\n{line}\r\n")] {
        editor.edit(SCRIPT, &text);
        let range = &only(&editor, SCRIPT, "sped")["range"];
        assert_eq!(line_from(&text, range), "sped > params.litres");
        let column = |end: &str| range[end]["character"].as_u64().unwrap();
        assert_eq!(column("end") - column("start"), 4);
    }
    // An editor hides the mark of a file that it has yet to open.
    let mut editor = Editor::new(&[(SCRIPT, &format!("\u{feff}{line}"))]);
    editor.edit(ORDERS, ROW);
    assert_eq!(line_from(line, &only(&editor, SCRIPT, "sped")["range"]), "sped > params.litres");
}

#[test]
fn a_file_that_was_never_saved_is_part_of_its_pack() {
    let mut editor = Editor::new(&[]);
    editor.edit("catalogues/conditions.ron", r#"{"new": (script: "conditions/new")}"#);
    only(&editor, "catalogues/conditions.ron", "no loaded pack has the script");
    editor.edit("rules/conditions/new.rhai", "fleet.speed > 0");
    assert_clean(&editor);
}

#[test]
fn a_file_in_no_pack_is_left_alone() {
    let mut editor = Editor::new(&[]);
    for file in ["untitled:Untitled-1", "file://", "../loose.rhai", "tests/worlds/w.ron", "a.rhai"]
    {
        assert_eq!(editor.ask("completion", file, "not ( rhai.‸"), Value::Null, "{file}");
    }
    editor.edit(SCRIPT, SOUND);
    assert_clean(&editor);
}

#[test]
fn a_test_has_its_own_functions_and_helpers() {
    let mut editor = Editor::new(&[("tests/lib/mine.rhai", "fn help() {}")]);
    let test = r#"fn test_it() { load("demo"); mine::help(); assert_eq(settings::day, 1); }"#;
    editor.edit("tests/trial.rhai", test);
    assert_clean(&editor);
    editor.edit("tests/trial.rhai", &test.replace("help", "hlep"));
    only(&editor, "tests/trial.rhai", "hlep");
}

#[test]
fn a_mistake_that_surfaces_in_a_built_in_pack_shows_at_its_cause() {
    let mut editor = Editor::new(&[]);
    editor.edit(SCRIPT, "let n = params.litres;\norders::head_for(fleet.race, fleet)");
    let shown = &editor.shown(SCRIPT)[0];
    assert_eq!(shown["range"]["start"]["line"], 1, "{shown}");
    assert!(line_at(&shown["relatedInformation"][0]["location"]).starts_with("system"), "{shown}");
}

#[test]
fn a_mod_sees_the_unsaved_text_of_the_pack_beside_it() {
    let mut editor = Editor::new(&[
        ("../base/catalogues/pack.ron", r#"(name: "base", depends: ["aurora"])"#),
        ("../base/rules/lib/low.rhai", "fn met(n) { n > 1 }"),
        ("catalogues/pack.ron", r#"(name: "trial", depends: ["base"])"#),
    ]);
    editor.edit(SCRIPT, "low::met(params.litres)");
    assert_clean(&editor);
    editor.edit("../base/rules/lib/low.rhai", "fn was(n) { n > 1 }");
    only(&editor, SCRIPT, "met`");
}

#[test]
fn a_mod_that_names_no_game_lies_over_the_default() {
    let mut editor = Editor::new(&[("catalogues/pack.ron", r#"(name: "trial")"#)]);
    editor.edit(SCRIPT, &SOUND.replace("fuel", "feul"));
    only(&editor, SCRIPT, "did you mean `fuel`?");
}
