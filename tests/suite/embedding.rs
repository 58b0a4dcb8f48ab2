//! A game that moves its own fleets, and asks Watchbill only what they should do.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use watchbill::{
    Entity, Error, ErrorKind, Format, Functions, Happening, Loader, Pack, Runtime, Value,
};

use crate::support::{DAY, Folder, WORLD, actions, aurora, faults};

fn game() -> Runtime {
    let mut game = aurora();
    game.load_text("world.ron", WORLD).unwrap();
    game.skip_step("movement").unwrap();
    game
}

#[test]
fn the_game_completes_the_orders_that_the_passes_give() {
    let mut game = game();
    let (fleet, ship) =
        (game.find("fleet", "Survey 1").unwrap(), game.find("ship", "Beagle").unwrap());

    let records = game.advance(DAY).unwrap();
    assert!(
        matches!(&records[1].what, Happening::Rule { order, diverted: true, .. } if &**order == "refuel_at_colony")
    );
    assert_eq!(game.queue(fleet).unwrap()[0].target, Some(game.find("population", 1).unwrap()));
    game.advance(DAY).unwrap();
    assert_eq!((game.get(fleet, "x").unwrap(), game.time()), (0.0.into(), 2.0 * DAY));

    game.set(fleet, "x", 1.496e8).unwrap();
    game.set(ship, "fuel", 100_000).unwrap();
    game.complete_order(fleet).unwrap();
    assert_eq!(game.get(fleet, "diverted").unwrap(), false.into());
    assert_eq!(game.get(game.find("population", 1).unwrap(), "fuel").unwrap(), 1e6.into());

    game.advance(DAY).unwrap();
    let waypoint = game.find("waypoint", "Survey 1 Waypoint").unwrap();
    assert_eq!(game.queue(fleet).unwrap()[0].target, Some(waypoint));
    game.set(fleet, "x", 0).unwrap();
    game.complete_order(fleet).unwrap();

    let records = game.advance(DAY).unwrap();
    assert!(faults(&records).is_empty());
    assert!(!game.exists(waypoint));
    assert_eq!(actions(&game, "Survey 1"), ["geological_survey"]);
}

#[test]
fn single_passes_leave_the_clock_alone() {
    let mut game = game();
    game.run_pass("conditional", DAY).unwrap();
    let fleet = game.find("fleet", "Survey 1").unwrap();
    let records = game.fail_order(fleet, "the depot is blockaded").unwrap();
    assert!(records.iter().any(|record| matches!(&record.what, Happening::Event { text, .. } if &**text == "the depot is blockaded")));
    game.run_pass("standing", 60.0).unwrap();
    assert!(actions(&game, "Survey 1").is_empty());
    game.run_pass("standing", 61.0).unwrap();
    assert_eq!(
        (actions(&game, "Survey 1"), game.time()),
        (vec!["move_to_location".to_string()], 0.0)
    );
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut game = game();
    let fleet = game.find("fleet", 1).unwrap();
    let before = game.save_text(watchbill::Format::Ron);
    let rules =
        [Value::map([("order", 1.into())]), Value::map([("order", "no_such_order".into())])];
    assert!(game.set(fleet, "standing", Value::from_iter(rules)).is_err());
    assert!(game.set(fleet, "max_speed", 5).is_err());
    assert!(game.set(fleet, "x", f64::NAN).is_err());
    assert!(game.create("ship", &Value::map([("fleet", fleet.into())])).is_err());
    assert!(game.delete(game.find("ship_class", "Scout").unwrap()).is_err());
    assert!(game.complete_order(game.find("fleet", 2).unwrap()).is_err());
    assert!(game.advance(0.0).is_err() && game.advance(f64::NAN).is_err());
    assert!(game.load_text("world.ron", "(ship: [(id: 1)])").is_err());
    assert_eq!(game.save_text(watchbill::Format::Ron), before);
}

#[test]
fn a_deleted_entitys_handle_and_id_never_mean_another() {
    let mut game = game();
    let old = game.find("fleet", 2).unwrap();
    game.delete(old).unwrap();
    let new =
        game.create("fleet", &Value::map([("race", 1.into()), ("system", "Sol".into())])).unwrap();
    assert_eq!(new.id(), 3);
    assert_eq!(game.get(old, "name").unwrap_err().message(), "`fleet:2` no longer exists");
    assert!(game.find("ship", "Bounty").is_err());
}

#[test]
fn a_runtime_can_move_to_a_thread_with_a_small_stack() {
    let mut game = game();
    let run = move || game.advance(DAY).map(|_| actions(&game, "Survey 1"));
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap();
    assert_eq!(thread.join().unwrap().unwrap(), ["refuel_from_colony"]);
}

#[test]
fn a_mod_loads_from_memory_and_can_be_edited_there() {
    let conditions = |percent| format!(r#"{{"fuel_30": (params: (percent: {percent}))}}"#);
    let manifest = r#"(name: "cautious", depends: ["aurora"])"#.to_string();
    let pack = Pack::from_files([
        ("catalogues/pack.ron", manifest),
        ("catalogues/conditions.ron", conditions(35)),
    ]);
    let packs = Loader::new().provide(pack.unwrap()).pack("cautious").load().unwrap();
    let edited = packs.edited("<cautious>/catalogues/conditions.ron", &conditions(30)).unwrap();
    // The second fleet has 33% of its fuel.
    for (packs, diverts) in [(packs, true), (edited, false)] {
        let mut game = Runtime::new(packs).unwrap();
        game.load_text("world.ron", WORLD).unwrap();
        game.run_pass("conditional", DAY).unwrap();
        assert_eq!(game.get(game.find("fleet", 2).unwrap(), "diverted").unwrap(), diverts.into());
    }
}

#[test]
fn a_typed_field_checks_its_type_its_kind_and_its_range() {
    let mut game = game();
    let (ship, fleet) = (game.find("ship", 1).unwrap(), game.find("fleet", 1).unwrap());
    let (fuel, space) = (
        game.field::<f64>("ship", "fuel").unwrap(),
        game.field::<f64>("ship", "fuel_space").unwrap(),
    );
    game.write(ship, &fuel, 40_000.0).unwrap();
    assert_eq!(
        (game.read(ship, &fuel).unwrap(), game.read(ship, &space).unwrap()),
        (40_000.0, 60_000.0)
    );
    assert_eq!(game.read(ship, &game.field::<Entity>("ship", "fleet").unwrap()).unwrap(), fleet);
    for (error, cause) in [
        (game.field::<bool>("ship", "fuel").err(), "does not have the type `bool`"),
        (game.field::<Entity>("ship", "mothership").err(), "does not have the type `entity`"),
        (game.read(fleet, &fuel).err(), "a field of `ship`, not of `fleet`"),
        (game.write(ship, &fuel, -1.0).err(), "must be at least 0"),
        (game.write(ship, &fuel, f64::NAN).err(), "must be a finite number"),
        (game.write(ship, &space, 60_000.0).err(), "cannot be set"),
    ] {
        assert!(error.unwrap().message().contains(cause), "{cause}");
    }
    assert_eq!(game.read(ship, &fuel).unwrap(), 40_000.0);
}

#[test]
fn only_the_queues_that_have_changed_are_reported() {
    let mut game = game();
    let [first, second] = [1, 2].map(|id| game.find("fleet", id).unwrap());
    assert_eq!([game.changed_queues(), game.changed_queues()], [vec![first], vec![]]);
    // With no fuel at the depot, the diversion is tried and the queue comes back.
    let depot = game.find("population", 1).unwrap();
    for (fuel, changed) in [(0, vec![]), (1000, vec![first])] {
        game.set(depot, "fuel", fuel).unwrap();
        game.run_pass("conditional", DAY).unwrap();
        assert_eq!(game.changed_queues(), changed);
    }
    [first, second].into_iter().for_each(|fleet| game.delete(fleet).unwrap());
    assert_eq!([game.changed_queues(), game.changed_queues()], [vec![first], vec![]]);
}

#[test]
fn a_search_sees_each_new_answer_of_a_games_own_function() {
    let folder = Folder::with_mod(&[
        ("catalogues/schedule.ron", r#"{"look": (script: "look")}"#),
        (
            "rules/look.rhai",
            r#"let fleet = get("fleet", 1); fleet.log("orders_assigned", `${all("body").filter(|body| lit(body)).nearest(fleet)}`)"#,
        ),
    ]);
    let lit = Arc::new(AtomicU32::new(0));
    let seen = lit.clone();
    let is_lit = move |body: Entity| match seen.load(Ordering::Relaxed) {
        0 => Err(Error::new("it is dark")),
        id => Ok(body.id() == id),
    };
    let functions = Functions::new().add("lit(body)", "", is_lit).unwrap();
    assert!(functions.clone().add("now()", "", || Ok(1.0)).is_err());
    assert!(functions.clone().add("dim(body)", "", || Ok(1.0)).is_err());
    let mut game =
        Runtime::with_functions(Loader::new().pack(folder.path("")).load().unwrap(), functions)
            .unwrap();
    game.load_text("world.ron", WORLD).unwrap();
    for (id, expected) in [(1, "Earth"), (2, "Luna"), (0, "it is dark")] {
        lit.store(id, Ordering::Relaxed);
        match &game.run_pass("look", DAY).unwrap()[0].what {
            Happening::Event { text, .. } => assert_eq!(&**text, expected),
            Happening::Fault(fault) => assert_eq!(
                (fault.error.message(), fault.error.kind()),
                (expected, ErrorKind::Script)
            ),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn a_reload_keeps_the_world_its_handles_and_its_skipped_steps() {
    let folder = Folder::with_mod(&[(
        "catalogues/schema.ron",
        r#"{"own": (), "ship": (fields: {"heat": (type: "float", saved: false)})}"#,
    )]);
    let packs = || Loader::new().pack(folder.path("")).load().unwrap();
    let mut game = Runtime::new(packs()).unwrap();
    game.load_text("world.ron", WORLD).unwrap();
    game.skip_step("movement").unwrap();
    let (ship, heat) = (game.find("ship", 1).unwrap(), game.field::<f64>("ship", "heat").unwrap());
    game.write(ship, &heat, 9.0).unwrap();
    game.advance(DAY).unwrap();
    let before = game.save_text(Format::Ron);

    folder.write("rules/conditions/fuel_at_most.rhai", "fleet.");
    assert_eq!(game.reload(packs()).unwrap_err().kind(), ErrorKind::Pack);
    folder.write("rules/conditions/fuel_at_most.rhai", "true");
    folder.write("catalogues/schema.ron", r#"{"ship": (fields: {"heat": "float"})}"#);
    assert!(game.reload(packs()).unwrap_err().message().contains("`own` has been removed"));
    assert_eq!(game.save_text(Format::Ron), before);

    folder.write(
        "catalogues/schema.ron",
        r#"{"early": (before: "ship"), "own": (before: "race"), "ship": (fields: {"cold": "float", "heat": "float"})}"#,
    );
    folder.write(
        "catalogues/schedule.ron",
        r#"{"first": (before: "conditional", script: "passes/undivert_anchored")}"#,
    );
    assert!(game.reload(packs()).unwrap().is_empty());
    game.advance(30.0 * DAY).unwrap();
    assert_eq!(game.read(ship, &heat).unwrap(), 9.0);
    assert_eq!(
        [actions(&game, "Survey 1"), actions(&game, "Survey 2")],
        [["refuel_from_colony"]; 2]
    );
}

#[test]
fn an_error_says_what_it_is_about() {
    let mut game = game();
    let errors = [
        (game.find("fleet", 9).err(), ErrorKind::Call),
        (game.load_file("no such file").err(), ErrorKind::Io(std::io::ErrorKind::NotFound)),
        (game.load_text("world.ron", "(").err(), ErrorKind::World),
        (game.load_text("world.ron", "(race: [()])").err(), ErrorKind::World),
        (game.command("delete_all", &Value::map([])).err(), ErrorKind::Refusal),
        (Loader::new().pack("nothing").load().err(), ErrorKind::Pack),
    ];
    errors.into_iter().for_each(|(error, kind)| assert_eq!(error.unwrap().kind(), kind));
}

#[test]
fn a_handle_from_another_game_is_refused() {
    let kinds: String = (0..100).map(|index| format!(r#""k{index}": (),"#)).collect();
    let schema = format!("{{{kinds}}}");
    let mut other = Folder::with_mod(&[("catalogues/schema.ron", &schema)]).runtime().unwrap();
    let stranger = other.create("k99", &Value::map([])).unwrap();

    let mut game = game();
    let rules = game.get(game.find("fleet", 1).unwrap(), "standing").unwrap();
    let rule = rules.as_list().unwrap()[0].as_entity().unwrap();
    let state = Value::map([("friend", stranger.into())]);
    let label = game.function("label", 1).unwrap();
    for error in [
        game.set(rule, "state", state).err(),
        game.call(&label, &[stranger.into()]).err(),
        game.queue(stranger).err(),
        game.complete_order(stranger).err(),
    ] {
        assert_eq!(error.unwrap().message(), "this entity is of another game");
    }
    assert_eq!((game.exists(stranger), &*game.label(stranger)), (false, "an entity"));
}
