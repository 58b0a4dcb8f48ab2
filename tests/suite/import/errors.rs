//! Files and arguments that cannot be used.

use std::fs;

use watchbill::tools;

use super::{FILE, GAME, Save, two_games};
use crate::support::{Output, aurora};

#[track_caller]
fn assert_refused(output: &Output, texts: &[&str]) {
    assert_eq!((output.status, &*output.stdout), (2, ""), "{}", output.stderr);
    for text in texts {
        assert!(output.stderr.contains(text), "expected `{text}` in\n{}", output.stderr);
    }
}

#[test]
fn the_games_are_listed_when_none_is_chosen() {
    let save = two_games();
    let games = ["`Voyage` (id 7)", "`O'Neill's; --` (id 8)", "--game"];
    assert_refused(&save.command(&[]), &[&games[..], &["has 2 games"]].concat());
    for name in ["Voyager", "' OR 1 = 1 --"] {
        let cause = format!("has no game `{name}`");
        assert_refused(&save.command(&["--game", name]), &[&games[..], &[&cause]].concat());
    }
    save.add_game(9, GAME);
    assert_refused(&save.command(&["--game", "Voyage"]), &["2 games named `Voyage`", "by its id"]);
    assert_eq!(save.files(), [FILE]);
    assert_refused(&Save::with_no_games().command(&[]), &["`AuroraDB.db` has no games"]);
}

#[test]
fn a_missing_table_or_column_is_named() {
    for (change, cause) in [
        ("DROP TABLE FCT_Game", "`AuroraDB.db` has no table `FCT_Game`"),
        ("DROP TABLE FCT_FleetStandingOrder", "has no table `FCT_FleetStandingOrder`"),
        (
            "ALTER TABLE FCT_Race DROP NPR",
            "the table `FCT_Race` of `AuroraDB.db` has no column `NPR`",
        ),
        ("ALTER TABLE FCT_Fleet DROP IgnoreStanding", "has no column `IgnoreStanding`"),
        ("ALTER TABLE FCT_ShipWeapon DROP MissileID", "has no column `MissileID`"),
    ] {
        let save = Save::new("");
        save.0.write("world.json", "earlier");
        save.change(change);
        assert_refused(&save.command(&[]), &[cause]);
        assert_eq!(save.0.read("world.json"), "earlier");
    }
}

#[test]
fn an_optional_table_is_only_warned_of() {
    let output = Save::new("DROP TABLE FCT_Lifepods;").command(&[]);
    assert_eq!(output.status, 0);
    assert!(output.stderr.contains("warning: `AuroraDB.db` has no table `FCT_Lifepods`"));
}

#[test]
fn what_is_not_a_database_is_refused() {
    let save = Save::new("");
    let whole = fs::read(save.path()).unwrap();
    for (bytes, cause) in [
        (&b"(time: 0, race: [(id: 1)])"[..], "`AuroraDB.db` is not an SQLite database"),
        (b"", "`AuroraDB.db` is not an SQLite database"),
        (&whole[..whole.len() / 2], "the database `AuroraDB.db` is damaged"),
    ] {
        save.0.write(FILE, bytes);
        assert_refused(&save.command(&[]), &[cause]);
    }
    fs::remove_file(save.path()).unwrap();
    assert_refused(&save.command(&[]), &["cannot read `AuroraDB.db`"]);
    assert!(save.files().is_empty());
}

#[test]
fn a_log_that_holds_part_of_the_save_is_not_ignored() {
    let save = Save::new("");
    let _game = save.change("PRAGMA journal_mode = WAL; UPDATE FCT_Game SET GameTime = 5");
    assert_refused(&save.command(&[]), &["still in its write-ahead log"]);
}

#[test]
fn the_database_is_not_saved_over() {
    let save = Save::new("");
    let before = fs::read(save.path()).unwrap();
    let mut paths = vec![FILE, "./AuroraDB.db"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(FILE, save.0.path("link.json")).unwrap();
        paths.push("link.json");
    }
    for path in paths {
        assert_refused(&save.0.run(&["import", FILE, "--save", path]), &["the database itself"]);
    }
    assert_refused(&save.0.run(&["import", FILE, "--save", "no/such.json"]), &["cannot write"]);
    assert!(fs::read(save.path()).unwrap() == before);
}

#[test]
fn a_failed_import_leaves_the_old_world() {
    let mut game = aurora();
    game.load_demo().unwrap();
    let before = game.save_text(watchbill::Format::Ron);
    let save = Save::new("DROP TABLE FCT_MoveOrders;");
    assert!(tools::import(&mut game, save.path(), None, |_, _| {}).is_err());
    assert!(game.save_text(watchbill::Format::Ron) == before);
}
