//! Turns a click into a command's arguments, and tells the page what it must ask for.

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::{
    layout::{Action, title},
    scope::{SELECTED, Scope, address, description, encode},
};
use crate::{
    Runtime,
    pack::{Domain, Error, KindId, Map, Result, Schema, Text, Type, Value},
};

/// How many matches a search for an entity gives.
const MOST_MATCHES: usize = 60;

impl Action {
    /// What one of the command's arguments may hold, and its default.
    pub fn argument<'a>(
        &self,
        schema: &'a Schema,
        name: &str,
    ) -> Result<(&'a Domain, Option<&'a Value>)> {
        let args = &schema.command(&self.command)?.1.args;
        let found = args.names().zip(args.declared()).find(|(known, _)| *known == name);
        found.map(|(_, declared)| declared).ok_or_else(|| {
            let unknown = Error::new(format!("`{}` has no argument `{name}`", self.command));
            unknown.suggest(name, args.names())
        })
    }

    /// Gives the subject to the first argument of its kind, and asks for any other that is needed.
    pub fn complete(&mut self, schema: &Schema, mut subject: Option<KindId>) {
        let Ok((_, command)) = schema.command(&self.command) else { return };
        for (name, (domain, default)) in command.args.names().zip(command.args.declared()) {
            let is_subject =
                subject.take_if(|kind| domain.ty.target() == Some(Some(*kind))).is_some();
            if self.args.contains_key(name)
                || self.inputs.contains_key(name)
                || self.ask.contains_key(name)
            {
                continue;
            }
            if is_subject {
                self.args.insert(name.into(), format!("${SELECTED}").into());
            } else if default.is_none() {
                self.ask.insert(name.into(), title(name));
            }
        }
    }

    /// The arguments, from the scope and from what the player typed.
    pub fn arguments(
        &self,
        runtime: &Runtime,
        scope: &Scope,
        typed: &IndexMap<String, String>,
    ) -> Result<Map> {
        let mut args = Map::default();
        for (name, written) in &self.args {
            let (domain, default) = self.argument(&runtime.packs().schema, name)?;
            let value = scope.read(runtime, written)?;
            // A tool may snap to more kinds than its command takes, and then only the point counts.
            let is_other_kind = (value.as_entity().zip(domain.ty.target().flatten()))
                .is_some_and(|(entity, kind)| entity.kind() != kind);
            if value != Value::None && !is_other_kind {
                args.insert(name.clone(), value);
            } else if default.is_none() {
                return Err(Error::new(format!("Please select the {name}")).into_refusal());
            }
        }
        let words = Vec::from_iter(typed.iter().map(|(name, text)| format!("{name}={text}")));
        let typed = runtime.parse_arguments(&self.command, &words)?;
        args.extend(typed.as_map().into_iter().flat_map(|map| Map::clone(map)));
        Ok(args)
    }

    pub fn description(&self, runtime: &Runtime) -> Result<Text> {
        Ok(description(runtime, runtime.packs().schema.command(&self.command)?.0))
    }

    /// What the page needs to offer it.
    pub fn offer(&self, runtime: &Runtime) -> Result<Json> {
        let inputs = |labelled: &IndexMap<Text, Text>| {
            let described = labelled.iter().map(|(name, label)| {
                let (domain, default) = self.argument(&runtime.packs().schema, name)?;
                Ok(input(runtime, name, label, domain, default.unwrap_or(&Value::None)))
            });
            described.collect::<Result<Json>>()
        };
        Ok(json!({
            "description": self.description(runtime)?,
            "inputs": inputs(&self.inputs)?,
            "ask": inputs(&self.ask)?,
            "follow": self.follow,
        }))
    }
}

/// An input for a value of some domain.
pub(super) fn input(
    runtime: &Runtime,
    name: &str,
    label: &str,
    domain: &Domain,
    value: &Value,
) -> Json {
    let world = &runtime.host.world;
    let (ty, optional) = match &domain.ty {
        Type::Optional(inner) => (&**inner, true),
        ty => (ty, false),
    };
    let mut input = match ty {
        Type::Bool => json!({"type": "flag"}),
        Type::Int | Type::Float => {
            json!({"type": "number", "whole": *ty == Type::Int, "min": domain.min, "max": domain.max})
        }
        Type::Choice(choices) => {
            let choices = choices.iter().map(|choice| [choice.clone(), title(choice)]);
            json!({"type": "choice", "choices": Vec::from_iter(choices)})
        }
        Type::Ref(Some(kind)) if world.schema[*kind].rows.is_some() => {
            let rows =
                world.all(*kind).map(|row| [runtime.host.key(row), description(runtime, row)]);
            json!({"type": "choice", "choices": Vec::from_iter(rows)})
        }
        Type::Ref(kind) => {
            json!({"type": "entity", "kind": kind.map(|kind| &world.schema[kind].name)})
        }
        Type::Text => json!({"type": "text"}),
        _ => json!({"type": "data"}),
    };
    for (key, part) in [
        ("name", json!(name)),
        ("label", json!(label)),
        ("optional", json!(optional)),
        ("value", encode(runtime, value)),
    ] {
        input[key] = part;
    }
    input
}

/// The first entities of some kinds whose labels hold a text.
pub(super) fn search<'a>(
    runtime: &Runtime,
    kinds: impl Iterator<Item = &'a str>,
    text: &str,
) -> Json {
    let (world, text) = (&runtime.host.world, text.to_lowercase());
    let all = kinds.flat_map(|kind| world.schema.kind_named(kind)).flat_map(|kind| world.all(kind));
    all.map(|entity| (entity, runtime.label(entity)))
        .filter(|(_, label)| label.to_lowercase().contains(&text))
        .take(MOST_MATCHES)
        .map(|(entity, label)| json!({"$ref": address(runtime, entity), "label": label}))
        .collect()
}
