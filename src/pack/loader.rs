//! Finds the packs that were asked for, and puts each after those it depends on.

use std::path::{Path, PathBuf};

use super::{At, Error, ErrorKind, Pack, Packs, Result, Unsaved, bail};

/// Says which packs to load.
///
/// ```
/// let packs = watchbill::Loader::new().load()?;
/// assert_eq!(packs.list().len(), 1);
/// # Ok::<(), watchbill::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    pack: Option<PathBuf>,
    mods: Vec<PathBuf>,
    sets: Vec<String>,
    provided: Vec<Pack>,
    workspace: Option<PathBuf>,
    search_path: Vec<PathBuf>,
    unsaved: Vec<Unsaved>,
}

impl Loader {
    /// A loader of the default built-in pack.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the pack, by name or folder. A mod brings what it depends on.
    pub fn pack(mut self, name_or_folder: impl Into<PathBuf>) -> Self {
        self.pack = Some(name_or_folder.into());
        self
    }

    /// Adds a mod, by name or folder. Mods load after what they depend on, and otherwise by name.
    pub fn with_mod(mut self, name_or_folder: impl Into<PathBuf>) -> Self {
        self.mods.push(name_or_folder.into());
        self
    }

    /// Makes a pack from [`Pack::from_files`] known by its name, in place of any other of that name.
    pub fn provide(mut self, pack: Pack) -> Self {
        self.provided.push(pack);
        self
    }

    /// Changes one value after every pack, given as `catalogue.row.field=value`.
    pub fn set(mut self, assignment: impl Into<String>) -> Self {
        self.sets.push(assignment.into());
        self
    }

    /// Names the folder of the pack being worked on. It becomes the default, and is used in place
    /// of a built-in pack of the same name.
    pub fn workspace(mut self, folder: impl Into<PathBuf>) -> Self {
        self.workspace = Some(folder.into());
        self
    }

    /// Adds a folder in which to look for packs by name, after the built-in ones.
    pub fn search(mut self, folder: impl Into<PathBuf>) -> Self {
        self.search_path.push(folder.into());
        self
    }

    /// Reads the packs and merges their catalogues.
    pub fn load(&self) -> Result<Packs> {
        self.find_and_merge().map_err(|error| error.of(ErrorKind::Pack))
    }

    /// Loads the pack in a folder with an editor's text in place of some files. A mod that names no
    /// game is laid over the one chosen.
    #[cfg(feature = "lsp")]
    pub(crate) fn load_edited(mut self, folder: &Path, unsaved: Vec<Unsaved>) -> Result<Packs> {
        let is_over_any = Pack::open(folder, &unsaved)?.names_no_game();
        self.unsaved = unsaved;
        if is_over_any { self.with_mod(folder) } else { self.pack(folder) }.load()
    }

    fn find_and_merge(&self) -> Result<Packs> {
        let mut finder = Finder {
            known: Vec::new(),
            search_path: &self.search_path,
            unsaved: &self.unsaved,
            ordered: Vec::new(),
        };
        let asked: Vec<&PathBuf> = self.pack.iter().chain(&self.mods).collect();
        let opened = |folder: &&PathBuf| {
            Pack::is_at(folder).then(|| Pack::open(folder, &self.unsaved)).transpose()
        };
        let on_disk = asked.iter().map(opened).collect::<Result<Vec<_>>>()?;
        finder.known.extend(on_disk.iter().flatten().cloned());
        finder.known.extend(self.provided.iter().cloned());
        let first_default = finder.known.len();
        finder
            .known
            .extend(self.workspace.as_deref().map(|it| Pack::open(it, &self.unsaved)).transpose()?);
        finder.known.extend(Pack::built_in()?);

        let mut roots = Vec::new();
        for (name, pack) in asked.iter().zip(on_disk) {
            roots.push(pack.map_or_else(|| finder.find(&name.to_string_lossy(), None), Ok)?);
        }
        // Mods go by name, so that the order of asking cannot matter. One that names no base lies over the rest.
        roots[usize::from(self.pack.is_some())..]
            .sort_by_cached_key(|pack| (!finder.is_mod(pack), pack.name().to_string()));
        let mods_name_a_base = roots.iter().any(|pack| finder.is_mod(pack));
        if self.pack.is_none() && !mods_name_a_base {
            roots.splice(0..0, finder.known.get(first_default).cloned());
        } else if self.pack.is_none() && self.workspace.is_some() {
            // A mod being worked on stays loaded; a game that the mods do not build on does not.
            roots.splice(
                0..0,
                finder.known.get(first_default).filter(|pack| finder.is_mod(pack)).cloned(),
            );
        }
        for pack in roots {
            finder.add(pack, &mut Vec::new())?;
        }
        Packs::merge(finder.ordered, self.sets.clone(), Vec::new())
    }
}

struct Finder<'a> {
    /// Packs that need no search, the most wanted first.
    known: Vec<Pack>,
    search_path: &'a [PathBuf],
    unsaved: &'a [Unsaved],
    ordered: Vec<Pack>,
}

impl Finder<'_> {
    /// Whether it builds on more than libraries.
    fn is_mod(&self, pack: &Pack) -> bool {
        let is_library = |name| self.find(name, pack.folder()).is_ok_and(|base| base.is_library());
        pack.depends.iter().any(|needed| !is_library(&needed.name))
    }

    fn find(&self, name: &str, beside: Option<&Path>) -> Result<Pack> {
        if let Some(pack) = self.known.iter().find(|pack| pack.name() == name) {
            return Ok(pack.clone());
        }
        let siblings = beside.map(|folder| folder.join(".."));
        let mut folders = siblings.iter().chain(self.search_path).map(|folder| folder.join(name));
        match folders.find(|folder| Pack::is_at(folder)) {
            Some(folder) => Pack::open(&folder, self.unsaved),
            None if beside.is_none() && Path::new(name).is_dir() => {
                Pack::open(Path::new(name), self.unsaved)
            }
            None => Err(Error::new(format!("there is no pack `{name}`"))
                .suggest(name, self.known.iter().map(Pack::name))),
        }
    }

    fn add(&mut self, pack: Pack, dependants: &mut Vec<String>) -> Result<()> {
        if let Some(twin) = self.ordered.iter().find(|loaded| loaded.name() == pack.name()) {
            let place = |pack: &Pack| pack.folder().and_then(|folder| folder.canonicalize().ok());
            if place(twin) != place(&pack) {
                bail!("two different packs are named `{}`", pack.name());
            }
            return Ok(());
        }
        dependants.push(pack.name().into());
        for needed in &pack.depends {
            let name = &*needed.name;
            if dependants.iter().any(|dependant| dependant == name) {
                bail!(needed.span => "packs depend on each other in a circle: `{}`, `{name}`", dependants.join("`, `"));
            }
            let loaded = self.ordered.iter().find(|loaded| loaded.name() == name).cloned();
            let found =
                loaded.map_or_else(|| self.find(name, pack.folder()), Ok).at(&needed.span)?;
            if found.name() != name {
                bail!(needed.span => "the pack in the folder `{name}` is named `{}`", found.name());
            }
            if let Some(wanted) =
                needed.version.as_ref().filter(|wanted| !wanted.matches(found.version()))
            {
                bail!(needed.span => "`{}` needs `{name}` {wanted}, but its version is {}", pack.name(), found.version());
            }
            self.add(found, dependants)?;
        }
        dependants.pop();
        self.ordered.push(pack);
        Ok(())
    }
}
