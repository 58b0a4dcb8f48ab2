//! What can be written at a place in a catalogue.

use ls_types::CompletionItemKind as Icon;

use super::{
    items::{Item, Items, words},
    positions::word_at,
    requests::Slot,
};
use crate::pack::{
    Arguments, Catalogue, DIRECTIVES, FIELD_KEYS, FieldId, Hook, KIND_KEYS, KindId, Packs, Row,
    Shape, Step, Storage, Tunables, Type,
};

/// Nothing in a comment.
pub(super) fn slot(packs: &Packs, name: &str, text: &str, offset: usize) -> Option<Slot> {
    let (open, is_quoted) = scan(&text[..offset])?;
    let path = Vec::from_iter(open.iter().filter_map(|bracket| bracket.key));
    // A list, and `Some(..)`, are part of the value that they are in.
    let inner = open.iter().rfind(|bracket| bracket.holds_keys)?;
    let level = Level {
        packs,
        name,
        shape: Shape::of(name),
        rows: packs.catalogues.get(name),
        kind: packs.schema.kind_named(name).ok(),
    };
    let is_key = inner.key.is_none();
    let items = if level.rows.is_some() { level.items(&path, is_key) } else { Vec::new() };
    let needs_quotes = !is_quoted && (!is_key || inner.is_map);
    Some(Slot { word: word_at(text, offset, is_quoted), items, is_quoted, needs_quotes })
}

struct Bracket<'a> {
    is_map: bool,
    holds_keys: bool,
    /// The key whose value is being written.
    key: Option<&'a str>,
}

/// The brackets that are open at the end of some RON, and whether it ends in a string. The parser
/// cannot say, since it gives nothing for a text that stops short.
fn scan(mut rest: &str) -> Option<(Vec<Bracket<'_>>, bool)> {
    let (mut open, mut last) = (Vec::<Bracket>::new(), "");
    while let Some(first) = rest.chars().next() {
        let word = word_at(rest, 0, false).end;
        let raw = rest.strip_prefix('r').map(|it| it.trim_start_matches('#'));
        if let Some(comment) = rest.strip_prefix("//") {
            rest = comment.split_once('\n')?.1;
        } else if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/")?.1;
        } else if let Some(inside) = raw.and_then(|it| it.strip_prefix('"')) {
            let hashes = &rest[1..rest.len() - inside.len() - 1];
            (last, rest) = inside.split_once(&format!("\"{hashes}"))?;
        } else if let Some(inside) = rest.strip_prefix('"') {
            let mut is_escaped = false;
            let ends = |c: char| {
                let ends = c == '"' && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                ends
            };
            let Some(parts) = inside.split_once(ends) else { return Some((open, true)) };
            (last, rest) = parts;
        } else if word > 0 {
            (last, rest) = rest.split_at(word);
        } else {
            match (first, open.last_mut()) {
                ('(' | '[' | '{', _) => {
                    let holds_keys = first != '[' && last != "Some";
                    open.push(Bracket { is_map: first == '{', holds_keys, key: None });
                }
                (')' | ']' | '}', _) => drop(open.pop()),
                (':', Some(bracket)) => bracket.key = Some(last),
                (',', Some(bracket)) => bracket.key = None,
                _ => {}
            }
            rest = &rest[first.len_utf8()..];
        }
    }
    Some((open, false))
}

/// A catalogue, or one that is nested in a row.
#[derive(Clone, Copy)]
struct Level<'a> {
    packs: &'a Packs,
    name: &'a str,
    shape: Shape,
    /// As merged, unless they are in a row that has not loaded yet.
    rows: Option<&'a Catalogue>,
    /// The kind that declares their columns.
    kind: Option<KindId>,
}

impl<'a> Level<'a> {
    fn row(self, key: &str) -> Option<&'a Row> {
        self.rows?.named(key)
    }

    fn items(self, path: &[&'a str], is_key: bool) -> Vec<Item> {
        match (path, is_key) {
            ([], _) => self.keys(true),
            ([_], true) => self.columns(),
            ([row], false) => self.values(row, self.shape.shorthand().unwrap_or_default()),
            ([row, column], false) => self.values(row, column),
            ([row, column, rest @ ..], _) => {
                let Some(shape) = self.shape.nested(column) else { return Vec::new() };
                let rows = self.row(row).and_then(|row| row.nested.get(*column));
                let kind = (shape == Shape::Rules).then_some(self.packs.schema.rule.kind);
                Self { name: column, shape, rows, kind, ..self }.items(rest, is_key)
            }
        }
    }

    /// Where a row is itself being written, it leads on to its script.
    fn keys(self, leads_to_script: bool) -> Vec<Item> {
        let items = Items(self.packs);
        let item = |row: &Row| {
            let script = row.get("script").filter(|_| leads_to_script);
            let script = script.and_then(|path| items.script_place(path.text().ok()?));
            let item = match self.shape.shorthand() {
                Some("value") => items.tunable("", row),
                _ => items.row(self.name, row),
            };
            Item { place: script.or(item.place), ..item }
        };
        self.rows.iter().flat_map(|it| it.rows.values()).map(item).collect()
    }

    fn columns(self) -> Vec<Item> {
        let fixed = match self.shape {
            Shape::Rows => vec!["id", "script", "params"],
            Shape::Commands => vec!["id", "script", "params", "args"],
            Shape::Kinds => KIND_KEYS.into(),
            Shape::Fields if self.name == "args" => Arguments::KEYS.into(),
            Shape::Fields => FIELD_KEYS.into(),
            Shape::Steps => Step::keys().collect(),
            Shape::Tunables => Tunables::KEYS.into(),
            Shape::Rules | Shape::Overrides | Shape::Controls => Vec::new(),
        };
        let schema = &self.packs.schema;
        let declared = self.kind.iter().flat_map(|kind| &schema[*kind].fields);
        // A row's key is its name.
        let is_column = |id: &&FieldId| {
            matches!(schema[**id].storage, Storage::Column | Storage::Owned(_))
                && !["", "name"].contains(&&*schema[**id].name)
        };
        let mut items =
            Vec::from_iter(declared.filter(is_column).map(|it| Items(self.packs).field(*it)));
        items.extend(words(fixed.into_iter().chain(DIRECTIVES), Icon::PROPERTY));
        items
    }

    fn values(self, row: &str, column: &str) -> Vec<Item> {
        let (schema, items) = (&self.packs.schema, Items(self.packs));
        match (self.shape, column) {
            (_, "like" | "before" | "after") => self.keys(false),
            (_, "removed") => items.values(&Type::Bool),
            (Shape::Rows | Shape::Commands, "script") => items.scripts(),
            (Shape::Steps, _) if Hook::ALL.iter().any(|(key, _)| *key == column) => items.scripts(),
            (Shape::Steps | Shape::Rows, "each") => items.kinds(),
            (Shape::Controls, "command") => items.rows("commands"),
            (Shape::Kinds, "action") => items.rows("actions"),
            (Shape::Fields | Shape::Tunables, "type") => {
                words(Type::NAMES, Icon::CLASS).into_iter().chain(items.kinds()).collect()
            }
            (Shape::Fields, "default") | (Shape::Tunables, "value") => {
                let choices = self.row(row).and_then(|row| row.get("one_of")?.texts().ok());
                words(choices.unwrap_or_default(), Icon::ENUM_MEMBER)
            }
            _ => {
                let field = self.kind.and_then(|kind| schema[kind].field(column).ok());
                field.map(|field| items.values(&schema[field].domain.ty)).unwrap_or_default()
            }
        }
    }
}
