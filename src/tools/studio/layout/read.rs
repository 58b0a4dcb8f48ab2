//! Reads the rows of `studio.ron`, and places what is wrong with them.

use indexmap::IndexMap;

use super::{
    Action, Control, Layout, Look, MapStyle, Part, SHAPES, Source, Tool, paths::Roots, title,
};
use crate::pack::{
    At, Error, KindId, Map, Node, Result, Row, Schema, Span, Text, Type, bail, gather, only,
};

const ACTION: [&str; 6] = ["label", "args", "inputs", "ask", "confirm", "follow"];

/// What the page tells a tool of a click or a drag.
const POINTED: [&str; 7] = ["x", "y", "system", "target", "snapped", "owner", "number"];

fn text(row: &Row, field: &str) -> Result<Option<Text>> {
    row.get(field).map(|node| node.text().map(Text::from)).transpose()
}

fn needed<'a>(row: &'a Row, field: &str) -> Result<&'a Node> {
    let missing = || Error::new(format!("`{}` needs `{field}`", row.key)).at(&row.span);
    row.get(field).ok_or_else(missing)
}

fn kind(schema: &Schema, node: &Node) -> Result<KindId> {
    schema.kind_named(node.text()?).at(&node.span)
}

/// The keys of the lists in a window.
fn lists(row: &Row) -> Vec<Text> {
    let own = row.get("list").map(|_| row.key.clone());
    own.into_iter().chain(row.rows("controls").flat_map(lists)).collect()
}

impl Layout {
    pub(super) fn read(&mut self, schema: &Schema, row: &Row) -> Result<()> {
        if let Some(drawn) = row.get("draw") {
            self.looks.push(look(schema, row, kind(schema, drawn)?)?);
        } else if let Some(subject) = row.get("window") {
            let subject = kind(schema, subject)?;
            row.only("a window", &["window", "label", "controls"])?;
            let roots = Roots { schema, subject: Some(subject), picks: &lists(row) };
            let window = self.control(roots, row, "")?;
            self.windows.insert(schema[subject].name.clone(), window);
        } else if row.get("place").or(row.get("drag")).is_some() {
            self.tool(schema, row)?;
        } else if &*row.key == "map" {
            row.only("the map", &["unit", "y_down"])?;
            let unit = text(row, "unit")?.unwrap_or_default();
            self.map = MapStyle { unit, y_down: row.flag("y_down")? };
        } else {
            bail!(row.span => "`{}` needs one of `draw`, `window`, `place` and `drag`", row.key);
        }
        Ok(())
    }

    fn tool(&mut self, schema: &Schema, row: &Row) -> Result<()> {
        let drags = row.get("drag").is_some();
        let verb = if drags { "drag" } else { "place" };
        row.only("a tool", &[verb, "for", "snap", "label", "args", "ask"])?;
        let subject = if drags { Some(needed(row, "for")?) } else { row.get("for") };
        let subject = subject.map(|node| kind(schema, node)).transpose()?;
        let snap = row.get("snap").map_or(Ok(&[][..]), Node::list)?;
        let snap = snap.iter().map(|node| Ok(schema[kind(schema, node)?].name.clone()));
        self.tools.push(Tool {
            key: row.key.clone(),
            label: text(row, "label")?.unwrap_or_else(|| title(&row.key)),
            kind: subject.map(|kind| schema[kind].name.clone()),
            drags,
            snap: snap.collect::<Result<_>>()?,
        });
        let roots = Roots { schema, subject, picks: &POINTED.map(Text::from) };
        self.actions.insert(row.key.clone(), action(roots, row, needed(row, verb)?)?);
        Ok(())
    }

    fn control(&mut self, roots: Roots, row: &Row, path: &str) -> Result<Control> {
        let key = Text::from(format!("{path}{}", row.key));
        // A window is filled before anything is picked in it.
        let typed = |field| source(Roots { picks: &[], ..roots }, needed(row, field)?);
        let source = |field| typed(field).map(|(source, _)| source);
        let mut label = text(row, "label")?;
        let part = if row.nested.contains_key("controls") {
            if !path.is_empty() {
                row.only("a group", &["label", "across", "controls"])?;
            }
            let within = format!("{key}/");
            let controls = row.rows("controls").map(|row| self.control(roots, row, &within));
            Part::Group { across: row.flag("across")?, controls: gather(controls)? }
        } else if let Some(command) = row.get("button") {
            row.only("a button", &[&["button"], &ACTION[..]].concat())?;
            self.actions.insert(key.clone(), action(roots, row, command)?);
            Part::Button
        } else if row.get("field").is_some() {
            row.only("a field", &["field", "label", "command", "args", "input"])?;
            self.actions.insert(key.clone(), action(roots, row, needed(row, "command")?)?);
            needed(row, "input")?;
            label.get_or_insert_with(|| title(&row.key));
            Part::Field(source("field")?)
        } else if row.get("list").is_some() {
            row.only("a list", &["list", "label", "cells", "columns", "height"])?;
            let (rows, ty) = typed("list")?;
            let item = match ty {
                Type::List(item) => *item,
                Type::Any | Type::Map => Type::Any,
                _ => bail!(needed(row, "list")?.span => "this path does not lead to a list"),
            };
            let cell = |node: &Node| match node.text()? {
                "" => Ok(Text::default()),
                field => roots.part(&item, field).at(&node.span).map(|_| field.into()),
            };
            Part::List {
                rows,
                cells: gather(row.get("cells").map_or(Ok(&[][..]), Node::list)?.iter().map(cell))?,
                columns: row.get("columns").map_or(Ok(Vec::new()), Node::texts)?,
                height: row.get("height").map(Node::int).transpose()?,
            }
        } else if row.get("meter").is_some() {
            row.only("a meter", &["meter", "of", "label"])?;
            label.get_or_insert_with(|| title(&row.key));
            Part::Meter { value: source("meter")?, full: source("of")? }
        } else if row.get("show").is_some() {
            row.only("a value", &["show", "label"])?;
            label.get_or_insert_with(|| title(&row.key));
            Part::Show(source("show")?)
        } else {
            bail!(row.span => "`{}` needs one of `controls`, `button`, `field`, `list`, `meter` and `show`", row.key);
        };
        Ok(Control { key, label: label.unwrap_or_default(), part })
    }
}

fn look(schema: &Schema, row: &Row, kind: KindId) -> Result<Look> {
    let style = ["shape", "colour", "size", "hidden", "named", "side", "area", "aims", "at"];
    row.only("a look", &[&["draw", "label", "when"], &style[..]].concat())?;
    let mut when = Map::default();
    for entry in row.get("when").map_or(Ok(&[][..]), Node::entries)? {
        let field = schema[kind].field(&entry.key).at(&entry.span)?;
        if let Type::Choice(choices) = &schema[field].domain.ty {
            entry.value.choice(&Vec::from_iter(choices.iter().map(|choice| (&**choice, ()))))?;
        }
        when.insert(entry.key.clone(), entry.value.value());
    }
    if let Some(colour) = row.get("colour") {
        let digits = colour.text()?.strip_prefix('#').unwrap_or_default();
        if digits.len() != 6 || !digits.chars().all(|digit| digit.is_ascii_hexdigit()) {
            bail!(colour.span => "expected a colour such as `#5ec8ff`");
        }
    }
    let roots = Roots { schema, subject: Some(kind), picks: &[] };
    let path = |field| row.get(field).map(|node| roots.read(node)).transpose();
    let at = match row.get("at") {
        None => None,
        Some(node) => match node.list()? {
            [x, y] => Some([roots.read(x)?, roots.read(y)?]),
            _ => bail!(node.span => "expected an x and a y"),
        },
    };
    let shapes = SHAPES.map(|shape| (shape, shape));
    Ok(Look {
        kind: schema[kind].name.clone(),
        label: text(row, "label")?,
        when,
        shape: row.get("shape").map(|node| node.choice(&shapes)).transpose()?.map(Text::from),
        colour: text(row, "colour")?,
        size: row.get("size").map(Node::number).transpose()?,
        hidden: row.get("hidden").map(Node::flag).transpose()?,
        named: row.get("named").map(Node::flag).transpose()?,
        side: path("side")?,
        area: path("area")?,
        aims: path("aims")?,
        at,
    })
}

/// A value, a `$path`, or `(command: "key", args: (..))`, and the type of what it gives.
fn source(roots: Roots, node: &Node) -> Result<(Source, Type)> {
    let Some(command) = node.get("command") else {
        return roots.typed(node).map(|(value, ty)| (Source::Value(value), ty));
    };
    only(node.entries()?, "a call", &["command", "args"])?;
    let args = node.get("args").map_or(Ok(&[][..]), Node::entries)?;
    let mut action =
        call(roots, command, args.iter().map(|arg| (&arg.key, &arg.span, Some(&arg.value))))?;
    action.complete(roots.schema, roots.subject);
    Ok((Source::Command(action.into()), Type::Any))
}

fn call<'a>(
    roots: Roots,
    command: &Node,
    args: impl Iterator<Item = (&'a Text, &'a Span, Option<&'a Node>)>,
) -> Result<Action> {
    let schema = roots.schema;
    let (_, row) = schema.command(command.text()?).at(&command.span)?;
    let mut action = Action { command: row.key.clone(), ..Action::default() };
    for (name, span, value) in args {
        action.argument(schema, name).at(span)?;
        let value = value.map(|node| roots.read(node)).transpose()?;
        action.args.insert(name.clone(), value.unwrap_or_default());
    }
    Ok(action)
}

fn action(roots: Roots, row: &Row, command: &Node) -> Result<Action> {
    let Roots { schema, subject, .. } = roots;
    let mut action =
        call(roots, command, row.rows("args").map(|arg| (&arg.key, &arg.span, arg.get("value"))))?;
    let labelled = |field| {
        let entries = row.get(field).map_or(Ok(&[][..]), Node::entries)?.iter().map(|entry| {
            action.argument(schema, &entry.key).at(&entry.span)?;
            Ok((entry.key.clone(), entry.value.text()?.into()))
        });
        entries.collect::<Result<IndexMap<Text, Text>>>()
    };
    let named = |field| {
        let name = |node: &Node| {
            action.argument(schema, node.text()?).at(&node.span)?;
            node.text().map(Text::from)
        };
        row.get(field).map(name).transpose()
    };
    let (mut inputs, ask, confirm) = (labelled("inputs")?, labelled("ask")?, named("confirm")?);
    inputs.extend(named("input")?.map(|name| (name, Text::default())));
    if let Some(node) = row.get("follow") {
        roots.pick(node.text()?.split('.').next().unwrap_or_default()).at(&node.span)?;
    }
    action = Action { inputs, ask, confirm, follow: text(row, "follow")?, ..action };
    action.complete(schema, subject);
    Ok(action)
}
