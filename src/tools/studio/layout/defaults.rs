//! Looks, tools and windows made from the schema, for whatever a pack leaves unsaid.

use super::{Action, Control, Layout, Look, Part, Source, Tool, title};
use crate::{
    pack::{KindId, Packs, RowInfo, Schema, Storage, Text, Type},
    tools::studio::scope::SELECTED,
};

const COLOURS: [&str; 6] = ["#9fb4d0", "#d9b36c", "#8fd0a8", "#d79ab8", "#a9a0ec", "#7fcfd4"];
const PLAIN_SHAPES: [&str; 4] = ["square", "triangle", "hexagon", "cross"];

pub(super) fn looks(schema: &Schema) -> Vec<Look> {
    let drawn = schema.kind_ids().filter(|kind| schema[*kind].site.is_some());
    let look = |(index, kind): (usize, KindId)| {
        let (shape, size) = match kind {
            _ if schema[kind].queue.is_some() => ("arrow", 7.0),
            _ if schema.anchor == Some(kind) => ("dot", 5.0),
            _ if schema.link.is_some_and(|(link, _)| link.kind == kind) => ("diamond", 6.0),
            _ if schema[kind].place().is_none() => ("ring", 9.0),
            _ => (PLAIN_SHAPES[index % PLAIN_SHAPES.len()], 4.5),
        };
        Look {
            kind: schema[kind].name.clone(),
            label: Some(title(&schema[kind].name)),
            shape: Some(shape.into()),
            colour: Some(COLOURS[index % COLOURS.len()].into()),
            size: Some(size),
            named: Some(schema[kind].place().is_some()),
            ..Look::default()
        }
    };
    drawn.enumerate().map(look).collect()
}

pub(super) fn fill(layout: &mut Layout, packs: &Packs) {
    let schema = &*packs.schema;
    let commands = schema[schema.commands].rows.as_ref().map_or(&[][..], |rows| &rows.rows);
    if layout.tools.is_empty() {
        commands.iter().for_each(|command| add_tool(layout, schema, command));
    }
    // The page opens on the first window, so those that act come before the rest.
    let mut kinds = Vec::from_iter(schema.kind_ids().filter(|kind| schema[*kind].is_listed()));
    kinds.sort_by_key(|kind| schema[*kind].queue.is_none());
    for kind in kinds {
        if !layout.windows.contains_key(&schema[kind].name) {
            let window = window(layout, schema, kind, commands);
            layout.windows.insert(schema[kind].name.clone(), window);
        }
    }
}

/// The kinds of entity that a command takes.
fn subjects<'a>(schema: &'a Schema, command: &'a RowInfo) -> impl Iterator<Item = KindId> + 'a {
    let kinds = command.args.declared().filter_map(|(domain, _)| domain.ty.target().flatten());
    kinds.filter(|kind| schema[*kind].is_listed())
}

/// A command that takes an `x` and a `y` is given them by a click on the map.
fn add_tool(layout: &mut Layout, schema: &Schema, command: &RowInfo) {
    let mut action = Action { command: command.key.clone(), ..Action::default() };
    if ["x", "y"].iter().any(|axis| action.argument(schema, axis).is_err()) {
        return;
    }
    action.args.extend(["x", "y"].map(|axis| (axis.into(), format!("${axis}").into())));
    for (name, (domain, _)) in command.args.names().zip(command.args.declared()) {
        if schema.system.is_some() && domain.ty.target() == Some(schema.system) {
            action.args.insert(name.into(), "$system".into());
        }
    }
    let subject = subjects(schema, command).find(|kind| Some(*kind) != schema.system);
    action.complete(schema, subject);
    let places = schema.kinds.iter().filter(|kind| kind.place().is_some());
    layout.tools.push(Tool {
        key: command.key.clone(),
        label: title(&command.key),
        kind: subject.map(|kind| schema[kind].name.clone()),
        drags: false,
        snap: places.map(|kind| kind.name.clone()).collect(),
    });
    layout.actions.insert(command.key.clone(), action);
}

fn window(layout: &mut Layout, schema: &Schema, kind: KindId, commands: &[RowInfo]) -> Control {
    let name = &schema[kind].name;
    // No key of a pack's own has this start, so the two cannot clash.
    let control = |key: &str, label: Text, part| Control {
        key: format!("/{name}/{key}").into(),
        label,
        part,
    };
    let group = |label: &str, controls: Vec<Control>| {
        let is_empty = controls.is_empty();
        (!is_empty).then(|| control(label, label.into(), Part::Group { across: true, controls }))
    };

    let (mut facts, mut lists) = (Vec::new(), Vec::new());
    for field in schema[kind].fields.iter().map(|field| &schema[*field]) {
        let source = Source::Value(format!("${SELECTED}.{}", field.name).into());
        let is_noise = matches!(field.storage, Storage::KindName | Storage::Id | Storage::Managed)
            || !schema[kind].names.contains_key(&field.name)
            || &*field.name == "name";
        if matches!(field.storage, Storage::Owned(_) | Storage::Reverse(_))
            && !field.name.is_empty()
        {
            let list =
                Part::List { rows: source, cells: Vec::new(), columns: Vec::new(), height: None };
            lists.push(control(&field.name, title(&field.name), list));
        } else if !is_noise && field.domain.ty != Type::Map {
            facts.push(control(&field.name, title(&field.name), Part::Show(source)));
        }
    }

    let mut buttons = Vec::new();
    for command in commands {
        let takes = Vec::from_iter(subjects(schema, command));
        if takes.is_empty() || takes.contains(&kind) {
            let mut action = Action { command: command.key.clone(), ..Action::default() };
            action.complete(schema, Some(kind));
            let open = command.args.names().filter(|name| !action.args.contains_key(*name));
            action.ask = open.map(|name| (name.into(), title(name))).collect();
            let button = control(&format!("do/{}", command.key), Text::default(), Part::Button);
            layout.actions.insert(button.key.clone(), action);
            buttons.push(button);
        }
    }
    let groups = [group("Commands", buttons), group("Fields", facts)];
    let controls = groups.into_iter().flatten().chain(lists).collect();
    control("", title(name), Part::Group { across: false, controls })
}
