//! Between Rhai's values and ours.

use std::sync::Arc;

use rhai::{Dynamic, FnPtr, ImmutableString};

use super::{entry::Closure, sandbox::Sandbox};
use crate::{
    host::Collection,
    pack::{Entity, Map, Object, Result, Scale, Value, bail},
};

/// One of the host's objects that a script can hold but not look into.
#[derive(Clone)]
pub(super) struct Opaque(Arc<dyn Object>);

pub(super) fn to_rhai(value: &Value) -> Dynamic {
    match value {
        Value::None => Dynamic::UNIT,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Text(text) => ImmutableString::from(&**text).into(),
        Value::Entity(entity) => Dynamic::from(*entity),
        Value::List(items) => Dynamic::from_array(items.iter().map(to_rhai).collect()),
        Value::Map(map) => Dynamic::from_map(
            map.iter().map(|(key, item)| ((&**key).into(), to_rhai(item))).collect(),
        ),
        Value::Object(object) => match value.as_object::<Collection>() {
            Some(collection) => Dynamic::from(collection.clone()),
            None => Dynamic::from(Opaque(object.clone())),
        },
    }
}

/// A constant of a script, if it is plain data.
pub(super) fn literal(value: &Dynamic) -> Option<Value> {
    if let Ok(items) = value.as_array_ref() {
        return items.iter().map(literal).collect();
    }
    if let Ok(map) = value.as_map_ref() {
        let entries = map.iter().map(|(key, item)| Some((key.as_str().into(), literal(item)?)));
        return entries.collect::<Option<Map>>().map(Value::from);
    }
    scalar(value)
}

fn scalar(value: &Dynamic) -> Option<Value> {
    let number = || value.as_float().map(Value::from).or(value.as_int().map(Value::from)).ok();
    let text = || value.as_immutable_string_ref().ok().map(|text| text.as_str().into());
    let flag = value.as_bool().ok().map(Value::from);
    value.is_unit().then_some(Value::None).or(flag).or_else(number).or_else(text)
}

/// A float as Rhai writes it.
pub(super) fn float_text(number: f64) -> String {
    rhai::FloatWrapper::new(number).to_string()
}

/// `level` is the depth of Rhai calls so far, which a closure carries with it.
pub(super) fn from_rhai(sandbox: &Arc<Sandbox>, level: usize, value: &Dynamic) -> Result<Value> {
    Converter { sandbox, level }.convert(value, 0)
}

struct Converter<'a> {
    sandbox: &'a Arc<Sandbox>,
    level: usize,
}

impl Converter<'_> {
    fn convert(&self, value: &Dynamic, depth: usize) -> Result<Value> {
        if depth > Scale::MAX_DEPTH {
            bail!("this value nests more than {} deep", Scale::MAX_DEPTH);
        }
        Ok(if let Some(entity) = value.read_lock::<Entity>() {
            (*entity).into()
        } else if let Some(scalar) = scalar(value) {
            scalar
        } else if let Some(collection) = value.read_lock::<Collection>() {
            collection.clone().into()
        } else if let Some(closure) = value.read_lock::<FnPtr>() {
            Closure::callback(self.sandbox, closure.clone(), self.level).into()
        } else if let Some(opaque) = value.read_lock::<Opaque>() {
            Value::Object(opaque.0.clone())
        } else if let Ok(items) = value.as_array_ref() {
            items.iter().map(|item| self.convert(item, depth + 1)).collect::<Result<_>>()?
        } else if let Ok(map) = value.as_map_ref() {
            let entries = map
                .iter()
                .map(|(key, item)| Ok((key.as_str().into(), self.convert(item, depth + 1)?)));
            entries.collect::<Result<Map>>()?.into()
        } else if let Ok(letter) = value.as_char() {
            letter.to_string().into()
        } else {
            bail!("a {} cannot be given to the host", value.type_name())
        })
    }
}
