//! Player commands, through the library and `watchbill do`.

use serde_json::json;
use watchbill::{Format, Value};

use crate::support::{Folder, WORLD, assert_error, modded};

const RENAME: &[(&str, &str)] = &[
    (
        "catalogues/commands.ron",
        r#"{"rename": (script: "rename", args: (fleet: "fleet", name: "text", times: (type: "int", min: 0, default: 1)))}"#,
    ),
    (
        "rules/rename.rhai",
        r#"fleet.name = name;
        if name == "" { refuse("A fleet needs a name"); }
        [[fleet, 6 / times]]"#,
    ),
];

#[test]
fn a_command_that_is_refused_or_fails_changes_nothing() {
    let mut game = modded(RENAME);
    let before = game.save_text(Format::Ron);
    for (words, cause, is_refusal) in [
        (&["fleet=Survey 1", "name="][..], "A fleet needs a name", true),
        (&["fleet=Survey 1"], "`rename` needs the argument `name`", true),
        (&["fleet=Survey 7", "name=A"], "there is no `fleet` named `Survey 7`", true),
        (&["fleet=1", "name=A", "times=-1"], "`times` must be at least 0", true),
        (&["fleet=1", "name=A", "times=0"], "division by zero", false),
    ] {
        let args = game.parse_arguments("rename", words).unwrap();
        let error = game.command("rename", &args).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
        assert_eq!((error.is_refusal(), game.save_text(Format::Ron)), (is_refusal, before.clone()));
    }
    let fleet = game.find("fleet", 1).unwrap();
    let reply =
        game.command("rename", &Value::map([("fleet", fleet.into()), ("name", "12".into())]));
    assert!(reply.unwrap().changed);
    assert_eq!(&*game.label(fleet), "12");
}

#[test]
fn an_entity_with_no_name_answers_to_its_label() {
    let commands = r#"{"which": (script: "which", args: (colony: "population"))}"#;
    let mut game =
        modded(&[("catalogues/commands.ron", commands), ("rules/which.rhai", "colony.fuel")]);
    let reply = game.command("which", &Value::map([("colony", "Earth".into())]));
    assert_eq!(reply.unwrap().result, 1e6.into());
}

#[test]
fn a_mistake_in_a_commands_arguments_is_placed() {
    let commands = r#"{"rename": (args: (fleet: "flet"))}"#;
    let error = Folder::with_mod(&[("catalogues/commands.ron", commands)]).runtime().err().unwrap();
    assert_error(&error, "did you mean `fleet`?", "flet");
}

#[test]
fn do_replaces_the_world_and_keeps_the_scenario_as_written() {
    let folder = Folder::with_mod(&[RENAME, &[("game.ron", WORLD)]].concat());
    let refused = folder.run(&["do", "game.ron", "rename", "fleet=1", "name="]);
    assert_eq!((refused.status, folder.read("game.ron")), (2, WORLD.into()));
    assert!(refused.stderr.contains("A fleet needs a name"));
    assert_eq!(folder.run(&["do", "game.ron", "rename", "fleet=1", "name=A", "times=0"]).status, 1);

    let copied = folder.run(&[
        "do",
        "game.ron",
        "rename",
        "fleet=1",
        "name=12",
        "--save",
        "copy.json",
        "--json",
    ]);
    assert_eq!(copied.json(), json!({"result": [[1, 6]], "changed": true, "events": []}));
    assert!(folder.read("copy.json").contains(r#""name": "12""#));
    assert_eq!(folder.read("game.ron"), WORLD);

    for name in ["Far Point", "Near Point"] {
        let output = folder.run(&["do", "game.ron", "rename", "fleet=1", &format!("name={name}")]);
        assert_eq!((output.status, output.stdout.trim()), (0, &*format!("{name}  6")));
        assert!(folder.read("game.ron").contains(name));
    }
    assert_eq!(folder.read("game.original-1.ron"), WORLD);
    assert!(!folder.path("game.original-2.ron").exists());
}
