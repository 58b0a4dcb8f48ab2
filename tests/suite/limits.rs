//! A script that asks for too much ends as a fault of its rule, as `docs/limits.md` says.

use watchbill::{Format, Happening, Record, Runtime};

use crate::support::{DAY, Folder, assert_error, faults};

/// Text of 512 KB, and an array of 100,000 numbers.
const BIG: &str = r#"let big = "x"; for i in 0..19 { big = `${big}${big}`; }"#;
const LONG: &str = "let long = []; long.pad(100_000, 0);";

/// A game in which each of so many bots runs a script as its one rule.
fn files(script: &str, bots: u32) -> Folder {
    let bots: String =
        (1..=bots).map(|id| format!(r#"(id: {id}, list: [(order: "go")]),"#)).collect();
    Folder::new(&[
        ("catalogues/pack.ron", r#"(name: "bots")"#),
        (
            "catalogues/schema.ron",
            r#"{"bot": (queue: true, fields: {"list": "rules", "n": "int"}), "note": (fields: {"text": "text"})}"#,
        ),
        ("catalogues/schedule.ron", r#"{"think": (each: "bot", rules: "list")}"#),
        ("catalogues/orders.ron", r#"{"go": (script: "go")}"#),
        ("catalogues/actions.ron", r#"{"idle": ()}"#),
        ("catalogues/events.ron", r#"{"news": ()}"#),
        ("rules/go.rhai", &format!("bot.n += 1; {script} true")),
        ("world.ron", &format!("(bot: [{bots}])")),
    ])
}

fn game(script: &str, bots: u32) -> Runtime {
    let folder = files(script, bots);
    let mut game = folder.runtime().unwrap_or_else(|error| panic!("{error}"));
    game.load_file(folder.path("world.ron")).unwrap();
    game
}

/// Checks that the script fails for one cause, lowered or not, and changes nothing.
#[track_caller]
fn check(script: &str, cause: &str) {
    let mut game = game(script, 1);
    let before = game.save_text(Format::Ron);
    let [lowered, interpreted] = [false, true].map(|interpreted| {
        game.load_text("world.ron", &before).unwrap();
        game.set_interpreted(interpreted);
        let records = game.run_pass("think", DAY).unwrap();
        assert!(game.save_text(Format::Ron) == before, "{script}");
        records
    });
    let [fault] = faults(&lowered)[..] else { panic!("no fault in {script}") };
    assert!(fault.error.message().contains(cause), "{script}\n{}", fault.error);
    assert!(fault.error.span().unwrap().file().ends_with("go.rhai"));
    assert!(lowered == interpreted, "{script}");
    let is_left =
        |record: &Record| matches!(record.what, Happening::Printed(_) | Happening::Fault(_));
    assert!(lowered.iter().all(is_left), "{script}");
}

#[test]
fn floods_end() {
    check(r#"loop { bot.enqueue("idle"); }"#, "`queue` holds at most 20000");
    check(r#"loop { bot.list.push(#{ order: "go" }); }"#, "`list` holds at most 20000");
    check(r#"loop { create("note", #{}); }"#, "has not finished");
    check(r#"loop { bot.log("news", "again"); }"#, "has not finished");
    check(r#"loop { print("again"); }"#, "prints at most 4 MB");
    check(&format!(r#"{BIG} bot.log("news", big);"#), "longer than 4096 bytes");
    check(&format!(r#"{BIG} loop {{ create("note", #{{ text: big }}); }}"#), "at most 256 MB");
}

#[test]
fn large_values_are_paid_for_at_each_use() {
    check(&format!("{BIG} for i in 0..6000 {{ let copy = big; }}"), "has not finished");
    check(
        &format!("{BIG} rule.state.big = big; for i in 0..6000 {{ rule.state; }}"),
        "has not finished",
    );
    // Copies of the text use up all but some 200,000 steps, at 2,048 each.
    let nearly = format!("{BIG} for i in 0..4780 {{ let copy = big; }}");
    assert!(faults(&game(&nearly, 1).advance(DAY).unwrap()).is_empty());
    check(&format!(r#"{nearly} for i in 0..99 {{ "".pad(1_000_000, "x"); }}"#), "has not finished");
    check(&format!("{nearly} for i in 0..4 {{ [].pad(1_000_000, 0); }}"), "has not finished");
}

#[test]
fn values_cannot_nest_or_swell_without_end() {
    for script in [
        "let a = []; loop { a = [a]; }",
        "let a = #{}; loop { a = #{ a: a }; }",
        "let f = || 1; loop { let g = f; f = || g; }",
        r#"let a = all("bot"); loop { let b = a; a = all("bot").filter(|bot| b.is_empty); }"#,
    ] {
        check(script, "nests more than 32 deep");
    }
    check(
        &format!("{BIG} let m = #{{}}; for i in 0..999 {{ m[big + i] = 1; }}"),
        "has not finished",
    );
    check(&format!("{BIG} let a = [|| big]; loop {{ a += a; }}"), "too large");
}

#[test]
fn scripts_within_the_limits_finish() {
    let script = r#"let list = []; for i in 0..2000 { list.push(i); }
        for i in 0..2000 { create("note", #{ text: `note ${list[i]}` }); bot.log("news", "made"); }"#;
    let mut game = game(script, 1);
    assert!(faults(&game.advance(DAY).unwrap()).is_empty());
    assert_eq!(game.all("note").unwrap().len(), 2000);
}

#[test]
fn many_scripts_together_cannot_outgrow_the_world_or_the_records() {
    // 512 texts of 512 KB would be 256 MB, and the world holds a little else.
    let mut hoarders = game(&format!(r#"{BIG} create("note", #{{ text: big }});"#), 520);
    assert_eq!(faults(&hoarders.advance(DAY).unwrap()).len(), 9);
    assert_eq!(hoarders.all("note").unwrap().len(), 511);

    // An event of 3,968 bytes weighs 4 KB, so 16 bots can log 1,024 each.
    let script =
        r#"let text = ""; text.pad(3968, "x"); for i in 0..1024 { bot.log("news", text); }"#;
    let mut criers = game(script, 17);
    for _ in 0..2 {
        let records = criers.advance(DAY).unwrap();
        let [fault] = faults(&records)[..] else { panic!("{}", faults(&records).len()) };
        assert!(fault.error.message().contains("at most 64 MB of events"));
    }
}

#[test]
fn a_script_that_keeps_running_away_is_not_run_again_where_it_has() {
    let script =
        format!(r#"print(bot.id); if bot.id % 2 == 1 {{ {BIG} loop {{ let copy = big; }} }}"#);
    let mut game = game(&script, 20);
    let printed = |records: &[Record]| {
        records.iter().filter(|record| matches!(record.what, Happening::Printed(_))).count()
    };
    let days = [(); 3].map(|()| game.advance(DAY).unwrap());
    assert_eq!(days.each_ref().map(|records| printed(records)), [20, 10, 10]);
    for records in &days {
        assert_eq!(faults(records).len(), 10);
        assert!(faults(records).iter().all(|fault| fault.error == faults(&days[0])[0].error));
    }
    assert_eq!(game.get(game.find("bot", 20).unwrap(), "n").unwrap(), 3.into());

    game.load_text("save.ron", &game.save_text(Format::Ron)).unwrap();
    assert_eq!(printed(&game.advance(DAY).unwrap()), 20);
}

#[test]
fn a_rule_that_runs_away_for_everyone_is_reported_once_with_a_count() {
    let output = files(&format!("{BIG} loop {{ let copy = big; }}"), 200).run(&[
        "run",
        "world.ron",
        "--for",
        "30d",
        "--json",
    ]);
    assert_eq!((output.status, output.stderr.matches("error:").count()), (1, 1));
    assert_eq!(output.json()["faults"][0]["count"], 200 * 30);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_held_in_many_places_ends_as_a_fault_under_a_cap() {
    let variables: String = (0..900).map(|index| format!("let copy_{index} = long;")).collect();
    for script in [
        format!("{LONG} {variables}"),
        format!("{LONG} long.extract(0).map(|n| long);"),
        format!(
            "{LONG} fn deep(a) {{ let b = [a, a, a, a, a, a, a, a, a]; let c = b; let d = b; deep(a) }} deep(long);"
        ),
    ] {
        let output =
            files(&script, 1).run_in_shell(r#"ulimit -v 1500000; "$0" run world.ron --for 1d"#);
        assert!(output.stderr.contains("more than 512 MB of memory"), "{}", output.stderr);
        assert_eq!(output.status, 1);
    }
}

#[test]
fn what_a_script_throws_is_cut_short() {
    let records = game(&format!("{BIG} throw big;"), 1).advance(DAY).unwrap();
    assert_eq!(faults(&records)[0].error.message(), "x".repeat(2000) + "...");
}

#[test]
fn repeats_and_pulses_do_not_multiply() {
    let folder = files("", 1);
    folder.write("rules/tiny.rhai", "1e-9");
    folder.write("rules/count.rhai", "bot.n += 1;");
    let inner = r#""count": (each: "bot", script: "count", repeat: 100)"#;
    folder.write(
        "catalogues/schedule.ron",
        format!(r#"{{"outer": (repeat: 11, steps: {{{inner}}})}}"#),
    );
    assert_error(&folder.runtime().err().unwrap(), "multiply to more than 1000", "11");

    let pulses = format!(r#""b": (pulse: "tiny", steps: {{{inner}}})"#);
    folder.write(
        "catalogues/schedule.ron",
        format!(r#"{{"a": (pulse: "tiny", steps: {{{pulses}}})}}"#),
    );
    let mut game = folder.runtime().unwrap();
    game.load_file(folder.path("world.ron")).unwrap();
    game.advance(DAY).unwrap();
    assert_eq!(game.get(game.find("bot", 1).unwrap(), "n").unwrap(), 100_000.into());
}
