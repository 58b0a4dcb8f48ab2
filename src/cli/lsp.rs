//! `watchbill lsp`

use clap::Args;
use watchbill::{Loader, Result, tools};

use crate::options::{self, Options};

#[derive(Args)]
pub struct Lsp {
    /// Changes nothing: some editors pass it to ask for standard input and output
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(&self, options: &Options) -> Result<bool> {
        let loader = options.pack.iter().fold(Loader::new(), Loader::pack);
        tools::serve_editor(options::with_search_path(loader)).map(|()| true)
    }
}
