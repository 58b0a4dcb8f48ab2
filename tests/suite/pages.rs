//! The pages that a reader follows step by step, followed in an empty folder.

use std::fs;

use crate::support::{Folder, ROOT};

/// A block that starts with a path in a comment is a file. Each `watchbill` line of a `sh` block is
/// run, and must succeed unless it ends in `# fails`. A `text` block after it holds lines of the output.
fn follow(page: &str) {
    let text = fs::read_to_string(format!("{ROOT}/docs/{page}")).unwrap().replace("\r\n", "\n");
    let (folder, mut output, mut commands) = (Folder::new(&[]), None::<String>, 0);
    for block in text.split("\n```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        let path = body.lines().next().and_then(|line| line.strip_prefix("// "));
        match (language, path.filter(|path| !path.contains(' ')), output.take()) {
            (_, Some(path), _) => folder.write(path, body),
            ("sh", ..) => {
                for line in body.lines().filter_map(|line| line.strip_prefix("watchbill ")) {
                    let words = shlex::split(line).unwrap();
                    let ran = folder.run(&Vec::from_iter(words.iter().map(String::as_str)));
                    let said = [ran.stderr, ran.stdout].concat();
                    assert_eq!(ran.status != 0, line.ends_with("# fails"), "{line}\n{said}");
                    *output.get_or_insert_default() += &said;
                    commands += 1;
                }
            }
            ("text", _, Some(output)) => {
                body.lines().for_each(|line| {
                    assert!(output.contains(line.trim()), "`{line}` is not in\n{output}")
                });
            }
            _ => {}
        }
    }
    assert!(commands > 1);
}

#[test]
fn a_mod_from_the_starter() {
    follow("mods.md");
}

#[test]
fn a_new_game_from_nothing() {
    follow("new-game.md");
}

#[test]
fn rules_from_the_extras() {
    follow("aurora-extras.md");
}

#[test]
fn the_tutorial() {
    follow("tutorial.md");
}
