//! Reads RON and JSON into a [`Document`].

use std::{fmt, ops::Range, sync::Arc};

use rustc_hash::FxHashSet;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{
    Data, Document, Error, Node, Result, Source, Span, Text,
    token::{self, Run, Token},
};

/// How deep lists and records may nest.
const MAX_DEPTH: usize = 48;
/// How many values a file may hold. Each may take far more memory than its text.
const MAX_VALUES: usize = 40_000_000;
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
    Ok(Document::parse(source)?.root().node())
}

impl Document {
    pub fn parse(source: &Arc<Source>) -> Result<Self> {
        if source.text.trim().is_empty() {
            return Err(Error::new("this file is empty")
                .help("write `{}` for a file with nothing in it")
                .at(&source.whole()));
        }
        let (format, start) = (Format::of(&source.name), Token::Text(0, 0));
        let (tokens, nodes, open, refusal) = Default::default();
        let file = Self { source: source.clone(), tokens, nodes, root: start };
        let mut reader = Reader { file, format, open, last: start, depth: 0, values: 0, refusal };
        let root = match format {
            Format::Ron => (ron::Options::default().from_str_seed(&source.text, &mut reader))
                .map_err(|error| (error.code.to_string(), error.span.end.line, error.span.end.col)),
            Format::Json => {
                let mut json = serde_json::Deserializer::from_str(&source.text);
                let root = reader.deserialize(&mut json).and_then(|root| json.end().map(|()| root));
                root.map_err(|error| json_fault(&error, &source.text))
            }
        };
        match root {
            Ok(root) => Ok(Self { root, ..reader.file }),
            Err((message, line, column)) => {
                let error = reader.refusal.unwrap_or_else(|| Error::foreign(&message));
                Err(error.at(&source.whole().word_at(line, column)))
            }
        }
    }
}

/// The message, the line and the column.
fn json_fault(error: &serde_json::Error, text: &str) -> (String, usize, usize) {
    let message = error.to_string();
    let message = message.split(" at line ").next().unwrap_or_default();
    // serde_json counts its columns in bytes.
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let column = line[..line.floor_char_boundary(error.column())].chars().count();
    (message.into(), error.line(), column)
}

struct Reader {
    file: Document,
    format: Format,
    /// What has been read of the brackets that are open.
    open: Vec<Token>,
    /// The latest token to begin, or for text with escapes, the stretch that it covers.
    last: Token,
    depth: usize,
    values: usize,
    /// An error of our own, which serde could carry only as a string.
    refusal: Option<Error>,
}

impl Reader {
    fn text(&self) -> &str {
        &self.file.source.text
    }

    fn span(&self, range: Range<usize>) -> Span {
        self.file.source.span(range)
    }

    /// Where the latest token ends.
    #[inline]
    fn at(&self) -> usize {
        if let Token::Text(_, end) = self.last { end as usize } else { self.end_of_last() }
    }

    fn end_of_last(&self) -> usize {
        self.text().floor_char_boundary(self.last.range(self.text()).end)
    }

    fn next_word(&self) -> Span {
        self.span(token::word(self.text(), self.at()))
    }

    #[inline]
    fn scalar<E>(&mut self, token: impl FnOnce(u32) -> Token) -> Result<Token, E> {
        self.last = token(self.at() as u32);
        Ok(self.last)
    }

    /// Text that the file does not have as it stands.
    fn made_text(&mut self, text: &str, range: Range<usize>) -> Token {
        self.last = Token::Text(range.start as u32, range.end as u32);
        self.file.add_node(Node { span: self.span(range), data: Data::Scalar(text.into()) }, None)
    }

    /// Reads what is within a bracket onto the open tokens, and then puts it away.
    #[inline]
    fn bracket<E: de::Error>(
        &mut self,
        token: fn(u32, Run) -> Token,
        read: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<Token, E> {
        let (at, first) = (token::opening(self.text(), self.at()), self.open.len());
        if self.depth == MAX_DEPTH {
            let error = Error::new(format!("brackets nest more than {MAX_DEPTH} deep"));
            return Err(self.refuse(error.at(&self.span(at..at + 1))));
        }
        (self.last, self.depth) = (token(at as u32, Run::default()), self.depth + 1);
        read(self)?;
        self.depth -= 1;
        let run = self.file.add_run(&self.open[first..]);
        self.open.truncate(first);
        Ok(token(at as u32, run))
    }

    /// Takes a key for the record whose tokens begin at `first`, unless it has that one already.
    /// `later_keys` has those beyond its first few.
    #[inline]
    fn key(&mut self, key: Token, first: usize, later_keys: &mut FxHashSet<Text>) -> Result<()> {
        let key = match key {
            Token::Int(_, id) => self.made_text(&id.to_string(), key.range(self.text())),
            _ => key,
        };
        let (file, pairs) = (&self.file, self.open[first..].as_chunks::<2>().0);
        let name = file.view(&key);
        let Some(text) = name.as_text() else {
            return Err(Error::new("a key must be text").at(&name.span()));
        };
        let searched = match pairs.len() < FEW_KEYS || !later_keys.insert(text.into()) {
            true => pairs,
            false => &pairs[..FEW_KEYS],
        };
        let is_same = |[other, _]: &&[Token; 2]| match *other {
            Token::Text(start, end) if (end - start) as usize != text.len() => false,
            _ => file.view(other).as_text() == Some(text),
        };
        if let Some([other, _]) = searched.iter().find(is_same) {
            let note = format!("it is first given at {}", file.view(other).span());
            return Err(Error::new(format!("`{text}` is given twice")).note(note).at(&name.span()));
        }
        self.open.push(key);
        Ok(())
    }

    fn refuse<E: de::Error>(&mut self, error: Error) -> E {
        self.refusal = Some(error);
        E::custom("refused")
    }
}

impl<'de> DeserializeSeed<'de> for &mut Reader {
    type Value = Token;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Token, D::Error> {
        if self.values == MAX_VALUES {
            let error = Error::new(format!("a file holds at most {MAX_VALUES} keys and values"));
            return Err(self.refuse(error));
        }
        self.values += 1;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Reader {
    type Value = Token;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a flag, a number, text, a list or fields")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Token, E> {
        self.scalar(|after| Token::Bool(after, flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Token, E> {
        self.scalar(|after| Token::Int(after, number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Token, E> {
        match i64::try_from(number) {
            Ok(number) => self.visit_i64(number),
            Err(_) => self.visit_f64(number as f64),
        }
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Token, E> {
        if !number.is_finite() {
            return Err(self.refuse(Error::new("a number must be finite").at(&self.next_word())));
        }
        self.scalar(|after| Token::Float(after, number))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Token, E> {
        let start = text.as_ptr().addr() - self.text().as_ptr().addr();
        self.last = Token::Text(start as u32, (start + text.len()) as u32);
        Ok(self.last)
    }

    fn visit_str<E>(self, text: &str) -> Result<Token, E> {
        Ok(self.made_text(text, token::quoted(self.text(), self.at())))
    }

    fn visit_none<E>(self) -> Result<Token, E> {
        self.scalar(Token::None)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Token, D::Error> {
        // The word `Some` is passed as `None` would be.
        self.scalar::<D::Error>(Token::None)?;
        self.deserialize(deserializer)
    }

    /// JSON's `null`. In RON it is `()`, or a bare word whose spelling the parser has dropped.
    fn visit_unit<E: de::Error>(self) -> Result<Token, E> {
        if self.format == Format::Json {
            return self.scalar(Token::None);
        }
        if self.text()[token::past(self.text(), self.at(), |_| false)..].starts_with('(') {
            return self.bracket(Token::Record, |_| Ok(()));
        }
        let word = self.next_word();
        let error = Error::new(format!("`{}` is not a value", word.text()));
        Err(self.refuse(error.help(format!("put text in quotes: `\"{}\"`", word.text())).at(&word)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Token, A::Error> {
        self.bracket(Token::List, |reader| {
            while let Some(item) = seq.next_element_seed(&mut *reader)? {
                reader.open.push(item);
            }
            Ok(())
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Token, A::Error> {
        let (first, mut keys) = (self.open.len(), FxHashSet::default());
        self.bracket(Token::Record, |reader| {
            while let Some(key) = map.next_key_seed(&mut *reader)? {
                reader.key(key, first, &mut keys).map_err(|error| reader.refuse(error))?;
                let value = map.next_value_seed(&mut *reader)?;
                reader.open.push(value);
            }
            Ok(())
        })
    }
}
