//! Makes what a database holds fit a field. SQLite lets any column hold any type.

use rustc_hash::FxHashMap;

use crate::{
    pack::{Entity, FieldId, KindId, Result, Text, Type, Value, bail},
    world::World,
};

/// Why a cell cannot be used as it is. It names no id, so that repeats fold in the report.
pub(super) struct Misfit {
    pub reason: String,
    /// The nearest value that does fit, if there is one.
    pub nearest: Option<Value>,
}

impl From<String> for Misfit {
    fn from(reason: String) -> Self {
        Self { reason, nearest: None }
    }
}

/// Reads the cells of one column as values of one field.
pub(super) struct CellReader {
    pub field: FieldId,
    ty: Type,
    /// The rows of the catalogue that the field refers to, by their descriptions in lower case.
    described: FxHashMap<String, Entity>,
}

impl CellReader {
    pub fn new(field: FieldId, world: &World) -> Result<Self> {
        let info = &world.schema[field];
        match &info.domain.ty {
            _ if !info.is_writable() => bail!("`{}` is worked out, and cannot be set", info.name),
            Type::List(_) | Type::Map => bail!("a column cannot hold `{}`", info.name),
            Type::Optional(inner) => Self::of_type(field, inner, world),
            ty => Self::of_type(field, ty, world),
        }
    }

    /// The same for the items of a list of references.
    pub fn of_items(list: FieldId, world: &World) -> Result<Self> {
        Self::of_type(list, &Type::Ref(world.schema[list].domain.ty.listed().flatten()), world)
    }

    fn of_type(field: FieldId, ty: &Type, world: &World) -> Result<Self> {
        let mut described = FxHashMap::default();
        if let Some(kind) = ty.target().flatten().filter(|kind| world.schema[*kind].rows.is_some())
        {
            let description = world.schema[kind].field("description")?;
            for row in world.all(kind) {
                described
                    .entry(text_in(&world.get(row, description)).to_lowercase())
                    .or_insert(row);
            }
        }
        Ok(Self { field, ty: ty.clone(), described })
    }

    /// Gives nothing for a cell that is NULL or empty.
    pub fn read(&self, cell: &Value, world: &World) -> Result<Option<Value>, Misfit> {
        if *cell == Value::None || cell.as_text() == Some("") {
            return Ok(None);
        }
        let info = &world.schema[self.field];
        let (name, domain) = (&info.name, &info.domain);
        let is_not = |what: &str| Misfit::from(format!("its `{name}` is not {what}"));
        let value = match &self.ty {
            Type::Bool => {
                let flag = cell.as_float().map(|number| number != 0.0);
                flag.or_else(|| flag_in(cell.as_text()?)).ok_or_else(|| is_not("a flag"))?.into()
            }
            Type::Int | Type::Float => {
                let value = number_in(cell).ok_or_else(|| is_not("a number"))?;
                let number = value.as_float().unwrap_or_default();
                let bound = number.max(domain.min).min(domain.max);
                if bound != number {
                    let side = if number < bound { "below" } else { "above" };
                    let reason = format!("its `{name}` is {side} {bound}");
                    return Err(Misfit { reason, nearest: Some(bound.into()) });
                }
                if self.ty == Type::Int && value.as_int().is_none() {
                    return Err(is_not("a whole number"));
                }
                value
            }
            Type::Ref(Some(kind)) if world.schema[*kind].rows.is_some() => {
                let (catalogue, text) = (&world.schema[*kind], text_in(cell));
                let row = catalogue.rows.as_ref().and_then(|rows| rows.get(&text));
                let row = row.or_else(|| self.described.get(&text.trim().to_lowercase()).copied());
                row.ok_or_else(|| format!("the pack's `{}` has no `{text}`", catalogue.name))?
                    .into()
            }
            Type::Ref(kind) => {
                let (kind, id) = match kind {
                    Some(kind) => (*kind, cell.clone()),
                    None => address(cell, world).ok_or_else(|| is_not("`kind:id`"))?,
                };
                let kind_name = &world.schema[kind].name;
                let missing = || format!("`{name}` names a `{kind_name}` that is not there");
                entity(kind, &id, world).ok_or_else(missing)?.into()
            }
            Type::Choice(choices) if !choices.contains(&text_in(cell)) => {
                return Err(format!("its `{name}` cannot be `{}`", text_in(cell)).into());
            }
            _ => text_in(cell).into(),
        };
        Ok(Some(value))
    }
}

fn address(cell: &Value, world: &World) -> Option<(KindId, Value)> {
    let (kind, id) = cell.as_text()?.split_once(':')?;
    let kind = world.schema.kind_named(kind).ok()?;
    world.schema[kind].is_listed().then(|| (kind, id.into()))
}

/// The entity whose id a cell holds. Names are not tried, since a save's are not unique.
pub(super) fn entity(kind: KindId, cell: &Value, world: &World) -> Option<Entity> {
    world.by_id(kind, u32::try_from(number_in(cell)?.as_int()?).ok()?)
}

/// A finite number, even if it is stored as text.
pub(super) fn number_in(cell: &Value) -> Option<Value> {
    let number = match cell.as_text() {
        Some(text) => Value::Float(text.trim().parse().ok()?),
        None => cell.clone(),
    };
    number.as_float()?.is_finite().then_some(number)
}

pub(super) fn flag_in(text: &str) -> Option<bool> {
    let text = text.trim().to_lowercase();
    text.parse().ok().or_else(|| text.parse::<f64>().ok().map(|number| number != 0.0))
}

pub(super) fn text_in(cell: &Value) -> Text {
    match cell {
        Value::Text(text) => text.clone(),
        Value::Int(number) => number.to_string().into(),
        Value::Float(number) => number.to_string().into(),
        _ => Text::default(),
    }
}
