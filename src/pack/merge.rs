//! How a later pack's file changes a catalogue.

use indexmap::IndexMap;

use super::{
    At, Catalogue, Change, DIRECTIVES, Data, Entry, Error, History, Lineage, Node, Result, Row,
    Schema, Shape, bail, gather, relative::operations,
};

/// What a merge must know besides the rows.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub shape: Shape,
    /// The columns that the schema declares for the rows.
    pub columns: Option<&'a Catalogue>,
    pub lineage: &'a Lineage,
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
        self.place(index, patch)
    }

    fn removed_row(&mut self, key: &str) -> Option<&mut Row> {
        let index = self.removed.iter().rposition(|row| row.names().any(|name| &*name == key))?;
        self.position(key).is_none().then(|| &mut self.removed[index])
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
        let index = known.unwrap_or(self.rows.len());
        let mut row = match self.rows.shift_remove_index(index) {
            Some((_, row)) if patch.get("like").is_none() => row,
            old => {
                if old.is_none() && key.parse::<i64>().is_ok() {
                    bail!(span => "no row has the id {key}");
                }
                self.new_row(entry, old.map(|(_, row)| row), patch.get("like"))?
            }
        };
        if !row.names().any(|name| name == *key) {
            row.aliases.push(std::mem::replace(&mut row.key, key.clone()));
            row.history.keys.push(Change::new(span, key.clone(), true));
        }
        for old in was {
            if !row.names().any(|name| name == old) {
                row.aliases.push(old);
            }
        }
        self.rows.shift_insert(index, row.key.clone(), row);
        Ok(index)
    }

    /// An empty row, or a copy of the one named by `like`. It takes the names of the row it replaces.
    fn new_row(&self, entry: &Entry, old: Option<Row>, like: Option<&Node>) -> Result<Row> {
        let mut row = old.unwrap_or_else(|| Row {
            key: entry.key.clone(),
            span: entry.span.clone(),
            aliases: Vec::new(),
            fields: IndexMap::new(),
            nested: IndexMap::new(),
            first_value: None,
            history: History {
                keys: vec![Change::new(&entry.span, entry.key.clone(), true)],
                ..History::default()
            },
        });
        if let Some(like) = like {
            let mut model = self.rows[self.named_by(like)?].clone();
            model.inherit();
            row.fields.retain(|field, _| &**field == "id");
            row.fields.extend(model.fields.into_iter().filter(|(field, _)| &**field != "id"));
            row.history.fields.retain(|field, _| &**field == "id");
            row.history
                .fields
                .extend(model.history.fields.into_iter().filter(|(field, _)| &**field != "id"));
            row.nested = model.nested;
        }
        Ok(row)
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
