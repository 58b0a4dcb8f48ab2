//! Asking things of collections, and changing the lists behind them.

use super::Api;
use crate::{
    host::{Collection, Func, Host},
    pack::{Entity, FieldId, Result, Text, Value, bail},
};

pub(super) fn define(api: &mut Api) {
    api.topic = "Collections";
    api.reads(
        "filter(list, test)",
        "Those that pass the test. Nothing is tested until it is needed.",
        |_: &Host, list: Collection, test: Func| Ok(list.filter(test)),
    );
    api.reads(
        "within(list, system)",
        "Those in one system, found by its index.",
        |host: &Host, list: Collection, system: Entity| {
            if host.world.schema.system != Some(system.kind()) {
                bail!(
                    "`within` takes a system, but this is a `{}`",
                    host.world.schema[system.kind()].name
                );
            }
            Ok(list.within(system))
        },
    );
    api.reads(
        "some(list, test)",
        "Whether any passes the test.",
        |host: &Host, list: Collection, test: Func| {
            Ok(list.find(host, |entity| test.test(host, entity))?.is_some())
        },
    );
    api.reads(
        "all(list, test)",
        "Whether none fails the test.",
        |host: &Host, list: Collection, test: Func| {
            Ok(list.find(host, |entity| Ok(!test.test(host, entity)?))?.is_none())
        },
    );
    api.reads(
        "find(list, test)",
        "The first that passes the test.",
        |host: &Host, list: Collection, test: Func| {
            list.find(host, |entity| test.test(host, entity))
        },
    );
    api.reads("first(list)", "The first.", |host: &Host, list: Collection| {
        list.find(host, |_| Ok(true))
    });
    api.reads("last(list)", "The last.", |host: &Host, list: Collection| {
        Ok(list.to_vec(host)?.pop())
    });
    api.reads(
        "contains(list, entity)",
        "Whether it is a member. `entity in list` says the same.",
        |host: &Host, list: Collection, entity: Value| {
            let entity = match entity {
                Value::None | Value::Entity(_) => entity.as_entity(),
                name => Some(host.world.resolve(list.member_kind(host), &name)?),
            };
            Ok(list.find(host, |member| Ok(Some(member) == entity))?.is_some())
        },
    );
    api.reads(
        "is_empty(list)",
        "Whether there are none. Also a property.",
        |host: &Host, list: Collection| Ok(list.find(host, |_| Ok(true))?.is_none()),
    );
    api.reads(
        "len(list)",
        "How many there are. Also a property.",
        |host: &Host, list: Collection| list.count(host),
    );
    api.reads("count(list)", "The same as `len`.", |host: &Host, list: Collection| {
        list.count(host)
    });
    api.reads(
        "count(list, test)",
        "How many pass the test.",
        |host: &Host, list: Collection, test: Func| list.filter(test).count(host),
    );
    api.reads(
        "sum(list, amount)",
        "The total of an amount.",
        |host: &Host, list: Collection, amount: Func| {
            let mut total = 0.0;
            list.for_each(host, |entity| {
                amount.number(host, entity).map(|amount| total += amount)
            })?;
            Ok(total)
        },
    );
    api.reads("min(list, key)", "The lowest key.", |host: &Host, list: Collection, key: Func| {
        Ok(extreme(host, &list, &key, 1.0)?.map(|(key, _)| key))
    });
    api.reads("max(list, key)", "The highest key.", |host: &Host, list: Collection, key: Func| {
        Ok(extreme(host, &list, &key, -1.0)?.map(|(key, _)| -key))
    });
    api.reads(
        "min_by(list, key)",
        "The one with the lowest key; ties go to the lowest id.",
        |host: &Host, list: Collection, key: Func| {
            Ok(extreme(host, &list, &key, 1.0)?.map(|(_, entity)| entity))
        },
    );
    api.reads(
        "max_by(list, key)",
        "The one with the highest key; ties go to the lowest id.",
        |host: &Host, list: Collection, key: Func| {
            Ok(extreme(host, &list, &key, -1.0)?.map(|(_, entity)| entity))
        },
    );
    api.reads(
        "map(list, value)",
        "An array of one value for each.",
        |host: &Host, list: Collection, value: Func| {
            list.to_vec(host)?
                .into_iter()
                .map(|entity| value.call(host, entity))
                .collect::<Result<Vec<_>>>()
        },
    );
    api.reads(
        "to_array(list)",
        "The members as they are now. `for` and `[index]` also work.",
        |host: &Host, list: Collection| {
            Ok(list.to_vec(host)?.into_iter().map(Value::from).collect::<Vec<_>>())
        },
    );

    api.writes(
        "update(list, field, value)",
        "Sets one field of each. All the values are worked out before any is stored.",
        |host: &mut Host, list: Collection, field: Text, value: Func| {
            let members = list.to_vec(host)?;
            let values = members
                .iter()
                .map(|entity| value.call(host, *entity))
                .collect::<Result<Vec<_>>>()?;
            let set = |(entity, value): (Entity, _)| {
                host.set(entity, host.world.schema[entity.kind()].field(&field)?, &value)
            };
            members.into_iter().zip(values).try_for_each(set)
        },
    );
    api.writes(
        "push(list, item)",
        "Adds to a list field: an entity, or for a queue or a rule list a map of fields.",
        |host: &mut Host, list: Collection, item: Value| {
            let (holder, field) = whole_field(host, &list)?;
            let item = host.settled(&item)?;
            host.world.push(holder, field, &item)
        },
    );
    api.writes(
        "remove(list, item)",
        "Takes an entity out of a list field.",
        |host: &mut Host, list: Collection, item: Entity| {
            let (holder, field) = whole_field(host, &list)?;
            host.world.remove(holder, field, item)
        },
    );
    api.writes(
        "clear(list)",
        "Empties a list field. Clearing a queue ends a diversion.",
        |host: &mut Host, list: Collection| {
            let (holder, field) = whole_field(host, &list)?;
            host.world.clear(holder, field)
        },
    );
}

fn extreme(host: &Host, list: &Collection, key: &Func, sign: f64) -> Result<Option<(f64, Entity)>> {
    list.lowest(host, |entity| Ok(sign * key.number(host, entity)?))
}

fn whole_field(host: &Host, list: &Collection) -> Result<(Entity, FieldId)> {
    let Some((holder, field)) = list.as_field() else {
        bail!("only a whole list field can be changed, not a selection")
    };
    Ok((host.world.live(holder)?, field))
}
