//! An editor's text, which stands in for files on disk and for those not yet written.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(Clone, Debug)]
pub(crate) struct Unsaved {
    /// The folder of its pack.
    pub folder: PathBuf,
    /// Its path within the pack, with forward slashes.
    pub name: String,
    pub text: Arc<str>,
}

impl Unsaved {
    pub(super) fn is_in(&self, folder: &Path) -> bool {
        self.folder.canonicalize().is_ok_and(|own| folder.canonicalize().is_ok_and(|it| it == own))
    }

    /// The path that it would have if it were found in the folder.
    pub(super) fn path(&self, folder: &Path) -> PathBuf {
        self.name.split('/').fold(folder.into(), |path: PathBuf, part| path.join(part))
    }
}
