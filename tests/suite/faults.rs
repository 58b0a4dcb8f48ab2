//! A script that fails changes nothing, is reported with its place, and holds no one else up.

use watchbill::{Format, Runtime};

use crate::support::{DAY, WORLD, actions, assert_error, faults, modded};

/// Order 33 does all manner of things for the first fleet, and then runs `ending`.
fn with_order(ending: &str) -> Runtime {
    let script = format!(
        r#"if params.idle || fleet.id != 1 {{ return previous(); }}
        previous();
        fleet.ships[0].fuel = 1;
        fleet.standing.clear();
        create("wreck", #{{ system: fleet.system, tons: random() }});
        delete(get("body", "Luna"));
        fleet.log("orders_assigned", "off we go");
        {ending}"#
    );
    // Loading would refuse most of these endings, if it were not only the rules that reach them.
    let mut game = modded(&[
        ("rules/orders/refuel_at_colony.rhai", &script),
        ("catalogues/orders.ron", r#"{"refuel_at_colony": (params: (idle: true))}"#),
    ]);
    let world = WORLD.replace("order: 33", "order: 33, params: (idle: false)");
    game.load_text("world.ron", &world).unwrap();
    game
}

#[track_caller]
fn check(ending: &str, cause: &str) -> watchbill::Error {
    let mut game = with_order(ending);
    let before = game.save_text(Format::Ron);
    let records = game.run_pass("conditional", DAY).unwrap();
    let [fault] = faults(&records)[..] else { panic!("{records:?}") };
    assert!(fault.error.message().contains(cause), "{}", fault.error);
    assert!(
        fault.error.span().unwrap().file().ends_with("refuel_at_colony.rhai"),
        "{}",
        fault.error
    );
    assert_eq!(fault.during, "rule 1 (`refuel_at_colony`) of the step `conditional`");
    assert_eq!(fault.subject.as_deref(), Some("fleet `Survey 1`"));
    assert_eq!((records.len(), game.save_text(Format::Ron)), (1, before));
    fault.error.clone()
}

#[test]
fn a_fault_is_undone_and_placed() {
    for (ending, cause, underlined) in [
        (r#"throw "no luck""#, "no luck", "throw"),
        ("let zero = 0; 1 / zero", "division by zero", ""),
        (r#"fleet.ships.some(|ship| ship["feul"] < 5)"#, "`ship` has no field `feul`", ""),
        ("fleet.ships[0].fuel = -fleet.id; true", "`fuel` must be at least 0", "fuel"),
        ("fleet.entry_point.name; true", "there is nothing here to have the field `name`", "name"),
        ("fleet.ships[3]; true", "there is no item 3", ""),
        (
            r#"fleet.enqueue("salvage", fleet.orbits); true"#,
            "`target` of `enqueue` must be an entity",
            "enqueue",
        ),
        (
            "fleet.ships.some(|ship| { ship.fuel = 7; true })",
            "the world cannot be changed from here",
            "fuel",
        ),
        (
            r#"let ship = fleet.ships[0]; delete(ship); ship.fuel > 0"#,
            "`ship:1` no longer exists",
            "fuel",
        ),
        (
            "if fleet.id == 2 { return true; }",
            "must give `true` or `false`, but gave nothing",
            "if",
        ),
    ] {
        let error = check(ending, cause);
        assert_eq!(error.span().unwrap().line_and_column().0, 8, "{error}");
        if !underlined.is_empty() {
            assert_error(&error, cause, underlined);
        }
    }
}

#[test]
fn runaway_scripts_are_stopped() {
    check("loop { try { loop {} } catch {} }", "has not finished");
    check("fn deep(n) { deep(n + 1) } deep(0)", "too deeply");
    check("fn deep(all) { all.some(|ship| deep(all)) } deep(fleet.ships)", "deep");
    check(r#"let text = "x"; loop { text += text; }"#, "too large");
    check(
        r#"let text = "x"; text.pad(99_999, "x"); let copy = text; text.replace("x", copy); true"#,
        "too large",
    );
    check("let list = [1]; loop { list += list; }", "too large");
}

#[test]
fn the_other_fleets_carry_on() {
    let mut game = with_order(r#"throw "no luck""#);
    game.set(game.find("ship", "Bounty").unwrap(), "fuel", 1).unwrap();
    assert_eq!(faults(&game.run_pass("conditional", DAY).unwrap()).len(), 1);
    assert_eq!(actions(&game, "Survey 1"), ["move_to_location"]);
    assert_eq!(actions(&game, "Survey 2"), ["refuel_from_colony"]);
}

#[test]
fn the_schedule_can_end_the_pass_at_a_fault() {
    let order = ("rules/orders/refuel_at_colony.rhai", "if fleet.id == 1 { throw; } previous()");
    let mut game =
        modded(&[order, ("catalogues/schedule.ron", r#"{"conditional": (on_fault: "end_pass")}"#)]);
    game.set(game.find("ship", "Bounty").unwrap(), "fuel", 1).unwrap();
    game.run_pass("conditional", DAY).unwrap();
    assert!(actions(&game, "Survey 2").is_empty());
}

#[test]
fn a_fault_in_a_library_is_placed_there_with_its_caller() {
    let mut game = modded(&[(
        "rules/lib/colonies.rhai",
        "fn refuels(colony) {\n    throw `${colony} is shut`;\n}",
    )]);
    let records = game.run_pass("conditional", DAY).unwrap();
    let error = &faults(&records)[0].error;
    assert_error(error, "Earth is shut", "throw");
    assert!(error.span().unwrap().to_string().ends_with("colonies.rhai:2:5"));
    assert!(
        error.to_string().contains("called from <aurora>/rules/orders/refuel_at_colony.rhai:2:")
    );
}

#[test]
fn a_failing_move_action_holds_its_fleet_and_is_tried_once_an_increment() {
    let mut game =
        modded(&[("rules/actions/take_from_colony.rhai", "order.target.fuel = 0; throw;")]);
    let records: Vec<_> = (0..3).flat_map(|_| game.advance(DAY).unwrap()).collect();
    assert_eq!(faults(&records).len(), 3);
    assert_eq!(faults(&records)[0].during, "the move action `refuel_from_colony`");
    assert_eq!(game.get(game.find("population", 1).unwrap(), "fuel").unwrap(), 1e6.into());
    assert_eq!(actions(&game, "Survey 1"), ["refuel_from_colony"]);
}

#[test]
fn an_action_that_waits_no_time_for_ever_does_not_stop_the_clock() {
    let mut game = modded(&[("rules/actions/take_from_colony.rhai", "wait(0)")]);
    game.advance(2.0 * DAY).unwrap();
    assert_eq!((game.time(), actions(&game, "Survey 1").len()), (2.0 * DAY, 1));
}
