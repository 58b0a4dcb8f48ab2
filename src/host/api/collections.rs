//! Asking things of collections, and changing the lists behind them.

use std::sync::Arc;

use super::{Api, Intrinsic, Param};
use crate::{
    host::{Collection, Fold, Func, Host, Members},
    pack::{Entity, Error, FieldId, Result, Text, Value, bail},
};

pub(super) fn define(api: &mut Api) {
    api.topic = "Collections";
    api.reads(
        "filter(list, test)",
        "Those that pass the test. Nothing is tested until it is needed.",
        |_: &Host, list: Arc<Collection>, test: Func| Ok(Arc::new(list.filter(test))),
    );
    api.is(Intrinsic::Filter);
    api.reads(
        "within(list, system)",
        "Those in one system, found by its index.",
        |host: &Host, list: Arc<Collection>, system: Entity| {
            if host.world.schema.system != Some(system.kind()) {
                bail!(
                    "`within` takes a system, but this is a `{}`",
                    host.world.schema[system.kind()].name
                );
            }
            Ok(Arc::new(list.within(system)))
        },
    );
    api.is(Intrinsic::Within);
    fold::<bool>(api, Fold::Some, "some(list, test)", "Whether any passes the test.");
    fold::<bool>(api, Fold::All, "all(list, test)", "Whether none fails the test.");
    fold::<Option<Entity>>(api, Fold::Find, "find(list, test)", "The first that passes the test.");
    fold::<Option<Entity>>(api, Fold::Find, "first(list)", "The first.");
    api.reads("last(list)", "The last.", |host: &Host, list: Arc<Collection>| {
        Ok(list.to_vec(host)?.pop())
    });
    api.reads(
        "contains(list, entity)",
        "Whether it is a member. `entity in list` says the same.",
        |host: &Host, list: Arc<Collection>, entity: Value| {
            let entity = match entity {
                Value::None | Value::Entity(_) => entity.as_entity(),
                name => Some(host.world.resolve(list.member_kind(&host.world.schema), &name)?),
            };
            let found = list
                .members(host)?
                .find(|member| member.as_ref().map_or(true, |member| Some(*member) == entity));
            Ok(found.transpose()?.is_some())
        },
    );
    api.is(Intrinsic::Contains);
    fold::<bool>(api, Fold::IsEmpty, "is_empty(list)", "Whether there are none. Also a property.");
    fold::<i64>(api, Fold::Count, "len(list)", "How many there are. Also a property.");
    fold::<i64>(api, Fold::Count, "count(list)", "The same as `len`.");
    fold::<i64>(api, Fold::Count, "count(list, test)", "How many pass the test.");
    fold::<f64>(api, Fold::Sum, "sum(list, amount)", "The total of an amount.");
    fold::<Option<f64>>(api, Fold::Min, "min(list, key)", "The lowest key.");
    fold::<Option<f64>>(api, Fold::Max, "max(list, key)", "The highest key.");
    fold::<Option<Entity>>(
        api,
        Fold::MinBy,
        "min_by(list, key)",
        "The one with the lowest key; ties go to the lowest id.",
    );
    fold::<Option<Entity>>(
        api,
        Fold::MaxBy,
        "max_by(list, key)",
        "The one with the highest key; ties go to the lowest id.",
    );
    api.reads(
        "map(list, value)",
        "An array of one value for each.",
        |host: &Host, list: Arc<Collection>, value: Func| {
            value.call_each(host, &list.to_vec(host)?)
        },
    );
    api.reads(
        "to_array(list)",
        "The members as they are now. `for` and `[index]` also work.",
        |host: &Host, list: Arc<Collection>| {
            Ok(list.to_vec(host)?.into_iter().map(Value::from).collect::<Vec<_>>())
        },
    );

    api.writes(
        "update(list, field, value)",
        "Sets one field of each. All the values are worked out before any is stored.",
        |host: &mut Host, list: Arc<Collection>, field: Text, value: Func| {
            let members = list.to_vec(host)?;
            let values = value.call_each(host, &members)?;
            let mut known = None::<FieldId>;
            members.into_iter().zip(values).try_for_each(|(entity, value)| {
                let schema = &host.world.schema;
                let field = known
                    .filter(|known| schema[*known].kind == entity.kind())
                    .map_or_else(|| schema[entity.kind()].field(&field), Ok)?;
                known = Some(field);
                host.set(entity, field, &value)
            })
        },
    );
    api.writes(
        "push(list, item)",
        "Adds an entity to a list field. A queue or a rule list takes a map of fields, or an order or a rule to copy afresh.",
        |host: &mut Host, list: Arc<Collection>, item: Value| {
            let (holder, field) = whole_field(host, &list)?;
            let item = host.settled(&item)?;
            host.world.push(holder, field, &item)
        },
    );
    api.writes(
        "insert(list, index, item)",
        "The same, before the item at an index. Rules go by their `priority` instead.",
        |host: &mut Host, list: Arc<Collection>, index: i64, item: Value| {
            let (holder, field) = whole_field(host, &list)?;
            let end = host.world.list(holder, field).len();
            let Some(index) = usize::try_from(index).ok().filter(|index| *index <= end) else {
                bail!("there is no place {index} in a list of {end}");
            };
            let item = host.settled(&item)?;
            let item = host.world.push(holder, field, &item)?;
            if item.kind() == host.world.schema.rule.kind {
                bail!("rules are in order of `priority`: give that to `push`");
            }
            host.world.take(holder, field, end);
            host.world.insert(holder, field, index, item);
            Ok(item)
        },
    );
    api.writes(
        "remove(list, item)",
        "Takes an entity out of a list field.",
        |host: &mut Host, list: Arc<Collection>, item: Entity| {
            let (holder, field) = whole_field(host, &list)?;
            host.world.remove(holder, field, item)
        },
    );
    api.writes(
        "clear(list)",
        "Empties a list field. Clearing a queue ends a diversion.",
        |host: &mut Host, list: Arc<Collection>| {
            let (holder, field) = whole_field(host, &list)?;
            host.world.clear(holder, field)
        },
    );
}

/// Defines a fold that gives a `T`, with a closure if the signature has one.
fn fold<T: Param + 'static>(api: &mut Api, fold: Fold, signature: &'static str, doc: &'static str) {
    let run = move |host: &Host, list: &Collection, closure: Option<Func>| {
        let folded = fold.run(&mut Called { host, members: list.members(host)?, closure })?;
        T::from_value(host, &folded.into())?.ok_or_else(|| Error::new("the result is not a number"))
    };
    match signature.contains(',') {
        true => {
            api.reads(signature, doc, move |host: &Host, list: Arc<Collection>, closure: Func| {
                run(host, &list, Some(closure))
            })
        }
        false => api.reads(signature, doc, move |host: &Host, list: Arc<Collection>| {
            run(host, &list, None)
        }),
    }
    api.is(Intrinsic::Fold(fold));
}

struct Called<'a, I> {
    host: &'a Host,
    members: I,
    closure: Option<Func>,
}

impl<I: Iterator<Item = Result<Entity>>> Members for Called<'_, I> {
    type Error = Error;

    fn next(&mut self) -> Result<Option<Entity>> {
        self.members.next().transpose()
    }

    fn test(&mut self, member: Entity) -> Result<bool> {
        self.closure.as_ref().map_or(Ok(true), |test| test.test(self.host, member))
    }

    fn number(&mut self, member: Entity) -> Result<f64> {
        self.closure.as_ref().map_or(Ok(0.0), |key| key.number(self.host, member))
    }
}

fn whole_field(host: &Host, list: &Collection) -> Result<(Entity, FieldId)> {
    let Some((holder, field)) = list.as_field() else {
        bail!("only a whole list field can be changed, not a selection")
    };
    Ok((host.world.live(holder)?, field))
}
