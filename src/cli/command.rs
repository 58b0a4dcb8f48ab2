//! `watchbill do`

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use clap::Args;
use watchbill::{Error, Happening, Reply, Result, Runtime, Value, printable};

use crate::{options::Options, output, text::table};

#[derive(Args)]
pub struct Do {
    /// A scenario or a save. It is replaced if the command changes it
    world: PathBuf,
    /// A row of the pack's commands, which `watchbill list commands` shows
    command: String,
    /// The command's arguments. An entity is a name or an id, and a list has commas between
    #[arg(value_name = "ARG=VALUE")]
    args: Vec<String>,
    /// Save the world here, and leave WORLD as it is
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl Do {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let mut runtime = options.runtime(None)?;
        options.load(&mut runtime, Some(&self.world))?;
        let args = runtime.parse_arguments(&self.command, &self.args)?;
        let Reply { result, changed, records } = match runtime.command(&self.command, &args) {
            Err(fault) if !fault.is_refusal() => {
                output::diagnose(&fault);
                return Ok(false);
            }
            reply => reply?,
        };
        if self.save.is_none() && changed && runtime.is_from_scenario() {
            let copy = keep_original(&self.world).map_err(|cause| {
                Error::new(format!("cannot copy `{}`: {}", self.world.display(), cause.kind()))
            })?;
            output::inform(&format!("the scenario as you wrote it is in {}", copy.display()));
        }
        if let Some(path) = self.save.as_ref().or(changed.then_some(&self.world)) {
            output::save(&runtime, path)?;
            output::inform(&format!("saved {}", path.display()));
        }

        let mut events = Vec::new();
        for record in records {
            match record.what {
                Happening::Event { text, .. } => events.push(text),
                Happening::Printed(text) => output::inform(&text),
                _ => {}
            }
        }
        if options.json {
            output::json(
                &serde_json::json!({ "result": result, "changed": changed, "events": events }),
            )?;
        } else {
            events.iter().try_for_each(|event| output::result(&printable(event)))?;
            describe(&runtime, &result).iter().try_for_each(|text| output::result(text))?;
        }
        Ok(true)
    }
}

/// A save has none of a scenario's comments or layout, so the scenario gets a copy under a new name.
fn keep_original(path: &Path) -> io::Result<PathBuf> {
    let ending = path.extension().unwrap_or_default();
    let name =
        |count: u32| path.with_extension(format!("original-{count}")).with_added_extension(ending);
    let copy = (1..).map(name).find(|copy| !copy.exists()).unwrap_or_default();
    fs::copy(path, &copy).map(|_| copy)
}

/// An array is a line to each item, and an array of arrays is a table.
fn describe(runtime: &Runtime, result: &Value) -> Option<String> {
    let cell =
        |value: &Value| if *value == Value::None { String::new() } else { runtime.show(value) };
    match result {
        Value::None => None,
        Value::List(rows) if rows.is_empty() => None,
        Value::List(rows) if rows.iter().all(|row| row.as_list().is_some()) => {
            let rows = rows.iter().filter_map(Value::as_list);
            Some(table(&[], rows.map(|row| row.iter().map(cell).collect())))
        }
        Value::List(lines) => {
            Some(lines.iter().map(|line| printable(&cell(line))).collect::<Vec<_>>().join("\n"))
        }
        other => Some(printable(&cell(other))),
    }
}
