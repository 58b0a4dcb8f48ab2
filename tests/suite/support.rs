//! Scratch folders, small mods and worlds, and ways to run them.

use std::{fs, path::PathBuf, process::Command};

use tempfile::TempDir;
use watchbill::{Error, Fault, Happening, Loader, Record, Result, Runtime, tools};

pub const DAY: f64 = 86_400.0;
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Two fleets, one low on fuel, a depot and a moon to survey.
pub const WORLD: &str = r#"(
    race: [(id: 1, name: "Terrans")],
    system: [(id: 1, name: "Sol")],
    body: [
        (id: 1, name: "Earth", system: "Sol", x: 1.496e8, surveyed_by: [1]),
        (id: 2, name: "Luna", system: "Sol", x: 1.5e8, class: "moon", radius: 1737),
    ],
    population: [(id: 1, race: 1, body: "Earth", fuel: 1e6, refuelling_station: true)],
    ship_class: [(id: 1, name: "Scout", max_speed: 2000, fuel_capacity: 100000, geo_survey: 1)],
    ship: [
        (id: 1, name: "Beagle", fleet: 1, class: "Scout", fuel: 28000),
        (id: 2, name: "Bounty", fleet: 2, class: "Scout", fuel: 33000),
    ],
    fleet: [
        (
            id: 1, name: "Survey 1", race: 1, system: 1,
            standing: [(order: 54), (order: 4)],
            conditional: [(when: "fuel_30", order: 33, waypoint: true)],
            queue: [(action: "move_to_location", target: "body:2")],
        ),
        (id: 2, name: "Survey 2", race: 1, system: 1, conditional: [(when: "fuel_30", order: 33)]),
    ],
)"#;

pub struct Folder(TempDir);

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    /// A mod of `aurora`, unless the files have a manifest of their own.
    pub fn with_mod(files: &[(&str, &str)]) -> Self {
        Self::new(
            &[&[("catalogues/pack.ron", r#"(name: "trial", depends: ["aurora"])"#)], files]
                .concat(),
        )
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn runtime(&self) -> Result<Runtime> {
        Runtime::new(Loader::new().pack(self.0.path()).load()?)
    }

    /// The command, ready to run in this folder.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_watchbill"));
        command.args(args).current_dir(self.0.path()).env_remove("WATCHBILL_PATH").env_remove("CI");
        command
    }

    /// Runs the command in this folder.
    pub fn run(&self, args: &[&str]) -> Output {
        self.output(&mut self.command(args))
    }

    /// The same for a line of shell, in which `$0` is the command.
    #[cfg(unix)]
    pub fn run_in_shell(&self, line: &str) -> Output {
        self.output(Command::new("sh").args(["-c", line, env!("CARGO_BIN_EXE_watchbill")]))
    }

    fn output(&self, command: &mut Command) -> Output {
        let output = command.current_dir(self.0.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Output {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}", self.stderr))
    }
}

/// The names of the built-in packs.
pub fn built_in() -> Vec<String> {
    let folders = fs::read_dir(format!("{ROOT}/packs")).unwrap();
    let mut names: Vec<_> =
        folders.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.push("aurora".into());
    names.sort();
    names
}

/// The built-in packs that can be played, with their names.
pub fn games() -> impl Iterator<Item = (String, Runtime)> {
    built_in().into_iter().filter(|name| name != "common").map(|name| (name.clone(), pack(&name)))
}

pub fn pack(name: &str) -> Runtime {
    Runtime::new(Loader::new().pack(name).load().unwrap()).unwrap_or_else(|error| panic!("{error}"))
}

/// A number from the environment, with which a property test tries other cases.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

pub fn aurora() -> Runtime {
    Runtime::new(Loader::new().load().unwrap()).unwrap()
}

/// [`WORLD`], under a mod of the given files.
#[track_caller]
pub fn modded(files: &[(&str, &str)]) -> Runtime {
    let mut game = Folder::with_mod(files).runtime().unwrap_or_else(|error| panic!("{error}"));
    game.load_text("world.ron", WORLD).unwrap();
    game
}

pub fn faults(records: &[Record]) -> Vec<&Fault> {
    records
        .iter()
        .filter_map(
            |record| if let Happening::Fault(fault) = &record.what { Some(&**fault) } else { None },
        )
        .collect()
}

pub fn actions(game: &Runtime, fleet: &str) -> Vec<String> {
    game.queue(game.find("fleet", fleet).unwrap())
        .unwrap()
        .iter()
        .map(|order| order.action.to_string())
        .collect()
}

pub fn underlined(errors: &[Error]) -> Vec<&str> {
    errors.iter().map(|error| error.span().map_or("", |span| span.text())).collect()
}

/// Checks an error's cause, and the text that it underlines.
#[track_caller]
pub fn assert_error(error: &Error, cause: &str, underlined: &str) {
    assert!(error.to_string().contains(cause), "expected `{cause}` in\n{error}");
    assert_eq!(error.span().map(|span| span.text()), Some(underlined), "{error}");
}

/// Runs those of the last pack's script tests whose names contain a text.
pub fn run_tests(game: &Runtime, filter: &str) -> Result<Vec<tools::TestResult>> {
    let options = tools::TestOptions { filter: filter.into(), ..Default::default() };
    Ok(tools::TestSuite::new(game, &options)?.run()?.tests)
}

/// Runs the script tests of the last pack loaded, both lowered and interpreted.
#[track_caller]
pub fn assert_tests_pass(mut game: Runtime) {
    for interpreted in [false, true] {
        game.set_interpreted(interpreted);
        let results = run_tests(&game, "").unwrap_or_else(|error| panic!("{error}"));
        let failures = results
            .iter()
            .filter_map(|result| Some(format!("{}\n{}", result.name, result.failure.as_ref()?)));
        let failures: Vec<_> = failures.collect();
        assert!(
            !results.is_empty() && failures.is_empty(),
            "interpreted: {interpreted}\n{}",
            failures.join("\n\n")
        );
    }
}
