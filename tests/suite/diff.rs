//! One world under several sets of rules.

use std::sync::atomic::{AtomicUsize, Ordering};

use watchbill::{
    Loader, Runtime,
    tools::{self, Trial},
};

use crate::{
    outcomes::SCOUT,
    support::{DAY, Folder},
};

const PERCENT: &str = "conditions.fuel_30.params.percent";

fn with_percent(percent: u32) -> Runtime {
    let mut game =
        Runtime::new(Loader::new().set(format!("{PERCENT}={percent}")).load().unwrap()).unwrap();
    game.load_text("world.ron", SCOUT).unwrap();
    game
}

#[test]
fn the_first_difference_and_the_series_are_found() {
    let [base, bolder, timid] = [30, 20, 95].map(with_percent);
    let variants = [("base", &base), ("=1+1", &bolder), ("a,\"b\";@c", &timid)];
    let trial = Trial { total: 20.0 * DAY, step: DAY, seeds: vec![5, 6], series: true };
    let ticks = AtomicUsize::new(0);
    let comparison =
        tools::diff(&variants, &trial, &|| _ = ticks.fetch_add(1, Ordering::Relaxed)).unwrap();
    assert_eq!((ticks.into_inner(), base.time()), (3 * 2 * 20, 0.0));

    assert_eq!(comparison.variants[1].runs[0].first_difference, None);
    let run = &comparison.variants[2].runs[1];
    let first = run.first_difference.as_ref().unwrap();
    assert_eq!(
        (run.seed, first.time, &*first.name, &first.base),
        (Some(6), 4.0 * DAY, "Scout", &None)
    );
    assert_eq!(first.variant.as_ref().unwrap().queue[0].to_string(), "refuel_from_colony Earth");
    assert_eq!((run.flips.len(), run.times.len()), (1, 21));
    // The base gets there on day 12.57.
    assert_eq!(comparison.variants[0].runs[0].outcomes[0].series[12..14], [Some(0.0), Some(1.0)]);

    let csv = comparison.to_csv().unwrap();
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(
        lines[0],
        "variant,seed,bodies_surveyed,fuel_burnt,days_idle,fleets_stranded,flips,faults"
    );
    assert!(lines[3].starts_with("'=1+1,5,1,277.77"), "{csv}");
    assert!(lines[6].starts_with(r#""a,""b"";'@c",6,0,"#) && lines[6].ends_with(",0,1,0"), "{csv}");
}

#[test]
fn the_command_plays_each_value() {
    let folder = Folder::new(&[("world.ron", SCOUT)]);
    let set = format!("{PERCENT}=20,95");
    let output =
        folder.run(&["diff", "world.ron", "--set", &set, "--for", "20d", "--csv", "out.csv"]);
    let text =
        Vec::from_iter(output.stdout.split_whitespace()).join(" ").replace(PERCENT, "percent");
    for part in [
        "percent=20: none",
        "percent=95: day 4, fleet Scout base: no rule acted variant: refuel_at_colony when fuel_30,",
        "base 1 277.78 8.43 0",
        "percent=95 0 (-1) 408 (+130.22) 3 (-5.43) 0",
        "without progress, under percent=95",
    ] {
        assert!(text.contains(part), "{part} in\n{}{}", output.stdout, output.stderr);
    }
    assert_eq!((output.status, folder.read("out.csv").lines().count()), (0, 4));

    let labels = r#"orders.4.description="a,b",c"#;
    let both = folder
        .run(&["diff", "world.ron", "--set", &set, "--set", labels, "--for", "1d", "--json"])
        .json();
    assert_eq!(both["variants"].as_array().unwrap().len(), 1 + 2 * 2);
    assert_eq!(both["variants"][1]["name"], format!(r#"{PERCENT}=20 orders.4.description="a,b""#));
}

#[test]
fn a_mod_is_compared_with_its_own_game_on_that_games_demo() {
    let folder = Folder::new(&[
        ("luck/catalogues/pack.ron", r#"(name: "luck", depends: ["stars"])"#),
        ("luck/catalogues/schedule.ron", r#"{"gift": (script: "gift")}"#),
        ("luck/catalogues/outcomes.ron", r#"{"races": (script: "races")}"#),
        ("luck/rules/gift.rhai", r#"create("race", #{});"#),
        ("luck/rules/races.rhai", r#"all("race").len"#),
        ("luck/tests/worlds/demo.ron", "()"),
    ]);
    let result = folder
        .run(&["diff", "--mod", "luck", "--seeds", "2", "--seed", "7", "--for", "1y", "--json"])
        .json();
    let [base, modded] = [0, 1].map(|variant| &result["variants"][variant]["runs"][1]);
    assert_eq!((&base["seed"], &result["variants"][1]["name"]), (&8.into(), &"mod luck".into()));
    // The demo has two races. The gift comes last in the year, and so changes nothing else.
    assert_eq!(modded["outcomes"][4]["value"], 3.0);
    assert_eq!(
        base["outcomes"].as_array().unwrap()[..],
        modded["outcomes"].as_array().unwrap()[..4]
    );
}

#[test]
fn the_same_rule_with_another_target_is_a_difference() {
    let world = SCOUT.replace("x: 1e9)", r#"x: 1e9), (id: 3, name: "Near", system: 1, x: 1e6)"#);
    let folder = Folder::new(&[
        ("world.ron", &world),
        ("picky/catalogues/pack.ron", r#"(name: "picky", depends: ["aurora"])"#),
        ("picky/rules/lib/survey.rhai", "fn wanted(body, race) { body.id == 2 }"),
    ]);
    let result =
        folder.run(&["diff", "world.ron", "--mod", "picky", "--for", "2d", "--json"]).json();
    let first = &result["variants"][1]["runs"][0]["first_difference"];
    assert_eq!(["base", "variant"].map(|side| &first[side]["queue"][0]["target"]), ["Near", "Far"]);
}

#[test]
fn input_that_cannot_be_used_is_refused_before_any_run() {
    let set = format!("{PERCENT}=20");
    let many = format!("{PERCENT}={}", ["1"; 257].join(","));
    for (args, cause) in [
        (&["diff"][..], "give `--set` or `--mod`"),
        (&["diff", "--set", "conditions.fuel_31.params.percent=1,2"], "did you mean"),
        (&["diff", "--set", &many], "more than 256 variants"),
        (&["diff", "--set", &set, "--seeds", "0"], "--seeds"),
        (&["diff", "--set", &set, "--csv", "nowhere/out.csv"], "cannot write"),
    ] {
        let output = Folder::new(&[]).run(args);
        assert!(output.status == 2 && output.stderr.contains(cause), "{}", output.stderr);
    }
}
