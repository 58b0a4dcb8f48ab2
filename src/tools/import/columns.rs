//! What each column of a query's result means, and so what each row says.

use super::{
    cells::{CellReader, Misfit, text_in},
    mapping::{Purpose, Query, item_kind},
};
use crate::{
    pack::{Error, FieldId, KindId, Result, Text, Value, bail},
    world::World,
};

/// The column of a list's items, where those are references.
const ITEM: &str = "item";

/// The column, or the field of a stand-in, that has something to tell the player.
pub(super) const NOTE: &str = "_note";

enum Column {
    /// The id of the entity that the row makes, updates or adds to.
    Subject,
    Field(CellReader),
    /// What the report calls the row.
    Label,
    /// Unless NULL, why the row is left out.
    Skip,
    /// Unless NULL, what of the row is lost.
    Note,
}

pub(super) struct Columns {
    columns: Vec<Column>,
    /// The kind of the rows' subjects.
    pub kind: KindId,
    subject: Option<usize>,
    /// Whether a row is better kept without one of its values than left out.
    is_lenient: bool,
}

/// One row, ready to be written.
#[derive(Default)]
pub(super) struct Reading {
    pub values: Vec<(FieldId, Value)>,
    pub label: Text,
    /// The first reason, in the order of the columns, to leave the row out.
    pub skip: Option<String>,
    pub notes: Vec<String>,
}

impl Columns {
    pub fn new(query: &Query, names: &[Text], world: &World) -> Result<Self> {
        let schema = &world.schema;
        let (kind, subject_name, fields_of) = match query.purpose {
            Purpose::Makes(kind) | Purpose::Updates(kind) => (kind, "id", Ok(kind)),
            Purpose::AddsTo(list) => {
                (schema[list].kind, "owner", item_kind(list, schema).ok_or(list))
            }
        };
        let column = |index: usize, name: &Text| {
            Ok(match (&**name, fields_of) {
                _ if names[..index].contains(name) => bail!("two columns are named `{name}`"),
                (name, _) if name == subject_name => Column::Subject,
                ("_label", _) => Column::Label,
                ("_skip", _) => Column::Skip,
                (NOTE, _) => Column::Note,
                (_, Ok(kind)) => Column::Field(CellReader::new(schema[kind].field(name)?, world)?),
                (ITEM, Err(list)) => Column::Field(CellReader::of_items(list, world)?),
                _ => bail!("a list of references takes `owner` and `{ITEM}`, but not `{name}`"),
            })
        };
        let columns = names.iter().enumerate().map(|(index, name)| {
            column(index, name).map_err(|error| query.sql.blame_word(error, name))
        });
        let columns = columns.collect::<Result<_>>()?;

        let is_lenient = matches!(query.purpose, Purpose::Makes(_));
        let place = |wanted: &str| names.iter().position(|name| &**name == wanted);
        let needed = [(!is_lenient).then_some(subject_name), fields_of.is_err().then_some(ITEM)];
        if let Some(name) = needed.into_iter().flatten().find(|name| place(name).is_none()) {
            return Err(query.sql.blame(Error::new(format!("this query needs a column `{name}`"))));
        }
        Ok(Self { columns, kind, subject: place(subject_name), is_lenient })
    }

    /// The id of a row's subject, unless the query leaves its rows to be numbered.
    pub fn subject<'a>(&self, row: &'a [Value]) -> Option<&'a Value> {
        row.get(self.subject?)
    }

    pub fn read(&self, row: &[Value], world: &World) -> Reading {
        let mut reading = Reading::default();
        for (column, cell) in self.columns.iter().zip(row) {
            match column {
                Column::Field(reader) => self.read_field(reader, cell, world, &mut reading),
                Column::Subject => {}
                _ if *cell == Value::None => {}
                Column::Label => reading.label = text_in(cell),
                Column::Skip => drop(reading.skip.get_or_insert_with(|| text_in(cell).to_string())),
                Column::Note => reading.notes.push(text_in(cell).to_string()),
            }
        }
        reading
    }

    fn read_field(&self, reader: &CellReader, cell: &Value, world: &World, reading: &mut Reading) {
        let value = match reader.read(cell, world) {
            Ok(value) => value,
            Err(Misfit { reason, nearest }) => {
                let can_spare = self.is_lenient && !world.schema[reader.field].is_required();
                if nearest.is_some() || can_spare {
                    reading.notes.push(reason);
                } else {
                    reading.skip.get_or_insert(reason);
                }
                nearest
            }
        };
        reading.values.extend(value.map(|value| (reader.field, value)));
    }
}
