//! The open files, and the packs as they stand with that text in them.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use ls_types::{Location, Uri};

use super::{
    files::{Copies, PackFile, Role, built_in_name, pack_above, resolved},
    positions::Lines,
};
use crate::{
    pack::{Error, Loader, Packs, Result, Span, Unsaved},
    tools::{check, testing},
};

#[derive(Clone)]
pub(super) struct Document {
    pub file: PackFile,
    pub version: i32,
    pub text: Arc<str>,
    has_mark: bool,
}

impl Document {
    pub fn lines(&self) -> Lines<'_> {
        Lines { text: &self.text, has_mark: self.has_mark }
    }

    fn unsaved(&self, text: Arc<str>) -> Unsaved {
        Unsaved { folder: self.file.root.clone(), name: self.file.name.clone(), text }
    }
}

/// A pack that has an open file, with those that it depends on.
#[derive(Default)]
struct Project {
    /// These two are worked out when they are first needed after a change.
    loaded: Option<Result<Packs>>,
    findings: Option<Vec<Error>>,
    /// What answers questions while a catalogue is half written.
    last_good: Option<Packs>,
}

impl Project {
    fn forget(&mut self) {
        (self.loaded, self.findings) = (None, None);
    }

    fn may_use(&self, root: &Path) -> bool {
        let Some(Ok(packs)) = &self.loaded else { return true };
        packs.list().iter().filter_map(|pack| pack.folder()).any(|it| resolved(it) == root)
    }
}

pub(super) struct Workspace {
    loader: Loader,
    /// Only those that belong to a pack, since nothing can be said of any other.
    pub documents: BTreeMap<Uri, Document>,
    /// By the pack's folder.
    projects: BTreeMap<PathBuf, Project>,
    copies: Copies,
}

impl Workspace {
    pub fn new(loader: Loader) -> Self {
        let (documents, projects, copies) = Default::default();
        Self { loader, documents, projects, copies }
    }

    pub fn write(&mut self, uri: Uri, version: i32, text: &str) {
        let Some(file) = PackFile::at(&uri) else { return self.close(&uri) };
        let affected = self.projects.values_mut().filter(|project| project.may_use(&file.root));
        affected.for_each(Project::forget);
        let bare = text.strip_prefix('\u{feff}');
        let (text, has_mark) = (bare.unwrap_or(text).into(), bare.is_some());
        self.documents.insert(uri, Document { file, version, text, has_mark });
    }

    pub fn close(&mut self, uri: &Uri) {
        if self.documents.remove(uri).is_some() {
            let roots = self.roots();
            self.projects.retain(|root, _| roots.contains(root));
            self.reread();
        }
    }

    /// Takes it that any file on disk may have changed.
    pub fn reread(&mut self) {
        self.projects.values_mut().for_each(Project::forget);
    }

    pub fn roots(&self) -> BTreeSet<PathBuf> {
        self.documents.values().map(|document| document.file.root.clone()).collect()
    }

    /// `instead` takes the place of an open file's own text.
    fn load(&self, root: &Path, instead: Option<Unsaved>) -> Result<Packs> {
        let open = self.documents.values().map(|it| it.unsaved(it.text.clone()));
        let mut loader = self.loader.clone().search(root.join("packs"));
        // A mod that is kept inside a game's folder is meant for that copy of the game.
        if let Some(outer) = pack_above(root) {
            loader = loader.search(outer.join("packs")).workspace(outer);
        }
        loader.load_edited(root, open.chain(instead).collect())
    }

    fn loaded(&mut self, root: &Path) -> Result<Packs> {
        if let Some(loaded) = self.projects.get(root).and_then(|it| it.loaded.clone()) {
            return loaded;
        }
        let loaded = self.load(root, None);
        let project = self.projects.entry(root.into()).or_default();
        project.last_good = loaded.clone().ok().or(project.last_good.take());
        project.loaded.insert(loaded).clone()
    }

    /// The packs that best answer a question about a file, even if they do not load as they stand.
    pub fn packs(&mut self, document: &Document) -> Option<Packs> {
        let root = &document.file.root;
        let current = self.loaded(root).ok();
        let earlier = || self.projects.get(root)?.last_good.clone();
        let without_it = || self.load(root, Some(document.unsaved("{}".into()))).ok();
        current.or_else(earlier).or_else(without_it)
    }

    /// What `check` finds in a pack, and what would keep its open tests from compiling.
    pub fn findings(&mut self, root: &Path) -> Vec<Error> {
        if let Some(findings) = self.projects.get(root).and_then(|it| it.findings.clone()) {
            return findings;
        }
        let loaded = self.loaded(root);
        let mut findings = match check(loaded.clone(), None) {
            Ok(report) => [report.errors, report.warnings].concat(),
            Err(error) => vec![error],
        };
        let files = self.documents.values().map(|document| &document.file);
        let tests = files.filter(|file| file.root == root && file.role() == Some(Role::Test));
        let tests = Vec::from_iter(tests.map(PackFile::shown));
        if let Some(packs) = loaded.ok().filter(|_| !tests.is_empty()) {
            let mistakes = testing::mistakes(&packs, &tests).into_iter().flat_map(Error::into_all);
            // A mistake in a library of the rules is found both ways.
            let is_new = |new: &Error| findings.iter().all(|known| known.span() != new.span());
            findings.extend(Vec::from_iter(mistakes.filter(is_new)));
        }
        self.projects.entry(root.into()).or_default().findings.insert(findings).clone()
    }

    /// The editor's own name for a file if it is open, and whether it counts a byte-order mark.
    pub fn uri(&self, path: &Path) -> Option<(Uri, bool)> {
        let path = resolved(path);
        match self.documents.iter().find(|(_, document)| document.file.path == path) {
            Some((uri, document)) => Some((uri.clone(), document.has_mark)),
            None => Some((Uri::from_file_path(path)?, false)),
        }
    }

    pub fn locate(&mut self, span: &Span) -> Option<Location> {
        let path = match built_in_name(&span.source) {
            Some(name) => self.copies.folder(&span.source.pack)?.join(name),
            None => span.file().into(),
        };
        let (uri, has_mark) = self.uri(&path)?;
        Some(Location::new(uri, Lines { text: &span.source.text, has_mark }.range(span.range())))
    }
}
