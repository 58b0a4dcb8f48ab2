//! What must stay true of the repository itself.

use std::fs;

use walkdir::WalkDir;
use watchbill::tools;

use crate::support::{Folder, ROOT, games};

#[test]
fn the_source_names_nothing_of_any_game() {
    let mut names = Vec::new();
    for (_, game) in games() {
        let keys = ["orders", "conditions", "actions", "commands", "schema"];
        let rows = keys.into_iter().flat_map(|name| tools::list(&game, name).unwrap());
        for row in rows {
            let fields = row.fields.iter().filter_map(|field| field.path.strip_prefix("fields."));
            names.extend(fields.filter_map(|path| Some(path.split('.').next()?.to_string())));
            names.push(row.key.to_string());
        }
    }
    // A name of one word may be plain English, so only the games' own are listed. A pack also names the
    // engine's own field `diverted_by`, to leave it out of saves.
    names.retain(|name| name.contains('_') && name != "diverted_by");

    let stems = "aurora fleet fuel survey colon waypoint lagrange tanker npr msp salvage \
        starbase planet minefield warzone droid vtol commander turret horizon shield armour";

    let files = WalkDir::new(format!("{ROOT}/src")).into_iter().flatten();
    for file in files.filter(|file| file.file_type().is_file()) {
        let text = fs::read_to_string(file.path()).unwrap().to_lowercase();
        // After a dot comes a method, which may be the standard library's.
        let tokens = text.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c));
        for token in tokens {
            let is_stem = |word: &str| {
                stems.split(' ').any(|stem| !stem.is_empty() && word.starts_with(stem))
            };
            let is_name = names.iter().any(|name| Some(&**name) == token.split('.').next());
            assert!(
                !is_name && !token.split(['_', '.']).any(is_stem),
                "{} names `{token}`",
                file.path().display()
            );
        }
    }
}

/// Everything from a page's first `##` heading on is generated. `UPDATE_DOCS=1` writes it afresh.
#[test]
fn the_reference_pages_are_current() {
    for (page, part) in [("host-api.md", "host"), ("aurora-fields.md", "kinds")] {
        let printed = Folder::new(&[]).run(&["docs", part]).stdout;
        let tables = &printed[printed.find("\n## ").unwrap()..];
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
