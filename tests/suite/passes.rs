//! What the schedule offers a game of its own: profiles, visiting orders and several kinds of subject.

use watchbill::{Happening, Loader, Runtime};

use crate::support::{Folder, assert_error, faults};

const FARM: &[(&str, &str)] = &[
    ("catalogues/pack.ron", r#"(name: "farm", step: "10s", run_for: "1min")"#),
    (
        "catalogues/schema.ron",
        r#"{
            "field": (role: "system"),
            "habits": (catalogue: true, fields: {"rules": "rules"}),
            "hen": (role: "place", fields: {"habit": "habits?", "follows": "hen?", "own": "rules"}),
            "fox": (role: "place", fields: {"own": "rules"}),
        }"#,
    ),
    (
        "catalogues/habits.ron",
        r#"{"busy": (rules: {
            "first": (order: "say", params: (word: "cluck"), continues: true),
            "second": (order: "say", params: (word: "peck")),
            "third": (order: "say", params: (word: "doze")),
        })}"#,
    ),
    ("catalogues/orders.ron", r#"{"say": (script: "say",  params: (word: ""))}"#),
    (
        "catalogues/schedule.ron",
        r#"{"hens": (each: "hen", rules_of: "habit"), "foxes": (each: "fox", rules: "own")}"#,
    ),
    ("rules/say.rhai", "print(`${hen.id} ${params.word}`); true"),
];

/// Hen 1 follows 2, which follows a ring of 3 and 4. Hen 5 has no habit, and follows no one.
const YARD: &str = r#"(field: [(id: 1)], hen: [
    (id: 1, habit: "busy", follows: 2), (id: 2, follows: 4), (id: 3, follows: 4), (id: 4, follows: 3), (id: 5),
])"#;

fn farm(tweak: &[(&str, &str)]) -> watchbill::Result<Runtime> {
    let manifest = [("catalogues/pack.ron", r#"(name: "tweak", depends: ["farm"])"#)];
    let (base, tweak) = (Folder::new(FARM), Folder::new(&[&manifest, tweak].concat()));
    let mut game =
        Runtime::new(Loader::new().pack(base.path("")).with_mod(tweak.path("")).load()?)?;
    game.load_text("yard.ron", YARD)?;
    Ok(game)
}

fn said(game: &mut Runtime) -> String {
    let records = game.advance(10.0).unwrap();
    assert!(faults(&records).is_empty(), "{records:?}");
    let printed = records.into_iter().filter_map(|record| match record.what {
        Happening::Printed(text) => Some(text.to_string()),
        _ => None,
    });
    printed.collect::<Vec<_>>().join(", ")
}

fn visiting(script: &str) -> Runtime {
    let schedule = r#"{"hens": (rules_of: None, rules: "own"), "roll": (each: "hen", visit: "visit", script: "call")}"#;
    farm(&[
        ("catalogues/schedule.ron", schedule),
        ("rules/visit.rhai", script),
        ("rules/call.rhai", "print(hen.id)"),
    ])
    .unwrap()
}

#[test]
fn an_entity_runs_its_profiles_rules_and_one_that_continues_does_not_stop_the_scan() {
    assert_eq!(said(&mut farm(&[]).unwrap()), "1 cluck, 1 peck");
}

#[test]
fn a_mod_changes_moves_and_removes_a_profiles_rules_by_key() {
    let habits = r#"{"busy": (rules: {
        "second": (removed: true),
        "third": (params: (word: "sleep")),
        "early": (like: "first", params: (word: "wake"), before: "first"),
    })}"#;
    assert_eq!(
        said(&mut farm(&[("catalogues/habits.ron", habits)]).unwrap()),
        "1 wake, 1 cluck, 1 sleep"
    );
}

#[test]
fn the_rules_may_be_one_rows_for_all_or_those_of_a_derived_field() {
    let schema = r#"{"hen": (fields: {"copied": (derived: "hen.follows?.habit ?? hen.habit")})}"#;
    for (holder, hens) in [("habits:busy", 5), ("copied", 1)] {
        let schedule = format!(r#"{{"hens": (rules_of: "{holder}")}}"#);
        let mut game =
            farm(&[("catalogues/schedule.ron", &schedule), ("catalogues/schema.ron", schema)])
                .unwrap();
        assert_eq!(said(&mut game).matches("peck").count(), hens);
    }
}

#[test]
fn mistakes_in_profiles_are_placed() {
    for (file, text, cause, underlined) in [
        (
            "schedule",
            r#"{"hens": (rules_of: "habits:bussy")}"#,
            "did you mean `busy`?",
            "habits:bussy",
        ),
        ("schedule", r#"{"hens": (rules_of: "x")}"#, "does not refer to an entity or a row", "x"),
        ("schedule", r#"{"hens": (rules_of: "follows")}"#, "`hen` has no field `rules`", "follows"),
        ("habits", r#"{"busy": (rules: {"first": (order: "sya")})}"#, "did you mean `say`?", "sya"),
    ] {
        let error = farm(&[(&format!("catalogues/{file}.ron"), text)]).err().unwrap();
        assert_error(&error, cause, underlined);
    }
}

#[test]
fn a_row_that_is_run_for_another_kind_is_a_fault() {
    let mut game = farm(&[]).unwrap();
    game.load_text("den.ron", r#"(field: [(id: 1)], fox: [(id: 1, own: [(order: "say")])])"#)
        .unwrap();
    let records = game.advance(10.0).unwrap();
    assert_error(&faults(&records)[0].error, "the script of this row is not for a `fox`", "say");
    let error = farm(&[("rules/say.rhai", "hen.id > wrod")]).err().unwrap();
    assert_error(&error, "there is no variable `wrod`", "wrod");
}

#[test]
fn text_is_sorted_whatever_its_case() {
    let by = |keys| visiting(&format!(r#"all("hen").sorted_by(|hen| {keys}[hen.id - 1])"#));
    assert_eq!(said(&mut by(r#"["b", "Z", "B", "ab", "A"]"#)), "5, 4, 1, 3, 2");
    for (keys, cause) in [
        (r#"["b", 1, "c", "d", "e"]"#, "a number for one member and text for another"),
        (r#"["b", (), "c", "d", "e"]"#, "must give a number or text"),
    ] {
        let records = by(keys).advance(10.0).unwrap();
        assert!(faults(&records)[0].error.message().contains(cause), "{records:?}");
    }
}

#[test]
fn a_visit_script_says_who_goes_when() {
    assert_eq!(
        said(&mut visiting(r#"all("hen").filter(|hen| hen.id != 2).sorted_by(|hen| hen.id % 2)"#)),
        "4, 1, 3, 5"
    );
    let chains = r#"let groups = all("hen").chain_order(|hen| hen.follows);
        for group in groups { print(`${group.len} together`); }
        groups"#;
    assert_eq!(
        said(&mut visiting(chains)),
        "2 together, 1 together, 1 together, 1 together, 3, 4, 2, 1, 5"
    );
    let records = visiting(r#"all("field")"#).advance(10.0).unwrap();
    assert!(faults(&records)[0].error.message().contains("must give entities of the step's kind"));
}

#[test]
fn a_step_repeats_for_as_long_as_its_when_holds() {
    for (times, expected) in [(0, ""), (2, "1, 2"), (9, "1, 2, 3")] {
        let schedule = format!(
            r#"{{"hens": (repeat: 0), "hop": (script: "hop", when: "near", repeat: {times})}}"#
        );
        let hop = r#"let hen = get("hen", 1); hen.x += 1; print(hen.x.to_int())"#;
        let files = [
            ("catalogues/schedule.ron", &*schedule),
            ("rules/hop.rhai", hop),
            ("rules/near.rhai", r#"get("hen", 1).x < 3"#),
        ];
        assert_eq!(said(&mut farm(&files).unwrap()), expected);
    }
}

#[test]
fn a_shuffle_follows_the_seed_and_gives_every_order() {
    let mut game = visiting(r#"all("hen").filter(|hen| hen.id <= 3).shuffled()"#);
    let mut draw = |seed| {
        game.set_seed(seed);
        said(&mut game)
    };
    assert_eq!(draw(7), draw(7));
    assert_eq!((0..60).map(draw).collect::<std::collections::HashSet<_>>().len(), 6);
}

#[test]
fn a_pack_sets_the_length_and_the_unit_of_a_run() {
    let folder = Folder::new(&[FARM, &[("tests/worlds/demo.ron", YARD)]].concat());
    let output = folder.run(&["run"]);
    assert!(output.stdout.contains("From second 0 to second 60"), "{}", output.stdout);
    assert_eq!(output.stderr.matches("1 peck").count(), 6);
}

#[test]
fn a_place_must_name_its_system_if_there_are_several() {
    let error =
        farm(&[]).unwrap().load_text("two.ron", "(field: [(id: 1), (id: 2)], hen: [(id: 1)])");
    assert_error(&error.unwrap_err(), "this `hen` needs `system`", "(");
}

#[test]
fn a_script_can_test_a_condition_with_its_own_params_but_not_for_ever() {
    let conditions = r#"{"past": (script: "past", params: (id: 3)), "itself": (script: "itself")}"#;
    let asking = |script| {
        let files = [
            ("catalogues/conditions.ron", conditions),
            ("rules/past.rhai", "hen.id > params.id"),
            ("rules/itself.rhai", r#"holds(hen, "itself")"#),
            ("rules/say.rhai", script),
        ];
        farm(&files).unwrap()
    };
    let script = r#"print([holds(hen, "past"), holds(hen, "past", #{ id: 0 })]); end_scan(); true"#;
    assert_eq!(said(&mut asking(script)), "[false, true]");
    let records = asking(r#"holds(hen, "itself")"#).advance(10.0).unwrap();
    assert!(faults(&records)[0].error.message().contains("nest more than 24 deep"));
}
