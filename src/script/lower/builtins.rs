//! Rhai's own functions, for values whose types are known only when they run.
//!
//! Each covers the usual cases, and gives nothing for the rest, which Rhai then decides.

use crate::{
    expr::Comparison,
    host::{Collection, Host},
    pack::Value,
};

pub(super) fn equal(host: &Host, args: &[&Value]) -> Option<Value> {
    same(host, args[0], args[1]).map(Value::Bool)
}

fn same(host: &Host, x: &Value, y: &Value) -> Option<bool> {
    match (x, y) {
        (Value::Int(_) | Value::Float(_), Value::Int(_) | Value::Float(_)) => {
            Comparison::Equal.of_values(x, y)
        }
        (Value::List(_) | Value::Map(_) | Value::Object(_), _)
        | (_, Value::List(_) | Value::Map(_) | Value::Object(_)) => None,
        _ => host.equal(x, y).ok(),
    }
}

pub(super) fn negate(_: &Host, args: &[&Value]) -> Option<Value> {
    match *args[0] {
        Value::Int(number) => number.checked_neg().map(Value::Int),
        Value::Float(number) => Some(Value::Float(-number)),
        _ => None,
    }
}

pub(super) fn abs(_: &Host, args: &[&Value]) -> Option<Value> {
    match *args[0] {
        Value::Int(number) => number.checked_abs().map(Value::Int),
        Value::Float(number) => Some(Value::Float(number.abs())),
        _ => None,
    }
}

pub(super) fn to_int(_: &Host, args: &[&Value]) -> Option<Value> {
    match *args[0] {
        Value::Float(number) => Value::Float(number.trunc()).as_int().map(Value::Int),
        Value::Int(number) => Some(Value::Int(number)),
        _ => None,
    }
}

fn length(value: &Value) -> Option<usize> {
    match value {
        Value::Text(text) => Some(text.chars().count()),
        Value::List(items) => Some(items.len()),
        _ => None,
    }
}

pub(super) fn len(_: &Host, args: &[&Value]) -> Option<Value> {
    length(args[0]).map(|length| Value::Int(length as i64))
}

pub(super) fn is_empty(_: &Host, args: &[&Value]) -> Option<Value> {
    length(args[0]).map(|length| (length == 0).into())
}

pub(super) fn contains(host: &Host, args: &[&Value]) -> Option<Value> {
    match (args[0], args[1]) {
        (Value::Map(map), Value::Text(key)) => Some(map.contains_key(key).into()),
        (Value::Text(text), Value::Text(part)) => Some(text.contains(&**part).into()),
        (Value::List(items), wanted) => {
            host.meter.charge(2 * items.len() as u64).ok()?;
            let found =
                items.iter().map(|item| same(host, item, wanted)).find(|same| *same != Some(false));
            found.unwrap_or(Some(false)).map(Value::Bool)
        }
        _ => None,
    }
}

/// `map.get(key)`
pub(super) fn get(_: &Host, args: &[&Value]) -> Option<Value> {
    Some(args[0].as_map()?.get(args[1].as_text()?).cloned().unwrap_or_default())
}

/// The map after `map.key = value`.
pub(super) fn with_entry(_: &Host, args: &[&Value]) -> Option<Value> {
    let mut map = (**args[0].as_map()?).clone();
    map.insert(args[1].as_text()?.into(), args[2].clone());
    Some(map.into())
}

/// `holder.name`, `holder[name]` or `holder[index]`
pub(super) fn member(host: &Host, args: &[&Value]) -> Option<Value> {
    match (args[0], args[1]) {
        (Value::Map(map), Value::Text(key)) => map.get(key).cloned(),
        (Value::Entity(entity), Value::Text(name)) => host
            .get(host.world.find(*entity)?, *host.world.schema[entity.kind()].names.get(name)?)
            .ok(),
        (list, Value::Int(index))
            if list.as_list().is_some() || list.as_object::<Collection>().is_some() =>
        {
            host.item(list, *index).ok()
        }
        _ => None,
    }
}

/// Counts from here on as if each step used a value of so many bytes.
pub(super) fn foresee(host: &Host, args: &[&Value]) -> Option<Value> {
    host.meter.foresee(args[0].as_int()?.try_into().ok()?);
    Some(Value::None)
}
