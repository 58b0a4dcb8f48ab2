//! Searches that use an index find what a look at every candidate would.

use watchbill::{Happening, Value};

use crate::{
    generator::{Dice, Size, Workload, generate},
    support::{DAY, Folder, faults, modded, setting},
};

/// Between searches it moves, makes and deletes wrecks, and then fails so that all that is undone.
const COMPARE: &str = r#"
let wrecks = all("wreck");
for round in 0..4 {
    for centre in wrecks.filter(|wreck| wreck.id % 9 == round) {
        for list in [wrecks.filter(|wreck| wreck.id % 2 == 0), centre.system.wrecks] {
            let found = list.near(centre, 20).map(|wreck| wreck.id);
            let plain = list.filter(|wreck| distance(wreck, centre) <= 20).map(|wreck| wreck.id);
            if found != plain { throw `${found} is not ${plain}`; }
            print(found.len());
        }
    }
    let first = wrecks.first();
    switch round {
        0 => first.x += 30,
        1 => delete(first),
        _ => { create("wreck", #{ x: first.x, y: first.y }); }
    }
}
if now() == 0.0 { throw "undo it"; }
"#;

#[test]
fn near_agrees_with_a_filter_on_distance() {
    let schedule = r#"{"compare": (script: "compare")}"#;
    let mut game =
        modded(&[("catalogues/schedule.ron", schedule), ("rules/compare.rhai", COMPARE)]);
    let mut dice = Dice::new(1);
    for _ in 0..150 {
        // Points on a grid are often exactly at the limit.
        let mut coordinate = || Value::from(4 * dice.below(25));
        game.create("wreck", &Value::map([("x", coordinate()), ("y", coordinate())])).unwrap();
    }
    let records = game.run_pass("compare", DAY).unwrap();
    assert_eq!(faults(&records)[0].error.message(), "undo it");
    game.set_time(1.0).unwrap();
    let records = game.run_pass("compare", DAY).unwrap();
    assert!(faults(&records).is_empty(), "{:?}", faults(&records));
    let several = |record: &&watchbill::Record| matches!(&record.what, Happening::Printed(count) if count.len() > 1);
    assert!(records.iter().filter(several).count() > 20);
}

/// Each turn makes one change, and then asks some of the searches. Their filters read the member,
/// what it refers to, what refers to it, and what they have captured.
const CHURN: &str = r#"
fn any(list) { list[random(list.len)] }

fn search(which, fleet) {
    let race = fleet.race;
    let colonies = all("population");
    let dry = colonies.filter(|colony| colony.fuel < 100);
    if which == 0 { return dry.nearest_anywhere(fleet); }
    if which == 1 { return colonies.filter(|colony| colony.body.fixed).nearest_elsewhere(fleet); }
    if which == 2 { return dry.filter(|colony| colony.inbound.is_empty).nearest_anywhere(fleet); }
    if which == 3 { return colonies.filter(|colony| colony.body.populations.some(|other| other.fuel < 100 && other != colony)).nearest_anywhere(fleet); }
    if which == 4 { return colonies.filter(|colony| colony.body.orbits?.fixed ?? false).nearest_anywhere(fleet); }
    if which == 5 { return colonies.filter(|colony| colony.race.npr).filter(|colony| dry.some(|other| other.race == colony.race)).nearest_anywhere(fleet); }
    if which == 6 { return all("system").filter(|system| system.populations.some(|colony| colony.body.fixed)).filter(|system| !systems::restricted(race, system)).nearest_elsewhere(fleet); }
    if which == 7 { return all("fleet").filter(|other| other.ships.some(|ship| ship.class.tanker && ship.fuel < 100)).filter(|other| other.queue.is_empty).nearest_anywhere(fleet); }
    if which == 8 { return all("fleet").filter(|other| other.queue.some(|order| order.action == "salvage")).nearest_anywhere(fleet); }
    if which == 9 { return colonies.filter(|colony| systems::restricted(race, colony.system)).nearest_anywhere(fleet); }
    if which == 10 { return all("wreck").filter(|wreck| wreck.tons > 0).nearest_anywhere(fleet); }
    if which == 11 { return race.fleets.filter(|other| other.ships.len > 12).nearest_elsewhere(fleet); }
    if which == 12 { let least = random(400); return colonies.filter(|colony| colony.msp > 0).filter(|colony| colony.id * 10 > least).nearest_elsewhere(fleet); }
    if which == 13 { let wrecks = all("wreck"); return all("system").filter(|system| wrecks.some(|wreck| wreck.system.id % 5 == system.id % 5)).nearest_elsewhere(fleet); }
    if which == 14 { let wrecks = all("wreck").filter(|wreck| wreck.tons > 0); return colonies.filter(|colony| wrecks.len == 1).nearest_anywhere(fleet); }
    if which == 15 { let points = all("lagrange_point").filter(|point| point.id > 0); return all("wreck").filter(|wreck| points.len < 99).nearest_anywhere(fleet); }
    colonies.filter(|colony| colony.inbound.some(|order| order.owner.race == race) && colony.fuel >= 100).nearest_anywhere(fleet)
}

let fleet = any(all("fleet"));
let colony = any(all("population"));
let ship = any(fleet.ships);
let change = random(19);
if change == 0 { colony.fuel = if random(4) == 0 { 0.0 } else { 500.0 }; }
if change == 1 { let body = colony.body; body.fixed = random(4) == 0; }
if change == 2 { colony.body = any(colony.system.populations).body; }
if change == 3 { fleet.enqueue(if random(2) == 0 { "salvage" } else { "move_to_location" }, colony); }
if change == 4 || change == 5 { fleet.queue.clear(); }
if change == 6 && colony.body.orbits != () { let centre = colony.body.orbits; centre.fixed = !centre.fixed; }
if change == 7 { let race = colony.race; race.npr = !race.npr; }
if change == 8 { let notes = systems::take_notes(fleet.race, colony.system); notes.restricted = !notes.restricted; }
if change == 9 { ship.fuel = if ship.fuel < 100 { 500.0 } else { 0.0 }; }
if change == 10 { let class = ship.class; class.tanker = !class.tanker; }
if change == 11 && fleet.ships.len > 1 { ship.fleet = any(all("fleet")); }
if change == 12 { let point = any(all("jump_point")); point.stabilised = !point.stabilised; }
if change == 13 && all("wreck").len < 2 { create("wreck", #{ system: any(all("system")), tons: 1 }); }
if change == 14 && !all("wreck").is_empty { delete(any(all("wreck"))); }
if change == 15 && !all("wreck").is_empty { let wreck = any(all("wreck")); wreck.system = any(all("system")); }
if change == 16 { fleet.system = any(all("system")); }
if change == 17 { colony.body = any(all("body")); }
if change == 18 {
    // The new system takes the old one's slot.
    let old = all("system").find(|system| system.id > 12);
    if old != () {
        for other in old.fleets { other.system = all("system").first(); }
        for wreck in old.wrecks { delete(wreck); }
        for point in old.jump_points { delete(point.link); delete(point); }
        delete(old);
    }
    let near = create("jump_point", #{ system: any(all("system")), stabilised: true });
    let far = create("jump_point", #{ system: create("system", #{}), stabilised: true, link: near });
    near.link = far;
    for race in all("race") { near.explored_by.push(race); far.explored_by.push(race); }
}
for attempt in 0..4 {
    let seeker = any(all("fleet"));
    seeker.log("orders_assigned", `${search(random(17), seeker)}`);
}
"#;

#[test]
fn a_write_reaches_every_search_that_it_bears_on() {
    let schedule = r#"{"churn": (each: "fleet", script: "churn", repeat: 100)}"#;
    let folder =
        Folder::with_mod(&[("catalogues/schedule.ron", schedule), ("rules/churn.rhai", CHURN)]);
    let size = Size { systems: 12, colonies: 24, fleets: 16 };
    let world = generate(size, Workload::Survey, setting("WATCHBILL_SEED", 1)).to_json();
    let [(lowered, profile), (interpreted, _)] = [false, true].map(|interpreted| {
        let mut game = folder.runtime().unwrap_or_else(|error| panic!("{error}"));
        game.load_text("world.json", &world).unwrap();
        game.set_interpreted(interpreted);
        game.start_profile();
        (game.run_pass("churn", DAY).unwrap(), game.take_profile().unwrap())
    });
    assert!(faults(&lowered).is_empty(), "{:?}", faults(&lowered)[0]);
    assert!(profile.interpreted.is_empty() && profile.retries == 0, "{:?}", profile.interpreted);
    assert_eq!(lowered.iter().zip(&interpreted).position(|(one, other)| one != other), None);
    let found_nothing = |record: &&watchbill::Record| matches!(&record.what, Happening::Event { text, .. } if text.is_empty());
    let in_vain = lowered.iter().filter(found_nothing).count();
    assert!(in_vain > lowered.len() / 10 && in_vain < lowered.len() * 9 / 10, "{in_vain}");
}

#[test]
fn nearest_in_a_crowd_agrees_with_the_least_distance() {
    let script = r#"
        let wrecks = all("wreck");
        let seeker = all("fleet").first();
        for from in wrecks.filter(|wreck| wreck.id % 10 == 0) {
            let others = wrecks.filter(|wreck| wreck.id % 7 != 0).filter(|wreck| wreck.id % 3 == from.id % 3 && wreck != from);
            let found = others.nearest(seeker, from, 8);
            let plain = others.filter(|wreck| distance(wreck, from) < 8).min_by(|wreck| distance(wreck, from));
            if found != plain { throw `${found} is not ${plain}`; }
            seeker.log("orders_assigned", `${found}`);
            if from.id % 200 == 0 { from.x += 4; }
        }
    "#;
    let schedule = r#"{"compare": (script: "compare")}"#;
    let mut game = modded(&[("catalogues/schedule.ron", schedule), ("rules/compare.rhai", script)]);
    let mut dice = Dice::new(1);
    for _ in 0..800 {
        // Points on a grid often tie.
        let mut coordinate = || Value::from(4 * dice.below(40));
        game.create("wreck", &Value::map([("x", coordinate()), ("y", coordinate())])).unwrap();
    }
    game.start_profile();
    let records = game.run_pass("compare", DAY).unwrap();
    assert!(faults(&records).is_empty(), "{:?}", faults(&records));
    // Had lowered code thrown, Rhai would have been asked, and that uses no index.
    let profile = game.take_profile().unwrap();
    assert!(profile.interpreted.is_empty() && profile.retries == 0);
    let found = |record: &&watchbill::Record| matches!(&record.what, Happening::Event { text, .. } if !text.is_empty());
    assert!((20..80).contains(&records.iter().filter(found).count()));
}
