//! The kinds and their fields.

use super::markdown::{Cell, Section};
use crate::pack::{Domain, Field, Kind, Packs, Row, Schema, Storage, Type, Value};

pub(super) fn kinds(packs: &Packs) -> Vec<Section> {
    let schema = &packs.schema;
    let section = |kind: &Kind| {
        let fields = kind.fields.iter().map(|field| &schema[*field]);
        let own =
            fields.filter(|field| !["", "kind", "id", "name", "inbound"].contains(&&*field.name));
        let entry = |field: &Field| {
            vec![
                Cell::Code(field.name.to_string()),
                Cell::Plain(describe(field, schema)),
                Cell::Prose(field.doc.to_string()),
            ]
        };
        let row = packs.catalogues["schema"].rows.get(&kind.name);
        Section {
            title: format!(
                "{}{}",
                kind.name,
                if kind.rows.is_some() { " (catalogue)" } else { "" }
            ),
            doc: row.map(|row| text(row, "doc")).unwrap_or_default(),
            columns: &[("field", "field"), ("type", "type"), ("meaning", "doc")],
            entries: own.map(entry).collect(),
        }
    };
    schema.kinds.iter().map(section).collect()
}

pub(in crate::tools) fn text(row: &Row, field: &str) -> String {
    row.get(field).and_then(|node| node.text().ok()).unwrap_or_default().into()
}

pub(in crate::tools) fn describe(field: &Field, schema: &Schema) -> String {
    let name = domain_name(&field.domain, schema);
    match field.storage {
        Storage::Derived(_) => "derived".into(),
        _ if !field.is_writable() => format!("{name}, read-only"),
        _ if field.default != field.domain.ty.zero() => {
            format!("{name} = {}", written(&field.default, schema))
        }
        _ => name,
    }
}

/// A value as a catalogue would have it, with rows by their keys.
pub(in crate::tools) fn written(value: &Value, schema: &Schema) -> String {
    match value {
        Value::Entity(row) => written(&schema.address(*row).into(), schema),
        Value::List(items) => {
            format!(
                "[{}]",
                Vec::from_iter(items.iter().map(|item| written(item, schema))).join(", ")
            )
        }
        Value::Float(number) => number.to_string(),
        _ => ron::to_string(value).unwrap_or_default(),
    }
}

pub(super) fn domain_name(Domain { ty, min, max }: &Domain, schema: &Schema) -> String {
    let name = type_name(ty, schema);
    match (min.is_finite(), max.is_finite()) {
        (true, true) => format!("{name} from {min} to {max}"),
        (true, false) => format!("{name} from {min}"),
        (false, true) => format!("{name} up to {max}"),
        (false, false) => name,
    }
}

fn type_name(ty: &Type, schema: &Schema) -> String {
    match ty {
        Type::Choice(choices) => format!("one of {}", choices.join(", ")),
        Type::Ref(kind) => kind.map_or("entity".into(), |kind| schema[kind].name.to_string()),
        Type::Optional(inner) => format!("{}?", type_name(inner, schema)),
        Type::List(item) => format!("[{}]", type_name(item, schema)),
        other => format!("{other:?}").to_lowercase(),
    }
}
