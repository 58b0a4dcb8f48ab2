//! Copies of the packs with other text in some files, for tools that try many.

use super::{ErrorKind, Packs, Result, Source, Text, bail};

impl Packs {
    /// The same packs with other text in some files, named as errors name them. If all are scripts,
    /// the catalogues are not merged again.
    pub(crate) fn with_texts(
        &self,
        texts: impl IntoIterator<Item = (Text, String)>,
    ) -> Result<Self> {
        let (mut copy, mut only_scripts) = (self.clone(), true);
        for (file, text) in texts {
            if !copy.packs.iter_mut().any(|pack| pack.edit(&file, &text)) {
                bail!("no loaded pack has the file `{file}`");
            }
            match copy.scripts.values_mut().flatten().find(|script| script.name == file) {
                Some(script) => *script = Source::new(&file, &script.pack, text),
                None => only_scripts = false,
            }
        }
        match only_scripts {
            true => Ok(copy),
            false => Self::merge(copy.packs, copy.sets).map_err(|error| error.of(ErrorKind::Pack)),
        }
    }

    /// The same packs, with no more need of the disk to be merged again or to give a test's world.
    pub(crate) fn in_memory(&self) -> Result<Self> {
        let mut sources = Vec::from_iter(self.scripts.values().flatten().cloned());
        for pack in &self.packs {
            sources.extend(pack.read_all("catalogues/", ".ron")?.into_iter().map(|(_, it)| it));
            // A world that cannot be read is for the test that loads it to report.
            let worlds = pack.read_all("tests/worlds/", "").unwrap_or_default();
            sources.extend(worlds.into_iter().map(|(_, it)| it));
        }
        self.with_texts(sources.iter().map(|source| (source.name.clone(), source.text.clone())))
    }
}
