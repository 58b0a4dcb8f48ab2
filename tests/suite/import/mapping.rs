//! What a mod can do with the mapping, and what it cannot.

use std::fs;

use serde_json::json;
use watchbill::Result;

use super::{FILE, Imported, Save, queue};
use crate::support::{Folder, assert_error};

fn under_mod(save: &Save, files: &[(&str, &str)]) -> Result<Imported> {
    save.import_into(Folder::with_mod(files).runtime()?, None)
}

fn with_row(save: &Save, row: &str) -> Result<Imported> {
    under_mod(save, &[("catalogues/import.ron", &format!(r#"{{"extra": ({row})}}"#))])
}

#[test]
fn a_mod_adds_changes_and_removes_queries() {
    let save = Save::new(&queue(801, &[(82, 1, 300, 0)]));
    let rows = r#"{
        "thirst": (updates: "ship", sql: "SELECT ShipID AS id, ShipFuelEfficiency AS thirst FROM FCT_Ship WHERE GameID = :game"),
        "species": (sql: "SELECT SpeciesID AS id, SpeciesName || ' of ' || :game_name AS name FROM FCT_Species"),
        "lifepods": (removed: true),
    }"#;
    let files = [
        ("catalogues/schema.ron", r#"{"ship": (fields: {"thirst": "float"})}"#),
        ("catalogues/actions.ron", r#"{"stand_guard": (description: "picket")}"#),
        ("catalogues/import.ron", rows),
    ];
    let read = under_mod(&save, &files).unwrap();
    read.assert_has("ship", 900, json!({"thirst": 9}));
    read.assert_has("species", 5, json!({"name": "Human of Voyage"}));
    read.assert_has(
        "fleet",
        801,
        json!({"queue": [{"action": "stand_guard", "target": "jump_point:300"}]}),
    );
    assert_eq!(read.report.imported.get("lifepod"), None);
}

#[test]
fn a_query_can_only_read_the_one_database() {
    let save = Save::new("");
    let (before, other) = (fs::read(save.path()).unwrap(), save.0.path("other.db"));
    let other = other.display();
    for sql in [
        "DELETE FROM FCT_Ship RETURNING ShipID AS id",
        "UPDATE FCT_Race SET NPR = 1",
        "DROP TABLE FCT_Race",
        "CREATE TEMP TABLE scratch (id)",
        "PRAGMA journal_mode = WAL",
        "SELECT file AS name FROM pragma_database_list",
        "SELECT load_extension('none') AS name",
        "SELECT 1 AS id; DELETE FROM FCT_Ship",
        "SELECT 1 AS id; SELECT 2 AS id",
        "COMMIT",
        &format!("ATTACH '{other}' AS other"),
        &format!("VACUUM INTO '{other}'"),
    ] {
        let error = with_row(&save, &format!(r#"makes: "species", sql: {sql:?}"#)).err().unwrap();
        assert_eq!(error.message(), "an import query may only read the database", "{sql}");
    }
    assert!(fs::read(save.path()).unwrap() == before);
    assert_eq!(save.files(), [FILE]);
}

#[test]
fn a_runaway_query_is_stopped() {
    let save = Save::new("");
    let endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";
    for (select, cause) in [
        ("SELECT max(i) AS id FROM n", "far more work"),
        ("SELECT i AS id FROM n", "far more work"),
        ("SELECT hex(zeroblob(4000)) AS name FROM n", "far more work"),
        ("SELECT zeroblob(900000000) AS name", "too big"),
    ] {
        let row = format!(r#"makes: "species", sql: "{endless} {select}""#);
        assert_error(&with_row(&save, &row).err().unwrap(), cause, "sql");
    }
}

#[test]
fn a_mistake_in_the_mapping_is_underlined() {
    let save = Save::new("");
    for (row, cause, underlined) in [
        (r#"makes: "shp", sql: "SELECT 1""#, "did you mean `ship`?", "shp"),
        (r#"makes: "orders", sql: "SELECT 1""#, "a world has no list `orders`", "orders"),
        (r#"sql: "SELECT 1""#, "needs one of `makes`, `updates` and `adds_to`", "extra"),
        (r#"makes: "ship""#, "needs `sql`", "extra"),
        (r#"makes: "ship", sq: "SELECT 1""#, "did you mean `sql`?", "sq"),
        (r#"adds_to: "fleet.ships", sql: "SELECT 1""#, "is not a queue", "fleet.ships"),
        (r#"makes: "ship", stand_in: (a: 1), sql: "SELECT 1""#, "only a query that adds", "("),
        (r#"updates: "ship", sql: "SELECT 1 AS id, 2 AS feul""#, "did you mean `fuel`?", "feul"),
        (r#"updates: "ship", sql: "SELECT 1 AS id, 2 AS under_way""#, "cannot be set", "under_way"),
        (r#"updates: "body", sql: "SELECT 1 AS id, 2 AS banned_by""#, "cannot hold", "banned_by"),
        (r#"updates: "ship", sql: "SELECT 1 AS id, 2 AS id""#, "two columns are named `id`", "id"),
        (r#"updates: "ship", sql: "SELECT 2 AS fuel""#, "needs a column `id`", "sql"),
        (r#"adds_to: "body.banned_by", sql: "SELECT 2 AS owner""#, "needs a column `item`", "sql"),
        (r#"makes: "race", sql: "SELECT :gmae AS id""#, "did you mean `:game`?", ":gmae"),
        (r#"makes: "race", sql: "SELECT \"Nme\" AS name FROM FCT_Race""#, "no column `Nme`", "Nme"),
        (r#"makes: "race", sql: "SELEC 1""#, "syntax error", "sql"),
    ] {
        assert_error(&with_row(&save, row).err().unwrap(), cause, underlined);
    }
    let no_games = [("catalogues/import.ron", r#"{"games": (removed: true)}"#)];
    let error = under_mod(&save, &no_games).err().unwrap();
    assert_eq!(error.message(), "the loaded packs do not say how to import a database");
}
