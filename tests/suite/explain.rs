//! An explanation says what the engine did, in the scripts' own words.

use watchbill::{
    Format, Happening, Runtime,
    tools::{self, Cause, Explanation, Fate, Funnel, Reason, Skip, StepTurn},
};

use crate::support::{DAY, Folder, WORLD, aurora, games, modded};

const FUEL_TEST: &str = "ship.fuel * 100 <= ship.class.fuel_capacity * params.percent";

/// Two idle surveyors at the origin. The first takes Ceres, which leaves Vesta for the second.
fn surveyors() -> String {
    let bodies = r#"
        (id: 2, name: "Mars", system: 1, x: 2e8, surveyed_by: [1]),
        (id: 3, name: "Beacon", system: 1, x: 1e6, fixed: true),
        (id: 4, name: "Ceres", system: 1, x: 3e8),
        (id: 5, name: "Vesta", system: 1, x: 4e8),
        (id: 6, name: "Eris", system: 1, x: 1e10),
        (id: 7, name: "Sedna", system: 1, x: 2e10),"#;
    let luna = r#"(id: 2, name: "Luna", system: "Sol", x: 1.5e8, class: "moon", radius: 1737),"#;
    WORLD
        .replace(luna, bodies)
        .replace("fuel: 28000", "fuel: 90000")
        .replace(r#"queue: [(action: "move_to_location", target: "body:2")],"#, "")
        .replace(
            "order: 33)]",
            r#"order: 33)], standing: [(order: 4), (order: "move_to_geosurvey_system")]"#,
        )
}

fn loaded(mut game: Runtime, world: &str) -> Runtime {
    game.load_text("world.ron", world).unwrap();
    game
}

fn explain(game: &Runtime, fleet: &str) -> Explanation {
    tools::explain(game, game.find("fleet", fleet).unwrap(), DAY).unwrap()
}

fn step<'a>(explanation: &'a Explanation, name: &str) -> &'a StepTurn {
    explanation.steps.iter().find(|step| &*step.step == name).unwrap()
}

fn fates(step: &StepTurn) -> Vec<Fate> {
    step.rules.iter().map(|rule| rule.fate).collect()
}

/// The reasons that have no further ones.
fn leaves(reasons: &[Reason], member: &str) -> Vec<String> {
    let leaves_of = |reason: &Reason| {
        let member = reason.member.as_ref().map_or(member.into(), |member| format!("{member}: "));
        let value = reason.compared.as_ref().unwrap_or(&reason.value);
        match &reason.because[..] {
            [] => vec![format!("{member}{} | {value}", reason.text)],
            inner => leaves(inner, &member),
        }
    };
    reasons.iter().flat_map(leaves_of).collect()
}

fn removals(search: &Funnel) -> Vec<(usize, String)> {
    let text = |cause: &Cause| match cause {
        Cause::Test { text, gave, .. } => format!("{text} | {gave}"),
        Cause::Beyond { limit } => format!("beyond {limit}"),
        Cause::NoRoute => "no route".into(),
    };
    search.removed.iter().map(|removal| (removal.count, text(&removal.cause))).collect()
}

/// `Survey 2`, idle, with a mod's rules for its standing orders.
fn with_rules(files: &[(&str, &str)], rules: &str) -> Runtime {
    let world = WORLD.replace("order: 33)]", &format!("order: 33)], standing: [{rules}]"));
    loaded(modded(files), &world)
}

fn with_order(script: &str) -> Runtime {
    let row = ("catalogues/orders.ron", r#"{"own": (script: "own", params: (most: 2000))}"#);
    with_rules(&[row, ("rules/own.rhai", script)], r#"(order: "own"), (order: 4)"#)
}

#[test]
fn a_condition_shows_its_values_its_member_and_its_place() {
    let game = loaded(aurora(), WORLD);
    let before = game.save_text(Format::Ron);
    let explanation = explain(&game, "Survey 1");
    assert_eq!(game.save_text(Format::Ron), before);
    // The 149.6m km take 0.87 days and the fuel 1.44 hours, so it is free to turn back the same day.
    assert_eq!(
        explanation.answer,
        "Survey 1 acted on `refuel_at_colony` in `conditional`, as `fuel_30` holds; \
         `move_to_fleet_waypoint` in `standing`."
    );
    let condition = step(&explanation, "conditional").rules[0].condition.as_ref().unwrap();
    assert_eq!(
        leaves(&condition.reasons, ""),
        [
            "Beagle: ship.class.fuel_capacity > 0 | 100000 > 0".into(),
            format!("Beagle: {FUEL_TEST} | 2800000 <= 3000000")
        ]
    );
    // `fleet.ships.some(|ship| ship.class.fuel_capacity > 0 && ` is 56 letters.
    let place = condition.decided_at.as_ref().unwrap();
    assert!(place.file.ends_with("rules/conditions/fuel_at_most.rhai"));
    assert_eq!((place.line, place.column, place.end_column), (2, 57, 57 + FUEL_TEST.len()));
    assert_eq!(explanation.queue_before[0].to_string(), "move_to_location Luna");
    assert_eq!(
        step(&explanation, "conditional").queue.as_ref().unwrap()[0].to_string(),
        "refuel_from_colony Earth"
    );
}

#[test]
fn a_search_is_a_funnel_after_earlier_entities_have_had_their_turn() {
    let explanation = explain(&loaded(aurora(), &surveyors()), "Survey 2");
    let standing = step(&explanation, "standing");
    assert_eq!(fates(standing), [Fate::Kept, Fate::Stopped { by: 1 }]);
    let [search] = &standing.rules[0].body.as_ref().unwrap().searches[..] else { panic!() };
    assert_eq!((search.candidates, search.left, search.found.as_deref()), (7, 1, Some("Vesta")));
    let removed = removals(search);
    assert_eq!(removed[0], (2, "!(race in body.surveyed_by) | false".into()));
    assert_eq!(removed[1], (1, "!body.fixed | false".into()));
    assert!(removed[2].0 == 1 && removed[2].1.starts_with("!body.inbound.some("));
    assert_eq!(removed[3..], [(2, "beyond 10000000000".into())]);
}

#[test]
fn a_mods_order_is_explained_from_its_own_text() {
    let game = with_order(
        "fn small(body, most) {\n\
             if body.class == \"planet\" { return false; }\n\
             body.radius > most // too small to land on\n\
         }\n\
         let body = all(\"body\").filter(|body| small(body, params.most)).nearest(fleet);\n\
         if body == () { fleet.log(\"orders_not_possible\", `no ${`${params.most}`} km`); return false; }\n\
         true",
    );
    let explanation = explain(&game, "Survey 2");
    let rule = &step(&explanation, "standing").rules[0];
    let body = rule.body.as_ref().unwrap();
    assert_eq!(rule.fate, Fate::Declined);
    assert_eq!(
        removals(&body.searches[0]),
        [(1, "body.class == \"planet\" | true".into()), (1, "body.radius > most | false".into())]
    );
    assert_eq!(leaves(&body.reasons, ""), ["body == () | () == ()"]);
    let place = body.decided_at.as_ref().unwrap();
    assert_eq!((place.line, place.column, place.end_column), (6, 4, 14));
    assert!(
        matches!(&rule.notes[..], [Happening::Event { text, .. }] if &**text == "no 2000.0 km")
    );
}

#[test]
fn results_are_followed_through_the_language() {
    let cases: [(&str, &[&str]); 10] = [
        (
            "for ship in all(\"ship\").filter(|s| s.id > 1) { } fleet.id == 1",
            &["fleet.id == 1 | 2 == 1"],
        ),
        ("let items = [1, 2]; items.all(|item| item > items[0])", &["1: item > items[0] | 1 > 1"]),
        ("let near = fleet.x > 5; let n = 2; n == 2 && near", &["fleet.x > 5 | 0 > 5"]),
        ("let ok = 1 > 2; ok = fleet.id == 9; ok", &["ok | false"]),
        (
            "fleet.id == 1 || fleet.id in [3, 4]",
            &["fleet.id == 1 | 2 == 1", "fleet.id in [3, 4] | 2 in [3, 4]"],
        ),
        ("switch fleet.id { 1 => true, _ => false }", &["fleet.id | 2"]),
        ("if fleet.id > 7 { return true; } false", &["fleet.id > 7 | 2 > 7"]),
        (
            "for n in 0..4 { if n < 2 { continue; } if n * 2 == 6 { return false; } } true",
            &["n * 2 == 6 | 6 == 6"],
        ),
        (
            "all(\"ship\").all(|s| { if s.id == 2 { return false; } true })",
            &["Bounty: s.id == 2 | 2 == 2"],
        ),
        ("0.00001 > 0.00002", &["0.00001 > 0.00002 | 0.00001 > 0.00002"]),
    ];
    for (script, expected) in cases {
        let explanation = explain(&with_order(script), "Survey 2");
        let body = step(&explanation, "standing").rules[0].body.as_ref().unwrap();
        assert_eq!(leaves(&body.reasons, ""), expected, "{script}");
    }
}

#[test]
fn a_wrapped_script_is_followed_into_the_one_it_replaces() {
    let game = modded(&[("rules/conditions/fuel_at_most.rhai", "fleet.id > 0 && previous()")]);
    let explanation = explain(&game, "Survey 2");
    let condition = step(&explanation, "conditional").rules[0].condition.as_ref().unwrap();
    assert_eq!(
        leaves(&condition.reasons, ""),
        [format!("Bounty: {FUEL_TEST} | 3300000 <= 3000000")]
    );
    assert_eq!(condition.decided_at.as_ref().map(|place| place.column), Some(17));
}

#[test]
fn each_reason_for_skipping_is_told() {
    let skip = |game: &Runtime, fleet, name| step(&explain(game, fleet), name).skipped.clone();
    let game = loaded(aurora(), &WORLD.replace("fuel: 33000", "fuel: 33000, overhaul_ends: 500"));
    let Some(Skip::Select(select)) = skip(&game, "Survey 2", "conditional") else { panic!() };
    assert_eq!(&*select.reasons[0].text, "fleet.in_service");
    assert_eq!(leaves(&select.reasons, ""), ["Bounty: ship.overhaul_ends <= now() | 500 <= 0"]);
    assert_eq!(skip(&game, "Survey 2", "standing"), Some(Skip::NoRules));

    let short = tools::explain(&game, game.find("fleet", 1).unwrap(), 30.0).unwrap();
    let Some(Skip::When(when)) = &step(&short, "standing").skipped else { panic!() };
    assert_eq!(leaves(&when.reasons, ""), ["increment() > params.longer_than | 30 > 60"]);

    let mut game = loaded(aurora(), WORLD);
    game.advance(60.0).unwrap();
    assert_eq!(skip(&game, "Survey 1", "conditional"), Some(Skip::Diverted { by: 1 }));

    let schedule = r#"{
        "standing": (every: "5d"),
        "first_only": (each: "fleet", visit: "first", script: "halt"),
        "halting": (each: "fleet", script: "halt"),
    }"#;
    let mut game = modded(&[
        ("catalogues/schedule.ron", schedule),
        ("rules/first.rhai", r#"[get("fleet", 1)]"#),
        (
            "rules/halt.rhai",
            "if fleet.ignore_standing { end_pass(); } fleet.ignore_standing = true;",
        ),
    ]);
    game.skip_step("movement").unwrap();
    assert_eq!(skip(&game, "Survey 2", "standing"), Some(Skip::NotDue { every: 5.0 * DAY }));
    assert_eq!(skip(&game, "Survey 2", "movement"), Some(Skip::LeftToGame));
    assert_eq!(skip(&game, "Survey 2", "first_only"), Some(Skip::NotVisited));
    let by = Some("Survey 1".into());
    assert_eq!(skip(&game, "Survey 2", "halting"), Some(Skip::PassEnded { by }));
}

#[test]
fn a_fault_an_ended_scan_and_a_dormant_rule_are_told() {
    let explanation = explain(&with_order("let a = 1;\nthrow \"broken\";"), "Survey 2");
    let standing = step(&explanation, "standing");
    assert_eq!(fates(standing), [Fate::Fault, Fate::AfterFault]);
    assert_eq!(standing.rules[0].body.as_ref().unwrap().decided_at.as_ref().unwrap().line, 2);
    let faults: Vec<_> = explanation.faults().map(|fault| fault.error.message()).collect();
    assert_eq!(faults, ["broken"]);

    let game = with_order("end_scan(); false");
    assert_eq!(fates(step(&explain(&game, "Survey 2"), "standing")), [Fate::Declined, Fate::Ended]);

    let explanation = explain(&loaded(aurora(), &game.save_text(Format::Ron)), "Survey 2");
    let rule = &step(&explanation, "standing").rules[0];
    assert_eq!((&*rule.order, rule.fate), ("own", Fate::Dormant));
}

#[test]
fn a_route_is_shown_and_so_is_the_lack_of_one() {
    let world = |stabilised: bool| {
        let points = format!(
            r#"jump_point: [
                (id: 1, system: 1, x: 3e9, link: 2, explored_by: [1], stabilised: {stabilised}),
                (id: 2, system: 2, x: 4.96e7, link: 1, explored_by: [1]),
            ], ship_class:"#
        );
        WORLD
            .replace(r#"name: "Sol")"#, r#"name: "Sol"), (id: 2, name: "Vega")"#)
            .replace(r#""Earth", system: "Sol""#, r#""Earth", system: "Vega""#)
            .replace("ship_class:", &points)
    };
    let body = |stabilised| {
        let explanation = explain(&loaded(aurora(), &world(stabilised)), "Survey 1");
        step(&explanation, "conditional").rules[0].body.clone().unwrap()
    };
    let open = body(true);
    assert_eq!((open.searches[0].systems, open.searches[0].left), (Some(2), 1));
    assert_eq!(
        (&open.routes[0].through[..], open.routes[0].distance),
        (&["Vega".into()][..], Some(3.1e9))
    );
    assert_eq!(removals(&body(false).searches[0]), [(1, "no route".into())]);
}

#[test]
fn a_range_and_a_key_make_a_search_too() {
    let script =
        r#"all("body").near(fleet, 1.497e8).filter(|b| b.id > 0).min_by(|b| b.radius) == ()"#;
    let explanation = explain(&with_order(script), "Survey 2");
    let search = &step(&explanation, "standing").rules[0].body.as_ref().unwrap().searches[0];
    assert_eq!(
        (&*search.sought, search.candidates, search.found.as_deref()),
        ("bodies", 2, Some("Earth"))
    );
    assert_eq!(removals(search), [(1, "beyond 149700000".into())]);
}

/// The engine's own run is the witness, for the rehearsals and for the copy that they were made in.
#[test]
fn explanations_agree_with_what_happens_in_every_game() {
    for (name, mut game) in games() {
        game.load_demo().unwrap();
        let (seconds, mut accounts) = (game.packs().step(), 0);
        let kind = ["droid", "fleet"].into_iter().find(|kind| game.all(kind).is_ok()).unwrap();
        let kind = if name == "horizon" { "ship" } else { kind };
        for round in 0..4 {
            let entities = game.all(kind).unwrap().into_iter().skip(round).step_by(4);
            let explained: Vec<_> =
                entities.map(|one| (one, tools::explain(&game, one, seconds).unwrap())).collect();
            let records = game.advance(seconds).unwrap();
            for (entity, explanation) in explained {
                let rules = || explanation.steps.iter().flat_map(|step| &step.rules);
                let own = records.iter().filter(|record| record.entity == Some(entity));
                let mut kept = Vec::from_iter(own.filter_map(|record| match &record.what {
                    Happening::Rule { order, kept: true, .. } => Some(order),
                    _ => None,
                }));
                let mut told = Vec::from_iter(
                    rules().filter(|rule| rule.fate == Fate::Kept).map(|rule| &rule.order),
                );
                [&mut kept, &mut told].into_iter().for_each(Vec::dedup);
                assert_eq!(told, kept, "{name}: {}", explanation.name);
                let queue = game.queue(entity).unwrap_or_default();
                let after = explanation.queue_after.iter().map(|order| &order.action);
                assert!(after.eq(queue.iter().map(|order| &order.action)), "{name}");
                for account in rules().flat_map(|rule| rule.condition.iter().chain(&rule.body)) {
                    assert!(account.decided_at.is_some(), "{name}: {}", account.script);
                    accounts += 1;
                }
            }
        }
        assert!(accounts > 0, "{name}");
    }
}

#[test]
fn the_command_leads_with_the_answer() {
    let folder = Folder::new(&[("world.ron", &surveyors())]);
    let run = |args: &[&str]| folder.run(&[&["explain", "world.ron", "--entity"], args].concat());
    let output = run(&["fleet:Survey 2"]);
    let lines: Vec<_> = output.stdout.lines().map(str::trim).collect();
    assert_eq!(
        (output.status, lines[0]),
        (0, "Survey 2 acted on `survey_nearest_body` in `standing`.")
    );
    for line in [
        "queue after:  geological_survey Vesta",
        &format!("Bounty: `{FUEL_TEST}` is false: 3300000 <= 3000000"),
        "nearest of 7 bodies: found Vesta",
        "2 beyond 10,000,000,000",
        "2. move_to_geosurvey_system: not reached, as rule 1 ended the scan",
    ] {
        assert!(lines.contains(&line), "{line} in\n{}", output.stdout);
    }

    // In the second day it is on its way, at 2,000 km/s.
    let later = run(&["fleet:2", "--at", "1d", "--json"]).json();
    assert_eq!(
        (&later["start"], &later["queue_before"][0]["target"]),
        (&DAY.into(), &"Vesta".into())
    );
    assert_eq!(later["steps"][0]["rules"][0]["condition"]["decided_at"]["line"], 2);
    assert_eq!(
        later["steps"][1]["notes"][0]["details"]["distance"].as_f64().unwrap().round(),
        2000.0 * DAY
    );
    assert_eq!(later["steps"][2]["skipped"]["why"], "select");
    assert_eq!(folder.read("world.ron"), surveyors());

    for (entity, cause) in
        [("Survey 2", "KIND:NAME"), ("flet:1", "did you mean `fleet`"), ("fleet:Nobody", "Nobody")]
    {
        let output = run(&[entity]);
        assert!(output.status == 2 && output.stderr.contains(cause), "{}", output.stderr);
    }
}
