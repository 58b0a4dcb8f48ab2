//! `watchbill docs`

use clap::{Args, builder::PossibleValuesParser};
use watchbill::{Result, tools};

use crate::{options::Options, output};

#[derive(Args)]
pub struct Docs {
    /// The parts to print [default: all of them]
    #[arg(value_name = "PART", value_parser = PossibleValuesParser::new(tools::Reference::parts()))]
    parts: Vec<String>,
}

impl Docs {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let mut reference = tools::Reference::of(options.runtime(None)?.packs())?;
        if !self.parts.is_empty() {
            reference.parts.retain(|part| self.parts.iter().any(|name| name == part.name));
        }
        match options.json {
            true => output::json(&reference),
            false => output::result(reference.markdown().trim_end()),
        }
        .map(|()| true)
    }
}
