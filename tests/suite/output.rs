//! What every command prints, and where it goes.

use crate::support::Folder;

/// Clears the screen, by both kinds of escape code, rings the bell, and writes backwards.
const CODES: &str = "\u{1b}[2J\u{9b}2J\u{7}\u{202e}";

/// A game with those in every name, in a comment and, where a system allows, in a file's name.
fn hive() -> Folder {
    let test = if cfg!(unix) { "tests/CODES.rhai" } else { "tests/names.rhai" };
    let files = [
        ("catalogues/pack.ron", r#"(name: "hive", run_for: "2d")"#),
        (
            "catalogues/schema.ron",
            r#"{"bee": (doc: "CODES", queue: true, fields: {"jobs": "rules"})}"#,
        ),
        ("catalogues/settings.ron", r#"{"pace": 1}"#),
        ("catalogues/schedule.ron", r#"{"CODES": (each: "bee", rules: "jobs")}"#),
        ("catalogues/orders.ron", r#"{"CODES": (script: "fly")}"#),
        ("catalogues/outcomes.ron", r#"{"pace": (description: ">CODES", script: "pace")}"#),
        ("catalogues/commands.ron", r#"{"name": (script: "name", args: (bee: "bee"))}"#),
        ("rules/fly.rhai", "print(bee.name); if bee.id / 2 == 0 { throw bee.name; } true // CODES"),
        ("rules/pace.rhai", "settings::pace"),
        ("rules/name.rhai", "bee.name"),
        (test, r#"fn test_name() { assert_eq(1, "CODES"); }"#),
        ("tests/worlds/demo.ron", r#"(bee: [(id: 1, name: "CODES", jobs: [(order: "CODES")])])"#),
    ];
    let folder = Folder::new(&[]);
    for (path, text) in files {
        folder.write(&path.replace("CODES", CODES), text.replace("CODES", CODES));
    }
    folder
}

const COMMANDS: [&str; 8] = [
    "run --profile",
    "check",
    "test",
    "list orders",
    "docs",
    "explain --entity bee:1",
    "diff --set settings.pace=2",
    "do tests/worlds/demo.ron name bee=1",
];

fn steers(text: &str) -> bool {
    text.contains(['\u{9b}', '\u{7}', '\u{202e}']) || text.contains("\u{1b}[2J")
}

#[test]
fn an_error_that_a_game_prints_cannot_steer_the_terminal() {
    let mut game = hive().runtime().unwrap();
    let world = format!(r#"(bee: [(id: 1, name: "{CODES}", "{CODES}": 1)])"#);
    let error = game.load_text(&format!("{CODES}.ron"), &world).unwrap_err();
    for shown in [error.to_string(), error.render(true)] {
        assert!(
            shown.contains(r"\u{1b}[2J\u{9b}2J\u{7}\u{202e}.ron") && !steers(&shown),
            "{shown:?}"
        );
    }
    assert!(error.render(true).contains("\u{1b}[0m"));
}

#[test]
fn names_cannot_steer_the_terminal() {
    let folder = hive();
    let mistaken = [format!("run {CODES}"), format!("run --for {CODES}")];
    for line in COMMANDS.into_iter().chain(mistaken.iter().map(String::as_str)) {
        let mut shown = String::new();
        for json in [None, Some("--json")] {
            let args = Vec::from_iter(line.split(' ').chain(json));
            // As on a terminal, where nothing strips the codes.
            let mut command = folder.command(&args);
            let output =
                command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
            shown += str::from_utf8(&[output.stdout, output.stderr].concat()).unwrap();
        }
        assert!(shown.contains("[2J") && !steers(&shown), "{line:?}: {shown:?}");
    }
    assert_eq!(folder.run(&["list", "orders", "--json"]).json()[0]["key"], CODES);
    assert!(folder.run(&["diff", "--set", "settings.pace=2"]).stdout.contains(r">\u{1b}"));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let others = ["completions zsh", "--help", "new my-mod"];
    let files = ["run --save", "test --junit", "diff --set settings.pace=2 --csv"];
    let files = files.map(|line| format!("{line} /dev/stdout"));
    let files = files.iter().map(String::as_str).filter(|_| cfg!(target_os = "linux"));
    for line in COMMANDS.into_iter().chain(others).chain(files) {
        let args = Vec::from_iter(line.split(' '));
        let closed = || std::io::pipe().unwrap().1;
        let (usual, folder) = (hive().run(&args), hive());
        let output = folder.command(&args).stdout(closed()).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), stderr), (Some(usual.status), usual.stderr), "{line}");
        let folder = hive();
        let status = folder.command(&args).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(status.code(), Some(usual.status), "{line}");
    }
}

#[cfg(feature = "lsp")]
#[test]
fn an_editor_that_stops_listening_gets_no_complaint() {
    let messages = [
        r#"{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}"#,
        r#"{"jsonrpc": "2.0", "method": "initialized", "params": {}}"#,
    ];
    let messages = messages.map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    let folder = Folder::new(&[("said", &messages.concat())]);
    let (said, closed) =
        (std::fs::File::open(folder.path("said")).unwrap(), std::io::pipe().unwrap().1);
    let output = folder.command(&["lsp"]).stdin(said).stdout(closed).output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]));
}

#[test]
fn every_option_reads_a_time_as_people_type_it() {
    let folder = hive();
    for (time, days) in [("5d", 5.0), ("36h", 1.5), ("1y", 365.0), ("90 days", 90.0)] {
        let json = |args: &[&str]| folder.run(&[args, &["--step", time, "--json"]].concat()).json();
        let seconds = days * 86_400.0;
        let run = json(&["run", "--for", time]);
        assert_eq!((run["end"].as_f64(), &run["faults"][0]["count"]), (Some(seconds), &1.into()));
        let explained = json(&["explain", "--entity", "bee:1", "--at", time]);
        assert_eq!([&explained["start"], &explained["end"]], [seconds, 2.0 * seconds]);
        let compared = json(&["diff", "--set", "settings.pace=2", "--for", time]);
        assert_eq!(compared["variants"][0]["runs"][0]["faults"][0]["count"], 1);
    }
}

#[test]
fn a_column_of_names_is_headed_by_their_kind_only_if_they_share_it() {
    let folder = Folder::new(&[
        ("catalogues/pack.ron", r#"(name: "hive", run_for: "1d")"#),
        ("catalogues/schema.ron", r#"{"bee": (queue: true), "ant": (queue: true)}"#),
        ("bees.ron", "(bee: [(id: 1), (id: 2)])"),
        ("both.ron", "(bee: [(id: 1)], ant: [(id: 1)])"),
    ]);
    for (world, heading) in [("bees.ron", "bee"), ("both.ron", "entity")] {
        let text = folder.run(&["run", world]).stdout;
        assert_eq!(text.lines().nth(1).unwrap().split_whitespace().next(), Some(heading));
    }
}
