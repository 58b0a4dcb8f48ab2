//! A parsed RON or JSON file, in which every key and value knows its place.

use rustc_hash::FxHashMap;

use super::{At, Error, Result, Span, Text, Value, View, bail};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub span: Span,
    pub data: Data,
}

#[derive(Clone, Debug)]
pub(crate) enum Data {
    Scalar(Value),
    List(Vec<Node>),
    /// A struct or a map: the two read alike.
    Record(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: Text,
    pub span: Span,
    pub value: Node,
}

impl Node {
    /// A value that no file holds, with one place for all its parts.
    pub fn of(value: &Value, span: &Span) -> Self {
        Self { span: span.clone(), data: Data::Scalar(Value::None) }.revised(value)
    }

    /// Another value in this one's place. The fields that it shares with this one keep theirs.
    pub fn revised(&self, value: &Value) -> Self {
        let old = if let Data::Record(entries) = &self.data { &entries[..] } else { &[] };
        let old = FxHashMap::from_iter(old.iter().map(|entry| (&entry.key, entry)));
        let entry = |(key, item): (&Text, &Value)| match old.get(key) {
            Some(old) => {
                Entry { value: old.value.revised(item), key: key.clone(), span: old.span.clone() }
            }
            None => Entry {
                value: Self::of(item, &self.span),
                key: key.clone(),
                span: self.span.clone(),
            },
        };
        let data = match value {
            _ if self.value() == *value => return self.clone(),
            Value::List(items) => {
                Data::List(items.iter().map(|item| Self::of(item, &self.span)).collect())
            }
            Value::Map(map) => Data::Record(map.iter().map(entry).collect()),
            _ => Data::Scalar(value.clone()),
        };
        Self { span: self.span.clone(), data }
    }

    pub fn value(&self) -> Value {
        View::Node(self).value()
    }

    fn expect<T>(&self, what: &str, found: Option<T>) -> Result<T> {
        let mismatch = || Error::new(format!("expected {what}, found {}", self.value().describe()));
        found.ok_or_else(mismatch).at(&self.span)
    }

    fn scalar(&self) -> &Value {
        if let Data::Scalar(value) = &self.data { value } else { &Value::None }
    }

    pub fn is_none(&self) -> bool {
        matches!(self.data, Data::Scalar(Value::None))
    }

    pub fn flag(&self) -> Result<bool> {
        self.expect(
            "`true` or `false`",
            if let Value::Bool(flag) = self.scalar() { Some(*flag) } else { None },
        )
    }

    pub fn number(&self) -> Result<f64> {
        self.expect("a number", self.scalar().as_float())
    }

    pub fn int(&self) -> Result<i64> {
        self.expect("a whole number", self.scalar().as_int())
    }

    pub fn text(&self) -> Result<&str> {
        self.expect("text", self.scalar().as_text())
    }

    pub fn list(&self) -> Result<&[Node]> {
        self.expect("a list", self.as_list())
    }

    pub fn as_list(&self) -> Option<&[Node]> {
        if let Data::List(items) = &self.data { Some(items) } else { None }
    }

    pub fn texts(&self) -> Result<Vec<Text>> {
        self.list()?.iter().map(|item| item.text().map(Text::from)).collect()
    }

    pub fn entries(&self) -> Result<&[Entry]> {
        let entries =
            if let Data::Record(entries) = &self.data { Some(&entries[..]) } else { None };
        self.expect("fields such as `(name: value)`", entries)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        let Data::Record(entries) = &self.data else { return None };
        entries.iter().find(|entry| &*entry.key == key).map(|entry| &entry.value)
    }

    /// The option that the text names.
    pub fn choice<T: Copy>(&self, options: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        let found = options.iter().find(|(name, _)| *name == text).map(|(_, option)| *option);
        let unknown = || Error::new(format!("`{text}` is not a choice here"));
        found
            .ok_or_else(|| unknown().suggest(text, options.iter().map(|(name, _)| name)))
            .at(&self.span)
    }

    /// A length of time above zero: seconds, or text such as `"5d"`.
    pub fn duration(&self) -> Result<f64> {
        let seconds = match self.scalar().as_text() {
            Some(text) => super::parse_duration(text).at(&self.span)?,
            None => self.number()?,
        };
        if seconds <= 0.0 {
            bail!(self.span => "a length of time must be above zero");
        }
        Ok(seconds)
    }
}

/// Refuses any key that `what` does not have.
pub(crate) fn only<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
    what: &str,
    keys: &[&str],
) -> Result<()> {
    match entries.into_iter().find(|entry| !keys.contains(&&*entry.key)) {
        Some(Entry { key, span, .. }) => {
            Err(Error::new(format!("{what} has no field `{key}`")).suggest(key, keys).at(span))
        }
        None => Ok(()),
    }
}
