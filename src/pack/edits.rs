//! Copies of the packs that differ a little.

use super::{ErrorKind, Packs, Result, Schema, Source, Text, bail};

impl Packs {
    fn merged_again(self) -> Result<Self> {
        Self::merge(self.packs, self.sets, self.first_kinds).map_err(|it| it.of(ErrorKind::Pack))
    }

    /// The same packs with one more value set.
    pub(crate) fn with_set(&self, assignment: String) -> Result<Self> {
        let sets = [&self.sets[..], &[assignment]].concat();
        Self::merge(self.packs.clone(), sets, self.first_kinds.clone())
    }

    /// The same packs with the kinds numbered as in another schema, as far as they have them.
    pub(crate) fn with_kinds_of(self, schema: &Schema) -> Result<Self> {
        match schema.first_kind_not_in(&self.schema) {
            Some(_) => {
                let first_kinds = schema.kinds.iter().map(|kind| kind.name.clone()).collect();
                Self { first_kinds, ..self }.merged_again()
            }
            None => Ok(self),
        }
    }

    /// The same packs with other text in one catalogue or script, named as
    /// [`Span::file`](crate::Span::file) names it.
    pub fn edited(&self, file: &str, text: &str) -> Result<Self> {
        self.with_texts([(file.into(), text.into())])
    }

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
        if only_scripts { Ok(copy) } else { copy.merged_again() }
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
