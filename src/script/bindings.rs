//! Gives Rhai the host's functions, and a property for each field of the schema.

use std::{any::TypeId, collections::BTreeMap, sync::Arc};

use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FuncRegistration, Module, NativeCallContext, RhaiFunc,
};

use super::{
    bulk,
    convert::{Opaque, to_rhai},
    current, faults,
    sandbox::convert,
};
use crate::{
    expr::MAX_TEXT,
    host::{Api, Body, Collection, Function, Host, Sig},
    pack::{Entity, Error, FieldId, Result, Schema, Value, bail},
};

const ANY: TypeId = TypeId::of::<Dynamic>();
const TEXT: TypeId = TypeId::of::<rhai::ImmutableString>();
const ENTITY: TypeId = TypeId::of::<Entity>();
const COLLECTION: TypeId = TypeId::of::<Collection>();

/// The functions that Rhai's arrays have already, and that work on arrays of entities as they are.
const OF_ARRAYS: [&str; 13] = [
    "filter", "some", "all", "find", "contains", "is_empty", "len", "map", "push", "insert",
    "remove", "clear", "to_array",
];

pub(super) fn register(engine: &mut Engine, api: &Api, schema: &Schema) {
    engine.register_type_with_name::<Entity>("entity");
    engine.register_type_with_name::<Collection>("collection");
    engine.register_type_with_name::<Opaque>("answer");
    engine.register_type_with_name::<Error>("error");
    engine.register_fn("to_string", |error: &mut Error| error.message().to_string());

    let mut module = Module::new();
    api.functions.iter().for_each(|function| bind_function(&mut module, function));
    bind_fields(&mut module, schema);
    bind_entities(&mut module);
    bind_collections(&mut module);
    engine.register_global_module(module.into());
}

/// Binds a function as one that leaves its arguments alone, so that Rhai writes nothing back.
fn bind(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    body: impl Fn(&[&Value]) -> Result<Value> + Send + Sync + 'static,
) {
    let call = move |context: Option<NativeCallContext>,
                     args: &mut [&mut Dynamic]|
          -> Result<Dynamic, Box<EvalAltResult>> {
        let Some(context) = context else { return Ok(Dynamic::UNIT) };
        let args = args.iter().map(|arg| convert(&context, arg)).collect::<Result<Vec<_>>>();
        args.and_then(|args| body(&Vec::from_iter(&args)))
            .and_then(|value| {
                current::read(|host| host.meter.carry(value.weight())).map(|()| to_rhai(&value))
            })
            .inspect_err(|error| _ = bulk::pay(error.effort()))
            .map_err(|error| faults::throw(error, &context))
    };
    let function = RhaiFunc::Pure {
        func: Arc::new(call),
        has_context: true,
        is_pure: true,
        is_volatile: true,
    };
    FuncRegistration::new(name).in_global_namespace().set_into_module_raw(module, types, function);
}

fn bind_function(module: &mut Module, function: &Function) {
    let body = function.body.clone();
    let call = move |args: &[&Value]| match &body {
        Body::Reads(body) => current::read(|host| body(host, args)),
        Body::Writes(body) => change(|host| body(host, args)),
    };
    // The host checks the arguments, and names the one that is wrong. Only a first argument is
    // typed here, so that `len` of a string or `min` of two numbers still finds Rhai's own.
    let mut types = vec![ANY; function.params.len()];
    let firsts = match function.params.first() {
        Some((_, Sig::Collection)) if OF_ARRAYS.contains(&function.name) => vec![COLLECTION],
        Some((_, Sig::Collection)) => vec![COLLECTION, TypeId::of::<Array>()],
        _ => vec![ANY],
    };
    for first in firsts {
        types.iter_mut().take(1).for_each(|ty| *ty = first);
        bind(module, function.name, &types, call.clone());
    }
    if matches!(function.params[..], [(_, Sig::Text), (_, Sig::Any)]) {
        // Or `get("kind", 3)` would be the string's fourth letter.
        bind(module, function.name, &[TEXT, TypeId::of::<rhai::INT>()], call.clone());
    }
    if matches!(function.name, "len" | "is_empty") {
        bind(module, &format!("get${}", function.name), &[COLLECTION], call);
    }
}

/// A script may catch the error and go on, so a change that fails is undone, and is paid for.
fn change<T>(work: impl FnOnce(&mut Host) -> Result<T>) -> Result<T> {
    let done = |host: &Host| host.world.effort() + host.world.changes();
    current::write(|host| {
        let before = done(host);
        host.attempt(|host| {
            work(host)
                .inspect_err(|_| _ = host.meter.charge(done(host).saturating_sub(before) as u64))
        })
    })
}

fn entity(value: &Value, host: &Host) -> Result<Entity> {
    value.as_entity().map_or_else(|| bail!("expected an entity"), |entity| host.world.live(entity))
}

fn get(args: &[&Value], field: impl FnOnce(&Host, Entity) -> Result<FieldId>) -> Result<Value> {
    current::read(|host| {
        let entity = entity(args[0], host)?;
        host.get(entity, field(host, entity)?)
    })
}

fn set(
    holder: &Value,
    value: &Value,
    field: impl FnOnce(&Host, Entity) -> Result<FieldId>,
) -> Result<Value> {
    let cell = current::read(|host| {
        let entity = entity(holder, host)?;
        let field = field(host, entity)?;
        Ok(host.would_change(entity, field, value).then_some((entity, field)))
    })?;
    if let Some((entity, field)) = cell {
        change(|host| host.set(entity, field, value))?;
    }
    Ok(Value::None)
}

fn bind_fields(module: &mut Module, schema: &Schema) {
    let mut by_name = BTreeMap::<&str, Vec<Option<FieldId>>>::new();
    for (index, kind) in schema.kinds.iter().enumerate() {
        for (name, field) in &kind.names {
            by_name.entry(name).or_insert_with(|| vec![None; schema.kinds.len()])[index] =
                Some(*field);
        }
    }
    for (name, by_kind) in by_name {
        let (by_kind, owned): (Arc<[_]>, Arc<str>) = (by_kind.into(), name.into());
        let field = move |host: &Host, entity: Entity| {
            by_kind[usize::from(entity.kind().0)]
                .map_or_else(|| host.world.schema[entity.kind()].field(&owned), Ok)
        };
        let for_set = field.clone();
        bind(module, &format!("get${name}"), &[ENTITY], move |args| get(args, &field));
        bind(module, &format!("set${name}"), &[ENTITY, ANY], move |args| {
            set(args[0], args[1], &for_set)
        });
    }

    // Rhai tries the indexer for a property that it does not know, which is how a typo gets its error.
    fn named(name: &Value) -> impl FnOnce(&Host, Entity) -> Result<FieldId> {
        move |host, entity| {
            host.world.schema[entity.kind()].field(name.as_text().unwrap_or_default())
        }
    }

    bind(module, "index$get$", &[ENTITY, TEXT], |args| get(args, named(args[1])));
    bind(module, "index$set$", &[ENTITY, TEXT, ANY], |args| set(args[0], args[2], named(args[1])));
}

fn bind_entities(module: &mut Module) {
    for types in [[ENTITY, ANY], [ANY, ENTITY]] {
        bind(module, "==", &types, |args| {
            current::read(|host| host.equal(args[0], args[1])).map(Value::from)
        });
        bind(module, "!=", &types, |args| {
            current::read(|host| host.equal(args[0], args[1])).map(|same| (!same).into())
        });
    }
    for name in ["to_string", "to_debug", "print", "debug"] {
        bind(module, name, &[ENTITY], |args| current::read(|host| Ok(host.show(args[0]).into())));
        bind(module, name, &[COLLECTION], |args| current::read(|host| listed(host, args[0])));
    }
}

/// A collection as text. It may list one long label a million times.
fn listed(host: &Host, collection: &Value) -> Result<Value> {
    let (members, mut bytes) = (host.settled(collection)?, 0);
    for member in members.as_list().into_iter().flatten().filter_map(Value::as_entity) {
        bytes += host.label(member).len();
        if bytes > MAX_TEXT {
            // Rhai would take an error from here to mean that the value has no text.
            host.meter.halt(faults::too_large());
            return Err(faults::too_large());
        }
    }
    Ok(host.show(&members).into())
}

fn bind_collections(module: &mut Module) {
    bind(module, "index$get$", &[COLLECTION, TypeId::of::<rhai::INT>()], |args| {
        current::read(|host| host.item(args[0], args[1].as_int().unwrap_or_default()))
    });
    // A loop goes over the members as they were when it began.
    module.set_iter_result(COLLECTION, |collection| {
        let members = current::read(|host| {
            collection.try_cast::<Collection>().map_or(Ok(Vec::new()), |list| list.to_vec(host))
        });
        match members {
            Ok(members) => Box::new(members.into_iter().map(|member| Ok(Dynamic::from(member)))),
            Err(error) => Box::new(std::iter::once(Err(EvalAltResult::ErrorRuntime(
                Dynamic::from(error),
                rhai::Position::NONE,
            )
            .into()))),
        }
    });
}
