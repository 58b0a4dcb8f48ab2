//! Hover help, and going to definitions.

use std::fs;

use super::{Editor, ORDERS, ROW, SCRIPT, line_at, path_of};

#[test]
fn hover_gives_types_signatures_values_and_docs() {
    let schema = r#"{"ship": (fields: {"paint": (type: "float", min: 0, doc: "In tins.")})}"#;
    let mut editor = Editor::new(&[("catalogues/schema.ron", schema)]);
    for (text, parts) in [
        ("fleet.ships.some(|s| s.pa‸int > 0)", ["ship.paint: float from 0", "In tins."]),
        ("params.lit‸res > 0", ["params.litres = 5", "How low."]),
        ("settings::survey_‸radius > 0", ["= 10000000000", "How far a fleet looks"]),
        ("orders::se‸nd(fleet, (", ["orders::send(fleet, action, target)", "Queues the way"]),
        ("fleet.ships.so‸me(|s| true)", ["some(", "-> bool"]),
        ("/// Twice.\nfn two(n) { n * 2 }\ntw‸o(1) > 0", ["two(n)", "Twice."]),
        ("let all = fleet.ships; al‸l.len > 0", ["all: [ship]", "```"]),
        ("let f = fleet; f.shi‸ps.some(", ["fleet.ships", "[ship]"]),
    ] {
        let help = editor.ask("hover", SCRIPT, text)["contents"]["value"].to_string();
        assert!(parts.iter().all(|part| help.contains(part)), "{text}: {help}");
    }
    assert!(editor.ask("hover", SCRIPT, "// fleet.sh‸ips").is_null());
    let help = editor.ask("hover", ORDERS, r#"{"x": (gro‸up: "survey")}"#).to_string();
    assert!(help.contains("orders.group: order_groups"), "{help}");
}

#[test]
fn definitions_are_found_in_the_mod_and_in_a_copy_of_what_is_built_in() {
    let mut editor = Editor::new(&[]);
    let key = ROW.replacen("trial", "tr‸ial", 1);
    let path = ROW.replace("orders/", "ord‸ers/");
    for (file, text, target, line) in [
        (ORDERS, &*key, SCRIPT, "fleet.ships"),
        (ORDERS, &path, SCRIPT, "fleet.ships"),
        (SCRIPT, "params.lit‸res > 0", ORDERS, "litres"),
        (SCRIPT, "fleet.ships[0].fu‸el > 0", "aurora/catalogues/schema.ron", "fuel\":"),
        (SCRIPT, "fleet.sh‸ips.len > 0", "aurora/catalogues/schema.ron", "fleet\":"),
        (SCRIPT, "settings::d‸ay > 0", "aurora/catalogues/settings.ron", "day\":"),
        (SCRIPT, "orders::head_‸for(fleet, fleet)", "aurora/rules/lib/orders.rhai", "head_for("),
        (SCRIPT, r#"fleet.enqueue("sal‸vage", fleet)"#, "catalogues/actions.ron", "salvage\":"),
        (ORDERS, r#"{"survey_‸nearest_moon": ()}"#, "survey_nearest_of_class.rhai", "//"),
    ] {
        let found = &editor.ask("definition", file, text)[0];
        assert!(found.is_object(), "{text}");
        let path = path_of(&found["uri"]);
        assert!(path.ends_with(target) && line_at(found).starts_with(line), "{text}: {found}");
        let is_own = [SCRIPT, ORDERS].contains(&target);
        assert_eq!(fs::metadata(path).unwrap().permissions().readonly(), !is_own, "{text}");
    }
}

#[test]
fn a_copy_can_be_explored_in_turn_and_is_removed_at_the_end() {
    let mut editor = Editor::new(&[]);
    let copy =
        editor.ask("definition", SCRIPT, "orders::head_‸for(fleet, fleet)")[0]["uri"].clone();
    let (uri, text) = (copy.as_str().unwrap(), fs::read_to_string(path_of(&copy)).unwrap());
    editor.edit(uri, &text);
    assert!(editor.shown(uri).is_empty());
    let found =
        editor.ask("definition", uri, &text.replacen("fleet.civilian", "fleet.civ‸ilian", 1));
    assert!(line_at(&found[0]).starts_with("civilian\":"), "{found}");
    drop(editor);
    assert!(!path_of(&copy).exists());
}
