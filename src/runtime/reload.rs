//! Changing the packs under a game that is running.

use std::sync::Arc;

use super::Runtime;
use crate::{
    pack::{Document, Error, ErrorKind, Packs, Result, Source},
    script::Program,
};

impl Runtime {
    /// Goes on with the same world under other packs, as if it were saved and loaded, but keeping
    /// the fields that saves leave out. Gives that load's warnings. After an error nothing has changed.
    ///
    /// Entities, queued orders and [`Field`](crate::Field)s stay good; rules and catalogue rows must
    /// be found again. So that they do, the kinds keep their order, and none can be removed.
    pub fn reload(&mut self, packs: Packs) -> Result<Vec<Error>> {
        self.adopt(self.program.successor(packs)?)
    }

    /// [`Self::reload`] with a [`Program::successor`].
    pub(crate) fn adopt(&mut self, program: Arc<Program>) -> Result<Vec<Error>> {
        let (packs, old) = (&program.packs, &self.packs().schema);
        if let Some(name) = old.first_kind_not_in(&packs.schema) {
            let error = Error::new(format!("the kind `{name}` has been removed"));
            return Err(error
                .help("save the world, and load it in a new runtime")
                .of(ErrorKind::Pack));
        }
        let steps = &self.packs().schedule.steps;
        let skipped =
            self.skipped.iter().map(|step| Ok(packs.schedule.named(&steps[*step].name)?.index));
        let skipped = skipped.collect::<Result<_>>().map_err(|error| error.of(ErrorKind::Pack))?;
        let text = self.host.world.whole_text(self.packs().list());
        let (world, warnings) =
            program.load(Document::parse(&Source::new("the running world.json", "", text))?)?;
        program.move_in(&mut self.host, world);
        (self.program, self.skipped) = (program, skipped);
        Ok(warnings)
    }
}
