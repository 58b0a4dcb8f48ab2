//! Embeds the built-in packs: the repository's root first, then each folder in `packs/`.

use std::{env, error::Error, fmt::Write, fs, path::PathBuf};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let others = WalkDir::new(root.join("packs")).min_depth(1).max_depth(1).sort_by_file_name();
    let others = others.into_iter().flatten().map(walkdir::DirEntry::into_path);
    if root.join("packs").is_dir() {
        println!("cargo::rerun-if-changed=packs");
    }

    let mut code = String::from("&[");
    for pack in std::iter::once(root.clone()).chain(others) {
        code.push_str("&[");
        for folder in ["catalogues", "rules", "tests"].map(|name| pack.join(name)) {
            if !folder.is_dir() {
                continue;
            }
            println!("cargo::rerun-if-changed={}", folder.display());
            let own =
                |entry: &walkdir::DirEntry| !entry.path().join("catalogues/pack.ron").is_file();
            for file in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(own) {
                let path = file?.into_path();
                if path
                    .extension()
                    .is_some_and(|end| end == "ron" || end == "rhai" || end == "json")
                {
                    let name = path.strip_prefix(&pack)?.to_string_lossy().replace('\\', "/");
                    writeln!(code, "({name:?}, include_bytes!({path:?})),")?;
                }
            }
        }
        code.push_str("],");
    }
    code.push(']');
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("built_in.rs"), code)?)
}
