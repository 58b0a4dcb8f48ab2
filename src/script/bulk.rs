//! Makes a script pay for the size of its values. Rhai counts copying a million items as one
//! operation, and its own limits do not see into closures or across variables.

use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, INT, ImmutableString, Map, Position};

use super::current;
use crate::{
    expr::{MAX_ITEMS, MAX_TEXT},
    host::Collection,
    pack::{Error, Object, Scale},
};

type Outcome = Result<(), Box<EvalAltResult>>;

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
    } else if let Some(items) = value.read_lock::<Array>() {
        scale.add(items.len() * Scale::ITEM, depth)?;
        let mut holders = items.iter().filter(|item| !is_light(item));
        holders.try_for_each(|item| weigh(scale, item, depth + 1))
    } else if let Some(map) = value.read_lock::<Map>() {
        map.iter().try_for_each(|(key, item)| {
            scale.add(Scale::ENTRY + key.len(), depth)?;
            weigh(scale, item, depth + 1)
        })
    } else if let Some(closure) = value.read_lock::<FnPtr>() {
        weigh_closure(scale, &closure, depth)
    } else if let Some(bytes) = value.read_lock::<rhai::Blob>() {
        scale.add(bytes.len(), depth)
    } else {
        value.read_lock::<Collection>().map_or(Some(()), |list| list.weigh(scale, depth))
    }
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

fn weight(value: &Dynamic) -> Result<usize, Box<EvalAltResult>> {
    let mut scale = Scale::default();
    match weigh(&mut scale, value, 0) {
        Some(()) => Ok(scale.bytes),
        None if scale.deepest > Scale::MAX_DEPTH => {
            Err(end(Error::limit(format!("this value nests more than {} deep", Scale::MAX_DEPTH))))
        }
        None => Err(too_large()),
    }
}

fn pay(bytes: usize) -> Outcome {
    if bytes == 0 { Ok(()) } else { current::read(|host| host.meter.carry(bytes)).map_err(end) }
}

/// An error that `try` cannot catch.
fn end(error: Error) -> Box<EvalAltResult> {
    EvalAltResult::ErrorTerminated(Dynamic::from(error), Position::NONE).into()
}

fn too_large() -> Box<EvalAltResult> {
    EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE).into()
}

/// Replaces the functions that make much out of little, with ones that pay first.
pub(super) fn register(engine: &mut Engine) {
    engine.register_fn("replace", replace);
    engine.register_fn("replace", |text: &mut _, from: char, to: &str| {
        replace(text, &from.to_string(), to)
    });
    engine.register_fn("pad", pad_array);
    engine.register_fn("pad", pad_text);
    engine.register_fn("pad", |text: &mut _, length: INT, filler: char| {
        pad_text(text, length, &filler.to_string())
    });
}

fn make(bytes: usize, most: usize) -> Outcome {
    if bytes > most { Err(too_large()) } else { pay(bytes) }
}

fn replace(text: &mut ImmutableString, from: &str, to: &str) -> Outcome {
    make(text.len() + text.matches(from).count().saturating_mul(to.len()), 2 * MAX_TEXT)?;
    *text = text.replace(from, to).into();
    Ok(())
}

fn shortfall(wanted: INT, present: usize) -> usize {
    usize::try_from(wanted).unwrap_or(0).saturating_sub(present)
}

fn pad_array(items: &mut Array, length: INT, item: Dynamic) -> Outcome {
    let more = shortfall(length, items.len());
    make(more.saturating_mul(Scale::ITEM + weight(&item)?), MAX_ITEMS * Scale::ITEM)?;
    items.resize(items.len() + more, item);
    Ok(())
}

fn pad_text(text: &mut ImmutableString, length: INT, filler: &str) -> Outcome {
    let more = shortfall(length, text.chars().count());
    make(more, MAX_TEXT)?;
    let letters = filler.chars().count().max(1);
    text.make_mut().push_str(&filler.repeat(more / letters));
    text.make_mut().extend(filler.chars().take(more % letters));
    Ok(())
}
