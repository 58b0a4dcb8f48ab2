//! A studio in the browser, for any pack: a map, a timeline, the pack's windows, explanations and tweaks.

mod actions;
mod layout;
mod legs;
mod log;
mod looks;
mod network_map;
mod regression;
mod requests;
mod saving;
mod scene;
mod scope;
mod server;
mod system_map;
mod timeline;
mod tweaks;
mod why;
mod window;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

pub use self::server::Server;
use self::{layout::Layout, timeline::Timeline, tweaks::Tweaks};
use crate::{
    Runtime,
    pack::{Error, Loader, Packs, Result},
    script::Program,
};

/// Finds the mistakes in `studio.ron`.
pub(super) fn check(packs: &Packs) -> Result<()> {
    Layout::of(packs).map(drop)
}

/// One world being played, edited and questioned. A [`Server`] puts it in a browser.
pub struct Studio(Mutex<Session>);

struct Session {
    timeline: Timeline,
    layout: Layout,
    loader: Loader,
    tweaks: Tweaks,
    /// The rules as the files have them, with no tweak.
    untweaked: Arc<Program>,
    /// The only folder that is written in.
    folder: PathBuf,
    /// Why the files as they now are cannot be used.
    problem: Option<Error>,
    warnings: Vec<Error>,
    /// These grow when anything changes, and when the rules do, so that a page knows to ask again.
    revision: u64,
    edition: u64,
}

impl Studio {
    /// Starts from a runtime's world. `loader` reads its packs again, and all files are written in `folder`.
    pub fn new(runtime: Runtime, loader: Loader, folder: &Path) -> Result<Self> {
        Ok(Self(Mutex::new(Session {
            layout: Layout::of(runtime.packs())?,
            untweaked: runtime.program.clone(),
            warnings: runtime.packs().warnings().to_vec(),
            timeline: Timeline::new(runtime),
            folder: folder.canonicalize().map_err(|cause| Error::io("open", folder, &cause))?,
            loader,
            tweaks: Tweaks::new(),
            problem: None,
            revision: 0,
            edition: 0,
        })))
    }

    fn session(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The folders of the packs that are on disk.
    pub fn pack_folders(&self) -> Vec<PathBuf> {
        let session = self.session();
        session
            .untweaked
            .packs
            .list()
            .iter()
            .filter_map(|pack| Some(pack.folder()?.into()))
            .collect()
    }

    /// Reads the packs again, and goes on with the same world. After an error, which the page shows, the last good rules run on.
    pub fn reload(&self) -> Result<()> {
        let mut session = self.session();
        let reloaded = session.reload();
        session.problem = reloaded.clone().err();
        session.revision += 1;
        reloaded
    }
}

impl Session {
    fn compile(&self, tweaks: &Tweaks) -> Result<Arc<Program>> {
        let loader = tweaks::assignments(tweaks).fold(self.loader.clone(), Loader::set);
        self.untweaked.successor(loader.load()?)
    }

    fn reload(&mut self) -> Result<()> {
        let untweaked = self.compile(&Tweaks::new())?;
        let tweaked =
            if self.tweaks.is_empty() { untweaked.clone() } else { self.compile(&self.tweaks)? };
        self.run_under(tweaked)?;
        self.untweaked = untweaked;
        Ok(())
    }

    fn retweak(&mut self, tweaks: Tweaks) -> Result<()> {
        let old = std::mem::replace(&mut self.tweaks, tweaks);
        // It may have been a tweak that the edited files had no place for.
        let changed = match self.problem {
            Some(_) => self.reload(),
            None => self.compile(&self.tweaks).and_then(|program| self.run_under(program)),
        };
        match changed {
            Ok(()) => self.problem = None,
            Err(_) => self.tweaks = old,
        }
        changed
    }

    fn run_under(&mut self, program: Arc<Program>) -> Result<()> {
        let layout = Layout::of(&program.packs)?;
        let warnings = self.timeline.change_rules(program.clone())?;
        self.warnings = [program.packs.warnings(), &warnings].concat();
        self.layout = layout;
        self.edition += 1;
        Ok(())
    }
}
