//! Ordered rows, and the shapes that they take.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{Data, Entry, Error, History, Node, Result, Span, Text, Value, only};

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
    /// A rule's own values for params that are declared elsewhere.
    Overrides,
    /// The studio's rows, and the controls of its windows.
    Controls,
}

impl Shape {
    pub fn of(catalogue: &str) -> Self {
        match catalogue {
            "commands" => Self::Commands,
            "schema" => Self::Kinds,
            "schedule" => Self::Steps,
            "settings" => Self::Tunables,
            "studio" => Self::Controls,
            _ => Self::Rows,
        }
    }

    /// The shape of a field that is itself a catalogue, and so merges by key.
    pub fn nested(self, field: &str) -> Option<Self> {
        match (self, field) {
            (Self::Rows | Self::Commands | Self::Steps, "params") => Some(Self::Tunables),
            (Self::Rules, "params" | "when_params") | (Self::Controls, "args") => {
                Some(Self::Overrides)
            }
            (Self::Controls, "controls") => Some(Self::Controls),
            (Self::Rows, "rules") => Some(Self::Rules),
            (Self::Steps, "steps") => Some(Self::Steps),
            (Self::Kinds, "fields") | (Self::Commands, "args") => Some(Self::Fields),
            _ => None,
        }
    }

    /// The field that a bare value stands for: `percent: 30` is `percent: (value: 30)`.
    pub fn shorthand(self) -> Option<&'static str> {
        match self {
            Self::Tunables | Self::Overrides => Some("value"),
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
    /// The key of the row that last had each earlier key and each id.
    keys: FxHashMap<Text, Text>,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub key: Text,
    /// Where the row was first given.
    pub span: Span,
    /// The key that it was given there.
    pub first_key: Text,
    /// Its earlier keys, which still name it.
    pub aliases: Vec<Text>,
    pub fields: IndexMap<Text, Entry>,
    pub nested: IndexMap<Text, Catalogue>,
    /// For a param or a setting, the value that it was declared with, which gives its type.
    pub first_value: Option<Value>,
    pub history: History,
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

    pub fn is_named(&self, name: &str) -> bool {
        self.names().any(|known| &*known == name)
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
        self.rows.get_index_of(name).or_else(|| {
            let last = self.rows.get_index_of(self.keys.get(name)?);
            let has_it = |index: &usize| self.rows[*index].is_named(name);
            last.filter(has_it).or_else(|| (0..self.rows.len()).find(has_it))
        })
    }

    /// Lets a row be found by the names that it has now.
    pub(super) fn note_names(&mut self, index: usize) {
        let row = &self.rows[index];
        self.keys.extend(row.names().skip(1).map(|name| (name, row.key.clone())));
    }

    pub fn require(&self, name: &str) -> Result<usize> {
        let unknown =
            || Error::new(format!("there is no row `{name}`")).suggest(name, self.rows.keys());
        self.position(name).ok_or_else(unknown)
    }

    pub fn named(&self, name: &str) -> Option<&Row> {
        self.position(name).map(|index| &self.rows[index])
    }

    /// If this is the schema, the columns that it declares for a catalogue.
    pub(super) fn columns(&self, catalogue: &str) -> Option<&Self> {
        self.named(catalogue)?.nested.get("fields")
    }
}
