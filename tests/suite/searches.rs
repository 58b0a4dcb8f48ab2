//! Searches that use an index find what a look at every candidate would.

use watchbill::{Happening, Value};

use crate::{
    generator::Dice,
    support::{DAY, faults, modded},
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
