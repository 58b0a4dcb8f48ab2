//! Saves, and files as people write them.

use serde_json::Value;
use watchbill::{Format, Runtime};

use crate::{
    generator::{Dice, Size, Workload, generate},
    support::{DAY, Folder, WORLD, aurora, games, pack, setting},
};

fn play(game: &mut Runtime, days: u32) {
    (0..days).for_each(|_| drop(game.advance(DAY).unwrap()));
}

/// Runs increments of uneven length, saving and loading after each in a second runtime.
fn assert_resumes(name: &str, unbroken: &mut Runtime, mut resumed: Runtime, dice: &mut Dice) {
    resumed.load_text("start.ron", &unbroken.save_text(Format::Ron)).unwrap();
    let increments = (unbroken.packs().run_for() / unbroken.packs().step()).min(150.0) as u32;
    for increment in 0..increments {
        let seconds = unbroken.packs().step()
            * [1.0, 1.0, 1.0, 5.0, 0.3, 1.0 / 2880.0][dice.below(6) as usize];
        let [one, other] =
            [&mut *unbroken, &mut resumed].map(|game| game.advance(seconds).unwrap());
        assert!(one == other, "{name}: the records differ in increment {increment}");
        let file = if dice.chance(50) { "save.ron" } else { "save.json" };
        let save = unbroken.save_text(Format::of(file));
        assert!(resumed.save_text(Format::of(file)) == save, "{name}: increment {increment}");
        assert!(resumed.load_text(file, &save).unwrap().is_empty());
    }
}

/// `WATCHBILL_SEED` tries other worlds and increments.
#[test]
fn a_run_that_is_cut_at_any_increment_equals_an_unbroken_one() {
    let seed = setting("WATCHBILL_SEED", 1);
    let mut dice = Dice::new(seed);
    // The game that `aurora-classic` imitates loses data in a save, and so does the mod.
    for (name, mut game) in games().filter(|(name, _)| name != "aurora-classic") {
        game.load_demo().unwrap();
        game.set_seed(seed);
        assert_resumes(&name, &mut game, pack(&name), &mut dice);
    }
    for seed in seed..seed + 3 {
        let world =
            generate(Size { systems: 5, colonies: 6, fleets: 20 }, Workload::Campaign, seed);
        assert_resumes(
            &format!("campaign {seed}"),
            &mut world.runtime().unwrap(),
            aurora(),
            &mut dice,
        );
    }
}

/// The fixture is never written again: it stands for the saves that users have.
#[test]
fn a_save_of_format_1_opens_whole_and_plays_on() {
    let text = include_str!("fixtures/format-1.save");
    let mut game = aurora();
    assert!(game.load_text("save.json", text).unwrap().is_empty());
    let [old, new] =
        [text, &game.save_text(Format::Json)].map(|text| serde_json::from_str(text).unwrap());
    assert_holds(&new, &old, "");
    let fleet = game.find("fleet", "Survey 1").unwrap();
    assert_eq!(game.get(fleet, "diverted").unwrap(), true.into());
    play(&mut game, 60);
    assert_eq!(game.get(fleet, "diverted").unwrap(), false.into());
}

fn assert_holds(new: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(fields) => {
            let data = fields.iter().filter(|(key, _)| !matches!(key.as_str(), "format" | "packs"));
            data.for_each(|(key, old)| assert_holds(&new[key], old, &format!("{path}.{key}")));
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, old)| assert_holds(&new[index], old, path));
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn names_and_numbers_come_back_exactly() {
    let name = "\"Æsir\" \\ 艦隊\n\u{1b}[31m";
    let mut game = aurora();
    game.load_text("world.ron", WORLD).unwrap();
    let fleet = game.find("fleet", 1).unwrap();
    game.set(fleet, "name", name).unwrap();
    for x in [0.1, 1.0 / 3.0, 16_777_217.0, 1e300, -5e-324, 149_597_870.691] {
        game.set(fleet, "x", x).unwrap();
        for file in ["save.ron", "save.json"] {
            game.load_text(file, &game.save_text(Format::of(file))).unwrap();
            assert_eq!((game.get(fleet, "x").unwrap(), &*game.label(fleet)), (x.into(), name));
        }
    }
}

#[test]
fn a_world_from_notepad_reads_like_a_clean_one() {
    let mut game = aurora();
    game.load_text("world.ron", WORLD).unwrap();
    let clean = game.save_text(Format::Ron);
    let text = format!("\u{feff}// Written on Windows\n{WORLD}").replace('\n', "\r\n");
    let folder = Folder::new(&[("utf 8.ron", &text)]);
    folder.write("utf 16.ron", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for file in ["utf 8.ron", "utf 16.ron"] {
        game.load_file(folder.path(file)).unwrap();
        assert_eq!(game.save_text(Format::Ron), clean);
    }
    folder.write("latin.ron", b"(race: [\n(id: 1, name: \"Caf\xe9\")])");
    assert_eq!(
        game.load_file(folder.path("latin.ron")).unwrap_err().span().unwrap().line_and_column(),
        (2, 19)
    );
}
