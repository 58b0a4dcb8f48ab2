//! `--set catalogue.row.field=value`: a one-line mod that may only change what exists.

use super::{At, Catalogue, Context, Data, Entry, Error, Node, Result, Source, Span, bail, parse};

/// What `list` names as the pack of a value that was set this way.
const ORIGIN: &str = "--set";

pub(super) struct Assignment {
    /// The first word of the path.
    pub catalogue: Span,
    path: Vec<Span>,
    value: Node,
}

impl Assignment {
    pub fn parse(assignment: &str) -> Result<Self> {
        let source = Source::new(ORIGIN, ORIGIN, assignment);
        let Some((path, text)) = assignment.split_once('=') else {
            bail!(source.whole() => "expected `catalogue.row.field=value`");
        };
        let mut start = 0;
        let words = path.split('.').map(|word| {
            let span = source.span(start..start + word.len());
            start += word.len() + 1;
            span
        });
        let mut words: Vec<Span> = words.collect();

        // A shell strips quotes, so a word that is not RON is text.
        let span = source.span(path.len() + 1..assignment.len());
        let mut value = parse(&Source::new(ORIGIN, ORIGIN, text)).unwrap_or_else(|_| Node {
            span: span.clone(),
            data: Data::Scalar(text.trim().into()),
        });
        value.span = span;

        Ok(Self { catalogue: words.remove(0), path: words, value })
    }

    pub fn apply(&self, catalogue: &mut Catalogue, context: Context) -> Result<()> {
        set(catalogue, context, &self.path, self.value.clone()).at(&self.catalogue)
    }
}

fn set(catalogue: &mut Catalogue, context: Context, path: &[Span], value: Node) -> Result<()> {
    let Some((name, path)) = path.split_first() else { bail!("the path must go on to name a row") };
    let index = catalogue.require(name.text().trim()).at(name)?;
    let row = &mut catalogue.rows[index];
    let (key, span) = match (path.first(), context.shape.shorthand()) {
        (Some(field), _) => (field.text().trim(), field),
        (None, Some(field)) => (field, name),
        (None, None) => bail!(name => "the path must go on to name a field of `{}`", row.key),
    };
    if let Some(inner) = context.nested(key) {
        return set(row.nested.entry(key.into()).or_default(), inner, &path[1..], value).at(span);
    }
    if let Some(extra) = path.get(1) {
        bail!(extra => "`{key}` has no parts that can be set one by one");
    }
    // A field that the row cannot have is refused later, as it is in a file, but only if it has a value.
    let is_column = context.columns.is_some_and(|columns| columns.named(key).is_some());
    if value.is_none() && !is_column && !row.fields.contains_key(key) {
        let error = Error::new(format!("`{}` has no `{key}` to unset", row.key));
        return Err(error.suggest(key, row.fields.keys()).at(span));
    }
    row.set(&Entry { key: key.into(), span: span.clone(), value }, context.shape, context.columns)?;
    catalogue.note_names(index);
    Ok(())
}
