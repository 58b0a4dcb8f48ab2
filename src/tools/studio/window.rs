//! Fills a window's controls with what the world holds.

use serde_json::{Value as Json, json};

use super::{
    layout::{Control, Layout, Part, Source},
    scope::{Scope, encode},
    timeline::Timeline,
};
use crate::{
    Runtime,
    pack::{Entity, Result, Text, Value, bail},
};

const MOST_ROWS: usize = 200;

pub(super) fn window(layout: &Layout, timeline: &mut Timeline, entity: Entity) -> Json {
    let runtime = &timeline.present;
    let window = layout.windows.get(&runtime.packs().schema[entity.kind()].name);
    let scope = Scope::default().with(Some(entity));
    json!(window.map(|window| Filler { layout, timeline, scope }.control(window)))
}

struct Filler<'a> {
    layout: &'a Layout,
    timeline: &'a mut Timeline,
    scope: Scope,
}

impl Filler<'_> {
    /// One that fails shows why, and leaves the others be.
    fn control(&mut self, control: &Control) -> Json {
        let failed = |error: crate::Error| json!({"type": "error", "text": error.render(false)});
        let mut filled = self.part(control).unwrap_or_else(failed);
        (filled["key"], filled["label"]) = (json!(control.key), json!(control.label));
        filled
    }

    fn part(&mut self, control: &Control) -> Result<Json> {
        let action = self.layout.actions.get(&control.key);
        let action = action.map(|action| action.offer(&self.timeline.present)).transpose()?;
        Ok(match &control.part {
            Part::Group { across, controls } => {
                let controls = Json::from_iter(controls.iter().map(|inner| self.control(inner)));
                json!({"type": "group", "across": across, "controls": controls})
            }
            Part::Show(source) => json!({"type": "show", "value": self.shown(source)?}),
            Part::Meter { value, full } => {
                json!({"type": "meter", "value": self.shown(value)?, "full": self.shown(full)?})
            }
            Part::Button => json!({"type": "button", "action": action}),
            Part::Field(source) => {
                json!({"type": "field", "value": self.shown(source)?, "action": action})
            }
            Part::List { rows, cells, columns, height } => {
                let value = self.value(rows)?;
                let items = value.as_list().unwrap_or_default();
                let rows = items
                    .iter()
                    .take(MOST_ROWS)
                    .map(|item| row(&self.timeline.present, item, cells));
                json!({
                    "type": "list",
                    "rows": rows.collect::<Result<Json>>()?,
                    "more": items.len().saturating_sub(MOST_ROWS),
                    "columns": columns,
                    "height": height,
                })
            }
        })
    }

    fn shown(&mut self, source: &Source) -> Result<Json> {
        let value = match self.value(source)? {
            Value::List(items) => items.iter().take(MOST_ROWS).cloned().collect(),
            value => value,
        };
        Ok(encode(&self.timeline.present, &value))
    }

    fn value(&mut self, source: &Source) -> Result<Value> {
        let runtime = &mut self.timeline.present;
        let action = match source {
            Source::Value(written) => return self.scope.read(runtime, written),
            Source::Command(action) => action,
        };
        let args = action.arguments(runtime, &self.scope, &Default::default())?;
        let reply = runtime.command(&action.command, &args.into())?;
        if reply.changed {
            self.timeline.rebuild(self.timeline.tick)?;
            bail!("`{}` changes the world, so a window cannot show it", action.command);
        }
        Ok(reply.result)
    }
}

/// A list's row: its cells, and what picking it gives. One that gives nothing is a heading.
fn row(runtime: &Runtime, item: &Value, cells: &[Text]) -> Result<Json> {
    let schema = &runtime.packs().schema;
    let fields = |entity, names: &[&str]| {
        let cell = |name: &&str| {
            if name.is_empty() { Ok(item.clone()) } else { runtime.get(entity, name) }
        };
        names.iter().map(cell).collect::<Result<Value>>()
    };
    let (cells, pick) = match item {
        Value::Map(map) if map.contains_key("show") => {
            (map["show"].clone(), map.get("pick").cloned().unwrap_or_default())
        }
        Value::Entity(entity) if !cells.is_empty() => {
            (fields(*entity, &Vec::from_iter(cells.iter().map(|name| &**name)))?, item.clone())
        }
        Value::Entity(order) if order.kind() == schema.order.kind => {
            (fields(*order, &["action", "target"])?, item.clone())
        }
        Value::Entity(rule) if rule.kind() == schema.rule.kind => {
            (fields(*rule, &["priority", "order", "when"])?, item.clone())
        }
        _ => (item.clone(), item.clone()),
    };
    let cells = if cells.as_list().is_some() { cells } else { vec![cells].into() };
    Ok(json!({"cells": encode(runtime, &cells), "pick": encode(runtime, &pick)}))
}
