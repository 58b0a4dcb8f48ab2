//! Reads RON and JSON into [`Node`]s.
//!
//! Neither parser gives spans, but both lend out keys and strings from the text, and the address
//! of a borrowed string gives its offset. Other values are placed by the key before them.

use std::{
    cell::{Cell, RefCell},
    fmt,
    sync::Arc,
};

use rustc_hash::FxHashSet;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Data, Entry, Error, Node, Result, Source, Span, Text, Value};

/// How deep lists and records may nest.
const MAX_DEPTH: usize = 48;
/// How many values a file may hold. Each takes far more memory than its text.
const MAX_VALUES: usize = 40_000_000;
/// How many different keys and texts are shared.
const MAX_SHARED: usize = 4096;
/// Up to so many keys, a search for a duplicate is quicker than a set.
const FEW_KEYS: usize = 32;

/// The two notations of worlds and saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Rusty Object Notation, which catalogues also use.
    Ron,
    /// JSON.
    Json,
}

impl Format {
    /// JSON for a name that ends in `.json`, and otherwise RON.
    pub fn of(file: &str) -> Self {
        if file.to_lowercase().ends_with(".json") { Self::Json } else { Self::Ron }
    }
}

pub(crate) fn parse(source: &Arc<Source>) -> Result<Node> {
    if source.text.trim().is_empty() {
        return Err(Error::new("this file is empty")
            .help("write `{}` for a file with nothing in it")
            .at(&source.whole()));
    }
    let format = Format::of(&source.name);
    let (keys, refusal, values, open_items, open_entries) = Default::default();
    let reader = Reader { source, format, keys, refusal, values, open_items, open_entries };
    let seed = Seed { reader: &reader, at: 0, depth: 0 };
    let syntax = |message: String, line, column| {
        let error = || Error::foreign(&message);
        reader.refusal.take().unwrap_or_else(error).at(&source.whole().word_at(line, column))
    };
    match format {
        Format::Ron => ron::Options::default().from_str_seed(&source.text, seed).map_err(|error| {
            syntax(error.code.to_string(), error.span.end.line, error.span.end.col)
        }),
        Format::Json => {
            let mut json = serde_json::Deserializer::from_str(&source.text);
            seed.deserialize(&mut json).and_then(|node| json.end().map(|()| node)).map_err(
                |error| {
                    let message = error.to_string();
                    let message = message.split(" at line ").next().unwrap_or_default();
                    // serde_json counts its columns in bytes.
                    let line =
                        source.text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
                    let column = line[..line.floor_char_boundary(error.column())].chars().count();
                    syntax(message.into(), error.line(), column)
                },
            )
        }
    }
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    format: Format,
    /// A world repeats a few keys a million times, so they are shared.
    keys: RefCell<FxHashSet<Text>>,
    /// An error of our own, which serde could carry only as a string.
    refusal: RefCell<Option<Error>>,
    values: Cell<usize>,
    /// What has been read of the brackets that are open. Each is then given just the memory it needs.
    open_items: RefCell<Vec<Node>>,
    open_entries: RefCell<Vec<Entry>>,
}

#[derive(Clone, Copy)]
struct Seed<'a> {
    reader: &'a Reader<'a>,
    /// Where the token before this value ends.
    at: usize,
    depth: usize,
}

impl Seed<'_> {
    /// Where the text goes on after white space, comments, and the marks that are to be skipped.
    fn past(self, skipped: impl Fn(char) -> bool) -> usize {
        let text = &self.reader.source.text;
        let mut rest = &text[self.at..];
        loop {
            rest = rest.trim_start_matches(|c: char| {
                c.is_whitespace() || matches!(c, '"' | ':' | ',' | ']' | ')' | '}') || skipped(c)
            });
            if !rest.starts_with('/') {
                return text.len() - rest.len();
            }
            rest = rest
                .split_once(if rest.starts_with("//") { "\n" } else { "*/" })
                .map_or("", |(_, after)| after);
        }
    }

    /// The next word or number.
    fn span(self) -> Span {
        let start = self.past(|c| matches!(c, '(' | '[' | '{'));
        let rest = &self.reader.source.text[start..];
        let length = rest
            .find(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '.' | '+' | '-'))
            .unwrap_or(rest.len());
        self.reader.source.span(start..start + length)
    }

    fn borrowed(self, text: &str) -> Span {
        let start = text.as_ptr().addr() - self.reader.source.text.as_ptr().addr();
        self.reader.source.span(start..start + text.len())
    }

    /// Text with escapes in it, which the parser had to copy.
    fn quoted(self) -> Span {
        let text = &self.reader.source.text;
        let start = self.span().range().start;
        let mut escaped = false;
        let length = text[start..].find(|c| {
            let closes = c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            closes
        });
        self.reader.source.span(start..start + length.unwrap_or(0))
    }

    fn after(self, node: &Node) -> Self {
        match &node.data {
            Data::List(items) if let Some(last) = items.last() => self.after(last),
            Data::Record(entries) if let Some(last) = entries.last() => self.after(&last.value),
            _ => Self { at: node.span.range().end, ..self },
        }
    }

    /// The bracket that opens a list or a record.
    fn opening(self) -> Span {
        let start = self.past(|c| !matches!(c, '(' | '[' | '{' | '/'));
        self.reader.source.span(start..start + 1)
    }

    /// The seed of the first value within a bracket.
    fn within<E: de::Error>(self, bracket: &Span) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            let error = Error::new(format!("brackets nest more than {MAX_DEPTH} deep"));
            return Err(self.refuse(error.at(bracket)));
        }
        Ok(Self { at: bracket.range().end, depth: self.depth + 1, ..self })
    }

    fn scalar<E>(self, value: impl Into<Value>) -> Result<Node, E> {
        Ok(Node { span: self.span(), data: Data::Scalar(value.into()) })
    }

    fn refuse<E: de::Error>(self, error: Error) -> E {
        self.reader.refusal.replace(Some(error));
        E::custom("refused")
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        if self.reader.values.replace(self.reader.values.get() + 1) == MAX_VALUES {
            let error = Error::new(format!("a file holds at most {MAX_VALUES} keys and values"));
            return Err(self.refuse(error));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a flag, a number, text, a list or fields")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Node, E> {
        self.scalar(flag)
    }

    fn visit_i64<E>(self, number: i64) -> Result<Node, E> {
        self.scalar(number)
    }

    fn visit_u64<E>(self, number: u64) -> Result<Node, E> {
        self.scalar(i64::try_from(number).map_or(Value::Float(number as f64), Value::Int))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Node, E> {
        if !number.is_finite() {
            return Err(self.refuse(Error::new("a number must be finite").at(&self.span())));
        }
        self.scalar(number)
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Node, E> {
        let mut keys = self.reader.keys.borrow_mut();
        let shared = keys.get(text).cloned().unwrap_or_else(|| {
            let shared = Text::from(text);
            if keys.len() < MAX_SHARED {
                keys.insert(shared.clone());
            }
            shared
        });
        Ok(Node { span: self.borrowed(text), data: Data::Scalar(shared.into()) })
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node { span: self.quoted(), data: Data::Scalar(text.into()) })
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        self.scalar(())
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        Self { at: self.span().range().end, ..self }.deserialize(deserializer)
    }

    /// JSON's `null`. In RON it is `()`, or a bare word whose spelling the parser has dropped.
    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        if self.reader.format == Format::Json {
            return self.scalar(());
        }
        if self.reader.source.text[self.past(|_| false)..].starts_with('(') {
            return Ok(Node { span: self.opening(), data: Data::Record(Vec::new()) });
        }
        let word = self.span();
        let error = Error::new(format!("`{}` is not a value", word.text()));
        Err(self.refuse(error.help(format!("put text in quotes: `\"{}\"`", word.text())).at(&word)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Node, A::Error> {
        let span = self.opening();
        let mut seed = self.within(&span)?;
        let open = &self.reader.open_items;
        let first = open.borrow().len();
        while let Some(item) = seq.next_element_seed(seed)? {
            seed = seed.after(&item);
            open.borrow_mut().push(item);
        }
        Ok(Node { span, data: Data::List(open.borrow_mut().drain(first..).collect()) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let span = self.opening();
        let mut seed = self.within(&span)?;
        let (open, mut keys) = (&self.reader.open_entries, FxHashSet::default());
        let first = open.borrow().len();
        while let Some(name) = map.next_key_seed(seed)? {
            let key: Text = match &name.data {
                Data::Scalar(Value::Text(key)) => key.clone(),
                Data::Scalar(Value::Int(id)) => id.to_string().into(),
                _ => return Err(self.refuse(Error::new("a key must be text").at(&name.span))),
            };
            check_new(&key, &open.borrow()[first..], &mut keys)
                .map_err(|error| self.refuse(error.at(&name.span)))?;
            let value = map.next_value_seed(seed.after(&name))?;
            seed = seed.after(&value);
            open.borrow_mut().push(Entry { key, span: name.span, value });
        }
        Ok(Node { span, data: Data::Record(open.borrow_mut().drain(first..).collect()) })
    }
}

/// Refuses a key that a record already has. `later_keys` has those beyond its first few.
fn check_new(key: &Text, entries: &[Entry], later_keys: &mut FxHashSet<Text>) -> Result<()> {
    let searched = match entries.len() < FEW_KEYS || !later_keys.insert(key.clone()) {
        true => entries,
        false => &entries[..FEW_KEYS],
    };
    let Some(first) = searched.iter().find(|entry| entry.key == *key) else { return Ok(()) };
    Err(Error::new(format!("`{key}` is given twice"))
        .note(format!("it is first given at {}", first.span)))
}
