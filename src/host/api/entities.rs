//! Time, entities, events and chance.

use std::sync::Arc;

use super::{Api, Event, Intrinsic};
use crate::{
    host::{Collection, Happening, Host},
    pack::{Entity, Map, Text, Value, bail},
};

pub(super) fn define(api: &mut Api) {
    api.topic = "Time and chance";
    api.reads("now()", "The time, in seconds since the game began.", |host: &Host| {
        Ok(host.world.time)
    });
    api.is(Intrinsic::Now);
    api.reads("increment()", "The length of the present increment, in seconds.", |host: &Host| {
        Ok(host.increment)
    });
    api.writes("random()", "A number from 0 up to 1, from the world's seed.", |host: &mut Host| {
        Ok(host.world.chance.draw())
    });
    api.writes(
        "random(count)",
        "A whole number from 0 up to but not including `count`.",
        |host: &mut Host, count: i64| {
            if count < 1 {
                bail!("`count` of `random` must be at least 1, but this is {count}");
            }
            Ok((host.world.chance.draw() * count as f64) as i64)
        },
    );

    api.topic = "Entities";
    api.reads(
        "all(kind)",
        "Every entity of a kind in id order, or every row of a catalogue.",
        |host: &Host, kind: Text| {
            Ok(Arc::new(Collection::kind(host.world.schema.kind_named(&kind)?)))
        },
    );
    api.is(Intrinsic::All);
    api.reads(
        "get(kind, name)",
        "The entity with a name or an id, or the row with a key or an id. Fails if there is none.",
        |host: &Host, kind: Text, name: Value| {
            host.world.resolve(Some(host.world.schema.kind_named(&kind)?), &name)
        },
    );
    api.reads(
        "lookup(kind, name)",
        "The same, but gives `()` unless there is exactly one.",
        |host: &Host, kind: Text, name: Value| {
            Ok(host.world.resolve(Some(host.world.schema.kind_named(&kind)?), &name).ok())
        },
    );
    api.reads(
        "exists(entity)",
        "Whether the value is an entity that has not been deleted.",
        |host: &Host, entity: Value| {
            Ok(entity.as_entity().is_some_and(|entity| host.world.find(entity).is_some()))
        },
    );
    api.reads(
        "label(entity)",
        "What reports call it. This is also what it gives in a `${}` string.",
        |host: &Host, entity: Entity| Ok(host.label(entity)),
    );
    api.writes(
        "create(kind, fields)",
        "Makes an entity. The fields are those of a row in a world file; `id` is optional.",
        |host: &mut Host, kind: Text, fields: Arc<Map>| {
            host.world.create(host.world.schema.kind_named(&kind)?, &fields)
        },
    );
    api.writes(
        "delete(entity)",
        "Deletes an entity, a queued order or a rule. Each reference to it follows its `on_delete`.",
        |host: &mut Host, entity: Entity| host.world.delete(entity));
    api.is(Intrinsic::Deletes);
    api.writes(
        "put_at(entity, place)",
        "Puts a place where another is, in any system. It rides with that one's anchor.",
        |host: &mut Host, entity: Entity, place: Entity| host.put_at(entity, place),
    );
    api.writes(
        "log(entity, event, text)",
        "Tells the player something. `event` is a row of the `events` catalogue.",
        |host: &mut Host, entity: Entity, Event(row), text: Text| {
            host.record(Some(entity), Happening::Event { kind: host.key(row), text });
            Ok(())
        },
    );
}
