//! Reference tables in Markdown, made from the definitions that the code runs on.

use std::fmt::Write;

use crate::{
    host::{Api, Body, Sig},
    pack::{Field, Packs, Schema, Storage, Type},
};

/// Every function that scripts can call, and after them those for tests, under `##` headings.
pub fn host_reference() -> String {
    let mut page = String::new();
    let mut topic = "";
    for function in super::testing::api(Api::standard()).functions {
        if std::mem::replace(&mut topic, function.topic) != topic {
            let _ = write!(
                page,
                "\n## {topic}\n\n| function | gives | what it does |\n|---|---|---|\n"
            );
        }
        let params: Vec<_> =
            function.params.iter().map(|(name, sig)| format!("{name}: {}", sig.name())).collect();
        let gives =
            if function.returns == Sig::Nothing { String::new() } else { function.returns.name() };
        let writes = if matches!(function.body, Body::Writes(_)) { " ✎" } else { "" };
        let _ = writeln!(
            page,
            "| `{}({})`{writes} | {gives} | {} |",
            function.name,
            params.join(", "),
            function.doc
        );
    }
    page
}

/// Every kind and catalogue of the packs with its fields, under `##` headings.
pub fn schema_reference(packs: &Packs) -> String {
    let schema = &packs.schema;
    let mut page = String::new();
    for kind in &schema.kinds {
        let row = packs.catalogues["schema"].rows.get(&kind.name);
        let doc = row
            .and_then(|row| row.get("doc")?.text().ok())
            .map(|doc| format!("{doc}\n\n"))
            .unwrap_or_default();
        let catalogue = if kind.rows.is_some() { " (catalogue)" } else { "" };
        let _ = write!(
            page,
            "\n## {}{catalogue}\n\n{doc}| field | type | meaning |\n|---|---|---|\n",
            kind.name
        );
        for field in kind.fields.iter().map(|field| &schema[*field]) {
            if !["", "kind", "id", "name", "inbound"].contains(&&*field.name) {
                let _ = writeln!(
                    page,
                    "| `{}` | {} | {} |",
                    field.name,
                    describe(field, schema),
                    field.doc
                );
            }
        }
    }
    page
}

fn describe(field: &Field, schema: &Schema) -> String {
    let name = type_name(&field.domain.ty, schema);
    match field.storage {
        Storage::Derived(_) => "derived".into(),
        _ if !field.is_writable() => format!("{name}, read-only"),
        _ if field.default != field.domain.ty.zero() => {
            format!("{name} = {}", ron::to_string(&field.default).unwrap_or_default())
        }
        _ => name,
    }
}

fn type_name(ty: &Type, schema: &Schema) -> String {
    match ty {
        Type::Choice(choices) => format!("one of {}", choices.join(", ")),
        Type::Ref(kind) => kind.map_or("entity".into(), |kind| schema[kind].name.to_string()),
        Type::Optional(inner) => format!("{}?", type_name(inner, schema)),
        Type::List(item) => format!("\\[{}\\]", type_name(item, schema)),
        other => format!("{other:?}").to_lowercase(),
    }
}
