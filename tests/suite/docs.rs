//! `watchbill docs`

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde_json::{Value, json};

use crate::support::Folder;

const MARKUP: &str = r"1. <b>*a*</b> | \| _b_ [c](d) ![e](f) &amp; ~~g~~ $h$ # `i";

fn hive() -> Folder {
    let odd = format!("{MARKUP:?}");
    Folder::new(&[
        ("catalogues/pack.ron", r#"(name: "hive")"#),
        (
            "catalogues/schema.ron",
            &format!(
                r#"{{"bee": (doc: {odd}, fields: {{"jobs": "rules", "load": (type: "int", min: 0, default: 2, doc: "In `a|b`,\n\n- too")}})}}"#
            ),
        ),
        (
            "catalogues/orders.ron",
            &format!(
                r#"{{"forage": (id: 4, description: "Fly {{range}} m", script: "forage", params: (range: (value: 30, doc: "Metres."))), {odd}: (description: {odd})}}"#
            ),
        ),
        ("catalogues/settings.ron", r#"{"sting": (value: 0.5, max: 1, doc: "A share.")}"#),
        ("catalogues/schedule.ron", r#"{"day": (steps: {"plan": (each: "bee", rules: "jobs")})}"#),
        (
            "catalogues/commands.ron",
            r#"{"feed": (script: "feed", args: (bee: "bee", drops: (type: "int", default: 3)))}"#,
        ),
        ("rules/forage.rhai", "// Looks for flowers,\n// near first.\ntrue // not this"),
        ("rules/feed.rhai", &format!("// {MARKUP}\nbee.load += drops;")),
        (
            "rules/lib/dance.rhai",
            "// Telling the others.\n\n/// Shows the way\n/// to `place`.\nfn waggle(bee, place) { `${bee} fn no()` }\n\nprivate fn hidden() {}\nfn rest() {}",
        ),
        ("more/catalogues/pack.ron", r#"(name: "more", depends: ["hive"])"#),
        ("more/rules/forage.rhai", "// Not in rain.\nprevious()"),
        ("more/rules/lib/dance.rhai", "/// Sleeps.\nfn rest() {}"),
    ])
}

#[test]
fn it_describes_all_that_the_loaded_packs_have() {
    let docs = hive().run(&["docs", "--mod", "more", "--json"]).json();
    let entries = |part: &str, title: &str| -> Value {
        let mut sections = docs[part].as_array().unwrap().iter();
        sections.find(|section| section["title"] == title).unwrap()["entries"].clone()
    };
    assert_eq!(entries("kinds", "bee")[1]["type"], "int from 0 = 2");
    let range = json!({"name": "range", "type": "float", "value": "30", "doc": "Metres."});
    let doc = "Looks for flowers, near first. Not in rain.";
    assert_eq!(
        entries("rows", "orders")[0],
        json!({"key": "forage", "id": "4", "description": "Fly 30 m", "params": [range], "script": "forage", "doc": doc})
    );
    assert_eq!(
        entries("settings", "settings"),
        json!([{"name": "sting", "type": "float up to 1", "value": "0.5", "doc": "A share."}])
    );
    let plan = &entries("schedule", "schedule")[1];
    assert_eq!([&plan["key"], &plan["within"], &plan["each"]], ["plan", "day", "bee"]);
    let args = &entries("commands", "commands")[0]["args"];
    assert_eq!(
        [&args[0]["type"], &args[0]["value"], &args[1]["value"]],
        [&json!("bee"), &json!(null), &json!("3")]
    );
    assert_eq!(
        docs["libraries"],
        json!([{"title": "dance", "doc": "Telling the others.", "entries": [
            {"function": "dance::waggle(bee, place)", "pack": "hive", "doc": "Shows the way to `place`."},
            {"function": "dance::rest()", "pack": "more", "doc": "Sleeps."},
        ]}])
    );
}

#[test]
fn a_pack_s_text_stays_text() {
    let page = hive().run(&["docs"]).stdout;
    let mut blocks = vec![String::new()];
    for event in Parser::new_ext(
        &page,
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH,
    ) {
        match event {
            Event::Text(text) | Event::Code(text) => *blocks.last_mut().unwrap() += &text,
            Event::End(TagEnd::TableCell | TagEnd::Paragraph | TagEnd::Heading(_)) => {
                blocks.push(String::new())
            }
            Event::Start(
                Tag::Table(_)
                | Tag::TableHead
                | Tag::TableRow
                | Tag::TableCell
                | Tag::Paragraph
                | Tag::Heading { .. },
            )
            | Event::End(_) => {}
            other => panic!("{other:?} in\n{page}"),
        }
    }
    // The kind's doc, the row's key and label, and the command's comment.
    assert_eq!(blocks.iter().filter(|block| *block == MARKUP).count(), 4, "{page}");
    assert!(blocks.contains(&"In a|b, - too".into()), "{page}");
}

#[test]
fn a_script_with_a_mistake_does_not_hold_it_back() {
    let folder = hive();
    folder.write("rules/feed.rhai", "bee.lod += drops;");
    assert!(folder.run(&["docs", "kinds"]).stdout.contains("`load`"));
}
