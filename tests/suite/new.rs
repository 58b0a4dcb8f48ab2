//! `watchbill new`

use std::{fs, path::Path};

use serde_json::json;
use walkdir::WalkDir;
use watchbill::{Loader, Pack, Runtime, tools};

use crate::support::{Folder, ROOT, assert_tests_pass, built_in};

fn tree(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().flatten();
    entries.map(|entry| entry.path().strip_prefix(folder).unwrap().display().to_string()).collect()
}

#[test]
fn a_mod_of_each_built_in_pack_passes_its_tests() {
    for base in built_in() {
        let folder = Folder::new(&[]);
        tools::new_mod(&Loader::new().pack(&base).load().unwrap(), &folder.path("trial")).unwrap();
        let game = Runtime::new(Loader::new().pack(folder.path("trial")).load().unwrap()).unwrap();
        let names = Vec::from_iter(game.packs().list().iter().map(Pack::name));
        assert!(names.ends_with(&[&base, "trial"]), "{names:?}");

        let by_trial = |row: &tools::ListedRow| {
            row.fields
                .iter()
                .any(|field| field.path == "script" && field.set_by.as_deref() == Some("trial"))
        };
        assert_eq!(
            tools::list(&game, "orders").unwrap().into_iter().filter(by_trial).count(),
            1,
            "{base}"
        );
        assert_tests_pass(game);
    }
}

#[test]
fn the_next_steps_work_as_printed() {
    let folder = Folder::new(&[(
        "far/away/catalogues/pack.ron",
        r#"(name: "base", version: "2.1.0", depends: ["horizon"], run_for: "3s")"#,
    )]);
    let made = folder.run(&["new", "mods/Ada's Mod", "--pack", "far/away", "--json"]).json();
    assert_eq!(made["name"], "ada-s-mod");
    assert!(
        folder.read("mods/Ada's Mod/catalogues/pack.ron").contains(r#"depends: ["base ^2.1.0"]"#)
    );
    assert_eq!(made["next"].as_array().unwrap().len(), 4);
    for command in made["next"].as_array().unwrap() {
        let words = shlex::split(command.as_str().unwrap()).unwrap();
        let ran = folder.run(&Vec::from_iter(words[1..].iter().map(String::as_str)));
        assert!(
            ran.status == 0 && ran.stderr.contains("ada-s-mod 0.1.0"),
            "{command}\n{}",
            ran.stderr
        );
    }
}

#[test]
fn by_default_it_is_a_mod_of_aurora_and_two_of_them_load_together() {
    let folder = Folder::new(&[]);
    let said = folder.run(&["new", "one"]).stdout;
    assert!(
        said.contains("rules/orders/one_salvage.rhai") && said.contains("watchbill test one"),
        "{said}"
    );
    assert!(folder.read("one/catalogues/pack.ron").contains(r#"["aurora ^0.1.0"]"#));
    folder.run(&["new", "two"]);
    assert_eq!(folder.run(&["test", "one", "--mod", "two"]).stdout.trim(), "3 passed, 0 failed");
}

#[test]
fn any_folder_gives_a_valid_name() {
    let packs = Loader::new().pack("common").load().unwrap();
    for (given, name) in [
        ("My Mod (v2.0)", "my-mod-v2-0"),
        ("Überfall_7", "überfall_7"),
        ("2049", "2049"),
        ("+++", "my-mod"),
        ("stars", "stars-mod"),
        (&*"x".repeat(250), &*"x".repeat(40)),
    ] {
        let folder = Folder::new(&[]);
        assert_eq!(tools::new_mod(&packs, &folder.path(given)).unwrap().name, name);
        assert_tests_pass(
            Runtime::new(Loader::new().pack(folder.path(given)).load().unwrap()).unwrap(),
        );
    }
}

#[test]
fn it_fills_an_empty_folder_and_no_other() {
    let folder = Folder::new(&[("notes/mine.txt", "mine"), ("file", "mine")]);
    let before = tree(&folder.path(""));
    for args in [
        &["notes"][..],
        &["file"],
        &["file/mod"],
        &["."],
        &["fresh", "--pack", "nothing"],
        &["notes", "--copy", "common"],
    ] {
        assert_eq!(folder.run(&[&["new"], args].concat()).status, 2, "{args:?}");
        assert_eq!((tree(&folder.path("")), folder.read("file")), (before.clone(), "mine".into()));
    }
    let folder = Folder::new(&[(".git/HEAD", "mine")]);
    assert_eq!(folder.run(&["new", "."]).status, 0);
    assert_eq!((folder.run(&["test"]).status, folder.read(".git/HEAD")), (0, "mine".into()));
}

#[test]
fn a_failure_halfway_leaves_nothing() {
    for path in [format!("tests/{}.txt", "x".repeat(300)), "tests/../../outside.txt".into()] {
        let pack =
            Pack::from_files([("catalogues/pack.ron", r#"(name: "odd")"#), (&path, "")]).unwrap();
        let packs = Loader::new().provide(pack).pack("odd").load().unwrap();
        let folder = Folder::new(&[]);
        assert!(tools::copy_pack(&packs, Path::new("odd"), &folder.path("deep/copy")).is_err());
        assert_eq!(tree(&folder.path("")), [""; 0]);
    }
}

#[test]
fn a_copy_has_every_file_of_the_pack_and_passes_its_tests() {
    let folder = Folder::new(&[]);
    for name in built_in().into_iter().filter(|name| name != "aurora") {
        assert_eq!(
            folder.run(&["new", &name, "--copy", &name, "--json"]).json()["name"],
            json!(name)
        );
        let (copy, original) = (folder.path(&name), Path::new(ROOT).join("packs").join(&name));
        assert_eq!(tree(&copy), tree(&original));
        assert!(
            tree(&copy)
                .iter()
                .all(|file| fs::read(copy.join(file)).ok() == fs::read(original.join(file)).ok())
        );
    }
    assert_eq!(folder.run(&["test", "common"]).status, 0);

    folder.run(&["new", "mine", "--copy", "aurora"]);
    assert!(!folder.path("mine/tests/suite").exists());
    let ran = folder.run(&["test", "mine", "--filter", "worked_examples"]);
    assert!(ran.status == 0 && ran.stderr.contains("aurora 0.1.0 (from mine)"), "{}", ran.stderr);
}
