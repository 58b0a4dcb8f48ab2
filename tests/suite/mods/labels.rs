//! Labels that show a param.

use watchbill::{Result, Runtime, Value};

use super::row;
use crate::support::{Folder, WORLD, assert_error, modded};

fn labelled(label: &str) -> Result<Runtime> {
    let params =
        r#"n: 42, share: 0.07, names: ["a", "b"], then: (value: "fuel_30", type: "conditions")"#;
    let row = format!(r#"{{"trial": (description: "{label}", params: ({params}))}}"#);
    Folder::with_mod(&[("catalogues/orders.ron", &row)]).runtime()
}

#[test]
fn a_label_stays_true_after_a_tweak() {
    let game = modded(&[
        (
            "catalogues/conditions.ron",
            r#"{"fuel_30": (params: (percent: 32.5)), "fuel_5": (like: "fuel_10", params: (percent: 5))}"#,
        ),
        (
            "catalogues/orders.ron",
            r#"{13: (params: (count: 7)), 49: (params: (count: 100)), 30: (params: (minimum_population: 2.5e6))}"#,
        ),
    ]);
    for (catalogue, key, column, label) in [
        ("conditions", "fuel_30", "description", "Fuel: 32.5% or Less"),
        ("conditions", "fuel_5", "summary", "Fuel: 5% or Less"),
        ("orders", "survey_five_bodies", "description", "SV: Seven System Bodies"),
        ("orders", "survey_thirty_bodies", "description", "SV: 100 System Bodies"),
        ("orders", "move_to_sorium_near_population", "description", "MV: Sorium GG 2.5m Pop"),
    ] {
        assert_eq!(row(&game, catalogue, key)[column], label);
        assert_eq!(game.get(game.find(catalogue, key).unwrap(), column).unwrap(), label.into());
    }
}

#[test]
fn a_label_shows_any_sort_of_param() {
    let game = labelled("{{{n}}} {n:words}, {share*100}%, {names}; {then}").unwrap();
    assert_eq!(
        row(&game, "orders", "trial")["description"],
        "{42} Forty-Two, 7%, a, b; Fuel: 30% or Less"
    );
}

#[test]
fn a_label_shows_a_rule_s_own_value() {
    let mut game = modded(&[]);
    let world = WORLD.replace("order: 33)]", "when_params: (percent: 12), order: 33)]");
    game.load_text("world.ron", &world).unwrap();
    for (fleet, label) in [(1, "if Fuel: 30% or Less"), (2, "if Fuel: 12% or Less")] {
        let reply = game.command("order_summary", &Value::map([("fleet", fleet.into())])).unwrap();
        assert!(game.show(&reply.result).contains(label), "{:?}", reply.result);
    }
}

#[test]
fn a_mistake_in_a_label_is_refused() {
    for (label, cause) in [
        ("{shar}%", "did you mean `share`?"),
        ("{n:roman}", "expected `:words`, `*number` or `/number` after `n`"),
        ("{n/0}", "found `/0`"),
        ("a {n", "this label has a `{` with no partner"),
        ("n} a", "write `}}` for the brace itself"),
    ] {
        let error = labelled(label).err().unwrap();
        assert_error(&error, cause, label);
    }
}
