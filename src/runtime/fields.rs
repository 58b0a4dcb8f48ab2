//! Typed handles to fields, with which a game mirrors its state every tick.

use std::{marker::PhantomData, sync::Arc};

use super::Runtime;
use crate::{
    host::{Param, Sig},
    pack::{Entity, Error, FieldId, Result, Schema, Text, Type, Value, bail},
};

/// A type that a [`Field`] or a game's own [function](crate::Functions) can have: `bool`, `i64`,
/// `f64`, [`Text`], [`Entity`], `Vec<Value>`, an `Option` of one, or [`Value`] for anything.
#[allow(private_bounds, reason = "no other type can be one")]
pub trait Typed: Param {}

impl Typed for () {}
impl Typed for bool {}
impl Typed for i64 {}
impl Typed for f64 {}
impl Typed for Text {}
impl Typed for Entity {}
impl Typed for Value {}
impl Typed for Vec<Value> {}
impl<T: Typed> Typed for Option<T> {}

/// One field of one kind, found and checked once. It stays good across [`Runtime::reload`].
pub struct Field<T> {
    schema: Arc<Schema>,
    id: FieldId,
    ty: PhantomData<fn() -> T>,
}

impl<T> Clone for Field<T> {
    fn clone(&self) -> Self {
        Self { schema: self.schema.clone(), id: self.id, ty: PhantomData }
    }
}

fn suits(sig: Sig, ty: &Type) -> bool {
    match (sig, ty) {
        (Sig::Optional(inner), Type::Optional(ty)) => suits(*inner, ty),
        (Sig::Optional(inner), _) => suits(*inner, ty),
        (Sig::Any, _)
        | (_, Type::Any)
        | (Sig::Bool, Type::Bool)
        | (Sig::Int, Type::Int)
        | (Sig::Float, Type::Float)
        | (Sig::Text, Type::Text | Type::Choice(_))
        | (Sig::Entity, Type::Ref(_))
        | (Sig::List, Type::List(_)) => true,
        _ => false,
    }
}

impl Runtime {
    /// A handle to a field, stored or derived, if it holds a `T`.
    pub fn field<T: Typed>(&self, kind: &str, name: &str) -> Result<Field<T>> {
        let schema = &self.host.world.schema;
        let id = schema[schema.kind_named(kind)?].field(name)?;
        let ty = match (&schema[id].domain.ty, schema[id].default_from) {
            (Type::Optional(inner), Some(_)) => inner,
            (ty, _) => ty,
        };
        if !suits(T::SIG, ty) {
            bail!("`{name}` of `{kind}` does not have the type `{}`", T::SIG.name());
        }
        Ok(Field { schema: schema.clone(), id, ty: PhantomData })
    }

    /// A field's value.
    pub fn read<T: Typed>(&self, entity: Entity, field: &Field<T>) -> Result<T> {
        let (entity, id) = self.cell(entity, field)?;
        let value = self.value(entity, id)?;
        T::from_value(&self.host, &value)?.ok_or_else(|| {
            let name = &self.host.world.schema[id].name;
            Error::new(format!("`{name}` is {}, not a `{}`", value.describe(), T::SIG.name()))
        })
    }

    /// Changes a field. Writing the value that it has costs little, and leaves what searches remember.
    pub fn write<T: Typed>(&mut self, entity: Entity, field: &Field<T>, value: T) -> Result<()> {
        let (entity, id) = self.cell(entity, field)?;
        self.store(entity, id, &value.into_value())
    }

    #[inline]
    fn cell<T>(&self, entity: Entity, field: &Field<T>) -> Result<(Entity, FieldId)> {
        let (world, known) = (&self.host.world, &field.schema[field.id]);
        let (entity, kind) = (world.live(entity)?, &field.schema[known.kind].name);
        if Arc::ptr_eq(&field.schema, &world.schema) && known.kind == entity.kind() {
            return Ok((entity, field.id));
        }
        if world.schema.kind_named(kind)? != entity.kind() {
            bail!("this is a field of `{kind}`, not of `{}`", world.schema[entity.kind()].name);
        }
        Ok((entity, world.schema[entity.kind()].field(&known.name)?))
    }
}
