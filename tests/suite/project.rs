//! What must stay true of the repository itself.

use std::fs;

use walkdir::WalkDir;
use watchbill::tools;

use crate::support::{ROOT, aurora};

#[test]
fn the_source_names_nothing_of_the_game() {
    let game = aurora();
    let keys = ["orders", "conditions", "actions", "commands"]
        .into_iter()
        .flat_map(|name| tools::list(&game, name).unwrap());
    let schema = tools::list(&game, "schema").unwrap();
    let fields = schema
        .iter()
        .flat_map(|kind| &kind.fields)
        .filter_map(|field| field.path.split('.').nth(1));
    // A name of one word may be plain English, so only the game's own are listed.
    let names = keys
        .map(|row| row.key.to_string())
        .chain(fields.map(String::from))
        .filter(|name| name.contains('_'));
    let words = [
        "aurora",
        "fleet",
        "fuel",
        "survey",
        "colon",
        "waypoint",
        "lagrange",
        "tanker",
        "npr",
        "msp",
        "standing\"",
        "salvage",
    ];
    let names: Vec<String> = names.chain(words.map(String::from)).collect();

    for file in WalkDir::new(format!("{ROOT}/src"))
        .into_iter()
        .flatten()
        .filter(|file| file.file_type().is_file())
    {
        let text = fs::read_to_string(file.path()).unwrap().to_lowercase();
        let starts_word = |at: usize| !text[..at].ends_with(char::is_alphabetic);
        let is_named = |name: &&String| text.match_indices(*name).any(|(at, _)| starts_word(at));
        let named: Vec<_> = names.iter().filter(is_named).collect();
        assert!(named.is_empty(), "{} names {named:?}", file.path().display());
    }
}

/// Everything from a page's first `##` heading on is generated. `UPDATE_DOCS=1` writes it afresh.
#[test]
fn the_reference_pages_are_current() {
    for (page, tables) in [
        ("host-api.md", tools::host_reference()),
        ("aurora-fields.md", tools::schema_reference(aurora().packs())),
    ] {
        let path = format!("{ROOT}/docs/{page}");
        let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let current = format!("{}{tables}", text.split("\n## ").next().unwrap());
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, &current).unwrap();
        } else {
            assert!(text == current, "docs/{page} is stale: run `UPDATE_DOCS=1 cargo test`");
        }
    }
}
