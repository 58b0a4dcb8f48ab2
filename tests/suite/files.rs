//! Files from strangers and from Notepad, and what happens when one cannot be written.

use std::fs;

use watchbill::{Format, Loader, Pack, Runtime};

use crate::support::{DAY, Folder, WORLD, assert_error, aurora};

#[track_caller]
fn refusal(folder: &Folder) -> String {
    folder.runtime().err().unwrap().message().into()
}

#[test]
fn a_dependency_cannot_be_a_path() {
    for name in ["../other", "/other", "a/b", r"..\\other", ".."] {
        let manifest = format!(r#"(name: "x", depends: ["{name}"])"#);
        let error = Folder::new(&[("catalogues/pack.ron", &manifest)]).runtime().err().unwrap();
        assert_error(&error, "only letters, digits", name);
    }
}

#[cfg(unix)]
#[test]
fn a_pack_holds_no_links_or_pipes() {
    let outside = Folder::new(&[("lib/secret.rhai", "fn secret() { 1 }")]);
    for (link, target) in
        [("rules/lib/a.rhai", "lib/secret.rhai"), ("rules/lib", "lib"), ("rules", "")]
    {
        let folder = Folder::with_mod(&[]);
        fs::create_dir_all(folder.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(outside.path(target), folder.path(link)).unwrap();
        assert!(refusal(&folder).ends_with(&format!("{link}` is a link")));
    }
    let folder = Folder::with_mod(&[]);
    assert_eq!(folder.run_in_shell("mkfifo catalogues/orders.ron").status, 0);
    assert!(refusal(&folder).ends_with("orders.ron` is a pipe or a device"));
}

#[test]
fn files_have_a_largest_size() {
    let folder = Folder::with_mod(&[]);
    let resize = |path: &str, bytes| {
        folder.write(path, "");
        fs::File::create(folder.path(path)).unwrap().set_len(bytes).unwrap();
    };
    resize("world.ron", (512 << 20) + 1);
    let error = aurora().load_file(folder.path("world.ron")).unwrap_err();
    assert!(error.message().ends_with("is larger than 512 MB"));
    resize("rules/0.rhai", (2 << 20) + 1);
    assert!(refusal(&folder).ends_with("0.rhai` is larger than 2 MB"));
    (0..16).for_each(|index| resize(&format!("rules/{index}.rhai"), 2 << 20));
    assert!(refusal(&folder).ends_with("pass 32 MB"));
}

#[test]
fn nesting_has_a_deepest_level() {
    let mut game = aurora();
    for file in ["world.ron", "world.json"] {
        let error = game.load_text(file, &"[".repeat(100_000)).unwrap_err();
        assert_error(&error, "nest more than 48 deep", "[");
        assert_eq!(error.span().unwrap().line_and_column(), (1, 49));
    }
    assert!(game.load_text("world.ron", &"Some(".repeat(100_000)).is_err());
    let steps = [r#"{"a": (steps: "#.repeat(1000), "{}".into(), ")}".repeat(1000)].concat();
    assert!(refusal(&Folder::with_mod(&[("catalogues/schedule.ron", &steps)])).contains("nest"));
    for script in ["(".repeat(50_000), "1 + ".repeat(50_000) + "1", "{".repeat(50_000)] {
        let folder = Folder::with_mod(&[("rules/orders/refuel_at_colony.rhai", &script)]);
        assert!(refusal(&folder).contains("complexity"));
    }
}

#[test]
fn a_duplicate_is_found_among_many_keys() {
    let keys: String = (0..50_000).map(|index| format!("k{index}: (), ")).collect();
    let mut game = aurora();
    for twice in ["k0", "k31", "k32", "k49999"] {
        let error = game.load_text("world.ron", &format!("({keys} {twice}: 1)")).unwrap_err();
        assert_error(&error, "is given twice", twice);
    }
}

#[test]
fn a_very_long_name_gets_no_suggestion() {
    let name = "a".repeat(200_000);
    let world =
        WORLD.replace("Luna", &name).replace(r#"body: "Earth""#, &format!(r#"body: "{name}b""#));
    let error = aurora().load_text("world.ron", &world).unwrap_err();
    assert!(!error.to_string().contains("did you mean"));
    assert_eq!(error.span().unwrap().text().len(), 200_001);
}

#[test]
fn a_comment_may_hold_brackets() {
    let mut game = aurora();
    let world = WORLD.replace("(order: 4)", "(order: 4, params: /* [none] */ ())");
    game.load_text("world.ron", &world).unwrap();
    let error = game.load_text("world.ron", &WORLD.replace(r#""moon""#, "/* () */ moon"));
    assert_error(&error.unwrap_err(), "put text in quotes", "moon");
}

#[test]
fn json_may_have_comments_and_last_commas() {
    let mut game = aurora();
    let world = "// Mine\n{\"race\": [/* é */ {\"id\": 1, \"name\": \"a // b\",},]}";
    game.load_text("world.json", world).unwrap();
    assert_eq!(&*game.label(game.find("race", 1).unwrap()), "a // b");
    let error = game.load_text("world.json", &world.replace("name", "nmae")).unwrap_err();
    assert_error(&error, "did you mean `name`?", "nmae");
}

#[test]
fn a_mod_from_notepad_plays_like_a_clean_one() {
    let files = [
        ("catalogues/pack.ron", "// Mine\n(name: \"mine\", depends: [\"aurora\"])"),
        ("catalogues/conditions.ron", "{\n\"fuel_30\": (params: (percent: 35)), // więcej\n}"),
        ("rules/orders/refuel_at_colony.rhai", "// 艦隊\nfleet.name = `Æsir\n艦隊`;\nprevious()\n"),
    ];
    let play = |encode: &dyn Fn(&str) -> Vec<u8>| {
        let folder = Folder::new(&[]);
        files
            .iter()
            .for_each(|(path, text)| folder.write(&format!("Mon méd/{path}"), encode(text)));
        let mut game =
            Runtime::new(Loader::new().pack(folder.path("Mon méd")).load().unwrap()).unwrap();
        game.load_text("world.ron", WORLD).unwrap();
        game.run_pass("conditional", DAY).unwrap();
        assert_eq!(&*game.label(game.find("fleet", 2).unwrap()), "Æsir\n艦隊");
        game.save_text(Format::Ron)
    };
    let clean = play(&|text| text.into());
    let windows = |text: &str| format!("\u{feff}{text}").replace('\n', "\r\n");
    assert_eq!(play(&|text| windows(text).into()), clean);
    assert_eq!(play(&|text| text.replace('\n', "\r").into()), clean);
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(play(&|text| windows(text).encode_utf16().flat_map(order).collect()), clean);
    }
}

/// A cap on the size of files fails a write as a full disk does, or else kills the process in the
/// middle of it, as Ctrl-C might.
#[cfg(target_os = "linux")]
#[test]
fn a_save_that_is_cut_short_leaves_the_old_one_and_nothing_else() {
    for (signal, status) in [("trap '' XFSZ;", 2), ("", 153)] {
        let folder = Folder::new(&[("save.ron", "old")]);
        let script = format!(
            r#"{signal} ulimit -c 0; ulimit -f 1; "$0" run --for 1d --save save.ron; exit $?"#
        );
        assert_eq!(folder.run_in_shell(&script).status, status);
        assert_eq!(folder.read("save.ron"), "old");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}

#[test]
fn a_file_that_notepad_has_renamed_is_refused() {
    for (path, ending) in [("catalogues/orders.ron.txt", ".ron"), ("rules/go.RHAI", ".rhai")] {
        assert!(refusal(&Folder::with_mod(&[(path, "")])).ends_with(&format!("end in `{ending}`")));
    }
    assert!(Folder::with_mod(&[("catalogues/notes.txt", "")]).runtime().is_ok());
}

#[test]
fn an_empty_file_is_called_that() {
    assert_eq!(
        refusal(&Folder::with_mod(&[("catalogues/orders.ron", "\n")])),
        "this file is empty"
    );
    assert_eq!(aurora().load_text("world.json", "").unwrap_err().message(), "this file is empty");
}

#[test]
fn a_pack_in_memory_may_have_the_paths_of_windows() {
    let pack = Pack::from_files([(r"catalogues\pack.ron", r#"(name: "mine")"#)]);
    assert_eq!(pack.unwrap().name(), "mine");
}

#[test]
fn an_error_far_along_a_line_has_its_column() {
    let world = format!("\n{{{}\"rcae\": []}}", " ".repeat(100_000));
    let shown = aurora().load_text("world.json", &world).unwrap_err().to_string();
    assert!(shown.contains("world.json:2:100003") && shown.contains("^^^^"), "{shown}");
}
