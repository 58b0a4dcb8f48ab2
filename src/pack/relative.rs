//! Setting a row's field, to a value or relative to the one it has: `(times: 1.5)`, `(plus: ["x"])`.

use std::collections::BTreeSet;

use super::{At, Catalogue, Change, Data, Entry, Error, Node, Result, Row, Shape, Value, bail};

const OPERATIONS: [&str; 3] = ["times", "plus", "minus"];

/// The operations of a relative change, in the order written.
pub(super) fn operations(node: &Node) -> Option<&[Entry]> {
    let Data::Record(entries) = &node.data else { return None };
    let all_known = entries.iter().all(|entry| OPERATIONS.contains(&&*entry.key));
    (all_known && !entries.is_empty()).then_some(entries)
}

impl Row {
    /// `columns` are the fields that the schema declares for the row's catalogue.
    pub(super) fn set(
        &mut self,
        entry: &Entry,
        shape: Shape,
        columns: Option<&Catalogue>,
    ) -> Result<()> {
        let column = columns.and_then(|columns| columns.named(&entry.key));
        let key = column.map_or(&entry.key, |column| &column.key).clone();
        let declaration = match (shape, &*key) {
            (Shape::Tunables, "value") | (Shape::Fields, "default") => Some(&*self),
            _ => column,
        };
        let ty = declaration.and_then(|row| row.get("type")?.text().ok()).unwrap_or_default();
        let present = self.get(&key).or_else(|| column?.get("default"));
        // A map may have any keys, so one is never taken for a relative change.
        let is_map =
            matches!(ty, "map" | "map?") || present.is_some_and(|node| node.entries().is_ok());
        let operations = operations(&entry.value).filter(|_| !is_map);

        let mut value = entry.value.clone();
        if let Some(operations) = operations {
            let name = if shape.shorthand() == Some(&key) { &self.key } else { &key };
            let start = match present {
                Some(node) if (shape, &*key) == (Shape::Steps, "every") => {
                    Data::Scalar(node.duration()?.into())
                }
                Some(node) => node.data.clone(),
                None if matches!(ty, "int" | "float") => Data::Scalar(0.into()),
                None if ty.starts_with('[') => Data::List(Vec::new()),
                None => bail!(entry.span => "`{name}` has no value yet to change"),
            };
            let target = Target {
                name,
                is_whole: matches!(ty, "int" | "int?"),
                is_set: &*key == "one_of",
                earlier: self.history.fields.get(&key).map_or(&[], Vec::as_slice),
            };
            value.data = operations.iter().try_fold(start, |data, operation| {
                target.apply(data, operation).at(&operation.span)
            })?;
        }
        let change = Change::new(&entry.span, entry.value.value(), operations.is_none());
        self.history.fields.entry(key.clone()).or_default().push(change);
        self.fields.insert(key.clone(), Entry { key, span: entry.span.clone(), value });
        Ok(())
    }
}

/// The field that is being changed.
struct Target<'a> {
    name: &'a str,
    is_whole: bool,
    /// Whether it holds each item once.
    is_set: bool,
    earlier: &'a [Change],
}

impl Target<'_> {
    fn apply(&self, data: Data, operation: &Entry) -> Result<Data> {
        let (name, Entry { key, value: operand, .. }) = (self.name, operation);
        match (data, &**key) {
            (Data::List(items), "plus") => Ok(Data::List(self.extended(items, operand.list()?))),
            (Data::List(items), "minus") => self.without(items, operand.list()?).map(Data::List),
            (Data::Scalar(value), _) if let Some(number) = value.as_float() => {
                self.calculated(number, key, operand.number()?).map(Data::Scalar)
            }
            (Data::Scalar(value), _) => {
                bail!("`{key}` cannot change `{name}`, which is {}", value.describe())
            }
            _ => bail!("`{key}` cannot change `{name}`, which is a list"),
        }
    }

    fn calculated(&self, number: f64, operation: &str, operand: f64) -> Result<Value> {
        let exact = match operation {
            "times" => number * operand,
            "plus" => number + operand,
            _ => number - operand,
        };
        if !exact.is_finite() {
            bail!("this makes `{}` too large", self.name);
        }
        let number = tidy(exact);
        let number = Value::Float(if self.is_whole { number.round() } else { number });
        Ok(number.as_int().map_or(number, Value::Int))
    }

    fn extended(&self, mut items: Vec<Node>, more: &[Node]) -> Vec<Node> {
        let mut held = identities(&items);
        let is_wanted = |item: &&Node| !self.is_set || held.insert(identity(&item.value()));
        items.extend(more.iter().filter(is_wanted).cloned());
        items
    }

    fn without(&self, mut items: Vec<Node>, unwanted: &[Node]) -> Result<Vec<Node>> {
        // Two mods may take out the same item.
        let taken = self.earlier.iter().filter_map(|change| change.written.as_map()?.get("minus"));
        let mut known = identities(&items);
        known.extend(taken.filter_map(Value::as_list).flatten().map(identity));
        if let Some(node) = unwanted.iter().find(|node| !known.contains(&identity(&node.value()))) {
            let item = node.value();
            let error = Error::new(format!("`{}` does not have {}", self.name, item.describe()));
            let texts = items.iter().filter_map(|held| held.text().ok());
            return Err(error.suggest(item.as_text().unwrap_or_default(), texts).at(&node.span));
        }
        let unwanted = identities(unwanted);
        items.retain(|held| !unwanted.contains(&identity(&held.value())));
        Ok(items)
    }
}

/// To 15 digits, 3 times 1.1 is the 3.3 that its author meant.
pub(super) fn tidy(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// Text that is the same for `1` and `1.0`, and for maps whatever the order of their keys.
fn identity(value: &Value) -> String {
    match value {
        Value::Float(_) if let Some(whole) = value.as_int() => identity(&whole.into()),
        Value::List(items) => format!("[{}]", String::from_iter(items.iter().map(identity))),
        Value::Map(map) => {
            let entries = map.iter().map(|(key, item)| format!("{key:?}{}", identity(item)));
            format!("{{{}}}", String::from_iter(BTreeSet::from_iter(entries)))
        }
        _ => format!("{value:?}"),
    }
}

fn identities(items: &[Node]) -> BTreeSet<String> {
    items.iter().map(|item| identity(&item.value())).collect()
}
