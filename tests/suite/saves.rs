//! Saves, and files as people write them.

use watchbill::{Format, Runtime};

use crate::support::{DAY, Folder, WORLD, aurora};

fn play(game: &mut Runtime, days: u32) {
    (0..days).for_each(|_| drop(game.advance(DAY).unwrap()));
}

#[test]
fn a_run_that_is_saved_and_resumed_equals_an_unbroken_one() {
    let (mut unbroken, mut resumed) = (aurora(), aurora());
    unbroken.load_demo().unwrap();
    resumed.load_demo().unwrap();
    for (name, format) in
        [("save.ron", Format::Ron), ("save.json", Format::Json)].into_iter().cycle().take(20)
    {
        play(&mut unbroken, 7);
        play(&mut resumed, 7);
        assert!(resumed.load_text(name, &resumed.save_text(format)).unwrap().is_empty());
        assert_eq!(resumed.save_text(Format::Ron), unbroken.save_text(Format::Ron));
    }
}

#[test]
fn the_order_of_rows_and_lists_does_not_matter() {
    let mut game = aurora();
    game.load_demo().unwrap();
    let mut world: serde_json::Map<_, _> =
        serde_json::from_str(&game.save_text(Format::Json)).unwrap();
    world.values_mut().filter_map(serde_json::Value::as_array_mut).for_each(|rows| rows.reverse());
    let mut reversed = aurora();
    let world: serde_json::Map<_, _> = world.into_iter().rev().collect();
    reversed.load_text("world.json", &serde_json::to_string(&world).unwrap()).unwrap();
    play(&mut game, 40);
    play(&mut reversed, 40);
    assert_eq!(game.save_text(Format::Ron), reversed.save_text(Format::Ron));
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
