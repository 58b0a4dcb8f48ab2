//! The files that the studio writes. All are inside its folder, and none is replaced unasked.

use std::{
    fs::{self, File},
    io::ErrorKind,
    path::Path,
};

use serde_json::{Value as Json, json};

use crate::{
    Runtime,
    pack::{Catalogue, Error, MANIFEST, Map, Packs, Result, Shape, bail},
    tools::{
        command_line,
        new::{folder, manifest, name_for},
        written,
    },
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
    let next = command_line("serve --pack", Path::new(name), packs.list());
    Ok(json!({"files": files, "next": next}))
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
    let mut files =
        vec![(MANIFEST.into(), manifest(&name_for(&path, packs)?, packs.list()).into_bytes())];
    for (name, catalogue) in &packs.catalogues {
        let rows = overlay(catalogue, Shape::of(name));
        if !rows.is_empty() {
            let lines = rows.iter().map(|(key, row)| format!("    {key:?}: {},\n", written(row)));
            let text = format!("{{\n{}}}\n", String::from_iter(lines));
            files.push((format!("catalogues/{name}.ron"), text.into_bytes()));
        }
    }
    files.extend(more);
    folder::fill(&path, &files)?;
    Ok(files.into_iter().map(|(file, _)| format!("{name}/{file}")).collect())
}

/// A catalogue that does what `--set` and the tweaks did to these rows.
///
/// It goes by the rows' histories, since several paths may lead to one field.
fn overlay(catalogue: &Catalogue, shape: Shape) -> Map {
    let mut rows = Map::default();
    for row in catalogue.rows.values() {
        let mut fields = Map::default();
        for (name, changes) in &row.history.fields {
            let set = Vec::from_iter(changes.iter().filter(|change| &**change.pack() == "--set"));
            let value = match set[..] {
                [] => continue,
                [.., last] if last.overwrites || set.len() == 1 => last.written.clone(),
                // A catalogue has room for only one relative change to a field.
                _ => row.fields[name].value.value(),
            };
            fields.insert(name.clone(), value);
        }
        for (name, inner) in &row.nested {
            let inner = overlay(inner, shape.nested(name).unwrap_or_default());
            fields.extend((!inner.is_empty()).then(|| (name.clone(), inner.into())));
        }
        let bare = shape.shorthand().and_then(|field| fields.get(field));
        match bare.filter(|value| fields.len() == 1 && value.as_map().is_none()) {
            Some(value) => drop(rows.insert(row.key.clone(), value.clone())),
            None => rows.extend((!fields.is_empty()).then(|| (row.key.clone(), fields.into()))),
        }
    }
    rows
}

/// Whether a path, once its links are followed as far as it exists, is inside a folder.
pub(super) fn is_inside(path: &Path, folder: &Path) -> bool {
    let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok());
    existing.and_then(|part| part.canonicalize().ok()).is_some_and(|real| real.starts_with(folder))
}
