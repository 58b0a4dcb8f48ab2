//! Which files in a folder belong to its pack. `build.rs` embeds the same ones that loading reads.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

pub const MANIFEST: &str = "catalogues/pack.ron";

/// The folders of a pack.
pub const PARTS: [&str; 3] = ["catalogues", "rules", "tests"];

/// Where a pack keeps the mod that a new one starts as.
pub const STARTER: &str = "tests/starter/";

/// Each file's name within the pack, with forward slashes, and its path. A link is listed as a file.
pub fn files(folder: &Path) -> walkdir::Result<Vec<(String, PathBuf)>> {
    // Editors leave hidden files beside the real ones, and tests may be in Rust or have packs of their own.
    let own = |entry: &DirEntry| {
        let holds = |file| entry.file_type().is_dir() && entry.path().join(file).is_file();
        let is_apart = entry.depth() > 0 && (holds(MANIFEST) || holds("main.rs"));
        !entry.file_name().to_string_lossy().starts_with('.')
            && (!is_apart || entry.path() == folder.join(STARTER))
    };
    let mut files = Vec::new();
    for part in PARTS.map(|part| folder.join(part)).iter().filter(|part| part.is_dir()) {
        let walk = WalkDir::new(part).follow_root_links(false).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(own) {
            let entry = entry?;
            if !entry.file_type().is_dir() {
                let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
                let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
                files.push((parts.join("/"), entry.into_path()));
            }
        }
    }
    Ok(files)
}
