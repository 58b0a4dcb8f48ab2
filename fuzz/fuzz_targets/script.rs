//! A script loads or is refused. One that loads does the same lowered as interpreted.
#![no_main]

use watchbill::{Format, Loader, Pack, Result, Runtime};

/// A game that is quick to load, with names that the seeds use.
const GAME: [(&str, &str); 4] = [
    ("catalogues/pack.ron", r#"(name: "tiny")"#),
    (
        "catalogues/schema.ron",
        r#"{
            "fleet": (queue: true, fields: {"standing": "rules", "speed": "float", "cycle_moves": "bool"}),
            "ship": (fields: {
                "fleet": (type: "fleet", reverse: "ships", on_delete: "delete"),
                "fuel": (type: "float", min: 0), "shields_on": "bool", "mothership": "ship?",
            }),
        }"#,
    ),
    ("catalogues/schedule.ron", r#"{"standing": (each: "fleet", rules: "standing")}"#),
    ("catalogues/orders.ron", r#"{"go": (script: "go", params: (percent: 30, on: true))}"#),
];

const WORLD: &str = r#"(
    fleet: [(id: 1, name: "First", standing: [(order: "go")])],
    ship: [(id: 1, fleet: 1, fuel: 5), (id: 2, fleet: 1, mothership: 1), (id: 3, fleet: 1)],
)"#;

fn compare(script: &str) -> Result<()> {
    let pack = Pack::from_files(GAME.into_iter().chain([("rules/go.rhai", script)]))?;
    let mut game = Runtime::new(Loader::new().pack("tiny").provide(pack).load()?)?;
    let [lowered, interpreted] = [false, true].map(|interpreted| {
        game.load_text("world.ron", WORLD).unwrap();
        game.set_interpreted(interpreted);
        (game.advance(1.0).unwrap(), game.save_text(Format::Ron))
    });
    assert_eq!(lowered, interpreted);
    Ok(())
}

libfuzzer_sys::fuzz_target!(|script: &str| drop(
    compare(script).map_err(|error| error.to_string())
));
