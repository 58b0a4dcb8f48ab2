//! Loading worlds, and saving them.

use std::{
    fs,
    io::{self, BufWriter},
    path::Path,
    sync::Arc,
};

use atomic_write_file::AtomicWriteFile;

use super::Runtime;
use crate::pack::{Document, Error, ErrorKind, Format, Packs, Result, Source};

impl Runtime {
    /// Replaces the world with a scenario or a save: JSON if the name ends in `.json`, else RON.
    ///
    /// Gives warnings of what is kept but cannot be used. After an error the old world is still there.
    pub fn load_file(&mut self, path: impl AsRef<Path>) -> Result<Vec<Error>> {
        self.load(Source::read(path.as_ref(), ""))
    }

    /// The same from memory. `name` gives the format, and is what errors call the text.
    pub fn load_text(&mut self, name: &str, text: &str) -> Result<Vec<Error>> {
        self.load(Source::decode(name, "", text.as_bytes()))
    }

    /// The same with `tests/worlds/demo.ron`, from the last pack that has it.
    pub fn load_demo(&mut self) -> Result<Vec<Error>> {
        self.load(self.program.packs.world("demo"))
    }

    /// The same with the demo of other packs, such as these without a mod.
    pub fn load_demo_of(&mut self, packs: &Packs) -> Result<Vec<Error>> {
        self.load(packs.world("demo"))
    }

    fn load(&mut self, source: Result<Arc<Source>>) -> Result<Vec<Error>> {
        let file = source
            .and_then(|source| Document::parse(&source))
            .map_err(|error| error.of(ErrorKind::World))?;
        let is_scenario = file.root().get("format").is_none();
        let (world, warnings) = self.program.load(file)?;
        self.is_from_scenario = is_scenario;
        self.program.move_in(&mut self.host, world);
        Ok(warnings)
    }

    /// Whether the world was read from a scenario, whose comments and layout a save would not keep.
    pub fn is_from_scenario(&self) -> bool {
        self.is_from_scenario
    }

    /// The world as a save.
    pub fn save_text(&self, format: Format) -> String {
        self.host.world.save_text(self.packs().list(), format)
    }

    /// Saves the world, in the format that the name implies. An existing file is replaced only
    /// once the new one is whole.
    pub fn save_file(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let format = Format::of(&path.to_string_lossy());
        let write = |file: &fs::File| {
            let mut out = BufWriter::new(file);
            self.host.world.save(self.packs().list(), format, &mut out)?;
            io::Write::flush(&mut out)
        };
        replace(path, write).map_err(|cause| Error::io("write", path, &cause))
    }

    /// Finds out ahead of time whether a save could be written there. It changes nothing.
    pub fn check_save_path(path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let check = match fs::metadata(path) {
            Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() => Ok(()),
            _ => draft_for(path).map(drop),
        };
        check.map_err(|cause| Error::io("write", path, &cause))
    }
}

fn replace(path: &Path, write: impl FnOnce(&fs::File) -> io::Result<()>) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        // A pipe or a device is written to, never replaced.
        return write(&fs::OpenOptions::new().write(true).open(path)?);
    }
    let draft = draft_for(path)?;
    write(draft.as_file())?;
    draft.commit()
}

/// An empty file that can take the place of the one that a path leads to.
fn draft_for(path: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::open(path.canonicalize().or_else(|_| std::path::absolute(path))?)
}
