//! The typed arguments of a player command.

use super::{
    At, Domain, Error, Map, Resolve, Result, Row, Schema, Source, Text, Type, Value, bail,
    check_name, parse,
};

#[derive(Debug, Default)]
pub(crate) struct Arguments(Vec<Argument>);

#[derive(Debug)]
struct Argument {
    name: Text,
    domain: Domain,
    /// Nothing if it must be given.
    default: Option<Value>,
}

impl Arguments {
    pub const KEYS: [&str; 6] = ["type", "one_of", "min", "max", "default", "doc"];

    pub fn read<'a>(rows: impl Iterator<Item = &'a Row>, schema: &Schema) -> Result<Self> {
        let read = |row: &Row| {
            row.only("an argument", &Self::KEYS)?;
            check_name(&row.key).at(&row.span)?;
            if &*row.key == "params" {
                bail!(row.span => "`params` has a meaning of its own, and cannot name an argument");
            }
            let domain = Domain::read(row, schema, None)?;
            let resolve = |kind, name: &Value| schema.resolve_row(kind, name);
            let default = match row.get("default") {
                Some(node) => Some(domain.fit(&row.key, &node.value(), &resolve).at(&node.span)?),
                None => matches!(domain.ty, Type::Optional(_)).then_some(Value::None),
            };
            Ok(Argument { name: row.key.clone(), domain, default })
        };
        rows.map(read).collect::<Result<_>>().map(Self)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|argument| &*argument.name)
    }

    /// What each may hold, and its default, in the order declared.
    pub fn declared(&self) -> impl Iterator<Item = (&Domain, Option<&Value>)> {
        self.0.iter().map(|argument| (&argument.domain, argument.default.as_ref()))
    }

    fn named(&self, command: &str, name: &str) -> Result<&Argument> {
        let unknown = || Error::new(format!("`{command}` has no argument `{name}`"));
        let found = self.0.iter().find(|argument| &*argument.name == name);
        found.ok_or_else(|| unknown().suggest(name, self.names()))
    }

    /// The value of each, in the order declared.
    pub fn fit(&self, command: &str, given: &Map, resolve: Resolve) -> Result<Vec<Value>> {
        given.keys().try_for_each(|name| self.named(command, name).map(drop))?;
        let fit = |Argument { name, domain, default }: &Argument| match (given.get(name), default) {
            (Some(value), _) => domain.fit(name, value, resolve),
            (None, Some(default)) => Ok(default.clone()),
            (None, None) => bail!("`{command}` needs the argument `{name}`"),
        };
        self.0.iter().map(fit).collect()
    }

    /// Reads words of the form `name=value`.
    pub fn parse<'a>(&self, command: &str, words: impl Iterator<Item = &'a str>) -> Result<Map> {
        let mut given = Map::default();
        for word in words {
            let Some((name, text)) = word.split_once('=') else {
                bail!("expected `name=value`, found `{word}`");
            };
            let Argument { name, domain, .. } = self.named(command, name.trim())?;
            if given.insert(name.clone(), typed(&domain.ty, text)).is_some() {
                bail!("`{name}` is given twice");
            }
        }
        Ok(given)
    }
}

/// A shell strips quotes, so the type says whether `12` is a number, and a word that is not RON is text.
fn typed(ty: &Type, text: &str) -> Value {
    match ty {
        Type::Text | Type::Choice(_) => text.into(),
        Type::Optional(inner) => typed(inner, text),
        Type::List(item) if !text.trim_start().starts_with('[') => {
            text.split_terminator(',').map(|part| typed(item, part.trim())).collect()
        }
        _ => match (ty, parse(&Source::new("", "", text)).map(|node| node.value())) {
            (Type::Ref(_), Ok(name @ (Value::Int(_) | Value::Text(_)))) => name,
            (Type::Ref(_), _) | (_, Err(_)) => text.into(),
            (_, Ok(value)) => value,
        },
    }
}
