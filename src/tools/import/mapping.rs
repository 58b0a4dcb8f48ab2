//! The rows of the `import` catalogue.

use crate::pack::{
    At, Error, FieldId, KindId, Map, Node, Packs, Result, Row, Schema, Span, Storage, Text, bail,
    gather,
};

/// The row that lists a file's games.
const GAMES: &str = "games";

pub(super) struct Mapping {
    pub games: Sql,
    pub queries: Vec<Query>,
}

/// A statement, and where it is written.
pub(super) struct Sql {
    pub key: Text,
    pub text: String,
    span: Span,
    key_span: Span,
}

pub(super) struct Query {
    pub sql: Sql,
    pub purpose: Purpose,
    /// Whether the import can do without it, in a file that lacks one of its tables or columns.
    pub optional: bool,
    /// The fields of the item that ends a list in place of one that is left out.
    pub stand_in: Option<(Map, Span)>,
}

/// What each row of a query's result does.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Makes(KindId),
    Updates(KindId),
    AddsTo(FieldId),
}

impl Mapping {
    pub fn read(packs: &Packs) -> Result<Self> {
        let rows = &packs.catalogues["import"].rows;
        let Some(games) = rows.get(GAMES) else {
            let error = Error::new("the loaded packs do not say how to import a database");
            let error = error.help(format!("`catalogues/import.ron` needs a row `{GAMES}`"));
            return Err(rows.values().take(1).fold(error, |error, row| error.at(&row.span)));
        };
        games.only(&format!("`{GAMES}`"), &["description", "sql"])?;
        let queries = rows.values().filter(|row| &*row.key != GAMES);
        let queries = gather(queries.map(|row| Query::read(row, &packs.schema)))?;
        Ok(Self { games: Sql::read(games)?, queries })
    }
}

impl Sql {
    fn read(row: &Row) -> Result<Self> {
        let Some(entry) = row.fields.get("sql") else {
            bail!(row.span => "`{}` needs `sql`", row.key)
        };
        Ok(Self {
            key: row.key.clone(),
            text: entry.value.text()?.into(),
            span: entry.value.span.clone(),
            key_span: entry.span.clone(),
        })
    }

    /// Places an error at the statement as a whole.
    pub fn blame(&self, error: Error) -> Error {
        self.blame_word(error, "")
    }

    /// Places an error at the last use of a word, since an alias follows what it names.
    pub fn blame_word(&self, error: Error, word: &str) -> Error {
        let text = self.span.text();
        let stands_alone = |&(at, _): &(usize, &str)| {
            !text[..at].ends_with(is_in_name) && !text[at + word.len()..].starts_with(is_in_name)
        };
        let found = text.rmatch_indices(word).find(stands_alone).filter(|_| !word.is_empty());
        let span = found.map_or(self.key_span.clone(), |(at, _)| {
            let start = self.span.range().start + at;
            self.span.source.span(start..start + word.len())
        });
        error.at(&span).note(format!("in the import query `{}`", self.key))
    }

    /// Whether a name is one of the statement's words.
    pub fn names(&self, name: &str) -> bool {
        let mut words = self.text.split(|letter| !is_in_name(letter));
        !name.is_empty() && words.any(|word| word.eq_ignore_ascii_case(name))
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl Query {
    fn read(row: &Row, schema: &Schema) -> Result<Self> {
        let keys = ["description", "sql", "makes", "updates", "adds_to", "optional", "stand_in"];
        row.only("an import query", &keys)?;
        let kind = |node: &Node| listed_kind(node.text()?, schema).at(&node.span);
        let purpose = match (row.get("makes"), row.get("updates"), row.get("adds_to")) {
            (Some(name), None, None) => Purpose::Makes(kind(name)?),
            (None, Some(name), None) => Purpose::Updates(kind(name)?),
            (None, None, Some(path)) => Purpose::AddsTo(list(path.text()?, schema).at(&path.span)?),
            _ => bail!(row.span => "`{}` needs one of `makes`, `updates` and `adds_to`", row.key),
        };
        let stand_in = row.get("stand_in").map(|node| {
            if !matches!(purpose, Purpose::AddsTo(list) if item_kind(list, schema).is_some()) {
                bail!(node.span => "only a query that adds to a queue or a rule list has `stand_in`");
            }
            let fields = node.entries()?.iter();
            let fields = fields.map(|entry| (entry.key.clone(), entry.value.value()));
            Ok((fields.collect(), node.span.clone()))
        });
        Ok(Self {
            sql: Sql::read(row)?,
            purpose,
            optional: row.flag("optional")?,
            stand_in: stand_in.transpose()?,
        })
    }
}

/// The kind of the orders or rules that a list owns, or nothing if it holds references.
pub(super) fn item_kind(list: FieldId, schema: &Schema) -> Option<KindId> {
    if let Storage::Owned(kind) = schema[list].storage { Some(kind) } else { None }
}

fn listed_kind(name: &str, schema: &Schema) -> Result<KindId> {
    let kind = schema.kind_named(name)?;
    if !schema[kind].is_listed() {
        bail!("a world has no list `{name}`");
    }
    Ok(kind)
}

fn list(path: &str, schema: &Schema) -> Result<FieldId> {
    let Some((kind, field)) = path.split_once('.') else {
        bail!("expected `kind.field`, found `{path}`")
    };
    let field = schema[listed_kind(kind, schema)?].field(field)?;
    if !schema[field].is_writable() || schema[field].domain.ty.listed().is_none() {
        bail!("`{path}` is not a queue, a rule list or a stored list of references");
    }
    Ok(field)
}
