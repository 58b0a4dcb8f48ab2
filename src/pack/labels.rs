//! Labels that show their row's params, such as `"Below {percent}%"`, and so stay true after a tweak.

use indexmap::IndexMap;

use super::{At, Catalogue, Data, Entity, Error, Map, Result, Schema, Text, Value, bail};

/// The bytes that its params may add to a label.
const MAX_SHOWN: usize = 4096;

/// Fills in the text columns of each row that has params. The schema keeps them as written, for
/// the rules that have values of their own.
pub(super) fn fill_rows(
    catalogues: &mut IndexMap<Text, Catalogue>,
    schema: &mut Schema,
) -> Result<()> {
    let description = |row: Entity| {
        let written = catalogues[&schema[row.kind()].name].rows[row.slot()].get("description")?;
        let params = &schema.row(row)?.params.values;
        fill(written.text().ok()?, params, &|row| schema.address(row)).ok()
    };
    let name = |row| description(row).unwrap_or_else(|| schema.address(row));
    let mut filled = Vec::new();
    for (index, kind) in schema.kinds.iter().enumerate() {
        let (Some(rows), Some(catalogue)) = (&kind.rows, catalogues.get(&kind.name)) else {
            continue;
        };
        for (slot, (info, row)) in rows.rows.iter().zip(catalogue.rows.values()).enumerate() {
            for entry in row.fields.values().filter(|_| row.nested.contains_key("params")) {
                if let Data::Scalar(Value::Text(written)) = &entry.value.data
                    && written.contains(['{', '}'])
                {
                    let label = fill(written, &info.params.values, &name).at(&entry.value.span)?;
                    filled.push((index, slot, entry.key.clone(), written.clone(), label));
                }
            }
        }
    }
    for (index, slot, column, written, label) in filled {
        let kind = &mut schema.kinds[index];
        catalogues[&kind.name].rows[slot].fields[&column].value.data = Data::Scalar(label.into());
        if let Some(rows) = &mut kind.rows {
            rows.rows[slot].labels.insert(column, written);
        }
    }
    Ok(())
}

/// The label, with each `{param}` replaced. `name` says what to call an entity or a row.
pub(crate) fn fill(written: &str, params: &Map, name: &dyn Fn(Entity) -> String) -> Result<String> {
    let (mut label, mut rest, mut shown) = (String::new(), written, 0);
    while let Some(at) = rest.find(['{', '}']) {
        let (brace, after) = rest[at..].split_at(1);
        label += &rest[..at];
        rest = match (after.strip_prefix(brace), after.split_once('}')) {
            (Some(after), _) => {
                label += brace;
                after
            }
            (None, Some((inside, after))) if brace == "{" => {
                let param = placeholder(inside, params, name)?;
                (label, shown) = (label + param.as_str(), shown + param.len());
                if shown > MAX_SHOWN {
                    bail!("this label shows more than {MAX_SHOWN} bytes of params");
                }
                after
            }
            _ => {
                let error = Error::new(format!("this label has a `{brace}` with no partner"));
                return Err(error.help(format!("write `{brace}{brace}` for the brace itself")));
            }
        };
    }
    Ok(label + rest)
}

/// Reads `param`, `param:words`, `param*100` or `param/1000`.
fn placeholder(inside: &str, params: &Map, name: &dyn Fn(Entity) -> String) -> Result<String> {
    let (param, style) = inside.split_at(inside.find([':', '*', '/']).unwrap_or(inside.len()));
    let param = param.trim();
    let unknown = || {
        Error::new(format!("this label shows `{param}`, but its row has no such param"))
            .suggest(param, params.keys())
    };
    let value = params.get(param).ok_or_else(unknown)?;
    let Some((sign, operand)) = style.split_at_checked(1) else { return Ok(show(value, name)) };
    let factor = operand.trim().parse::<f64>().ok().filter(|factor| factor.is_normal());
    let number = match (sign, factor, value.as_float()) {
        (":", ..) if operand.trim() == "words" => {
            return Ok(value.as_int().and_then(words).unwrap_or_else(|| show(value, name)));
        }
        ("*", Some(factor), number) => number.map(|number| number * factor),
        ("/", Some(factor), number) => number.map(|number| number / factor),
        _ => bail!("expected `:words`, `*number` or `/number` after `{param}`, found `{style}`"),
    };
    Ok(number.map_or_else(|| show(value, name), |number| super::relative::tidy(number).to_string()))
}

fn show(value: &Value, name: &dyn Fn(Entity) -> String) -> String {
    match value {
        Value::Bool(flag) => flag.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Text(text) => text.to_string(),
        Value::Entity(entity) => name(*entity),
        Value::List(items) => joined(items.iter().map(|item| show(item, name))),
        Value::Map(map) => {
            joined(map.iter().map(|(key, item)| format!("{key}: {}", show(item, name))))
        }
        Value::None | Value::Object(_) => "none".into(),
    }
}

/// It stops once it is too long for a label.
fn joined(parts: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    for (index, part) in parts.enumerate() {
        text.extend([if index == 0 { "" } else { ", " }, &part]);
        if text.len() > MAX_SHOWN {
            break;
        }
    }
    text
}

/// A number below a hundred, in English and as in a title.
fn words(number: i64) -> Option<String> {
    const UNITS: &str = "Zero One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve \
        Thirteen Fourteen Fifteen Sixteen Seventeen Eighteen Nineteen";
    const TENS: &str = "Twenty Thirty Forty Fifty Sixty Seventy Eighty Ninety";
    let word = |list: &'static str, index| list.split(' ').nth(index);
    match usize::try_from(number).ok()? {
        number @ ..20 => word(UNITS, number).map(String::from),
        number if number % 10 == 0 => word(TENS, number / 10 - 2).map(String::from),
        number => Some(format!("{}-{}", word(TENS, number / 10 - 2)?, word(UNITS, number % 10)?)),
    }
}
