//! Writes rows into a world, which checks each one. A row that it refuses is undone and counted.

use std::iter::once;

use rustc_hash::FxHashSet;

use super::{
    cells::{entity, number_in, text_in},
    columns::{Columns, NOTE, Reading},
    database::Table,
    mapping::{Purpose, Query, item_kind},
    report::{Outcome, Tally, Trouble},
};
use crate::{
    pack::{At, Entity, Error, FieldId, Map, Result, Text, Value, bail},
    world::World,
};

pub(super) struct Writer {
    world: World,
    tally: Tally,
    /// The lists that end in a stand-in, and so take no more.
    ended: FxHashSet<(Entity, FieldId)>,
}

impl Writer {
    pub fn new(world: World) -> Self {
        Self { world, tally: Tally::default(), ended: FxHashSet::default() }
    }

    pub fn finish(self) -> (World, Tally) {
        (self.world, self.tally)
    }

    pub fn write(&mut self, query: &Query, Table { columns, mut rows }: Table) -> Result<()> {
        let columns = Columns::new(query, &columns, &self.world)?;
        // Indexes are kept in id order, so in any other order each row would shift those after it.
        rows.sort_by_cached_key(|row| number_in(columns.subject(row)?)?.as_int());
        rows.into_iter().try_for_each(|row| self.write_row(query, &columns, &row))
    }

    fn write_row(&mut self, query: &Query, columns: &Columns, row: &[Value]) -> Result<()> {
        let Reading { values, label, skip, notes } = columns.read(row, &self.world);
        let id = columns.subject(row);
        let subject = match query.purpose {
            Purpose::Makes(_) => None,
            _ => id.and_then(|id| entity(columns.kind, id, &self.world)),
        };
        let before = self.world.mark();
        let written = match skip {
            Some(reason) => Err(Error::new(reason)),
            None => self.apply(query.purpose, columns, id, subject, &values),
        };
        let trouble = |outcome, label: &Text, reason| Trouble {
            outcome,
            query: query.sql.key.clone(),
            label: label.clone(),
            reason,
        };
        let troubles: Vec<_> = match written {
            Ok(()) => {
                notes.into_iter().map(|note| trouble(Outcome::Changed, &label, note)).collect()
            }
            Err(error) => {
                self.world.roll_back(before);
                let note = self.end_list(query, subject, &label)?;
                let ended = note.map(|note| trouble(Outcome::Changed, &Text::default(), note));
                once(trouble(Outcome::LeftOut, &label, error.message().into()))
                    .chain(ended)
                    .collect()
            }
        };
        self.world.commit();

        let kind = &self.world.schema[columns.kind];
        for trouble in troubles {
            let given = values.iter().find(|(field, _)| *field == kind.name_field);
            let name = subject.map(|subject| self.world.get(subject, kind.name_field));
            let name = name.as_ref().or(given.map(|(_, name)| name)).map(text_in);
            let address =
                id.map_or(kind.name.to_string(), |id| format!("{}:{}", kind.name, text_in(id)));
            self.tally.add(trouble, address, name.unwrap_or_default());
        }
        Ok(())
    }

    fn apply(
        &mut self,
        purpose: Purpose,
        columns: &Columns,
        id: Option<&Value>,
        subject: Option<Entity>,
        values: &[(FieldId, Value)],
    ) -> Result<()> {
        match (purpose, subject) {
            (Purpose::Makes(kind), _) => {
                let mut fields = self.named(values);
                if let Some(id) = id {
                    if entity(kind, id, &self.world).is_some() {
                        bail!("an earlier row has the same id");
                    }
                    fields.insert("id".into(), number_in(id).into());
                }
                self.world.create(kind, &fields).map(drop)
            }
            (_, None) => bail!("its `{}` is not there", self.world.schema[columns.kind].name),
            (Purpose::Updates(_), Some(subject)) => values
                .iter()
                .try_for_each(|(field, value)| self.world.assign(subject, *field, value)),
            (Purpose::AddsTo(list), Some(owner)) => {
                if self.ended.contains(&(owner, list)) {
                    bail!("it comes after one that was left out");
                }
                let item = match (item_kind(list, &self.world.schema), values) {
                    (Some(_), _) => self.named(values).into(),
                    (None, [(_, item)]) => item.clone(),
                    (None, _) => bail!("it names nothing"),
                };
                self.world.push(owner, list, &item).map(drop)
            }
        }
    }

    fn named(&self, values: &[(FieldId, Value)]) -> Map {
        let name = |field: FieldId| self.world.schema[field].name.clone();
        values.iter().map(|(field, value)| (name(*field), value.clone())).collect()
    }

    /// What follows a missing item may depend on it, so a query can have its list end there.
    /// Gives the stand-in's note, if one was added.
    fn end_list(
        &mut self,
        query: &Query,
        owner: Option<Entity>,
        label: &Text,
    ) -> Result<Option<String>> {
        let (Purpose::AddsTo(list), Some((fields, span)), Some(owner)) =
            (query.purpose, &query.stand_in, owner)
        else {
            return Ok(None);
        };
        if !self.ended.insert((owner, list)) {
            return Ok(None);
        }
        let mut fields = fields.clone();
        let note = fields.shift_remove(NOTE).map(|note| text_in(&note).to_string());
        fields.entry("name".into()).or_insert_with(|| label.clone().into());
        self.world.push(owner, list, &fields.into()).at(span).map(|_| note)
    }
}
