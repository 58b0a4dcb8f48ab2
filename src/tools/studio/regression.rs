//! Writes the present situation as a test: the world, and what one entity does in the next increment.

use std::path::Path;

use serde_json::{Value as Json, json};

use super::{
    legs::is_diverted,
    saving::{check_name, is_inside, new_mod},
};
use crate::{
    Happening, Runtime,
    pack::{Entity, Format, Result, bail},
    tools::{command_line, new::folder},
};

/// It joins the tests of the pack being worked on if that alone gives the present rules, and otherwise is a new mod.
pub(super) fn save(
    runtime: &Runtime,
    entity: Entity,
    step: f64,
    within: &Path,
    name: &str,
) -> Result<Json> {
    check_name(name)?;
    let world = runtime.save_text(Format::Ron);
    let test = script(runtime, &world, entity, step, name)?;
    let files = vec![
        (format!("tests/{name}.rhai"), test.into_bytes()),
        (format!("tests/worlds/{name}.ron"), world.into_bytes()),
    ];

    let packs = runtime.packs();
    let needed = packs
        .list()
        .iter()
        .filter(|pack| packs.list().iter().any(|other| pack.is_needed_by(other)));
    let is_whole = packs.sets().is_empty() && needed.count() + 1 == packs.list().len();
    let home = packs.list().last().and_then(|pack| pack.folder());
    let home = home.filter(|home| {
        is_whole
            && is_inside(&home.join("tests/worlds"), within)
            && is_inside(&home.join("tests"), within)
    });
    let Some(home) = home else {
        let next = command_line("test", Path::new(name), packs.list());
        return Ok(json!({"files": new_mod(packs, within, name, files)?, "next": next}));
    };
    folder::add(home, &files)?;
    let paths = files.iter().map(|(file, _)| home.join(file).display().to_string());
    let next = format!("{} --filter {name}", command_line("test", home, packs.list()));
    Ok(json!({"files": Json::from_iter(paths), "next": next}))
}

/// A string as Rhai reads it.
fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escape)))
}

fn script(runtime: &Runtime, world: &str, entity: Entity, step: f64, name: &str) -> Result<String> {
    // The test starts from the save, which may leave fields out, so its answers must come from that.
    let mut copy = runtime.fork();
    copy.load_text("world.ron", world)?;
    let kind = &runtime.packs().schema[entity.kind()];
    let subject = copy.find(&kind.name, entity.id())?;
    let mut fired = Vec::new();
    for record in copy.advance(step)? {
        match record.what {
            Happening::Fault(fault) => {
                bail!(
                    "a script fails in the next increment, so the test would fail too: {}",
                    fault.error.message()
                )
            }
            Happening::Rule { order, kept: true, .. } if record.entity == Some(subject) => {
                fired.push(quoted(&order))
            }
            _ => {}
        }
    }

    let mut lines = vec![
        format!("load({});", quoted(name)),
        format!("let subject = get({}, {});", quoted(&kind.name), entity.id()),
        format!("advance({step:?});"),
        "let kept = fired().filter(|rule| rule.kept && rule.entity == subject);".into(),
        format!("assert_eq(kept.map(|rule| rule.order), [{}]);", fired.join(", ")),
        format!("assert_eq(exists(subject), {});", copy.exists(subject)),
    ];
    if step != runtime.packs().step() {
        lines.insert(1, format!("set_step({step:?});"));
    }
    if let Ok(queue) = copy.queue(subject) {
        let orders = queue.iter().map(|order| {
            let target = order.target.map_or("()".into(), |target| quoted(&copy.label(target)));
            format!("        [{}, {target}],\n", quoted(&order.action))
        });
        lines.extend([
            "let queue = subject.queue.map(|order| [order.action.key, if order.target != () { label(order.target) }]);".into(),
            format!("assert_eq(queue, [\n{}    ]);", String::from_iter(orders)),
            format!("assert_eq(subject.diverted, {});", is_diverted(&copy, copy.host.world.live(subject)?)),
        ]);
    }
    let function = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    Ok(format!(
        "// What {} does in the increment after the world that was saved with this test.\nfn test_{function}() {{\n    {}\n}}\n",
        quoted(&runtime.label(entity)),
        lines.join("\n    "),
    ))
}
