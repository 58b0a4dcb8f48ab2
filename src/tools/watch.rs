//! Waits for the files of packs to change.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

use notify_debouncer_full::{
    DebounceEventResult, Debouncer, RecommendedCache, new_debouncer,
    notify::{RecommendedWatcher, RecursiveMode},
};

use crate::pack::{Error, PARTS, Result, bail};

/// An editor saves a file in several steps, which this is long enough to see as one.
const SETTLING: Duration = Duration::from_millis(150);

const ENDINGS: [&str; 4] = ["ron", "rhai", "json", "snap"];

/// Notices changes to the catalogues, rules and tests of packs on disk.
pub struct Watcher {
    debouncer: Debouncer<RecommendedWatcher, RecommendedCache>,
    events: Receiver<DebounceEventResult>,
    folders: BTreeSet<PathBuf>,
}

fn failure(cause: impl ToString) -> Error {
    Error::new(format!("cannot watch for changes: {}", cause.to_string()))
}

impl Watcher {
    /// One that watches nothing yet.
    pub fn new() -> Result<Self> {
        let (sender, events) = channel();
        let debouncer = new_debouncer(SETTLING, None, sender).map_err(failure)?;
        Ok(Self { debouncer, events, folders: BTreeSet::new() })
    }

    /// Watches a pack's folder from now on, if it does not already.
    pub fn add(&mut self, folder: &Path) -> Result<()> {
        let folder = folder.canonicalize().map_err(|cause| Error::io("watch", folder, &cause))?;
        if self.folders.insert(folder.clone()) {
            // The rest of the folder may be huge, as a build's output is.
            self.debouncer.watch(&folder, RecursiveMode::NonRecursive).map_err(failure)?;
            PARTS.iter().try_for_each(|part| self.add_part(&folder.join(part)))?;
        }
        Ok(())
    }

    fn add_part(&mut self, part: &Path) -> Result<()> {
        match self.debouncer.watch(part, RecursiveMode::Recursive) {
            Err(cause) if part.is_dir() => Err(failure(cause)),
            _ => Ok(()),
        }
    }

    /// Blocks until files have changed since the last call, and gives their paths.
    pub fn wait(&mut self) -> Result<BTreeSet<PathBuf>> {
        if self.folders.is_empty() {
            bail!("there is nothing to watch: no loaded pack is in a folder");
        }
        let mut changed = BTreeSet::new();
        while changed.is_empty() {
            let first = self.events.recv().map_err(failure)?;
            for batch in std::iter::once(first).chain(self.events.try_iter()) {
                let events = batch.map_err(|causes| {
                    failure(Vec::from_iter(causes.iter().map(ToString::to_string)).join("; "))
                })?;
                // Loading a pack opens its files, and that is an event too.
                for event in events.iter().filter(|event| !event.kind.is_access()) {
                    changed.extend(event.paths.iter().filter(|path| self.matters(path)).cloned());
                    changed.extend(self.folders.iter().filter(|_| event.need_rescan()).cloned());
                }
            }
        }
        // One of a pack's three folders may have been made, or made again.
        for path in &changed {
            if path.parent().is_some_and(|folder| self.folders.contains(folder)) {
                self.add_part(path)?;
            }
        }
        Ok(changed)
    }

    /// Whether it may be a pack's file or folder, and not an editor's own.
    fn matters(&self, path: &Path) -> bool {
        let is_content = |inner: &Path| {
            PARTS.iter().any(|part| inner.starts_with(part))
                && inner.iter().all(|name| !name.to_string_lossy().starts_with('.'))
                && inner.extension().is_none_or(|end| ENDINGS.iter().any(|known| end == *known))
        };
        self.folders.iter().any(|folder| path.strip_prefix(folder).is_ok_and(is_content))
    }
}
