//! The options that every command takes.

use std::{
    env,
    path::{Path, PathBuf},
};

use clap::Args;
use serde::Serialize;
use watchbill::{Loader, Pack, Packs, Result, Runtime};

use crate::output;

#[derive(Args, Clone)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// The pack to load [default: the one that the current folder is in, or the built-in one]
    #[arg(long, global = true, value_name = "NAME|DIR")]
    pub pack: Option<PathBuf>,
    /// A mod to lay over it; repeatable
    #[arg(long = "mod", global = true, value_name = "NAME|DIR")]
    pub mods: Vec<PathBuf>,
    /// Change one value, as `catalogue.row.params.name=value` or `settings.name=value`; repeatable
    #[arg(long, global = true, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Start the world's chance afresh from this seed
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Run every script in Rhai, with none lowered; the results are the same
    #[arg(long, global = true)]
    pub interpret: bool,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Whether to leave out the line that says which packs are loaded.
    #[arg(skip)]
    pub quiet: bool,
}

impl Options {
    /// Loads and compiles the packs, `also` among them, and says which they are.
    pub fn runtime(&self, also: Option<&Path>) -> Result<Runtime> {
        let packs = self.packs(also)?;
        if !self.quiet {
            output::warn(packs.warnings());
        }
        let mut runtime = Runtime::new(packs)?;
        runtime.set_seed(self.seed.unwrap_or_default());
        runtime.set_interpreted(self.interpret);
        Ok(runtime)
    }

    /// What reads the packs, `also` among them.
    pub fn loader(&self, also: Option<&Path>) -> Loader {
        let mut loader = Loader::new();
        let mut named = self.pack.as_deref().into_iter().chain(also);
        if let Some(pack) = named.next() {
            loader = loader.pack(pack);
        }
        loader = named.chain(self.mods.iter().map(PathBuf::as_path)).fold(loader, Loader::with_mod);
        loader = self.set.iter().fold(loader, Loader::set);
        if let Some(folder) = workspace() {
            loader = loader.search(folder.join("packs")).workspace(folder);
        }
        with_search_path(loader)
    }

    /// Loads the packs without compiling them, and says which they are.
    pub fn packs(&self, also: Option<&Path>) -> Result<Packs> {
        let packs = self.loader(also).load()?;
        let describe = |pack: &Pack| {
            let place = pack
                .folder()
                .map_or("built in".into(), |folder| format!("from {}", folder.display()));
            format!("{} {} ({place})", pack.name(), pack.version())
        };
        if !self.quiet {
            output::inform(&format!(
                "packs: {}",
                packs.list().iter().map(describe).collect::<Vec<_>>().join(", ")
            ));
        }
        Ok(packs)
    }

    /// Prints a result as JSON if that was asked for, and otherwise as its text.
    pub fn print(&self, result: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        if self.json { output::json(result) } else { output::result(&text()) }
    }

    /// Loads a world, or the pack's demo, and shows the warnings.
    pub fn load(&self, runtime: &mut Runtime, world: Option<&Path>) -> Result<()> {
        output::warn(&match world {
            Some(path) => runtime.load_file(path)?,
            None => runtime.load_demo()?,
        });
        self.seed.into_iter().for_each(|seed| runtime.set_seed(seed));
        Ok(())
    }
}

/// Adds the last places in which to look for a pack by its name.
pub fn with_search_path(loader: Loader) -> Loader {
    let search_path = env::var_os("WATCHBILL_PATH").unwrap_or_default();
    env::split_paths(&search_path).fold(loader.search(".").search("packs"), Loader::search)
}

/// The nearest pack at or above the current folder, by a relative path.
fn workspace() -> Option<PathBuf> {
    let levels = env::current_dir().ok()?.ancestors().position(Pack::is_at)?;
    Some(if levels == 0 { ".".into() } else { std::iter::repeat_n("..", levels).collect() })
}
