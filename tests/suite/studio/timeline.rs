//! Going back and forth in time, across commands and changes of the rules.

use serde_json::json;

use super::{Served, hive};

fn seek(studio: &Served, tick: u32) {
    studio.ask(json!({"ask": "seek", "tick": tick}));
}

fn x(studio: &Served) -> f64 {
    studio.ask(json!({"ask": "entity", "entity": "bee:1"}))["at"][0].as_f64().unwrap()
}

fn send(studio: &Served, x: f64) {
    studio.ask(json!({"ask": "act", "key": "send", "entity": "bee:1", "picks": {"x": x, "y": 0}}));
}

#[test]
fn the_past_is_replayed_exactly_from_few_checkpoints() {
    let studio = Served::world();
    studio.play_to(7);
    studio.ask(json!({"ask": "act", "key": "naval_organization/rules/edit/delete_all", "entity": "fleet:1"}));
    let saves = [7, 11, 130].map(|tick| {
        studio.play_to(tick);
        studio.saved()
    });
    assert!(studio.status()["checkpoints"].as_u64().unwrap() <= 48);
    for (tick, index) in [(11, 1), (7, 0), (130, 2)] {
        seek(&studio, tick);
        assert!(studio.saved() == saves[index], "tick {tick}");
    }
}

#[test]
fn an_edit_in_the_past_starts_another_future_and_can_be_undone() {
    let studio = Served::new(hive(&[]), &[]);
    studio.play_to(10);
    seek(&studio, 4);
    send(&studio, 100.0);
    assert_eq!(studio.status()["end"], 4);
    studio.play_to(6);
    assert_eq!(x(&studio), 102.0);
    let log = studio.ask(json!({"ask": "log"}));
    assert_eq!((&log[0]["text"], &log[0]["count"], log.get(1)), (&json!("buzz"), &json!(6), None));
    assert_eq!(studio.ask(json!({"ask": "log", "entity": "meadow:1"})), json!([]));

    studio.ask(json!({"ask": "undo"}));
    assert_eq!((x(&studio), &studio.status()["undo"]), (4.0, &json!(null)));
    assert_eq!(studio.ask(json!({"ask": "log"}))[0]["count"], 4);
}

#[test]
fn the_past_keeps_its_rules_and_play_goes_on_under_the_newest() {
    let studio = Served::new(hive(&[]), &[]);
    studio.play_to(3);
    send(&studio, 50.0);
    studio.play_to(101);
    studio.tweak("settings.pace", "10");
    studio.play_to(103);
    for (tick, expected) in [(2, 2.0), (99, 146.0), (103, 168.0), (5, 52.0)] {
        seek(&studio, tick);
        assert_eq!(x(&studio), expected, "tick {tick}");
    }
    studio.play_to(6);
    assert_eq!((x(&studio), &studio.status()["end"]), (62.0, &json!(6)));

    // Undo takes back the command, and not the tweak.
    studio.ask(json!({"ask": "undo"}));
    studio.play_to(4);
    assert_eq!(x(&studio), 13.0);
}

#[test]
fn the_past_before_many_changes_of_the_rules_is_forgotten() {
    let studio = Served::new(hive(&[]), &[]);
    for tick in 1..=20 {
        studio.tweak("settings.pace", &tick.to_string());
        studio.play_to(tick);
    }
    seek(&studio, 0);
    // The last 16 changes were made at ticks 4 to 19.
    assert_eq!((&studio.status()["tick"], x(&studio)), (&json!(4), 10.0));
    seek(&studio, 20);
    assert_eq!(x(&studio), 210.0);
}
