//! What each expression gives and what each name refers to, for an editor.

use rhai::Expr as Rhai;
use rustc_hash::FxHashMap;

use super::{
    Depth, Spot,
    spots::{Cut, Stretch, stretch},
};
use crate::{
    expr::Ty,
    pack::{Schema, Span, Text},
    script::lower::Lowerer,
};

/// What a name in a script stands for, unless it is a variable or a function.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each field is the name that its own name says")]
pub enum Referent {
    /// A field, under its present name.
    Field { kind: Text, name: Text },
    /// A param of a row of a catalogue, or of a step of `schedule`.
    Param { catalogue: Text, row: Text, name: Text },
    /// A setting.
    Setting { name: Text },
    /// A row, by its present key.
    Row { catalogue: Text, key: Text },
}

/// The type of an expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Inferred {
    /// The expression.
    pub span: Span,
    /// The type as a schema would write it: `float`, `ship`, `[ship]`, `text?`, or else `any`.
    pub name: String,
    /// The kind, if it is an entity.
    pub kind: Option<Text>,
    /// The fields or the keys that can follow a dot.
    pub members: Vec<Text>,
    /// The texts that it can be, if they are few.
    pub choices: Vec<Text>,
}

#[derive(Default)]
pub(super) struct Draft {
    /// By file and place in it. A function has a type for each caller, and these are joined.
    types: FxHashMap<(Text, usize), (Span, FxHashMap<Stretch, Ty>)>,
    names: Vec<(Span, Referent)>,
}

impl Draft {
    fn add_type(&mut self, file: &Span, stretch: Stretch, ty: &Ty) {
        let file = self
            .types
            .entry((file.source.name.clone(), file.range().start))
            .or_insert_with(|| (file.clone(), FxHashMap::default()));
        let known = file.1.entry(stretch).or_insert(Ty::Any);
        // What one caller knows is of more use than that another knows nothing.
        *known = match (&*known, ty) {
            (Ty::Any, ty) | (ty, Ty::Any) => ty.clone(),
            (known, ty) => known.join(ty),
        };
    }

    pub fn add(&mut self, other: Self) {
        self.names.extend(other.names);
        for (file, types) in other.types.values() {
            types.iter().for_each(|(stretch, ty)| self.add_type(file, *stretch, ty));
        }
    }

    pub fn finish(self, schema: &Schema) -> Index {
        let mut types = Vec::new();
        for (file, known) in self.types.values() {
            Cut::of(file, |cut| {
                let place =
                    |(stretch, ty): (&Stretch, &Ty)| Some((cut.whole(*stretch)?, ty.clone()));
                types.extend(known.iter().filter_map(place));
            });
        }
        let types = types.into_iter().map(|(span, ty)| inferred(span, &ty, schema)).collect();
        Index { types, names: self.names }
    }
}

fn inferred(span: Span, ty: &Ty, schema: &Schema) -> Inferred {
    let (mut kind, mut members, mut choices) = Default::default();
    match if let Ty::Maybe(inner) = ty { inner } else { ty } {
        Ty::Entity(Some(id)) => {
            kind = Some(schema[*id].name.clone());
            let names = schema[*id].fields.iter().map(|field| schema[*field].name.clone());
            members = names.filter(|name| !name.is_empty()).collect();
        }
        Ty::Map(known) => members = known.iter().map(|(key, _)| key.clone()).collect(),
        Ty::Choice(choice) => choices = choice.1.to_vec(),
        _ => {}
    }
    Inferred { span, name: type_name(ty, schema), kind, members, choices }
}

fn type_name(ty: &Ty, schema: &Schema) -> String {
    match ty {
        Ty::Never | Ty::Any | Ty::Opaque(_) => "any".into(),
        Ty::Unit => "()".into(),
        Ty::Bool => "bool".into(),
        Ty::Int => "int".into(),
        Ty::Float => "float".into(),
        Ty::Text | Ty::Choice(_) => "text".into(),
        Ty::Entity(kind) => kind.map_or("entity", |kind| &schema[kind].name).into(),
        Ty::Collection(kind) => format!("[{}]", type_name(&Ty::Entity(*kind), schema)),
        Ty::List(item) => format!("[{}]", type_name(item, schema)),
        Ty::Map(_) => "map".into(),
        Ty::Maybe(inner) => format!("{}?", type_name(inner, schema)),
    }
}

/// Files are named as [`Span::file`] names them, and offsets are in bytes.
#[derive(Debug, Default)]
pub(crate) struct Index {
    types: Vec<Inferred>,
    names: Vec<(Span, Referent)>,
}

impl Index {
    /// The shortest expression that ends there, or else the whole of what is in the brackets that do.
    pub fn type_ending_at(&self, file: &str, offset: usize) -> Option<&Inferred> {
        let here = || self.types.iter().filter(|known| known.span.file() == file);
        let ending = |end| here().filter(move |known| known.span.range().end == end);
        ending(offset).max_by_key(|known| known.span.range().start).or_else(|| {
            let before = here().next()?.span.source.text.get(..offset)?;
            ending(before.strip_suffix(')')?.trim_end().len())
                .min_by_key(|known| known.span.range().start)
        })
    }

    /// Each name with what it refers to. One in a shared script may be listed for several rows.
    pub fn names(&self) -> &[(Span, Referent)] {
        &self.names
    }
}

impl<'a> Lowerer<'a> {
    fn draft(&mut self) -> Option<(&mut Draft, &Span)> {
        let notes = self.notes.as_mut().filter(|notes| notes.inspector.depth == Depth::Index)?;
        let file = self.scopes.last()?.file.as_ref()?;
        let is_wanted = notes.inspector.focus.is_none_or(|focus| focus == file.file());
        is_wanted.then_some((&mut notes.found.index, file))
    }

    /// Notes the type of what runs from the start of one expression to the end of another.
    pub fn note_type(&mut self, first: &Rhai, last: &Rhai, ty: &Ty) {
        if let Some((draft, file)) = self.draft() {
            draft.add_type(file, [stretch(first)[0], stretch(last)[1]], ty);
        }
    }

    /// Notes a name, if it is written at the spot and not handed to it.
    pub fn note_name(&mut self, spot: &Spot, referent: impl FnOnce() -> Option<Referent>) {
        if let Some((draft, file)) = self.draft() {
            draft.names.extend(referent().and_then(|it| Some((spot.own_text(file)?, it))));
        }
    }
}
