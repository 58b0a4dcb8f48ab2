//! Which pack a file is in, and read-only copies of the packs that are in no folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use ls_types::Uri;
use tempfile::TempDir;

use crate::pack::{Pack, Source};

/// What a file is to its pack.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role<'a> {
    /// With the name of its catalogue.
    Catalogue(&'a str),
    /// With its path as a row gives it.
    Script(&'a str),
    Test,
}

/// A catalogue, a script or a test, which need not be on disk yet.
#[derive(Clone)]
pub(super) struct PackFile {
    pub path: PathBuf,
    /// The folder of its pack.
    pub root: PathBuf,
    /// Its path from there, with forward slashes.
    pub name: String,
}

impl PackFile {
    pub fn at(uri: &Uri) -> Option<Self> {
        let is_file = uri.scheme().as_str().eq_ignore_ascii_case("file");
        let path = resolved(&uri.to_file_path().filter(|_| is_file)?);
        let root = pack_above(&path)?.to_path_buf();
        let parts = path.strip_prefix(&root).ok()?.iter().map(|part| part.to_string_lossy());
        let name = Vec::from_iter(parts).join("/");
        let file = Self { path, root, name };
        (file.role().is_some() && !file.name.contains("/.")).then_some(file)
    }

    pub fn role(&self) -> Option<Role<'_>> {
        match self.name.split_once('/')? {
            ("catalogues", name) => name.strip_suffix(".ron").map(Role::Catalogue),
            ("rules", name) => name.strip_suffix(".rhai").map(Role::Script),
            ("tests", name) => name.ends_with(".rhai").then_some(Role::Test),
            _ => None,
        }
    }

    /// What spans call it.
    pub fn shown(&self) -> String {
        self.path.display().to_string()
    }
}

pub(super) fn pack_above(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|folder| Pack::is_at(folder))
}

/// One spelling for each file, even if it does not exist yet.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let from = |above: &Path| {
        let mut real = above.canonicalize().ok()?;
        real.extend(path.strip_prefix(above).ok()?);
        // Editors do not know Windows' verbatim form of a path on a drive.
        let plain = real.to_str().and_then(|it| it.strip_prefix(r"\\?\"));
        Some(plain.filter(|it| !it.starts_with("UNC")).map(PathBuf::from).unwrap_or(real))
    };
    path.ancestors().find_map(from).unwrap_or_else(|| path.into())
}

/// The path within its pack of a file that is built in.
pub(super) fn built_in_name(source: &Source) -> Option<&str> {
    Some(source.name.strip_prefix('<')?.split_once(">/")?.1)
}

/// The copies last as long as the server.
#[derive(Default)]
pub(super) struct Copies(Option<TempDir>);

impl Copies {
    /// The whole pack is written, so that the copy's own names can be followed in turn.
    pub fn folder(&mut self, name: &str) -> Option<PathBuf> {
        let create = || tempfile::Builder::new().prefix("watchbill-built-in-").tempdir().ok();
        self.0 = self.0.take().or_else(create);
        let folder = self.0.as_ref()?.path().join(name);
        if !folder.exists() {
            let pack = Pack::built_in().ok()?.into_iter().find(|pack| pack.name() == name)?;
            for (name, bytes) in pack.contents("").ok()? {
                write_read_only(&folder.join(name), &bytes).ok()?;
            }
        }
        Some(folder)
    }
}

fn write_read_only(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)?;
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions)
}
