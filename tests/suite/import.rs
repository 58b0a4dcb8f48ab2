//! `watchbill import`, on made-up rows in the game's own tables.

mod errors;
mod mapping;
mod untidy;

use std::{fs, path::PathBuf};

use rusqlite::Connection;
use serde_json::{Value as Json, json};
use watchbill::{
    Format, Result, Runtime,
    tools::{self, ImportReport, Omission},
};

use crate::support::{DAY, Folder, Output, actions, aurora, faults};

const FILE: &str = "AuroraDB.db";
const GAME: &str = include_str!("import/game.sql");

/// A database in a folder of its own.
struct Save(Folder);

impl Save {
    fn with_no_games() -> Self {
        let save = Self(Folder::new(&[]));
        save.change(concat!(include_str!("import/tables.sql"), include_str!("import/common.sql")));
        save
    }

    /// The game `Voyage`, after some more SQL.
    fn new(more: &str) -> Self {
        let save = Self::with_no_games();
        save.add_game(7, &format!("{GAME}{more}"));
        save
    }

    fn path(&self) -> PathBuf {
        self.0.path(FILE)
    }

    fn change(&self, sql: &str) -> Connection {
        let connection = Connection::open(self.path()).unwrap();
        connection.execute_batch(&format!("PRAGMA synchronous = OFF; {sql}")).unwrap();
        connection
    }

    /// Runs a statement for each table that has a `GameID`, with its name in place of `{}`.
    fn change_each_table(&self, sql: &str) {
        let tables = "SELECT group_concat(replace(?, '{}', name), ';') FROM sqlite_schema
            WHERE type = 'table' AND sql LIKE '%GameID%'";
        let all: String = self.change("").query_row(tables, [sql], |row| row.get(0)).unwrap();
        self.change(&all);
    }

    fn add_game(&self, id: u32, sql: &str) {
        self.change(sql);
        self.change_each_table(&format!("UPDATE {{}} SET GameID = {id} WHERE GameID IS NULL"));
    }

    fn import_into(&self, mut game: Runtime, name: Option<&str>) -> Result<Imported> {
        let report = tools::import(&mut game, self.path(), name, |_, _| {})?;
        // What is imported must also load.
        let text = game.save_text(Format::Json);
        assert_eq!(game.load_text("world.json", &text).unwrap(), []);
        Ok(Imported { game, report, world: serde_json::from_str(&text).unwrap() })
    }

    #[track_caller]
    fn import(&self) -> Imported {
        self.import_into(aurora(), None).unwrap_or_else(|error| panic!("{error}"))
    }

    fn command(&self, more: &[&str]) -> Output {
        self.0.run(&[&["import", FILE, "--save", "world.json"], more].concat())
    }

    fn files(&self) -> Vec<String> {
        let files = fs::read_dir(self.0.path("")).unwrap();
        let mut names: Vec<_> =
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

struct Imported {
    game: Runtime,
    report: ImportReport,
    /// The save, as it was straight after the import.
    world: Json,
}

impl Imported {
    #[track_caller]
    fn row(&self, kind: &str, id: u32) -> &Json {
        let rows = self.world[kind].as_array().unwrap();
        rows.iter().find(|row| row["id"] == id).unwrap_or_else(|| panic!("no {kind} {id}"))
    }

    /// Checks some of an entity's fields. A save leaves out those that are zero, so they are `null`.
    #[track_caller]
    fn assert_has(&self, kind: &str, id: u32, fields: Json) {
        assert_includes(self.row(kind, id), &fields, &format!("{kind} {id}"));
    }

    fn position(&self, kind: &str, id: u32) -> [f64; 2] {
        let place = self.game.find(kind, id).unwrap();
        ["x", "y"].map(|axis| self.game.get(place, axis).unwrap().as_float().unwrap().round())
    }

    fn play(&mut self, days: u32) {
        for _ in 0..days {
            assert!(faults(&self.game.advance(DAY).unwrap()).is_empty());
        }
        self.world = serde_json::from_str(&self.game.save_text(Format::Json)).unwrap();
    }
}

#[track_caller]
fn assert_includes(found: &Json, expected: &Json, path: &str) {
    match (found, expected) {
        (_, Json::Object(fields)) => {
            for (name, value) in fields {
                assert_includes(&found[name], value, &format!("{path}.{name}"));
            }
        }
        (Json::Array(found), Json::Array(items)) if found.len() == items.len() => {
            found.iter().zip(items).for_each(|(found, item)| assert_includes(found, item, path));
        }
        (Json::Number(found), Json::Number(number)) => {
            assert_eq!(found.as_f64(), number.as_f64(), "{path}");
        }
        _ => assert_eq!(found, expected, "{path}"),
    }
}

/// A line for each omission: its query, label, count, reason and subjects.
fn lines(omissions: &[Omission]) -> Vec<String> {
    let line = |Omission { query, label, reason, count, subjects }: &Omission| {
        let subjects: Vec<_> = subjects.iter().map(|subject| &*subject.entity).collect();
        format!("{query}/{label} {count}: {reason} [{}]", subjects.join(" "))
    };
    omissions.iter().map(line).collect()
}

#[test]
fn the_map_is_read() {
    let read = Save::new("").import();
    assert!(read.report.left_out.is_empty() && read.report.changed.is_empty(), "{:?}", read.report);
    assert_eq!(read.game.time(), 1e8);
    read.assert_has("race", 1, json!({"name": "Hive", "npr": true}));
    read.assert_has("race", 2, json!({"name": "Terrans", "npr": null}));
    read.assert_has("system", 10, json!({"name": "Sol"}));
    let notes = json!([
        {"race": 1, "system": 10},
        {"race": 2, "system": 10, "geo_default_done": null, "alien_controlled": null},
        {"race": 2, "system": 11, "geo_default_done": true, "alien_controlled": true, "restricted": true, "danger": 30},
    ]);
    assert_includes(&read.world["system_survey"], &notes, "system_survey");

    read.assert_has(
        "body",
        100,
        json!({"name": "Earth", "surveyed_by": [2], "fixed": null, "capacity": 12e9}),
    );
    read.assert_has("body", 101, json!({"class": "moon", "surveyed_by": [1], "banned_by": null}));
    read.assert_has(
        "body",
        102,
        json!({"gas_giant": true, "sorium": 5e6, "sorium_accessibility": 0.7}),
    );
    read.assert_has(
        "body",
        103,
        json!({"class": "asteroid", "banned_by": [2], "low_gravity": true}),
    );
    read.assert_has("body", 104, json!({"gas_giant": true, "system": 11}));
    read.assert_has("body", 105, json!({"class": "comet", "fixed": true}));
    read.assert_has("survey_location", 200, json!({"surveyed_by": null}));
    read.assert_has("survey_location", 202, json!({"surveyed_by": [2], "points": 520}));
    read.assert_has(
        "jump_point",
        300,
        json!({"link": 301, "stabilised": true, "explored_by": [2]}),
    );
    read.assert_has(
        "jump_point",
        301,
        json!({"link": 300, "stabilised": null, "restricted_by": [2]}),
    );
    read.assert_has("jump_point", 302, json!({"link": null, "explored_by": null}));
    read.assert_has("wreck", 500, json!({"tons": 6000, "x": 1e6, "y": 2e6}));
    read.assert_has("lifepod", 510, json!({"name": "Erebus", "crew": 42}));
    read.assert_has("contact", 520, json!({"race": 2, "hostile": true}));
    read.assert_has("contact", 521, json!({"race": 1, "hostile": null}));
    read.assert_has(
        "waypoint",
        20,
        json!({"purpose": "rendezvous", "fleet": null, "created": 9.9e7}),
    );
    read.assert_has("waypoint", 21, json!({"purpose": "fleet", "fleet": 802, "orbits": 102}));
}

#[test]
fn colonies_ships_and_rules_are_read() {
    let read = Save::new(
        "UPDATE FCT_Ship SET MaintenanceState = 2, LastOverhaul = 6e7 WHERE ShipID = 904;
        INSERT INTO FCT_ShipyardTask (ShipID) VALUES (903);
        UPDATE FCT_Fleet SET NPROperationalGroupID = 2, UseMaximumSpeed = 1 WHERE FleetID = 802;",
    )
    .import();
    read.assert_has("population", 600, json!({
        "capital": true, "colonists": 1_200_500_000, "colonist_status": "source", "fuel": 5e6, "msp": 800,
        "spaceport": true, "maintenance_capacity": 8 * 1250, "ordnance": 25 * 4,
    }));
    read.assert_has("population", 601, json!({
        "auto_refuel": false, "spaceport": null, "automated_mines": 12, "low_gravity_infrastructure": 300, "colony_cost": 6,
    }));
    read.assert_has(
        "ship_class",
        700,
        json!({"tons": 3000, "military": true, "jump_drive": true, "fuel_per_hour": 30}),
    );
    read.assert_has(
        "ship_class",
        702,
        json!({"military": null, "jump_drive": null, "harvest_rate": 200}),
    );
    read.assert_has("ship", 902, json!({"mothership": 903, "ordnance": 12, "in_shipyard": null}));
    read.assert_has("ship", 903, json!({"automated_mines": 1, "in_shipyard": true}));
    read.assert_has("ship", 904, json!({"colonists": 30000, "species": 5, "overhaul_ends": 1.1e8}));

    read.assert_has(
        "fleet",
        800,
        json!({
            "orbits": 100, "ignore_standing": null, "copy_standing": true, "conditional": null,
            "standing": [{"order": "survey_nearest_body"}, {"order": "move_to_rendezvous"}],
        }),
    );
    read.assert_has("fleet", 801, json!({
        "speed": 1500, "use_lagrange_points": false, "max_order_distance": 4e9, "entry_point": 300,
        "conditional": [
            {"priority": 3, "when": "hostile_contact", "order": "activate_shields", "waypoint": null},
            {"priority": 4, "when": "fuel_30", "order": "refuel_at_colony", "waypoint": true},
        ],
    }));
    read.assert_has(
        "fleet",
        802,
        json!({
            "orbits": null, "x": 2e7, "speed": null, "group": "geological_survey",
            "queue": [
                {"action": "unload_installation", "target": "population:601"},
                {"action": "refuel_from_colony", "target": "population:600"},
                {"action": "standard_transit", "target": "jump_point:300"},
            ],
        }),
    );
    read.assert_has("fleet", 803, json!({
        "shipping_line": 3, "civilian_function": "colony_ship", "ignore_standing": true, "ignore_conditional": true,
    }));
    read.assert_has(
        "template",
        1,
        json!({
            "name": "Explorer", "race": 2,
            "standing": [{"order": "survey_five_bodies", "when": null}],
            "conditional": [{"order": "refuel_at_colony", "when": "fuel_20", "waypoint": true}],
        }),
    );
}

#[test]
fn orbits_start_where_the_save_has_them() {
    let mut read = Save::new("").import();
    let still = [(103, [3e8, 3e8]), (104, [9.1e9, 0.0]), (105, [5e9, 5e9])];
    let moving = [(100, [0.0, 1.5e8]), (101, [384_000.0, 1.5e8]), (102, [-7.8e8, 0.0])];
    for (id, position) in still.into_iter().chain(moving) {
        assert_eq!(read.position("body", id), position, "body {id}");
    }
    assert_eq!(read.position("lagrange_point", 400), [0.0, -7.8e8]);

    read.game.set_time(1e8 + 4380.0 * 3600.0).unwrap();
    assert_eq!(read.position("body", 100), [0.0, -1.5e8]);
    assert_eq!(read.position("fleet", 800), [0.0, -1.5e8]);
    still.into_iter().for_each(|(id, position)| assert_eq!(read.position("body", id), position));
    read.game.set_time(1e8 + 52_000.0 * 3600.0).unwrap();
    assert_eq!(read.position("lagrange_point", 400), [0.0, 7.8e8]);

    let mut read = Save::new("UPDATE FCT_Game SET OrbitalMotion = 'FALSE';").import();
    read.game.set_time(2e8).unwrap();
    moving.into_iter().for_each(|(id, position)| assert_eq!(read.position("body", id), position));
}

/// The second game has the same ids as the first, so a query that took from both would show.
fn two_games() -> Save {
    let save = Save::new("");
    let other = GAME.replace("Voyage", "O''Neill''s; --").replace("Surveyor", "Stranger");
    save.add_game(8, &other.replace("28000", "99000"));
    save
}

#[test]
fn only_the_chosen_game_is_read() {
    let (save, alone) = (two_games(), Save::new("").import());
    for name in ["Voyage", "7"] {
        let chosen = save.import_into(aurora(), Some(name)).unwrap();
        assert_eq!(chosen.world, alone.world);
        assert!(chosen.report.left_out.is_empty(), "{:?}", chosen.report.left_out);
    }
    let other = save.import_into(aurora(), Some("O'Neill's; --")).unwrap();
    other.assert_has("fleet", 800, json!({"name": "Stranger"}));
    other.assert_has("ship", 901, json!({"fuel": 99000}));
}

#[test]
fn imported_fleets_carry_out_their_rules() {
    let save = two_games();
    let import = save.command(&["--game", "Voyage", "--json"]);
    assert_eq!(import.status, 0, "{}", import.stderr);
    let report = json!({"game": {"id": 7, "name": "Voyage"}, "imported": {"fleet": 4, "ship": 5}, "left_out": []});
    assert_includes(&import.json(), &report, "report");

    let run = save.0.run(&["run", "world.json", "--for", "40d", "--save", "later.json"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    let world = serde_json::from_str(&save.0.read("later.json")).unwrap();
    let later = Imported { world, ..Save::new("").import() };
    // Luna was the only body left that is not banned, and then came the second standing order.
    later.assert_has("body", 101, json!({"surveyed_by": [1, 2]}));
    later.assert_has("body", 103, json!({"surveyed_by": null}));
    later.assert_has("fleet", 800, json!({"x": 4e7, "y": 4e7}));
    // 28% is under 30%: the fleet marked its place, and filled up at Earth.
    later.assert_has("ship", 901, json!({"fuel": 100_000}));
    later.assert_has("waypoint", 22, json!({"fleet": 801, "x": 5e7}));
    later.assert_has("population", 601, json!({"automated_mines": 13}));
    later.assert_has("fleet", 802, json!({"system": 11, "queue": null}));
    later.assert_has("ship", 904, json!({"colonists": 30000}));
}

/// SQL that gives a fleet a queue of `(action, destination type, destination, item)`.
fn queue(fleet: u32, orders: &[(u32, u32, u32, u32)]) -> String {
    let order = |(&(action, sort, id, item), place): (&(u32, u32, u32, u32), u32)| {
        format!(
            "INSERT INTO FCT_MoveOrders (RaceID, FleetID, MoveOrder, MoveActionID, StartSystemID, DestinationType,
                DestinationID, DestinationItemID) VALUES (2, {fleet}, {place}, {action}, 10, {sort}, {id}, {item});"
        )
    };
    orders.iter().zip(1..).map(order).collect()
}

#[test]
fn move_orders_find_each_kind_of_destination() {
    let orders = [
        ((70, 15, 102, 0), json!({"action": "move_to_location", "target": "body:102"})),
        ((72, 2, 101, 0), json!({"action": "geological_survey", "target": "body:101"})),
        (
            (77, 4, 200, 0),
            json!({"action": "gravitational_survey", "target": "survey_location:200"}),
        ),
        ((77, 4, 2, 0), json!({"target": "survey_location:201"})),
        (
            (76, 12, 400, 401),
            json!({"action": "lagrange_jump", "target": "lagrange_point:400", "exit": "lagrange_point:401"}),
        ),
        ((70, 99, 20, 0), json!({"target": "waypoint:20"})),
        ((70, 99, 802, 0), json!({"target": "fleet:802"})),
        ((78, 99, 500, 0), json!({"action": "salvage", "target": "wreck:500"})),
        ((80, 99, 510, 0), json!({"action": "rescue_survivors", "target": "lifepod:510"})),
        ((81, 2, 103, 2), json!({"action": "load_installation", "target": "population:601"})),
        ((79, 99, 800, 0), json!({"action": "join_fleet", "target": "fleet:800"})),
    ];
    let (rows, expected): (Vec<_>, Vec<_>) = orders.into_iter().unzip();
    Save::new(&queue(801, &rows)).import().assert_has("fleet", 801, json!({"queue": expected}));
}

#[test]
fn a_fleet_waits_at_an_order_that_the_pack_lacks() {
    let save = Save::new(&format!(
        "{}{} UPDATE FCT_Fleet SET CycleMoves = 1;",
        queue(
            800,
            &[(70, 2, 102, 0), (74, 2, 100, 0), (71, 1, 300, 0), (74, 2, 100, 0), (82, 1, 301, 0)]
        ),
        queue(803, &[(74, 2, 100, 0)]),
    ));
    let mut read = save.import();
    assert_eq!(
        lines(&read.report.left_out),
        [
            "move_orders/Load All Minerals 3: the pack's `actions` has no `Load All Minerals` [fleet:800 fleet:803]",
            "move_orders/Standard Transit 1: it comes after one that was left out [fleet:800]",
            "move_orders/Picket 1: the pack's `actions` has no `Picket` [fleet:800]",
        ]
    );
    assert_eq!(read.report.left_out[0].subjects[0].count, 2);

    // It goes to Jupiter, and then neither transits nor takes up its standing order to survey Luna.
    read.play(60);
    read.assert_has("fleet", 800, json!({"system": 10, "orbits": 102}));
    assert_eq!(read.row("fleet", 800)["queue"][0]["name"], "Load All Minerals");
    read.assert_has("body", 101, json!({"surveyed_by": [1]}));

    let output = save.command(&[]);
    assert_eq!(output.status, 0);
    for text in ["Load All Minerals", "Surveyor (fleet:800)", "will wait", "5 rows left out"] {
        assert!(output.stdout.contains(text), "expected `{text}` in\n{}", output.stdout);
    }
}

#[test]
fn the_file_is_left_as_it_was() {
    for mode in ["DELETE", "WAL"] {
        let save = Save::new("");
        save.change(&format!("PRAGMA journal_mode = {mode}"));
        let before = fs::read(save.path()).unwrap();
        assert_eq!(save.command(&[]).status, 0, "{mode}");
        assert!(fs::read(save.path()).unwrap() == before, "{mode}");
        assert_eq!(save.files(), [FILE, "world.json"], "{mode}");
    }
}

#[test]
fn a_file_may_have_any_name() {
    let save = Save::new("");
    fs::rename(save.path(), save.0.path("50% #1 é&mode=rw.db")).unwrap();
    assert_eq!(save.0.run(&["import", "50% #1 é&mode=rw.db", "--save", "world.ron"]).status, 0);
    assert!(save.0.read("world.ron").contains("Surveyor"));
}

/// A query may take only so many steps for each byte of the file, so one that is quadratic fails here.
#[test]
fn a_late_game_is_read_whatever_its_indexes() {
    let save = Save::with_no_games();
    // Statistics from when the game was young make SQLite think that scanning a table is cheap.
    save.add_game(7, GAME);
    save.change("ANALYZE");
    save.change_each_table("DELETE FROM {}");
    save.add_game(
        7,
        concat!(
            "CREATE TEMP TABLE size AS SELECT 500 AS systems;",
            include_str!("import/late.sql")
        ),
    );
    let mut read = save.import();
    let counts = json!({"system": 500, "body": 30_000, "population": 350, "fleet": 2_000, "ship": 21_000, "rule": 6_000});
    assert_includes(&json!(read.report.imported), &counts, "imported");
    let left_out: Vec<_> =
        read.report.left_out.iter().map(|lost| (&*lost.label, lost.count)).collect();
    assert_eq!(left_out, [("Load All Minerals", 200), ("Geological Survey", 200)]);

    for change in
        ["CREATE INDEX {}_game ON {} (GameID)", "DELETE FROM sqlite_stat1 WHERE tbl = '{}'"]
    {
        save.change_each_table(change);
        assert!(save.import().world == read.world, "{change}");
    }
    assert_eq!(actions(&read.game, "Fleet 1"), ["geological_survey"; 5]);
    read.play(1);
}
