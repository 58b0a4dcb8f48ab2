//! A script that asks for too much ends as a fault of its rule, as `docs/limits.md` says.

use std::sync::atomic::{AtomicUsize, Ordering};

use watchbill::{Error, Format, Happening, Record, Runtime};

use crate::support::{DAY, Folder, assert_error, faults};

/// Text of 512 KB, and an array of 100,000 numbers.
const BIG: &str = r#"let big = "x"; for i in 0..19 { big = `${big}${big}`; }"#;
const LONG: &str = "let long = []; long.pad(100_000, 0);";

/// What is left of a script's steps after copies of the text, at 2,048 each, is some 200,000.
const NEARLY: &str = "for i in 0..4780 { let copy = big; }";

/// A game in which each of so many bots runs a script as its one rule. Its setting and its
/// condition's params take 100 steps to use.
fn files(script: &str, bots: u32) -> Folder {
    let bots: String =
        (1..=bots).map(|id| format!(r#"(id: {id}, list: [(order: "go")]),"#)).collect();
    let list = format!("[{}]", "0,".repeat(1600));
    Folder::new(&[
        ("catalogues/pack.ron", r#"(name: "bots")"#),
        (
            "catalogues/schema.ron",
            r#"{"bot": (queue: true, fields: {"list": "rules", "n": "int", "seen": "[note]"}),
                "note": (fields: {"text": "text", "by": "bot?"})}"#,
        ),
        ("catalogues/schedule.ron", r#"{"think": (each: "bot", rules: "list")}"#),
        ("catalogues/orders.ron", r#"{"go": (script: "go")}"#),
        ("catalogues/actions.ron", r#"{"idle": ()}"#),
        ("catalogues/events.ron", r#"{"news": ()}"#),
        (
            "catalogues/conditions.ron",
            &format!(r#"{{"yes": (script: "yes", params: (l: {list}))}}"#),
        ),
        ("catalogues/settings.ron", &format!(r#"{{"table": {list}}}"#)),
        ("rules/yes.rhai", "true"),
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
    assert!(fault.error.span().unwrap().file().ends_with(".rhai"));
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
    let nearly = format!("{BIG} {NEARLY}");
    assert!(faults(&game(&nearly, 1).advance(DAY).unwrap()).is_empty());
    check(&format!(r#"{nearly} for i in 0..99 {{ "".pad(1_000_000, "x"); }}"#), "has not finished");
    check(&format!("{nearly} for i in 0..4 {{ [].pad(1_000_000, 0); }}"), "has not finished");
}

/// Checks that 4,000 turns of a loop fit in the last 200,000 steps, unless each does something.
#[track_caller]
fn check_cost(before: &str, each: &str) {
    let script = |each| format!("{BIG} {NEARLY} {before} for turn in 0..4000 {{ {each} }}");
    assert!(faults(&game(&script(""), 1).advance(DAY).unwrap()).is_empty(), "{before}");
    check(&script(each), "has not finished");
}

#[test]
fn large_constants_are_paid_for_at_each_use() {
    let entries: String = (0..400).map(|index| format!("k{index}: 0,")).collect();
    let ranges: String = (0..1600).map(|it| format!("{it}00..{it}99 => 0,")).collect();
    check_cost("", &format!("let map = #{{ {entries} }};"));
    check_cost("", &format!(r#"let text = "{}";"#, "x".repeat(25_600)));
    check_cost("", &format!("switch -1 {{ {ranges} }}"));
    check_cost("", "let table = settings :: table;");
    check_cost("const TABLE = settings::table; fn table() { global::TABLE }", "table();");
    check_cost("", r#"bot.holds("yes");"#);
}

#[test]
fn a_large_constant_costs_no_less_when_lowered() {
    let text = "x".repeat(60_000);
    check(&format!(r#"let text = "{text}"; for i in 0..50_000 {{ text; }}"#), "has not finished");
    check("for i in 0..100_000 { settings::table; }", "has not finished");
}

#[test]
fn slow_functions_and_caught_errors_are_paid_for() {
    let text = r#"let text = ""; text.pad(1000, "x");"#;
    check_cost(text, "text.to_upper();");
    check_cost(text, r#"text.split("");"#);
    check_cost(text, "text.chars();");
    // One use of this text takes 30 steps.
    let longer = r#"let text = ""; text.pad(7680, "x");"#;
    check_cost(longer, "[[[[[[[[text]]]]]]]];");
    check_cost("", "try { throw 1; } catch {}");
    check_cost("", "try { throw 1; } catch (error) {}");
    let notes = r#"for i in 0..100 { create("note", #{ name: `note ${i}` }); }"#;
    let script = r#"for i in 0..1000 { try { get("note", "nothing"); } catch {} }"#;
    check(&format!("{BIG} {NEARLY} {notes} {script}"), "has not finished");
}

#[test]
fn what_pays_its_way_works_as_in_rhai() {
    let script = r#"
        let text = "Héllo, world";
        let seen = [];
        try { throw "up"; } catch { seen.push(text.to_upper()); }
        try { try { throw "up"; } catch { throw; } } catch (error) { seen.push(error); }
        for letter in text.chars(1, 2) { seen.push(`${letter}`); }
        let numbers = [3, 1, 1, 2];
        numbers.sort();
        numbers.dedup(|one, other| one == other);
        text.crop(0, 5);
        print(`${seen} ${numbers} ${text} ${text.index_of("l")} ${settings::table.len}`);"#;
    let records = game(script, 1).advance(DAY).unwrap();
    let expected = r#"["HÉLLO, WORLD", "up", "é", "l"] [1, 2, 3] Héllo 2 1600"#;
    assert!(records.iter().any(|it| it.what == Happening::Printed(expected.into())), "{records:?}");
    check("const LIST = [2, 1]; LIST.sort();", "constant");
    check(r#"[1, 2].dedup(|one, other| { throw "up" });"#, "up");
}

#[test]
fn long_lists_are_paid_for_when_searched_or_moved() {
    let seen = r#"let note = create("note", #{}); for i in 0..8000 { bot.seen.push(note); }"#;
    check_cost(seen, "bot.seen.insert(0, note);");
    let other = format!(r#"{seen} let other = create("note", #{{}});"#);
    check_cost(&other, "bot.seen.remove(other);");
    let script = r#"for i in 0..200 { delete(create("note", #{})); }"#;
    check(&format!("{BIG} {NEARLY} {seen} {script}"), "has not finished");

    let script = r#"let notes = [create("note", #{}), create("note", #{}), create("note", #{})];
        for i in 0..3000 { bot.seen.push(notes[i % 3]); }
        delete(notes[0]);
        bot.seen.remove(notes[2]);"#;
    let mut game = game(script, 1);
    game.advance(DAY).unwrap();
    let rest = vec![game.find("note", 2).unwrap().into(); 1000];
    assert_eq!(game.get(game.find("bot", 1).unwrap(), "seen").unwrap(), rest.into());
}

#[test]
fn a_change_that_fails_is_paid_for() {
    let queue = r#"for i in 0..500 { bot.enqueue("idle"); }"#;
    let script = "for i in 0..500 { try { bot.queue = [i]; } catch {} }";
    check(&format!("{BIG} {NEARLY} {queue} {script}"), "has not finished");
}

#[test]
fn a_name_is_found_as_names_come_and_go() {
    let script = r#"
        let one = create("note", #{ name: "a" });
        let ids = [lookup("note", "a")?.id];
        let other = create("note", #{ name: "a" });
        ids.push(lookup("note", "a")?.id);
        one.name = "b";
        ids += [lookup("note", "a")?.id, lookup("note", "b")?.id];
        delete(other);
        try { create("note", #{ name: "b", by: 9 }); } catch {}
        print(ids + [lookup("note", "a")?.id, lookup("note", "b")?.id]);"#;
    let records = game(script, 1).advance(DAY).unwrap();
    let expected = Happening::Printed("[1, (), 2, 1, (), 1]".into());
    assert!(records.iter().any(|record| record.what == expected), "{records:?}");
}

#[test]
fn a_race_cannot_be_caught() {
    let script = "let a = [1]; let f = || a; loop { try { a.filter(|n| a[0] > 0); } catch {} }";
    check(script, "whose own method is calling it");
}

#[test]
fn a_collection_of_long_labels_is_too_large_to_show() {
    let seen = r#"let note = create("note", #{ name: big }); bot.seen = [note, note, note];"#;
    check(&format!("{BIG} {seen} `${{bot.seen}}`;"), "too large");
}

#[test]
fn a_label_that_is_made_of_labels_ends() {
    let folder = files("print(bot);", 1);
    let fields = r#""n": "int", "list": "rules", "title": (derived: "`${bot}${bot}${bot}`")"#;
    let schema = format!(r#"{{"bot": (label: "title", fields: {{{fields}}})}}"#);
    folder.write("catalogues/schema.ron", schema);
    let output = folder.run(&["run", "world.ron", "--for", "1d"]);
    assert!(output.stderr.contains("nest more than 24 deep"), "{}", output.stderr);
    assert!(output.stderr.contains("for bot `bot:1`"), "{}", output.stderr);
}

#[test]
fn deep_expressions_in_deep_calls_do_not_overflow_the_stack() {
    let sum = " - 1".repeat(120);
    let output = files(&format!("fn f(n) {{ f(n + 1){sum} }} f(0);"), 1).run(&["run", "world.ron"]);
    assert!(output.stderr.contains("call each other too deeply"), "{}", output.stderr);

    let folder = files("print(bot.f0);", 1);
    let fields = (0..20).map(|it| format!(r#""f{it}": (derived: "bot.f{}{sum}"),"#, it + 1));
    let fields = String::from_iter(fields) + r#""f20": "int", "n": "int", "list": "rules""#;
    folder.write("catalogues/schema.ron", format!(r#"{{"bot": (fields: {{{fields}}})}}"#));
    let output = folder.run(&["run", "world.ron", "--for", "1d"]);
    assert!(output.stderr.contains("-2400"), "{}", output.stderr);
}

#[test]
fn a_game_can_measure_memory_for_itself() {
    static MEGABYTES: AtomicUsize = AtomicUsize::new(0);
    // Memory is measured after each 16 MB of values.
    let mut game = game(&format!("{BIG} for i in 0..400 {{ let copy = big; }}"), 1);
    game.set_interpreted(true);
    game.set_memory_gauge(|| MEGABYTES.fetch_add(100, Ordering::Relaxed) << 20);
    let records = game.fork().advance(DAY).unwrap();
    assert!(faults(&records)[0].error.message().contains("more than 512 MB"));
    game.set_memory_gauge(|| 0);
    assert!(faults(&game.advance(DAY).unwrap()).is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn an_array_that_holds_itself_is_freed() {
    let circle = "fn circle(text) { let a = [text]; let f = || a; a += [f]; }";
    let script = format!("{BIG} {circle} for i in 0..128 {{ circle(big + i); }}");
    // The circles take 64 MB a day.
    let output =
        files(&script, 1).run_in_shell(r#"ulimit -v 600000; "$0" run world.ron --for 10d"#);
    assert_eq!(output.status, 0, "{}", output.stderr);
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
    let variables: String =
        (0..200).map(|index| format!("let copy_{index} = [long, long];")).collect();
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

/// The game, with other text in one file.
#[track_caller]
fn refusal(path: &str, text: &str) -> Error {
    let folder = files("", 1);
    folder.write(path, text);
    folder.runtime().and_then(|mut game| game.load_file(folder.path("world.ron"))).unwrap_err()
}

fn each(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

#[test]
fn a_catalogue_cannot_swell() {
    let check = |rows: String, cause, underlined| {
        let error = refusal("catalogues/events.ron", &format!("{{{rows}}}"));
        assert_error(&error, cause, underlined);
    };
    check(each(10_001, |it| format!(r#""e{it}": (),"#)), "at most 10000 rows", "e10000");
    let copies = each(200, |it| format!(r#""e{it}": (like: "a"),"#));
    let params = each(1000, |it| format!("p{it}: 0,"));
    check(format!(r#""a": (params: ({params})), {copies}"#), "more than 100000 rows", "a");
    let text = "x".repeat(1 << 20);
    check(format!(r#""a": (description: "{text}"), {copies}"#), "copies more than 32 MB", "a");
    let keys = each(101, |it| format!(r#""e{it}","#));
    check(format!(r#""a": (was: [{keys}])"#), "at most 100 earlier keys", "a");
    let label = format!(r#""a": (description: "{{p}}", params: (p: "{text}"))"#);
    check(label, "more than 4096 bytes of params", "{p}");
}

#[test]
fn a_script_cannot_be_too_long_for_rhai() {
    let name = "n".repeat(129);
    assert_error(&refusal("rules/go.rhai", &format!("let {name} = 1;")), "at most 128", &name);
    let variables = each(300, |it| format!("let v{it} = 0; {{ [].push(1); }}\n"));
    check(&variables, "too many variables");
    for script in ["\n".repeat(65_534) + "true", "true".to_string() + " ".repeat(65_534).as_str()] {
        assert_error(&refusal("rules/go.rhai", &script), "at most 65534 lines", "true");
    }

    let folder = files("", 1);
    let command = |it| format!(r#""c{it}": (script: "long", args: {{"a{it}": "int"}}),"#);
    folder.write("catalogues/commands.ron", format!("{{{}}}", each(20, command)));
    folder.write("rules/long.rhai", format!("// {}\n", "x".repeat(1000)).repeat(1000));
    assert!(folder.runtime().err().unwrap().message().contains("pass 16 MB"));
}

#[test]
fn checking_ends_however_a_script_multiplies() {
    for (first, pair) in [("#{ n: bot.n }", "#{ x: a, y: a }"), ("[1]", "[a, a]")] {
        let script = format!("let a = {first}; {}", format!("let a = {pair};").repeat(60));
        assert!(files(&format!("if bot.n < 0 {{ {script} }}"), 1).runtime().is_ok());
    }
}

#[test]
fn the_columns_of_a_world_have_a_largest_size() {
    // Each note is taken to hold its default, of 1 MB.
    let folder = files(r#"for i in 0..4096 { create("note", #{}); }"#, 1);
    let field = format!(r#"(type: "text", default: "{}")"#, "x".repeat(1 << 20));
    let schema = folder.read("catalogues/schema.ron");
    folder.write("catalogues/schema.ron", schema.replace(r#": "text""#, &format!(": {field}")));
    let output = folder.run(&["run", "world.ron", "--for", "1d"]);
    assert!(output.stderr.contains("take at most 4 GB"), "{}", output.stderr);
}

#[test]
fn after_load_cannot_flood_a_file() {
    let error = refusal("rules/after_load.rhai", r#"loop { warn("again"); }"#);
    assert_error(&error, "at most 1000 warnings", "warn");
    let script = "for i in 0..2000 { write_row(`list_${i}`, #{ id: 1 }); }";
    assert_error(&refusal("rules/after_load.rhai", script), "at most 1000 lists", "write_row");
}
