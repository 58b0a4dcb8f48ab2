//! Time, entities, events and chance.

use std::sync::Arc;

use super::{Api, Event, Intrinsic};
use crate::{
    host::{Collection, Happening, Host, room::message},
    pack::{Entity, Map, Result, Text, Value, bail, fill_label},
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
            Ok(host.world.lookup(host.world.schema.kind_named(&kind)?, &name))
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
    api.reads(
        "label(row, column, params)",
        "A row's label, such as its `description`, showing a rule's own `params` or `when_params`.",
        |host: &Host, row: Entity, column: Text, params: Arc<Map>| {
            label(host, row, &column, &params)
        },
    );
    api.is(Intrinsic::Label);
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
            host.log(entity, Happening::Event { kind: host.key(row), text: message(text)? })
        },
    );
}

fn label(host: &Host, row: Entity, column: &str, overrides: &Map) -> Result<Text> {
    let schema = &host.world.schema;
    let Some(info) = schema.row(row) else {
        bail!("`{}` is not a catalogue's row", host.label(row))
    };
    let field = schema[row.kind()].field(column)?;
    // The column already shows the row's own params.
    let Some(written) =
        (!overrides.is_empty()).then(|| info.labels.get(&schema[field].name)).flatten()
    else {
        return Ok(match host.get(row, field)? {
            Value::Text(label) => label,
            other => host.show(&other).into(),
        });
    };
    let name = |entity: Entity| {
        let description = schema.row(entity).and(schema[entity.kind()].field("description").ok());
        match description.map(|field| host.world.get(entity, field)) {
            Some(Value::Text(text)) if !text.is_empty() => text.to_string(),
            _ => host.label(entity).to_string(),
        }
    };
    fill_label(written, &info.params.with(overrides), &name).map(Text::from)
}
