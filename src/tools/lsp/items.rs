//! The things that a name can stand for. Completion, hover help and definitions all show these.

use ls_types::CompletionItemKind as Icon;

use crate::{
    host::{Function, Sig},
    pack::{
        Catalogue, FieldId, KindId, LIBRARIES, Outline, OutlinedFunction, Packs, Row, Span,
        Storage, Type,
    },
    tools::{
        Referent,
        reference::{fields, functions},
    },
};

pub(super) struct Item {
    pub name: String,
    pub icon: Icon,
    /// One line of code: a type, a signature or a value.
    pub detail: String,
    pub doc: String,
    /// Where it is defined.
    pub place: Option<Span>,
}

impl Item {
    pub fn word(name: &str, icon: Icon) -> Self {
        Self { name: name.into(), icon, detail: String::new(), doc: String::new(), place: None }
    }

    fn declared(row: &Row, icon: Icon, detail: String, doc: String) -> Self {
        Self { name: row.key.to_string(), icon, detail, doc, place: Some(row.span.clone()) }
    }

    pub fn host(function: &Function) -> Self {
        let mut detail = functions::signature(function);
        if function.returns != Sig::Nothing {
            detail += &format!(" -> {}", function.returns.name());
        }
        Self { detail, doc: function.doc.into(), ..Self::word(function.name, Icon::FUNCTION) }
    }

    /// `prefix` is its library and `::`, or nothing.
    pub fn function(prefix: &str, function: &OutlinedFunction, doc: &str) -> Self {
        Self {
            detail: format!("{prefix}{}({})", function.name, function.params.join(", ")),
            doc: doc.into(),
            place: Some(function.span.clone()),
            ..Self::word(&function.name, Icon::FUNCTION)
        }
    }
}

pub(super) fn words(names: impl IntoIterator<Item = impl AsRef<str>>, icon: Icon) -> Vec<Item> {
    names.into_iter().map(|name| Item::word(name.as_ref(), icon)).collect()
}

/// Makes items of what some packs declare.
#[derive(Clone, Copy)]
pub(super) struct Items<'a>(pub &'a Packs);

impl<'a> Items<'a> {
    fn declaration(self, kind: KindId) -> Option<&'a Row> {
        self.0.catalogues["schema"].named(&self.0.schema[kind].name)
    }

    pub fn kinds(self) -> Vec<Item> {
        let item = |kind: KindId| {
            let (name, row) = (&self.0.schema[kind].name, self.declaration(kind));
            Item {
                detail: format!("kind {name}"),
                doc: row.map(|row| fields::text(row, "doc")).unwrap_or_default(),
                place: row.map(|row| row.span.clone()),
                ..Item::word(name, Icon::CLASS)
            }
        };
        self.0.schema.kind_ids().map(item).collect()
    }

    /// A reverse list is declared by its reference, and a field that a role brings by its kind.
    fn field_place(self, id: FieldId) -> Option<Span> {
        let (field, schema) = (&self.0.schema[id], &self.0.schema);
        let own = |id: FieldId| {
            self.declaration(schema[id].kind)?.nested.get("fields")?.named(&schema[id].name)
        };
        let reference = || match field.storage {
            Storage::Reverse(reference) => own(reference),
            _ => None,
        };
        Some(own(id).or_else(reference).or_else(|| self.declaration(field.kind))?.span.clone())
    }

    pub fn field(self, id: FieldId) -> Item {
        let (field, schema) = (&self.0.schema[id], &self.0.schema);
        let ty = match &field.storage {
            Storage::Derived(code) => format!("derived from {}", code.text),
            _ => fields::describe(field, schema),
        };
        Item {
            detail: format!("{}.{}: {ty}", schema[field.kind].name, field.name),
            doc: field.doc.to_string(),
            place: self.field_place(id),
            ..Item::word(&field.name, Icon::FIELD)
        }
    }

    pub fn fields(self, kind: KindId) -> Vec<Item> {
        let items = self.0.schema[kind].fields.iter().map(|field| self.field(*field));
        items.filter(|item| !item.name.is_empty()).collect()
    }

    /// A param or a setting. `prefix` is what a script writes before its name.
    pub fn tunable(self, prefix: &str, row: &Row) -> Item {
        let value = row.get("value").map(|it| fields::written(&it.value(), &self.0.schema));
        let detail = format!("{prefix}{} = {}", row.key, value.as_deref().unwrap_or("None"));
        Item::declared(row, Icon::CONSTANT, detail, fields::text(row, "doc"))
    }

    pub fn settings(self) -> Vec<Item> {
        let rows = self.0.catalogues["settings"].rows.values();
        rows.map(|row| self.tunable("settings::", row)).collect()
    }

    pub fn row(self, catalogue: &str, row: &Row) -> Item {
        let doc = ["description", "doc"].map(|column| fields::text(row, column)).concat();
        Item::declared(row, Icon::ENUM_MEMBER, format!("{catalogue}: \"{}\"", row.key), doc)
    }

    /// Nothing for a kind that is not a catalogue.
    pub fn rows(self, catalogue: &str) -> Vec<Item> {
        let rows = self.0.catalogues.get(catalogue).into_iter().flat_map(|it| it.rows.values());
        rows.map(|row| self.row(catalogue, row)).collect()
    }

    /// The values of a type, if they can be listed.
    pub fn values(self, ty: &Type) -> Vec<Item> {
        match ty {
            Type::Bool => words(["true", "false"], Icon::KEYWORD),
            Type::Choice(choices) => words(choices.iter(), Icon::ENUM_MEMBER),
            Type::Ref(Some(kind)) => self.rows(&self.0.schema[*kind].name),
            Type::Optional(inner) | Type::List(inner) => self.values(inner),
            _ => Vec::new(),
        }
    }

    /// The start of the file that runs, of those with a path.
    pub fn script_place(self, path: &str) -> Option<Span> {
        Some(self.0.scripts.get(path)?.last()?.span(0..0))
    }

    pub fn scripts(self) -> Vec<Item> {
        let bodies = self.0.scripts.iter().filter(|(path, _)| !path.starts_with(LIBRARIES));
        let items = bodies.filter_map(|(path, layers)| {
            Some(Item {
                detail: format!("rules/{path}.rhai"),
                doc: Outline::of(layers.last()?).comment,
                place: self.script_place(path),
                ..Item::word(path, Icon::FILE)
            })
        });
        items.collect()
    }

    pub fn referred(self, referent: &Referent) -> Option<Item> {
        let (schema, catalogues) = (&self.0.schema, &self.0.catalogues);
        match referent {
            Referent::Field { kind, name } => {
                Some(self.field(schema[schema.kind_named(kind).ok()?].field(name).ok()?))
            }
            Referent::Param { catalogue, row, name } => {
                let owner = row_or_step(catalogues.get(catalogue)?, row)?;
                let mut item = self.tunable("params.", owner.nested.get("params")?.named(name)?);
                item.detail += &format!("  // in \"{row}\"");
                Some(item)
            }
            Referent::Setting { name } => {
                Some(self.tunable("settings::", catalogues["settings"].named(name)?))
            }
            Referent::Row { catalogue, key } => {
                Some(self.row(catalogue, catalogues.get(catalogue)?.named(key)?))
            }
        }
    }
}

fn row_or_step<'a>(catalogue: &'a Catalogue, key: &str) -> Option<&'a Row> {
    let mut inner = catalogue.rows.values().filter_map(|row| row.nested.get("steps"));
    catalogue.named(key).or_else(|| inner.find_map(|steps| row_or_step(steps, key)))
}
