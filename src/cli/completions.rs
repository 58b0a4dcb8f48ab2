//! `watchbill completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use watchbill::Result;

use crate::{Arguments, output};

#[derive(Args)]
pub struct Completions {
    /// The shell that is to read them
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> Result<bool> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "watchbill", &mut script);
        output::result(String::from_utf8_lossy(&script).trim_end()).map(|()| true)
    }
}
