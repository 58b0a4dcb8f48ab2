//! The scripts that run outside an increment: player commands, and each pack's `after_load`.

use std::sync::Arc;

use super::{Compiler, Program, sandbox::Script};
use crate::{
    host::Host,
    pack::{AFTER_LOAD, Document, Error, ErrorKind, Map, Packs, Result, RowInfo, Value},
    world::{World, Written},
};

pub(super) struct Occasions {
    /// By row.
    pub commands: Vec<Option<Script>>,
    /// Each pack has its own past to make up for, so a later one's does not replace an earlier one's.
    pub after_load: Vec<Script>,
}

impl Occasions {
    pub fn new(packs: &Packs, compiler: &mut Compiler) -> Result<Self> {
        let command = |row: &RowInfo| {
            let variables: Vec<_> = ["params"].into_iter().chain(row.args.names()).collect();
            let script = row.script.as_ref().map(|script| compiler.body(script, &variables));
            compiler.tolerate(script.transpose()).map(Option::flatten)
        };
        let rows = packs.schema[packs.schema.commands].rows.iter().flat_map(|rows| &rows.rows);
        let commands = rows.map(command).collect::<Result<_>>()?;
        let files = packs.scripts.get(AFTER_LOAD).into_iter().flatten();
        let mut after_load = Vec::new();
        for file in files {
            let script = compiler.file(file, &["packs"]);
            after_load.extend(compiler.tolerate(script)?);
        }
        Ok(Self { commands, after_load })
    }
}

impl Program {
    /// Carries out a command whole, or not at all.
    pub fn command(&self, host: &mut Host, name: &str, args: &Map) -> Result<Value> {
        let (entity, row) = self.packs.schema.command(name).map_err(Error::into_refusal)?;
        let args = row.args.fit(&row.key, args, &|kind, name| host.resolve(kind, name));
        let values = [vec![row.params.values.clone().into()], args.map_err(Error::into_refusal)?];
        let Some(script) = &self.occasions.commands[entity.slot()] else { return Ok(Value::None) };
        let run = |host: &mut Host| {
            let result = self.sandbox.run(host, script, &values.concat());
            let result = result.and_then(|result| host.meter.measure(|| host.settled(&result)));
            host.note_ending(&script.unit.span, result.is_err());
            result
        };
        Host::exactly(host, |host| host, run).map_err(|error| match error.is_refusal() {
            true => Error::new(error.message()).into_refusal(),
            false => error.of(ErrorKind::Script).note(format!("in the command `{}`", row.key)),
        })
    }

    /// The world in a scenario or a save, and any warnings.
    pub fn load(self: &Arc<Self>, file: Document) -> Result<(World, Vec<Error>)> {
        self.migrate_and_load(file).map_err(|error| error.of(ErrorKind::World))
    }

    fn migrate_and_load(self: &Arc<Self>, mut file: Document) -> Result<(World, Vec<Error>)> {
        World::check_format(file.root())?;
        let mut warnings = Vec::new();
        for script in &self.occasions.after_load {
            let (written, mut host) = (Written::new(file), self.host());
            let packs = written.packs();
            host.meter.allow_for(written.size());
            // Changes to the file are not journalled, so the script cannot be started over.
            host.lowering.set(false);
            host.written = Some(Box::new(written));
            self.sandbox.run(&mut host, script, &[packs])?;
            let Some(written) = host.written else { return Err(Error::new("the file is gone")) };
            let more;
            (file, more) = written.finish();
            warnings.extend(more);
        }
        let (world, more) = self.empty.clone().load(file.root(), self.packs.list())?;
        Ok((world, [warnings, more].concat()))
    }
}
