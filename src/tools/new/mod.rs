//! Starts a mod, or writes out a pack to edit.

pub(super) mod folder;

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::pack::{MANIFEST, Pack, Packs, Result, STARTER, bail};

/// What a mod starts as when no loaded pack has a starter. It knows of no kind.
const PLAIN: [(&str, &str); 3] = [
    ("catalogues/orders.ron", include_str!("plain/orders.ron")),
    ("rules/orders/starter_remind.rhai", include_str!("plain/order.rhai")),
    ("tests/orders.rhai", include_str!("plain/tests.rhai")),
];

/// In a starter's paths and text, this stands for the mod's name, so that no two mods add one key.
const PREFIX: &str = "starter_";

/// A pack that has just been written.
#[derive(Clone, Debug, Serialize)]
pub struct NewPack {
    /// Its name.
    pub name: String,
    /// Where it is, as text.
    pub folder: String,
    /// Its files, by their paths within it.
    pub files: Vec<String>,
}

/// Writes a working mod of the packs, named after its folder.
///
/// The folder must be new, or hold only hidden files. On failure it is left as it was.
pub fn new_mod(packs: &Packs, folder: &Path) -> Result<NewPack> {
    let name = name_for(folder, packs)?;
    let mut starter = Vec::new();
    for pack in packs.list().iter().rev() {
        if starter.is_empty() {
            starter = pack.contents(STARTER)?;
        }
    }
    if starter.is_empty() {
        starter = PLAIN.map(|(path, text)| (path.into(), text.into())).into();
    }
    let prefix = format!("{}_", name.replace('-', "_"));
    let renamed = |(path, bytes): (String, Vec<u8>)| {
        let text = String::from_utf8(bytes).map(|text| text.replace(PREFIX, &prefix).into_bytes());
        (path.replace(PREFIX, &prefix), text.unwrap_or_else(|other| other.into_bytes()))
    };
    let mut files = vec![(MANIFEST.into(), manifest(&name, packs.list()).into_bytes())];
    files.extend(starter.into_iter().filter(|(path, _)| path != MANIFEST).map(renamed));
    write(name, folder, files)
}

/// Writes out a loaded pack, given by name or folder, as [`new_mod`] writes a mod.
///
/// The copy keeps its name, so that its saves and its mods still work with it.
pub fn copy_pack(packs: &Packs, pack: &Path, folder: &Path) -> Result<NewPack> {
    let Some(pack) = packs.list().iter().find(|loaded| loaded.answers_to(pack)) else {
        bail!("the pack to copy is not loaded");
    };
    write(pack.name().into(), folder, pack.contents("")?)
}

fn write(name: String, folder: &Path, files: Vec<(String, Vec<u8>)>) -> Result<NewPack> {
    folder::fill(folder, &files)?;
    let files = files.into_iter().map(|(path, _)| path).collect();
    Ok(NewPack { name, folder: folder.display().to_string(), files })
}

pub(super) fn manifest(name: &str, packs: &[Pack]) -> String {
    let outermost = packs.iter().filter(|pack| !packs.iter().any(|other| pack.is_needed_by(other)));
    let depends = outermost.map(|pack| format!("{} ^{}", pack.name(), pack.version()));
    let depends = Vec::from_iter(depends.map(|text| format!("\"{text}\""))).join(", ");
    format!("(\n    name: \"{name}\",\n    version: \"0.1.0\",\n    depends: [{depends}],\n)\n")
}

/// The folder's name in the letters that a pack's may have, and unlike that of any pack at hand.
pub(super) fn name_for(folder: &Path, packs: &Packs) -> Result<String> {
    /// Short enough to begin a file's name.
    const LONGEST: usize = 40;
    let folder: PathBuf = match folder.file_name() {
        Some(_) => folder.into(),
        None => folder.canonicalize().unwrap_or_default(),
    };
    let given = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let given: String = given.chars().take(LONGEST).collect();
    let words = given.split(|c: char| !c.is_alphanumeric() && c != '_');
    let mut name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    if name.is_empty() {
        name = "my-mod".into();
    }
    let built_in = Pack::built_in()?;
    while packs.list().iter().chain(&built_in).any(|pack| pack.name() == name) {
        name += "-mod";
    }
    Ok(name)
}
