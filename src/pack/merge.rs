//! How a later pack's file changes a catalogue.

use std::cell::Cell;

use indexmap::IndexMap;

use super::{
    At, Catalogue, Change, DIRECTIVES, Data, Entry, Error, History, Lineage, Node, Result, Row,
    Scale, Schema, Shape, Text, bail, gather, relative::operations,
};

/// The most rows in one catalogue, and in all of them with what is nested in them.
const MAX_ROWS: [usize; 2] = [10_000, 100_000];
/// The bytes that `like` may copy in all. A copy of rows that are copies soon outgrows any memory.
const MAX_COPIED: usize = 32 << 20;
const MAX_ALIASES: usize = 100;

/// What the merges so far have made.
#[derive(Default)]
pub(super) struct Tally {
    rows: Cell<usize>,
    copied: Cell<usize>,
}

impl Tally {
    fn add_row(&self) -> Result<()> {
        self.rows.update(|rows| rows + 1);
        if self.rows.get() > MAX_ROWS[1] {
            bail!("the catalogues have more than {} rows, params, fields and steps", MAX_ROWS[1]);
        }
        Ok(())
    }

    fn add_copy(&self, row: &Row) -> Result<()> {
        self.add_row()?;
        let changes = row.history.fields.values().flatten();
        let bytes: usize = changes.map(|change| Scale::ENTRY + change.written.weight()).sum();
        self.copied.update(|copied| copied + bytes);
        if self.copied.get() > MAX_COPIED {
            bail!("`like` copies more than {} MB in all", MAX_COPIED >> 20);
        }
        let mut nested = row.nested.values().flat_map(|it| it.rows.values().chain(&it.removed));
        nested.try_for_each(|row| self.add_copy(row))
    }
}

/// What a merge must know besides the rows.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub shape: Shape,
    /// The columns that the schema declares for the rows.
    pub columns: Option<&'a Catalogue>,
    pub lineage: &'a Lineage,
    pub tally: &'a Tally,
}

impl Context<'_> {
    /// That of a field which is itself a catalogue.
    pub fn nested(self, field: &str) -> Option<Self> {
        Some(Self { shape: self.shape.nested(field)?, columns: None, ..self })
    }

    /// Whether a row only says more about something that exists without it.
    fn declares_nothing(self, key: &str, fields: &[Entry]) -> bool {
        match self.shape {
            Shape::Kinds => Schema::is_built_in(key),
            Shape::Fields => fields.iter().all(|field| &*field.key == "saved"),
            shape => shape == Shape::Overrides,
        }
    }
}

impl Row {
    fn new(Entry { key, span, .. }: &Entry) -> Self {
        let keys = vec![Change::new(span, key.clone(), true)];
        Self {
            key: key.clone(),
            span: span.clone(),
            first_key: key.clone(),
            aliases: Vec::new(),
            fields: IndexMap::new(),
            nested: IndexMap::new(),
            first_value: None,
            history: History { keys, ..History::default() },
        }
    }

    /// Takes all that another row has, but for its names.
    fn copy(&mut self, mut model: Self) {
        fn keep_id<T>(own: &mut IndexMap<Text, T>, others: IndexMap<Text, T>) {
            own.retain(|field, _| &**field == "id");
            own.extend(others.into_iter().filter(|(field, _)| &**field != "id"));
        }
        model.inherit();
        keep_id(&mut self.fields, model.fields);
        keep_id(&mut self.history.fields, model.history.fields);
        self.nested = model.nested;
    }

    fn inherit(&mut self) {
        self.history.inherit();
        self.nested.values_mut().for_each(Catalogue::inherit);
    }
}

impl Catalogue {
    fn inherit(&mut self) {
        self.rows.values_mut().chain(&mut self.removed).for_each(Row::inherit);
    }

    fn named_by(&self, node: &Node) -> Result<usize> {
        let name =
            node.int().map(|id| id.to_string()).or_else(|_| node.text().map(String::from))?;
        self.require(&name).at(&node.span)
    }

    /// Lays one file, or one nested map, over the rows so far.
    pub(super) fn merge(&mut self, file: &Node, context: Context) -> Result<()> {
        gather(file.entries()?.iter().map(|entry| self.merge_row(entry, context))).map(drop)
    }

    fn merge_row(&mut self, entry: &Entry, context: Context) -> Result<()> {
        let Entry { key, span, value } = entry;
        context.tally.add_row().at(span)?;
        let is_relative = operations(value).is_some();
        let shorthand =
            context.shape.shorthand().filter(|_| is_relative || value.entries().is_err());
        let patch = match shorthand {
            Some(field) => {
                let only = Entry { key: field.into(), ..entry.clone() };
                &Node { span: value.span.clone(), data: Data::Record(vec![only]) }
            }
            None => value,
        };
        let fields = patch.entries()?;
        if patch.get("removed").map_or(Ok(false), Node::flag)? {
            return self.remove(entry);
        }
        if self.stays_removed(entry, context.lineage) {
            return Ok(());
        }
        if is_relative && shorthand.is_some() {
            self.require(key).at(span)?;
        }
        if !context.declares_nothing(key, fields) {
            self.check_origin(entry, context.lineage)?;
        }

        if let Some(like) = patch.get("like") {
            context.tally.add_copy(&self.rows[self.named_by(like)?]).at(&like.span)?;
        }
        let index = self.find_or_add(entry, patch)?;
        let row = &mut self.rows[index];
        row.history.whole.push(Change::new(span, (), patch.get("like").is_some()));
        let mut fields =
            Vec::from_iter(fields.iter().filter(|field| !DIRECTIVES.contains(&&*field.key)));
        // A relative change needs the row's `type`, wherever that is written.
        fields.sort_by_key(|field| operations(&field.value).is_some());
        for field in fields {
            match context.nested(&field.key) {
                Some(inner) => {
                    row.nested.entry(field.key.clone()).or_default().merge(&field.value, inner)?
                }
                None => row.set(field, context.shape, context.columns)?,
            }
        }
        if row.first_value.is_none() {
            row.first_value = row.get("value").map(Node::value);
        }
        self.note_names(index);
        self.place(index, patch)
    }

    fn removed_row(&mut self, key: &str) -> Option<&mut Row> {
        let is_gone = self.position(key).is_none();
        self.removed.iter_mut().filter(|_| is_gone).rfind(|row| row.is_named(key))
    }

    fn remove(&mut self, Entry { key, span, .. }: &Entry) -> Result<()> {
        if self.removed_row(key).is_none() {
            let index = self.require(key).at(span)?;
            self.rows[index].history.whole.push(Change::new(span, (), true));
            self.removed.extend(self.rows.shift_remove_index(index).map(|(_, row)| row));
        }
        Ok(())
    }

    /// A mod that does not know that a row is gone means to change it, and must not bring back a part of it.
    fn stays_removed(&mut self, Entry { key, span, .. }: &Entry, lineage: &Lineage) -> bool {
        let Some(row) = self.removed_row(key) else { return false };
        let changes = &mut row.history.whole;
        let is_unaware = lineage.knows(span, &row.span)
            && changes.last().is_some_and(|removal| !lineage.knows(span, &removal.span));
        if is_unaware {
            changes.insert(changes.len() - 1, Change::new(span, (), false));
        }
        is_unaware
    }

    /// Refuses a key that an unrelated mod has added, since the two rows would be mixed into one.
    fn check_origin(&self, Entry { key, span, .. }: &Entry, lineage: &Lineage) -> Result<()> {
        let origin = self.named(key).and_then(|row| row.history.origin(key));
        let Some(origin) = origin.filter(|origin| !lineage.knows(span, &origin.span)) else {
            return Ok(());
        };
        let (first, second) = (origin.pack(), &span.source.pack);
        Err(Error::new(format!("`{first}` and `{second}` both add `{key}`"))
            .note(format!("`{first}` adds it at {}", origin.span))
            .help(format!(
                "rename one; or to change the other's, add `{first}` to the `depends` of `{second}`"
            ))
            .at(span))
    }

    fn find_or_add(&mut self, entry: &Entry, patch: &Node) -> Result<usize> {
        let Entry { key, span, .. } = entry;
        let was = patch.get("was").map_or(Ok(Vec::new()), Node::texts)?;
        let known = self.position(key).or_else(|| was.iter().find_map(|old| self.position(old)));
        if known.is_none() && key.parse::<i64>().is_ok() {
            bail!(span => "no row has the id {key}");
        } else if known.is_none() && self.rows.len() == MAX_ROWS[0] {
            bail!(span => "a catalogue has at most {} rows", MAX_ROWS[0]);
        }
        let model = patch.get("like").map(|like| self.named_by(like)).transpose()?;
        let model = model.map(|model| self.rows[model].clone());
        let index = known.unwrap_or_else(|| self.rows.insert_full(key.clone(), Row::new(entry)).0);
        let row = &mut self.rows[index];
        model.into_iter().for_each(|model| row.copy(model));
        if !row.is_named(key) {
            row.aliases.push(std::mem::replace(&mut row.key, key.clone()));
            row.history.keys.push(Change::new(span, key.clone(), true));
        }
        for old in was {
            if row.aliases.len() == MAX_ALIASES {
                bail!(span => "a row has at most {MAX_ALIASES} earlier keys");
            } else if !row.is_named(&old) {
                row.aliases.push(old);
            }
        }
        let present = row.key.clone();
        drop(self.rows.replace_index(index, present));
        Ok(index)
    }

    fn place(&mut self, index: usize, patch: &Node) -> Result<()> {
        let (gap, neighbour) = match (patch.get("before"), patch.get("after")) {
            (Some(_), Some(after)) => {
                bail!(after.span => "a row takes `before` or `after`, not both")
            }
            (Some(before), None) => (self.named_by(before)?, before),
            (None, Some(after)) => (self.named_by(after)? + 1, after),
            (None, None) => return Ok(()),
        };
        self.rows[index].history.places.push(Change::new(&neighbour.span, (), true));
        self.rows.move_index(index, if gap > index { gap - 1 } else { gap });
        Ok(())
    }
}
