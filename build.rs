//! Embeds the built-in packs: the repository's root first, then each folder in `packs/`.

#[path = "src/pack/walk.rs"]
mod walk;

use std::{env, error::Error, fmt::Write, fs, path::PathBuf};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let others = WalkDir::new(root.join("packs")).min_depth(1).max_depth(1).sort_by_file_name();
    let others = others.into_iter().flatten().map(walkdir::DirEntry::into_path);
    for folder in walk::PARTS.into_iter().chain(["packs"]) {
        if root.join(folder).is_dir() {
            println!("cargo::rerun-if-changed={folder}");
        }
    }

    let mut code = String::from("&[");
    for pack in std::iter::once(root.clone()).chain(others) {
        code.push_str("&[");
        for (name, path) in walk::files(&pack)? {
            writeln!(code, "({name:?}, include_bytes!({path:?})),")?;
        }
        code.push_str("],");
    }
    code.push(']');
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("built_in.rs"), code)?)
}
