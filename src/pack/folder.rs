//! One pack: its manifest and its files, on disk or built in.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use semver::{Version, VersionReq};

use super::{
    At, Error, Node, Result, Source, Span, Text, Unsaved, bail, only, parse,
    walk::{self, MANIFEST, STARTER},
};

type Embedded = &'static [(&'static str, &'static [u8])];

static BUILT_IN: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The most bytes in one of a pack's catalogues or scripts.
const MAX_FILE: u64 = 2 << 20;
/// The same for all of them together.
const MAX_PACK: u64 = 32 << 20;

#[derive(Clone, Debug)]
enum File {
    Disk(PathBuf),
    Embedded(&'static [u8]),
    Memory(Arc<[u8]>),
    /// Text that stands in for one of the others, under that one's name.
    Edited(Arc<Source>),
}

/// A game's rules, or a mod of them.
#[derive(Clone, Debug)]
pub struct Pack {
    name: Text,
    version: Version,
    folder: Option<PathBuf>,
    pub(super) depends: Vec<Dependency>,
    pub(super) step: Option<f64>,
    pub(super) run_for: Option<f64>,
    /// By their path within the pack, with forward slashes.
    files: BTreeMap<String, File>,
}

#[derive(Clone, Debug)]
pub(super) struct Dependency {
    pub name: Text,
    pub version: Option<VersionReq>,
    pub span: Span,
}

impl Pack {
    /// The name in `pack.ron`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The version in `pack.ron`.
    pub fn version(&self) -> &Version {
        &self.version
    }

    /// Where the pack was read from, unless it is built in or in memory.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Whether a folder holds a pack.
    pub fn is_at(folder: &Path) -> bool {
        folder.join(MANIFEST).is_file()
    }

    /// Whether this is the pack that a name or a folder means.
    pub fn answers_to(&self, name: &Path) -> bool {
        match Self::is_at(name) {
            true => self
                .folder()
                .is_some_and(|folder| folder.canonicalize().ok() == name.canonicalize().ok()),
            false => name == Path::new(self.name()),
        }
    }

    pub(crate) fn built_in() -> Result<Vec<Self>> {
        let files = |pack: &Embedded| {
            pack.iter().map(|(path, bytes)| (path.to_string(), File::Embedded(bytes))).collect()
        };
        BUILT_IN.iter().map(|pack| Self::new(None, files(pack))).collect()
    }

    /// A pack that is in no folder, from the path within it and the bytes of each file.
    pub fn from_files<P: Into<String>, B: AsRef<[u8]>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Result<Self> {
        let file = |(path, bytes): (P, B)| {
            (path.into().replace('\\', "/"), File::Memory(bytes.as_ref().into()))
        };
        Self::new(None, files.into_iter().map(file).collect())
    }

    /// Replaces the text of the file that errors call by a name, and says whether it has one.
    pub(super) fn edit(&mut self, name: &str, text: &str) -> bool {
        let is_named = |(path, file): &(&String, &mut File)| match file {
            File::Disk(path) => path.display().to_string() == name,
            File::Edited(source) => &*source.name == name,
            _ => format!("<{}>/{path}", self.name) == name,
        };
        let found = self.files.iter_mut().find(is_named);
        found.map(|(_, file)| *file = File::Edited(Source::new(name, &self.name, text))).is_some()
    }

    pub(super) fn open(folder: &Path, unsaved: &[Unsaved]) -> Result<Self> {
        let files = walk::files(folder).map_err(|cause| {
            let path = cause.path().unwrap_or(folder).to_owned();
            Error::io("read", &path, &cause.into())
        })?;
        let file = |(name, path): (_, PathBuf)| {
            (name, File::Disk(path.strip_prefix(".").unwrap_or(&path).into()))
        };
        let edited = |pack: &str| {
            Vec::from_iter(unsaved.iter().filter(|it| it.is_in(folder)).map(|it| {
                let source = Source::new(&it.path(folder).display().to_string(), pack, &*it.text);
                (it.name.clone(), File::Edited(source))
            }))
        };
        let files = files.into_iter().map(file).chain(edited(""));
        let mut pack = Self::new(Some(folder.into()), files.collect())?;
        // The pack's name is known only now, since its manifest may be one of them.
        pack.files.extend(edited(&pack.name));
        Ok(pack)
    }

    fn new(folder: Option<PathBuf>, files: BTreeMap<String, File>) -> Result<Self> {
        check_files(&files)?;
        let mut pack = Self {
            name: "".into(),
            version: Version::new(0, 1, 0),
            folder,
            depends: Vec::new(),
            step: None,
            run_for: None,
            files,
        };
        let Some(source) = pack.read(MANIFEST)? else {
            match pack.folder {
                Some(folder) => {
                    bail!("`{}` is not a pack: it has no `{MANIFEST}`", folder.display())
                }
                None => bail!("the files of a pack must include `{MANIFEST}`"),
            }
        };
        let manifest = parse(&source)?;
        only(
            manifest.entries()?,
            "a pack",
            &["name", "version", "depends", "description", "step", "run_for"],
        )?;
        let Some(name) = manifest.get("name") else {
            bail!(manifest.span => "a pack needs a `name`")
        };
        pack.name = name.text()?.into();
        check_name(&pack.name).at(&name.span)?;
        if let Some(version) = manifest.get("version") {
            let invalid = |_| Error::new("a version has three numbers, such as `0.1.0`");
            pack.version = version.text()?.parse().map_err(invalid).at(&version.span)?;
        }
        if let Some(depends) = manifest.get("depends") {
            pack.depends = depends.list()?.iter().map(Dependency::read).collect::<Result<_>>()?;
        }
        pack.step = manifest.get("step").map(Node::duration).transpose()?;
        pack.run_for = manifest.get("run_for").map(Node::duration).transpose()?;
        Ok(pack)
    }

    /// Whether it is a mod that leaves open which game it is for.
    #[cfg(feature = "lsp")]
    pub(super) fn names_no_game(&self) -> bool {
        let is_game = self.files.contains_key("catalogues/schedule.ron");
        self.depends.is_empty() && !is_game && !self.is_library()
    }

    /// Whether it has nothing but scripts, for other packs to build on.
    pub(crate) fn is_library(&self) -> bool {
        self.names("catalogues/", ".ron").eq(["pack"])
            && self.names("rules/", ".rhai").all(|path| path.starts_with("lib/"))
    }

    pub(crate) fn read<'a>(&'a self, path: &str) -> Result<Option<Arc<Source>>> {
        let decode = |bytes| Source::decode(&format!("<{}>/{path}", self.name), &self.name, bytes);
        let read = |file: &'a File| match file {
            File::Disk(path) => Source::read(path, &self.name),
            File::Embedded(bytes) => decode(bytes),
            File::Memory(bytes) => decode(bytes),
            File::Edited(source) => Ok(source.clone()),
        };
        self.files.get(path).map(read).transpose()
    }

    /// The bytes of every file under `folder`, after its path from there.
    pub(crate) fn contents(&self, folder: &str) -> Result<Vec<(String, Vec<u8>)>> {
        let bytes = |file: &File| match file {
            File::Disk(path) => Source::bytes(path),
            File::Embedded(bytes) => Ok(bytes.to_vec()),
            File::Memory(bytes) => Ok(bytes.to_vec()),
            File::Edited(source) => Ok(source.text.clone().into_bytes()),
        };
        let within =
            self.files.iter().filter_map(|(path, file)| Some((path.strip_prefix(folder)?, file)));
        within.map(|(path, file)| Ok((path.into(), bytes(file)?))).collect()
    }

    /// Whether another pack's manifest names this one.
    pub(crate) fn is_needed_by(&self, other: &Self) -> bool {
        other.depends.iter().any(|needed| needed.name == self.name)
    }

    /// The names of the files under `folder` that have `ending`, without either.
    pub(crate) fn names<'a>(
        &'a self,
        folder: &'a str,
        ending: &'a str,
    ) -> impl Iterator<Item = &'a str> {
        let own = self.files.keys().filter(|path| !path.starts_with(STARTER));
        own.filter_map(move |path| path.strip_prefix(folder)?.strip_suffix(ending))
    }

    /// Those files with their text.
    pub(crate) fn read_all(&self, folder: &str, ending: &str) -> Result<Vec<(Text, Arc<Source>)>> {
        let mut sources = Vec::new();
        for name in self.names(folder, ending) {
            sources.extend(
                self.read(&format!("{folder}{name}{ending}"))?.map(|source| (name.into(), source)),
            );
        }
        Ok(sources)
    }
}

/// A name is also looked for as a folder, so it must not be a path.
fn check_name(name: &str) -> Result<()> {
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
        bail!("a pack's name has only letters, digits, `-` and `_`");
    }
    Ok(())
}

/// A link could lead out of the pack, and a pipe or a device might never end.
fn check_files(files: &BTreeMap<String, File>) -> Result<()> {
    let mut total = 0;
    for (name, file) in files {
        let (shown, size) = match file {
            File::Disk(path) => {
                let about =
                    path.symlink_metadata().map_err(|cause| Error::io("read", path, &cause))?;
                if !about.is_file() {
                    let what = if about.is_symlink() { "a link" } else { "a pipe or a device" };
                    return Err(Error::new(format!("`{}` is {what}", path.display()))
                        .help("a pack holds only plain files and folders"));
                }
                (path.as_path(), about.len())
            }
            File::Memory(bytes) => (Path::new(name), bytes.len() as u64),
            File::Embedded(_) | File::Edited(_) => continue,
        };
        check_ending(name, shown)?;
        // A test's world may be as large as any other, and is read only when it is asked for.
        if !(name.ends_with(".rhai") || name.starts_with("catalogues/") && name.ends_with(".ron")) {
            continue;
        }
        total += size;
        if size > MAX_FILE {
            bail!("`{}` is larger than {} MB", shown.display(), MAX_FILE >> 20);
        }
        if total > MAX_PACK {
            bail!(
                "with `{}`, its pack's scripts and catalogues pass {} MB",
                shown.display(),
                MAX_PACK >> 20
            );
        }
    }
    Ok(())
}

/// Notepad adds `.txt` to a name and Windows then hides it, and the file would do nothing.
fn check_ending(name: &str, shown: &Path) -> Result<()> {
    let ending = if name.starts_with("catalogues/") { ".ron" } else { ".rhai" };
    if !name.ends_with(ending) && name.to_lowercase().trim_end_matches(".txt").ends_with(ending) {
        bail!("the name of `{}` must end in `{ending}`", shown.display());
    }
    Ok(())
}

impl Dependency {
    fn read(node: &Node) -> Result<Self> {
        let text = node.text()?.trim();
        let (name, version) =
            text.split_once(' ').map_or((text, None), |(name, rest)| (name, Some(rest)));
        check_name(name).at(&node.span)?;
        let invalid =
            |_| Error::new("expected a pack's name and a range of versions, such as `base ^0.1`");
        let version = version.map(str::parse).transpose().map_err(invalid).at(&node.span)?;
        Ok(Self { name: name.into(), version, span: node.span.clone() })
    }
}
