//! What must hold in any world. `WATCHBILL_SEED` and `WATCHBILL_CASES` choose which are tried.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use watchbill::{Format, Happening, Record, Runtime};

use crate::{
    generator::{Dice, RACES, Size, Workload, generate},
    support::{DAY, Folder, aurora, faults, games, setting},
};

const SIZE: Size = Size { systems: 3, colonies: 12, fleets: 16 };

/// Each case's seed, and dice of its own.
fn cases() -> impl Iterator<Item = (u64, Dice)> {
    let first = setting("WATCHBILL_SEED", 1);
    (first..first + setting("WATCHBILL_CASES", 3)).map(|seed| (seed, Dice::new(!seed)))
}

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.below(choices.len() as u32) as usize]
}

fn campaign(seed: u64) -> Value {
    json!(generate(SIZE, Workload::Campaign, seed))
}

fn saved(game: &Runtime) -> Value {
    serde_json::from_str(&game.save_text(Format::Json)).unwrap()
}

fn load(game: &mut Runtime, world: &Value) {
    game.load_text("world.json", &world.to_string()).unwrap_or_else(|error| panic!("{error}"));
}

fn rows<'a>(holder: &'a Value, list: &str) -> &'a [Value] {
    holder[list].as_array().map_or(&[], Vec::as_slice)
}

fn rows_mut<'a>(world: &'a mut Value, kind: &str) -> &'a mut Vec<Value> {
    world[kind].as_array_mut().unwrap()
}

#[track_caller]
fn advance(game: &mut Runtime, seconds: f64) -> Vec<Record> {
    let records = game.advance(seconds).unwrap();
    assert!(faults(&records).is_empty(), "{}", faults(&records)[0].to_error());
    records
}

const QUEUE_CHANGES: [&str; 6] = [
    r#"fleet.enqueue("move_to_location", body);"#,
    r#"fleet.route_to(body); fleet.enqueue("geological_survey", body);"#,
    r#"fleet.queue.insert(0, #{ action: "move_to_location", target: body });"#,
    "fleet.queue.clear();",
    "if !fleet.queue.is_empty { requeue(fleet.queue[0]); }",
    "if !fleet.queue.is_empty { delete(fleet.queue[0]); }",
];

const WORLD_CHANGES: [&str; 11] = [
    "for ship in fleet.ships { ship.fuel = random() * 100; }",
    "for ship in other.ships { ship.fleet = fleet; }",
    r#"create("wreck", #{ system: body.system, tons: random(), name: `By ${fleet}` });"#,
    r#"if body.class == "asteroid" { delete(body); body = all("body").first(); }"#,
    "if other != fleet { delete(other); other = fleet; }",
    "fleet.put_at(body);",
    "body.surveyed_by.clear(); body.banned_by.push(fleet.race);",
    r#"other.name += " II"; rule.state.seen = [body, other.name];"#,
    r#"other.queue.clear(); other.standing = [#{ order: "none" }];"#,
    r#"all("ship").update("msp", |ship| ship.id);"#,
    r#"fleet.log("orders_assigned", "off we go"); drop_saved_queue();"#,
];

/// A campaign under way, in which each fleet's one conditional rule makes changes at random.
fn meddling(seed: u64, dice: &mut Dice, changes: &[&str], ending: &str) -> Runtime {
    let folder = Folder::with_mod(&[]);
    let mut orders = String::new();
    for id in 1..=SIZE.fleets {
        let (body, other) = (dice.body_in(SIZE.systems), 1 + dice.below(SIZE.fleets));
        let mut script =
            format!(r#"let body = get("body", {body}); let other = get("fleet", {other});"#);
        script.extend((0..=dice.below(8)).map(|_| pick(dice, changes)));
        folder.write(&format!("rules/meddle_{id}.rhai"), script + ending);
        orders += &format!(r#""meddle_{id}": (script: "meddle_{id}", conditional: true),"#);
    }
    folder.write("catalogues/orders.ron", format!("{{{orders}}}"));
    let mut game = folder.runtime().unwrap_or_else(|error| panic!("{error}"));
    load(&mut game, &campaign(seed));
    (0..2 + dice.below(4)).for_each(|_| drop(advance(&mut game, 2.0 * DAY)));

    let mut world = saved(&game);
    for fleet in rows_mut(&mut world, "fleet") {
        let order = format!("meddle_{}", fleet["id"]);
        fleet["conditional"] = json!([{
            "when": "speed_below_maximum", "order": order, "resume": dice.chance(50), "interrupts": true,
        }]);
        fleet["speed"] = json!(1);
    }
    load(&mut game, &world);
    game
}

#[test]
fn an_order_that_keeps_nothing_leaves_the_queue_as_it_was() {
    for (seed, mut dice) in cases() {
        let mut game = meddling(seed, &mut dice, &QUEUE_CHANGES, "false");
        let before = saved(&game);
        assert!(rows(&before, "fleet").iter().any(|fleet| !rows(fleet, "queue").is_empty()));
        for interpreted in [false, true] {
            game.set_interpreted(interpreted);
            let records = game.run_pass("conditional", DAY).unwrap();
            let declined =
                |record: &Record| matches!(record.what, Happening::Rule { kept: false, .. });
            assert!(
                !records.is_empty() && records.iter().all(declined),
                "seed {seed}: {records:?}"
            );
            assert_eq!(saved(&game)["fleet"], before["fleet"], "seed {seed}");
        }
    }
}

#[test]
fn a_fault_leaves_the_whole_world_as_it_was() {
    let changes = [&QUEUE_CHANGES[..], &WORLD_CHANGES].concat();
    for (seed, mut dice) in cases() {
        let mut game = meddling(seed, &mut dice, &changes, r#"throw "undo""#);
        let before = saved(&game);
        for interpreted in [false, true] {
            game.set_interpreted(interpreted);
            let records = game.run_pass("conditional", DAY).unwrap();
            assert_eq!(faults(&records).len(), records.len(), "seed {seed}");
            assert!(faults(&records).iter().any(|fault| fault.error.message() == "undo"));
            assert!(saved(&game) == before, "seed {seed}");
        }

        // A save does not show the indexes and caches, but playing on does.
        let mut untouched = meddling(seed, &mut Dice::new(!seed), &changes, r#"throw "undo""#);
        for game in [&mut game, &mut untouched] {
            game.set_interpreted(false);
            game.skip_step("conditional").unwrap();
        }
        for _ in 0..5 {
            let [one, other] = [&mut game, &mut untouched].map(|game| advance(game, 5.0 * DAY));
            assert!(one == other, "seed {seed}");
        }
    }
}

fn shuffle<T>(dice: &mut Dice, items: &mut [T]) {
    (1..items.len()).for_each(|last| items.swap(last, dice.below(last as u32 + 1) as usize));
}

fn shuffle_keys(dice: &mut Dice, record: &mut Value) {
    let mut entries: Vec<_> = std::mem::take(record.as_object_mut().unwrap()).into_iter().collect();
    shuffle(dice, &mut entries);
    *record = entries.into_iter().collect();
}

#[test]
fn shuffled_rows_give_the_same_trace() {
    let check = |name: &str, game: &mut Runtime, mut world: Value, dice: &mut Dice| {
        let mut trace = |world: &Value| {
            load(game, world);
            let step = game.packs().step();
            let records: Vec<_> = (0..8).flat_map(|_| advance(game, step)).collect();
            (records, game.save_text(Format::Ron))
        };
        let as_written = trace(&world);
        shuffle_keys(dice, &mut world);
        for rows in world.as_object_mut().unwrap().values_mut().filter_map(Value::as_array_mut) {
            shuffle(dice, rows);
            rows.iter_mut().filter(|row| row.is_object()).for_each(|row| shuffle_keys(dice, row));
        }
        assert!(!as_written.0.is_empty() && trace(&world) == as_written, "{name}");
    };
    let mut game = aurora();
    for (seed, mut dice) in cases() {
        check(&format!("seed {seed}"), &mut game, campaign(seed), &mut dice);
    }
    let mut dice = Dice::new(setting("WATCHBILL_SEED", 1));
    for (name, mut game) in games() {
        game.load_demo().unwrap();
        let demo = saved(&game);
        check(&name, &mut game, demo, &mut dice);
    }
}

/// Tankers, freighters and colony ships, among colonies that have too little for them all.
fn traders(seed: u64, dice: &mut Dice) -> Value {
    let trades: [&[&str]; 8] = [
        &["load_colonists", "unload_colonists"],
        &["unload_passengers", "load_passengers"],
        &["deliver_automated_mine", "load_automated_mine"],
        &["transfer_fuel", "refuel_at_colony"],
        &["transfer_fuel_and_return"],
        &["refuel_from_tanker", "replenish_at_colony"],
        &["replenish_from_ship"],
        &[],
    ];
    let mut world = campaign(seed);
    for class in rows_mut(&mut world, "ship_class") {
        class["max_speed"] = json!(dice.between(2e4, 6e4));
        class["cargo_capacity"] = json!(dice.between(0.0, 1e5));
        class["tanker"] = json!(dice.chance(40));
        class["supply_ship"] = json!(dice.chance(40));
        class["minimum_fuel"] = json!(dice.between(0.0, 4e5));
    }
    for ship in rows_mut(&mut world, "ship") {
        ship["msp"] = json!(ship["msp"].as_f64().unwrap() * dice.between(0.0, 4.0) / 4.0);
    }
    for colony in rows_mut(&mut world, "population") {
        colony["fuel"] = json!(dice.between(0.0, 5e6));
        colony["msp"] = json!(dice.between(0.0, 2e3));
        colony["habitat_capacity"] = json!(dice.between(0.0, 5e4));
        colony["mining_colony"] = json!(dice.chance(40));
        colony["automated_mines"] = json!(dice.below(30));
    }
    for (index, fleet) in rows_mut(&mut world, "fleet").iter_mut().enumerate() {
        let trade = if index % 2 == 0 { trades[index / 2 % 8] } else { pick(dice, &trades) };
        fleet["standing"] = trade.iter().map(|order| json!({ "order": order })).collect();
    }
    world
}

#[test]
fn fuel_cargo_and_colonists_are_conserved() {
    const STORES: [&[&str]; 4] =
        [&["fuel"], &["msp"], &["automated_mines"], &["colonists", "habitat_colonists"]];
    let number = |row: &Value, field: &str| row[field].as_f64().unwrap_or(0.0);
    let sum = |world: &Value, kind, fields: &[&str]| -> f64 {
        let each = |row| fields.iter().map(move |field| number(row, field));
        rows(world, kind).iter().flat_map(each).sum()
    };
    let total =
        |world: &Value, fields| sum(world, "ship", fields) + sum(world, "population", fields);
    let (mut game, mut moved) = (aurora(), [false; 4]);
    for (seed, mut dice) in cases() {
        let start = traders(seed, &mut dice);
        let mut litres_per_km = BTreeMap::<u64, f64>::new();
        for ship in rows(&start, "ship") {
            let class = &start["ship_class"][number(ship, "class") as usize - 1];
            *litres_per_km.entry(number(ship, "fleet") as u64).or_default() +=
                number(class, "fuel_per_hour") / number(class, "max_speed") / 3600.0;
        }
        load(&mut game, &start);
        let mut expected = STORES.map(|fields| total(&start, fields));
        for increment in 0..15 {
            for record in advance(&mut game, dice.between(3600.0, 8.0 * DAY)) {
                if let Happening::Worked { distance, .. } = record.what {
                    expected[0] -= distance * litres_per_km[&record.entity.unwrap().id().into()];
                }
            }
            let world = saved(&game);
            for ((fields, expected), moved) in STORES.iter().zip(expected).zip(&mut moved) {
                let found = total(&world, fields);
                assert!(
                    (found - expected).abs() < 0.01,
                    "seed {seed}, increment {increment}: {found} of {fields:?}, not {expected}"
                );
                *moved |= sum(&world, "population", fields) != sum(&start, "population", fields);
            }
        }
    }
    assert_eq!(moved, [true; 4], "every store must change hands");
}

#[test]
fn no_two_fleets_of_one_race_or_of_treaty_partners_are_sent_to_survey_one_body() {
    let orders = [
        "survey_nearest_asteroid",
        "survey_nearest_moon",
        "survey_nearest_planet",
        "survey_nearest_planet_or_moon",
        "survey_nearest_body",
        "survey_five_bodies",
        "survey_thirty_bodies",
        "survey_three_bodies_or_locations",
    ];
    let mut game = aurora();
    for (seed, mut dice) in cases() {
        let mut world = campaign(seed);
        let pairs = (1..=RACES).flat_map(|one| (1..one).map(move |other| [one, other]));
        let treaties: Vec<_> = pairs.filter(|_| dice.chance(40)).collect();
        let are_partners = |one, other| treaties.contains(&[u32::max(one, other), one.min(other)]);
        for (race, id) in rows_mut(&mut world, "race").iter_mut().zip(1..) {
            race["geo_treaties"] = (1..=RACES).filter(|other| are_partners(id, *other)).collect();
        }
        for class in rows_mut(&mut world, "ship_class") {
            class["fuel_per_hour"] = json!(dice.between(100.0, 2000.0));
        }
        for fleet in rows_mut(&mut world, "fleet") {
            fleet["system"] = json!(1 + dice.below(2));
            fleet["standing"] = json!([{ "order": pick(&mut dice, &orders) }, { "order": "move_to_geosurvey_system" }]);
            fleet["conditional"][0]["resume"] = json!(dice.chance(50));
        }
        load(&mut game, &world);

        let mut most_claims = 0;
        for increment in 0..20 {
            advance(&mut game, dice.between(3600.0, 6.0 * DAY));
            let world = saved(&game);
            let mut claims = BTreeMap::<&str, Vec<u32>>::new();
            for fleet in rows(&world, "fleet") {
                let race = fleet["race"].as_u64().unwrap() as u32;
                let queued = rows(fleet, "queue").iter().chain(rows(fleet, "parked"));
                for order in queued.filter(|order| order["action"] == "geological_survey") {
                    let rivals = claims.entry(order["target"].as_str().unwrap()).or_default();
                    assert!(
                        rivals.iter().all(|rival| *rival != race && !are_partners(race, *rival)),
                        "seed {seed}, increment {increment}: {order} of race {race} and {rivals:?}"
                    );
                    rivals.push(race);
                }
            }
            most_claims = most_claims.max(claims.len());
        }
        assert!(most_claims > 0, "seed {seed}: nothing was surveyed");
    }
}
