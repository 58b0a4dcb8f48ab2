//! Makes a script pay for the size of its values. Rhai counts copying a million items as one
//! operation, and its own limits do not see into closures or across variables.

use rhai::{Dynamic, EvalAltResult, FnPtr, ImmutableString, Map, Position};

use super::current;
use crate::{
    host::Collection,
    pack::{Error, Object, Scale},
};

pub(super) type Outcome<T = ()> = Result<T, Box<EvalAltResult>>;

/// Rhai sleeps before it finds a shared value locked, which takes as long as copying this.
const LOCKED: usize = 32 << 20;

pub(super) fn weigh(scale: &mut Scale, value: &Dynamic, depth: usize) -> Option<()> {
    if value.is_shared() {
        match value.read_lock::<Dynamic>() {
            Some(shared) => weigh(scale, &shared, depth),
            None => scale.add(LOCKED, depth),
        }
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        scale.add(text.len(), depth)
    } else if let Some(items) = value.read_lock::<rhai::Array>() {
        scale.add(items.len() * Scale::ITEM, depth)?;
        let mut holders = items.iter().filter(|item| !is_light(item));
        holders.try_for_each(|item| weigh(scale, item, depth + 1))
    } else if let Some(map) = value.read_lock::<Map>() {
        weigh_map(scale, &map, depth)
    } else if let Some(closure) = value.read_lock::<FnPtr>() {
        weigh_closure(scale, &closure, depth)
    } else if let Some(bytes) = value.read_lock::<rhai::Blob>() {
        scale.add(bytes.len(), depth)
    } else {
        value.read_lock::<Collection>().map_or(Some(()), |list| list.weigh(scale, depth))
    }
}

pub(super) fn weigh_map(scale: &mut Scale, map: &Map, depth: usize) -> Option<()> {
    scale.map(map.iter().map(|(key, item)| (key.as_str(), item)), depth, weigh)
}

pub(super) fn weigh_closure(scale: &mut Scale, closure: &FnPtr, depth: usize) -> Option<()> {
    closure.iter_curry().try_for_each(|captured| {
        scale.add(Scale::ITEM, depth)?;
        weigh(scale, captured, depth + 1)
    })
}

#[inline]
fn is_light(value: &Dynamic) -> bool {
    !value.is_shared() && (value.is_int() || value.is_float() || value.is_bool() || value.is_unit())
}

/// Charges for one use of a value.
#[inline]
pub(super) fn pay_for(value: &Dynamic) -> Outcome {
    if is_light(value) { Ok(()) } else { pay(weight(value)?) }
}

pub(super) fn weight(value: &Dynamic) -> Outcome<usize> {
    let mut scale = Scale::default();
    match weigh(&mut scale, value, 0) {
        Some(()) => Ok(scale.bytes),
        None if scale.deepest > Scale::MAX_DEPTH => {
            Err(end(Error::limit(format!("this value nests more than {} deep", Scale::MAX_DEPTH))))
        }
        None => Err(too_large()),
    }
}

pub(super) fn pay(bytes: usize) -> Outcome {
    if bytes == 0 { Ok(()) } else { current::read(|host| host.meter.carry(bytes)).map_err(end) }
}

/// An error that `try` cannot catch.
pub(super) fn end(error: Error) -> Box<EvalAltResult> {
    EvalAltResult::ErrorTerminated(Dynamic::from(error), Position::NONE).into()
}

pub(super) fn too_large() -> Box<EvalAltResult> {
    EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE).into()
}
