//! `watchbill list`

use clap::Args;
use watchbill::{Result, Value, tools};

use crate::{options::Options, output};

#[derive(Args)]
pub struct List {
    /// `orders`, `conditions`, `actions`, `commands`, `settings`, `schedule`, `schema`, or one of the pack's own
    catalogue: String,
}

impl List {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let rows = tools::list(&options.runtime(None)?, &self.catalogue)?;
        if options.json {
            return output::json(&rows).map(|()| true);
        }
        let lines = rows.iter().flat_map(|row| {
            let set = row.fields.iter().filter_map(|field| Some((field, field.set_by.as_ref()?)));
            let fields = set.flat_map(|(field, pack)| {
                let steps = field.changed_by.iter();
                let steps = steps.map(|step| {
                    [String::new(), format!("  {}", written(&step.wrote)), step.pack.to_string()]
                });
                std::iter::once([field.path.clone(), written(&field.value), pack.to_string()])
                    .chain(steps)
            });
            let fields: Vec<_> = fields.collect();
            let keys = std::iter::once(row.key.to_string()).chain(std::iter::repeat(String::new()));
            let fields = if fields.is_empty() { vec![Default::default()] } else { fields };
            keys.zip(fields).map(|(key, field)| [vec![key], field.into()].concat())
        });
        output::result(&output::table(&["row", "field", "value", "set by"], lines)).map(|()| true)
    }
}

/// A value as a catalogue would have it.
fn written(value: &Value) -> String {
    let Some(map) = value.as_map() else { return ron::to_string(value).unwrap_or_default() };
    let fields = map.iter().map(|(key, item)| format!("{key}: {}", written(item)));
    format!("({})", Vec::from_iter(fields).join(", "))
}
