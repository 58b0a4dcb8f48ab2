//! The files that the studio writes. All are inside its folder, and none is replaced unasked.

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use crate::{
    Runtime,
    pack::{Error, MANIFEST, Pack, Packs, Result, bail},
    tools::new::{folder, manifest, name_for},
};

const LONGEST_NAME: usize = 80;

pub(super) type Files = Vec<(String, Vec<u8>)>;

/// Refuses a name that could lead out of a folder, be hidden in it, or need quoting.
pub(super) fn check_name(name: &str) -> Result<()> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
    if !name.starts_with(char::is_alphanumeric)
        || !name.chars().all(is_plain)
        || name.len() > LONGEST_NAME
    {
        bail!(
            "a name starts with a letter or a digit, goes on with those, `-`, `_` and `.`, and is {LONGEST_NAME} long at most"
        );
    }
    Ok(())
}

/// Says `exists`, and writes nothing, if the file is there and the player has not said to replace it.
pub(super) fn world(runtime: &Runtime, folder: &Path, name: &str, replace: bool) -> Result<Json> {
    check_name(name)?;
    if !name.ends_with(".ron") && !name.ends_with(".json") {
        bail!("the name of a save ends in `.ron` or `.json`");
    }
    let path = folder.join(name);
    match File::create_new(&path) {
        Ok(claim) => {
            drop(claim);
            runtime.save_file(&path).inspect_err(|_| drop(fs::remove_file(&path)))?;
        }
        Err(cause) if cause.kind() != ErrorKind::AlreadyExists => {
            return Err(Error::io("write", &path, &cause));
        }
        // A link may lead anywhere.
        Err(_) if !path.symlink_metadata().is_ok_and(|old| old.is_file()) => {
            bail!("`{name}` is not a plain file")
        }
        Err(_) if !replace => return Ok(json!({"exists": true})),
        Err(_) => runtime.save_file(&path)?,
    }
    Ok(json!({"files": [name]}))
}

/// Writes what has been set over the packs, here or on the command line, as a mod of them.
pub(super) fn tweaks(packs: &Packs, folder: &Path, name: &str) -> Result<Json> {
    if packs.sets().is_empty() {
        bail!("nothing has been tweaked");
    }
    let files = new_mod(packs, folder, name, Files::new())?;
    Ok(json!({"files": files, "next": command(packs, "serve --pack", Path::new(name))}))
}

/// Writes a mod with the tweaks and some more files, in a new folder. Gives the paths.
pub(super) fn new_mod(
    packs: &Packs,
    folder: &Path,
    name: &str,
    more: Files,
) -> Result<Vec<String>> {
    check_name(name)?;
    let path = folder.join(name);
    if path.symlink_metadata().is_ok() {
        bail!("`{name}` already exists: choose another name");
    }
    let mut catalogues = Tree::default();
    for (path, value) in packs.sets().iter().filter_map(|set| set.split_once('=')) {
        let leaf = path
            .split('.')
            .fold(&mut catalogues, |tree, key| tree.parts.entry(key.trim().into()).or_default());
        // As in `--set`, a word that is not RON is text.
        let is_ron = crate::pack::parse(&crate::pack::Source::new("", "", value)).is_ok();
        leaf.value = Some(if is_ron { value.trim().into() } else { quoted(value.trim()) });
    }
    let mut files =
        vec![(MANIFEST.into(), manifest(&name_for(&path, packs)?, packs.list()).into_bytes())];
    for (catalogue, rows) in catalogues.parts {
        let rows =
            rows.parts.iter().map(|(key, row)| format!("    {}: {},\n", quoted(key), row.text()));
        files.push((
            format!("catalogues/{catalogue}.ron"),
            format!("{{\n{}}}\n", String::from_iter(rows)).into_bytes(),
        ));
    }
    files.extend(more);
    folder::fill(&path, &files)?;
    Ok(files.into_iter().map(|(file, _)| format!("{name}/{file}")).collect())
}

/// A command line for a pack, which also says where the packs that it builds on are.
pub(super) fn command(packs: &Packs, verb: &str, pack: &Path) -> String {
    let others = packs
        .list()
        .iter()
        .filter_map(Pack::folder)
        .filter(|folder| *folder != pack && *folder != Path::new("."));
    let shown = |folder: &Path| match folder.display().to_string() {
        plain if !plain.contains(' ') => plain,
        spaced => quoted(&spaced),
    };
    let others = others.map(|folder| format!(" --mod {}", shown(folder)));
    format!("watchbill {verb} {}{}", shown(pack), String::from_iter(others))
}

/// Whether a path, once its links are followed as far as it exists, is inside a folder.
pub(super) fn is_inside(path: &Path, folder: &Path) -> bool {
    let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok());
    existing
        .and_then(|part| part.canonicalize().ok())
        .is_some_and(|real: PathBuf| real.starts_with(folder))
}

/// A string as both RON and Rhai read it.
pub(super) fn quoted(text: &str) -> String {
    json!(text).to_string()
}

#[derive(Default)]
struct Tree {
    parts: IndexMap<String, Tree>,
    value: Option<String>,
}

impl Tree {
    fn text(&self) -> String {
        let is_word = |key: &String| {
            !key.starts_with(char::is_numeric)
                && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let is_record = self.parts.keys().all(is_word);
        let parts = self.parts.iter().map(|(key, part)| {
            format!("{}: {}", if is_record { key.clone() } else { quoted(key) }, part.text())
        });
        let parts = Vec::from_iter(parts).join(", ");
        self.value.clone().unwrap_or(if is_record {
            format!("({parts})")
        } else {
            format!("{{{parts}}}")
        })
    }
}
