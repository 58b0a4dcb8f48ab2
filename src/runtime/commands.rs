//! Player commands.

use super::Runtime;
use crate::{
    host::Record,
    pack::{Map, Result, Value, bail},
};

/// What came of a command that was carried out.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    /// What its script gave.
    pub result: Value,
    /// Whether it changed the world. One that only shows something does not.
    pub changed: bool,
    /// The events that it logged, and what it printed.
    pub records: Vec<Record>,
}

impl Runtime {
    /// Carries out a row of the `commands` catalogue, with a [`Value::map`] of arguments.
    ///
    /// After an error the world is as it was. [`Error::is_refusal`](crate::Error::is_refusal)
    /// tells one that is for the player from a fault in the script.
    pub fn command(&mut self, name: &str, args: &Value) -> Result<Reply> {
        self.check_own(args)?;
        let Some(args) = args.as_map() else { bail!("the arguments of `{name}` must be a map") };
        self.begin();
        let before = (self.host.world.version(), self.host.world.chance);
        self.host.fit_to_world();
        let result = self.program.command(&mut self.host, name, args);
        let records = self.host.take_records();
        let changed = before != (self.host.world.version(), self.host.world.chance);
        Ok(Reply { result: result?, changed, records })
    }

    /// Reads a command's arguments from words such as `count=3` and `name=Far Point`.
    pub fn parse_arguments(&self, command: &str, words: &[impl AsRef<str>]) -> Result<Value> {
        let (_, row) = self.program.packs.schema.command(command)?;
        row.args.parse(&row.key, words.iter().map(AsRef::as_ref)).map(Map::into)
    }

    /// A value as a script would print it, with entities by their labels.
    pub fn show(&self, value: &Value) -> String {
        self.check_own(value).map_or_else(|_| value.describe(), |()| self.host.show(value))
    }
}
