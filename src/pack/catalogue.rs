//! Ordered rows, and how a later pack's file changes them.

use indexmap::IndexMap;

use super::{At, Data, Entry, Error, Node, Result, Span, Text, Value, bail, only};

/// What a catalogue's rows are, which decides how they nest and abbreviate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Shape {
    #[default]
    Rows,
    Commands,
    Kinds,
    Fields,
    Steps,
    /// The `rules` of a row, which have keys so that a mod can change one or add one between two.
    Rules,
    /// Settings, and the params of a row.
    Tunables,
}

impl Shape {
    pub fn of(catalogue: &str) -> Self {
        match catalogue {
            "commands" => Self::Commands,
            "schema" => Self::Kinds,
            "schedule" => Self::Steps,
            "settings" => Self::Tunables,
            _ => Self::Rows,
        }
    }

    /// The shape of a field that is itself a catalogue, and so merges by key.
    pub fn nested(self, field: &str) -> Option<Self> {
        match (self, field) {
            (Self::Rows | Self::Commands | Self::Steps, "params") => Some(Self::Tunables),
            (Self::Rules, "params" | "when_params") => Some(Self::Tunables),
            (Self::Rows, "rules") => Some(Self::Rules),
            (Self::Steps, "steps") => Some(Self::Steps),
            (Self::Kinds, "fields") | (Self::Commands, "args") => Some(Self::Fields),
            _ => None,
        }
    }

    /// The field that a bare value stands for: `percent: 30` is `percent: (value: 30)`.
    pub fn shorthand(self) -> Option<&'static str> {
        match self {
            Self::Tunables => Some("value"),
            Self::Fields => Some("type"),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue {
    pub rows: IndexMap<Text, Row>,
    /// The rows that a mod took out.
    pub removed: Vec<Row>,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub key: Text,
    /// Where the row was first given.
    pub span: Span,
    /// Its earlier keys, which still name it.
    pub aliases: Vec<Text>,
    pub fields: IndexMap<Text, Entry>,
    pub nested: IndexMap<Text, Catalogue>,
    /// For a param or a setting, the value that it was declared with, which gives its type.
    pub first_value: Option<Value>,
}

impl Row {
    /// A field's value, unless it is missing or a mod has set it to `None`.
    pub fn get(&self, field: &str) -> Option<&Node> {
        self.fields.get(field).map(|entry| &entry.value).filter(|node| !node.is_none())
    }

    pub fn flag(&self, field: &str) -> Result<bool> {
        self.get(field).map_or(Ok(false), Node::flag)
    }

    pub fn rows(&self, field: &str) -> impl Iterator<Item = &Row> {
        self.nested.get(field).into_iter().flat_map(|catalogue| catalogue.rows.values())
    }

    pub fn only(&self, what: &str, fields: &[&str]) -> Result<()> {
        only(self.fields.values(), what, fields)
    }

    /// Its `rules`, as a world file would list them. Each is named by its key.
    pub fn listed_rules(&self) -> Option<Entry> {
        let entry = |key: &str, span: &Span, data| Entry {
            key: key.into(),
            span: span.clone(),
            value: Node { span: span.clone(), data },
        };
        let rule = |rule: &Row| {
            let given = |param: &Row| {
                Some(Entry { key: param.key.clone(), ..param.fields.get("value")?.clone() })
            };
            let params = rule.nested.keys().map(|key| {
                entry(key, &rule.span, Data::Record(rule.rows(key).filter_map(given).collect()))
            });
            let name = entry("name", &rule.span, Data::Scalar(rule.key.clone().into()));
            let fields = rule.fields.values().filter(|field| !field.value.is_none()).cloned();
            let entries = [name].into_iter().chain(fields).chain(params).collect();
            Node { span: rule.span.clone(), data: Data::Record(entries) }
        };
        let rules = self.nested.get("rules")?.rows.values().map(rule).collect();
        Some(entry("rules", &self.span, Data::List(rules)))
    }

    /// The key, the earlier keys and the id.
    pub fn names(&self) -> impl Iterator<Item = Text> {
        let id = self.get("id").and_then(|id| id.int().ok()).map(|id| id.to_string().into());
        std::iter::once(&self.key).chain(&self.aliases).cloned().chain(id)
    }
}

/// Words that tell the merge what to do with a row, and are no part of it.
pub(crate) const DIRECTIVES: [&str; 5] = ["like", "before", "after", "removed", "was"];

impl Catalogue {
    pub fn position(&self, name: &str) -> Option<usize> {
        let by_other_name =
            || self.rows.values().position(|row| row.names().any(|known| &*known == name));
        self.rows.get_index_of(name).or_else(by_other_name)
    }

    pub fn require(&self, name: &str) -> Result<usize> {
        let unknown =
            || Error::new(format!("there is no row `{name}`")).suggest(name, self.rows.keys());
        self.position(name).ok_or_else(unknown)
    }

    fn named_by(&self, node: &Node) -> Result<usize> {
        let name =
            node.int().map(|id| id.to_string()).or_else(|_| node.text().map(String::from))?;
        self.require(&name).at(&node.span)
    }

    /// Lays one file, or one nested map, over the rows so far.
    pub fn merge(&mut self, file: &Node, shape: Shape) -> Result<()> {
        file.entries()?.iter().try_for_each(|entry| self.merge_row(entry, shape))
    }

    fn merge_row(&mut self, entry: &Entry, shape: Shape) -> Result<()> {
        let Entry { key, span, value } = entry;
        let patch = match shape.shorthand().filter(|_| value.entries().is_err()) {
            Some(field) => {
                let only = Entry { key: field.into(), ..entry.clone() };
                &Node { span: value.span.clone(), data: Data::Record(vec![only]) }
            }
            None => value,
        };
        let fields = patch.entries()?;
        let was_removed = |row: &Row| row.names().any(|name| name == *key);
        if patch.get("removed").map_or(Ok(false), Node::flag)? {
            if self.position(key).is_some() || !self.removed.iter().any(was_removed) {
                let index = self.require(key).at(span)?;
                self.removed.extend(self.rows.shift_remove_index(index).map(|(_, row)| row));
            }
            return Ok(());
        }

        let index = self.find_or_add(entry, patch)?;
        let row = &mut self.rows[index];
        for field in fields.iter().filter(|field| !DIRECTIVES.contains(&&*field.key)) {
            match shape.nested(&field.key) {
                Some(inner) => {
                    row.nested.entry(field.key.clone()).or_default().merge(&field.value, inner)?
                }
                None => drop(row.fields.insert(field.key.clone(), field.clone())),
            }
        }
        if row.first_value.is_none() {
            row.first_value = row.get("value").map(Node::value);
        }
        self.place(index, patch)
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
        });
        if let Some(like) = like {
            let model = &self.rows[self.named_by(like)?];
            row.fields.retain(|field, _| &**field == "id");
            row.fields
                .extend(model.fields.clone().into_iter().filter(|(field, _)| &**field != "id"));
            row.nested = model.nested.clone();
        }
        Ok(row)
    }

    fn place(&mut self, index: usize, patch: &Node) -> Result<()> {
        let gap = match (patch.get("before"), patch.get("after")) {
            (Some(_), Some(after)) => {
                bail!(after.span => "a row takes `before` or `after`, not both")
            }
            (Some(before), None) => self.named_by(before)?,
            (None, Some(after)) => self.named_by(after)? + 1,
            (None, None) => return Ok(()),
        };
        self.rows.move_index(index, if gap > index { gap - 1 } else { gap });
        Ok(())
    }
}
