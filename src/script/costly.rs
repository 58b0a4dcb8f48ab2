//! Rhai's own functions that are slow for the size of their values, or that make much out of
//! little, replaced with ones that pay for it.

use std::{
    any::TypeId,
    sync::{Arc, LazyLock},
};

use rhai::{
    Array, Dynamic, Engine, FnPtr, FuncRegistration, INT, ImmutableString, Module,
    NativeCallContext, Position, RhaiFunc,
};

use super::{
    bulk::{Outcome, pay, too_large, weight},
    sandbox,
};
use crate::{
    expr::{MAX_ITEMS, MAX_TEXT},
    pack::Scale,
};

/// None of these is lowered, and so lowered code need not know their price.
const SLOW: &str = "chars get$chars crop extract index_of keys make_lower make_upper order \
    order_desc sort sort_desc split split_rev sub_string to_blob to_chars to_json to_lower to_upper \
    values";
/// They pay so many times for their first argument and for their result.
const PRICE: usize = 8;

/// Where the functions that are replaced are still to be found.
static PLAIN: LazyLock<Engine> = LazyLock::new(sandbox::language);

pub(super) fn register(engine: &mut Engine) {
    static MODULE: LazyLock<Arc<Module>> = LazyLock::new(|| slow_functions().into());
    engine.register_global_module(MODULE.clone());
    engine.register_fn("dedup", dedup_by);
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

fn slow_functions() -> Module {
    let signatures = PLAIN.collect_fn_metadata(
        None,
        |info| {
            let name = SLOW.split(' ').find(|name| info.metadata.name == *name)?;
            Some((name, info.metadata.param_types.to_vec()))
        },
        true,
    );
    // What takes a closure, or compares an array's items, pays for each call that it makes.
    let calls = |name: &str, types: &[TypeId]| {
        types.contains(&TypeId::of::<FnPtr>())
            || name == "index_of" && types[0] == TypeId::of::<Array>()
    };
    let mut module = Module::new();
    for (name, types) in signatures.into_iter().filter(|(name, types)| !calls(name, types)) {
        let func = Arc::new(move |_: Option<NativeCallContext>, args: &mut [&mut Dynamic]| {
            pay(PRICE * weight(args[0])?)?;
            let result = if name.ends_with("chars") { letters(args) } else { plain(name, args) }?;
            pay(PRICE * weight(&result)?).map(|()| result)
        });
        // The function itself refuses to change a constant.
        let function =
            RhaiFunc::Method { func, has_context: false, is_pure: true, is_volatile: true };
        FuncRegistration::new(name).set_into_module_raw(&mut module, types, function);
    }
    module
}

fn plain(name: &str, args: &mut [&mut Dynamic]) -> Outcome<Dynamic> {
    let global = PLAIN.new_global_runtime_state();
    NativeCallContext::from((&*PLAIN, name, None, &global, Position::NONE))
        .call_native_fn_raw(name, true, args)
}

/// `chars` gives an array, since Rhai's iterator holds a copy of the text that cannot be weighed.
fn letters(args: &mut [&mut Dynamic]) -> Outcome<Dynamic> {
    let mut text = if args.len() == 1 { args[0].clone() } else { plain("sub_string", args)? };
    plain("to_chars", &mut [&mut text])
}

/// Rhai's own takes an error for `false`, and goes on.
fn dedup_by(context: NativeCallContext, items: &mut Array, is_same: FnPtr) -> Outcome {
    let mut kept = Array::new();
    for item in items.iter() {
        let compare =
            |last: &Dynamic| is_same.call_raw(&context, None, [last.clone(), item.clone()]);
        if kept.last().map(compare).transpose()?.is_none_or(|same| same.as_bool() != Ok(true)) {
            kept.push(item.clone());
        }
    }
    *items = kept;
    Ok(())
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
