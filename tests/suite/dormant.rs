//! A save outlives the adding, removing and changing of mods.

use watchbill::{Format, Runtime, Value};

use crate::support::{
    DAY, Folder, WORLD, actions, assert_error, aurora, faults, modded, pack, underlined,
};

const MINES: &[(&str, &str)] = &[
    (
        "catalogues/schema.ron",
        r#"{
            "minefield": (role: "place", fields: {"laid_by": (type: "fleet", on_delete: "delete")}),
            "ship": (fields: {"mines": "int", "escorts": "fleet?"}),
            "body": (fields: {"class": (one_of: ["planet", "moon", "asteroid", "comet", "ring"])}),
        }"#,
    ),
    ("catalogues/orders.ron", r#"{"lay": (params: (count: 1))}"#),
    ("catalogues/actions.ron", r#"{"sweep": ()}"#),
];

/// A save with something of the mod's in each place that can hold it.
fn mined() -> (Runtime, String) {
    let mut game = modded(MINES);
    let world = WORLD
        .replace("race: [", "minefield: [(id: 1, laid_by: 1), (id: 2, laid_by: 2)], race: [")
        .replace("fuel: 28000", "fuel: 28000, mines: 7, escorts: 2")
        .replace("class: \"moon\"", "class: \"ring\"")
        .replace("(order: 54)", "(order: \"lay\", params: (count: 3))")
        .replace("queue: [", "queue: [(action: \"sweep\", target: \"minefield:1\"), ")
        .replace("conditional: [(when: \"fuel_30\", order: 33, waypoint: true)],", "");
    game.load_text("world.ron", &world).unwrap();
    let save = game.save_text(Format::Ron);
    (game, save)
}

#[test]
fn a_removed_mods_data_is_reported_and_comes_back_whole() {
    let (mut game, save) = mined();
    for name in ["save.ron", "save.json"] {
        let mut plain = aurora();
        let warnings = plain.load_text("save.ron", &save).unwrap();
        assert_eq!(
            underlined(&warnings),
            ["trial", "minefield", "ring", "mines", "escorts", "sweep", "lay"]
        );
        // It survives more than one save without the mod.
        plain.load_text(name, &plain.save_text(Format::of(name))).unwrap();
        assert!(game.load_text(name, &plain.save_text(Format::of(name))).unwrap().is_empty());
        assert_eq!(game.save_text(Format::Ron), save);
    }
}

#[test]
fn an_order_of_a_removed_mod_holds_up_its_queue() {
    let mut plain = aurora();
    plain.load_text("save.ron", &mined().1).unwrap();
    assert!(faults(&plain.advance(DAY).unwrap()).is_empty());
    assert_eq!(actions(&plain, "Survey 1"), ["", "move_to_location"]);
    assert_eq!(plain.get(plain.find("fleet", 1).unwrap(), "x").unwrap(), 0.0.into());
}

#[test]
fn what_was_deleted_meanwhile_has_its_effect_when_the_mod_is_back() {
    let (mut game, save) = mined();
    let mut plain = aurora();
    plain.load_text("save.ron", &save).unwrap();
    plain.delete(plain.find("fleet", 2).unwrap()).unwrap();
    game.load_text("save.ron", &plain.save_text(Format::Ron)).unwrap();
    assert_eq!(game.all("minefield").unwrap(), [game.find("minefield", 1).unwrap()]);
    assert_eq!(game.get(game.find("ship", "Beagle").unwrap(), "escorts").unwrap(), Value::None);
}

#[test]
fn a_save_opens_under_a_mod_that_it_never_had() {
    let (mut game, mut plain) = (modded(MINES), aurora());
    plain.load_text("world.ron", WORLD).unwrap();
    assert!(game.load_text("save.ron", &plain.save_text(Format::Ron)).unwrap().is_empty());
    assert_eq!(game.get(game.find("ship", "Beagle").unwrap(), "mines").unwrap(), 0.into());
}

#[test]
fn with_all_its_packs_loaded_a_save_may_hold_nothing_unknown() {
    let (mut game, save) = mined();
    let error = game.load_text("save.ron", &save.replace("mines: 7", "mimes: 7")).unwrap_err();
    assert_error(&error, "did you mean `mines`?", "mimes");
}

#[test]
fn after_load_migrates_a_save_of_an_earlier_version_once() {
    let migration = r#"
        if packs.get("trial") != "0.1.0" { return; }
        for id in written_ids("ship") {
            let ship = written_row("ship", id);
            ship.mines = (ship.get("mines") ?? 0) * 10;
            write_row("ship", ship);
        }
        drop_row("minefield", 2);
        warn("mines are now counted singly");"#;
    let manifest = r#"(name: "trial", version: "0.2.0", depends: ["aurora"])"#;
    let files = [MINES, &[("catalogues/pack.ron", manifest), ("rules/after_load.rhai", migration)]];
    let mut game = Folder::new(&files.concat()).runtime().unwrap();
    let warnings = game.load_text("save.ron", &mined().1).unwrap();
    assert_eq!(
        Vec::from_iter(warnings.iter().map(|warning| warning.message())),
        ["mines are now counted singly"]
    );
    assert!(game.load_text("save.ron", &game.save_text(Format::Ron)).unwrap().is_empty());
    assert_eq!(game.get(game.find("ship", "Beagle").unwrap(), "mines").unwrap(), 70.into());
    assert_eq!(game.all("minefield").unwrap().len(), 1);
}

#[test]
fn after_load_moves_rows_between_lists_and_mistakes_keep_their_places() {
    let migration = r#"
        for id in written_ids("nation") {
            write_row("race", written_row("nation", id));
            drop_row("nation", id);
        }
        drop_row("absent", 1);
        for turn in 0..2 {
            let system = written_row("system", 1);
            system.name += "!";
            write_row("system", system);
        }
        write_row("system", #{ id: 2, name: "New" });"#;
    let mut game = Folder::with_mod(&[("rules/after_load.rhai", migration)]).runtime().unwrap();
    let world = r#"(nation: [(id: 4, name: "Earth")], system: [(id: 1, name: "S\u{f6}l")])"#;
    game.load_text("old.ron", world).unwrap();
    assert_eq!(game.find("race", "Earth").unwrap().id(), 4);
    assert_eq!(game.find("system", "Söl!!").unwrap().id(), 1);
    assert_eq!(game.find("system", "New").unwrap().id(), 2);
    let error = game.load_text("old.ron", &world.replace("id: 1,", "id: 1, nmae: 5,")).unwrap_err();
    assert_error(&error, "has no field `nmae`", "nmae");
}

#[test]
fn a_save_of_another_game_is_refused_though_they_share_a_library() {
    let error = pack("warzone").load_text("save.ron", &pack("stars").save_text(Format::Ron));
    assert_error(&error.unwrap_err(), "this is a save of `stars`, which is not loaded", "stars");
}
