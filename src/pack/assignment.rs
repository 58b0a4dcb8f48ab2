//! `--set catalogue.row.field=value`: a one-line mod that may only change what exists.

use indexmap::IndexMap;

use super::{
    At, Catalogue, Data, Entry, Error, Node, Result, Shape, Source, Span, Text, bail, parse,
};

/// What `list` names as the pack of a value that was set this way.
const ORIGIN: &str = "--set";

pub(super) fn apply(catalogues: &mut IndexMap<Text, Catalogue>, assignment: &str) -> Result<()> {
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
    let words: Vec<Span> = words.collect();

    // A shell strips quotes, so a word that is not RON is text.
    let span = source.span(path.len() + 1..assignment.len());
    let mut value = parse(&Source::new(ORIGIN, ORIGIN, text))
        .unwrap_or_else(|_| Node { span: span.clone(), data: Data::Scalar(text.trim().into()) });
    value.span = span;

    let name = words[0].text().trim();
    let unknown =
        Error::new(format!("there is no catalogue `{name}`")).suggest(name, catalogues.keys());
    let catalogue = catalogues.get_mut(name).ok_or(unknown).at(&words[0])?;
    set(catalogue, Shape::of(name), &words[1..], value).at(&words[0])
}

fn set(catalogue: &mut Catalogue, shape: Shape, path: &[Span], value: Node) -> Result<()> {
    let Some((name, path)) = path.split_first() else { bail!("the path must go on to name a row") };
    let index = catalogue.require(name.text().trim()).at(name)?;
    let row = &mut catalogue.rows[index];
    let (key, span) = match (path.first(), shape.shorthand()) {
        (Some(field), _) => (field.text().trim(), field),
        (None, Some(field)) => (field, name),
        (None, None) => bail!(name => "the path must go on to name a field of `{}`", row.key),
    };
    if let Some(inner) = shape.nested(key) {
        return set(row.nested.entry(key.into()).or_default(), inner, &path[1..], value).at(span);
    }
    if let Some(extra) = path.get(1) {
        bail!(extra => "`{key}` has no parts that can be set one by one");
    }
    // A field that the row cannot have is refused later, as it is in a file.
    row.fields.insert(key.into(), Entry { key: key.into(), span: span.clone(), value });
    Ok(())
}
