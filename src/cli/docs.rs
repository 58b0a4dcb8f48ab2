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
        // No script is compiled, since one with a mistake is just when the reference is wanted.
        let packs = options.packs(None)?;
        output::warn(packs.warnings());
        let is_wanted =
            |part: &str| self.parts.is_empty() || self.parts.iter().any(|it| it == part);
        let reference = tools::Reference::of(&packs, is_wanted)?;
        options.print(&reference, || reference.markdown().trim_end().into()).map(|()| true)
    }
}
