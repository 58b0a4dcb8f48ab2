//! Reads RON and Rhai, layers mods, and holds the schema and catalogues. It never runs a script.

mod arguments;
mod assignment;
mod catalogue;
mod conflicts;
mod document;
mod duration;
mod edits;
mod error;
mod folder;
mod history;
mod labels;
mod layers;
mod loader;
mod merge;
mod node;
mod outline;
mod parse;
mod relative;
mod schedule;
mod schema;
mod source;
mod terminal;
mod token;
mod tunables;
mod types;
mod unsaved;
mod value;
mod walk;
mod weight;

use std::sync::Arc;

use indexmap::IndexMap;

#[cfg(feature = "cli")]
pub(crate) use self::walk::PARTS;
pub(crate) use self::{
    arguments::Arguments,
    catalogue::{Catalogue, DIRECTIVES, Row, Shape},
    document::{Document, Pair, View},
    error::{At, bail, clipped, gather},
    history::Change,
    labels::fill as fill_label,
    node::{Data, Entry, Node, only},
    outline::{Outline, OutlinedFunction},
    parse::parse,
    schedule::{Holder, Hook, OnFault, Pass, Schedule, ScriptRef, Step, Stop, Work},
    schema::*,
    source::Source,
    token::Token,
    tunables::Tunables,
    types::{Domain, Resolve, Type},
    unsaved::Unsaved,
    value::{FieldId, KindId},
    walk::{MANIFEST, STARTER},
    weight::Scale,
};
use self::{
    duration::DAY,
    history::{History, Lineage},
    layers::Layers,
    merge::Context,
};
pub use self::{
    duration::parse_duration,
    error::{Error, ErrorKind, Result},
    folder::Pack,
    loader::Loader,
    parse::Format,
    source::Span,
    terminal::{printable, printable_lines, printable_with},
    value::{Entity, Map, Object, Text, Value},
};

/// A pack and its mods, merged and checked. [`Loader`] makes one.
#[derive(Clone, Debug)]
pub struct Packs {
    packs: Vec<Pack>,
    sets: Vec<String>,
    /// The kinds that come first, whatever the packs say, because a running game has numbered them.
    first_kinds: Vec<Text>,
    warnings: Vec<Error>,
    pub(crate) catalogues: IndexMap<Text, Catalogue>,
    /// Each path under `rules/`, with the files that have it, the earliest pack's first.
    pub(crate) scripts: IndexMap<Text, Vec<Arc<Source>>>,
    pub(crate) schema: Arc<Schema>,
    pub(crate) schedule: Schedule,
    pub(crate) settings: Tunables,
}

/// The catalogues that say how the others are read and run.
const STRUCTURAL: [&str; 5] = ["schema", "schedule", "settings", "import", "studio"];

/// The folder under `rules/` whose files are libraries.
pub(crate) const LIBRARIES: &str = "lib/";

/// The one script that no mod replaces: each pack's own runs.
pub(crate) const AFTER_LOAD: &str = "after_load";

impl Packs {
    /// The packs, each after those that it depends on.
    pub fn list(&self) -> &[Pack] {
        &self.packs
    }

    /// Each place where a mod overrides the work of another, though neither depends on the other.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The usual length of an increment, in seconds: the last pack's `step`, or else a day.
    pub fn step(&self) -> f64 {
        self.packs.iter().rev().find_map(|pack| pack.step).unwrap_or(DAY)
    }

    /// The usual length of a run: the last pack's `run_for`, or else a year.
    pub fn run_for(&self) -> f64 {
        self.packs.iter().rev().find_map(|pack| pack.run_for).unwrap_or(365.0 * DAY)
    }

    fn merge(packs: Vec<Pack>, sets: Vec<String>, first_kinds: Vec<Text>) -> Result<Self> {
        let Layers { mut catalogues, scripts, files, warnings } = Layers::merge(&packs, &sets)?;
        catalogues["schema"].rows.sort_by_cached_key(|_, kind| {
            first_kinds.iter().position(|name| kind.is_named(name)).unwrap_or(usize::MAX)
        });
        let mut schema = Schema::read(&catalogues)?;
        labels::fill_rows(&mut catalogues, &mut schema)?;
        let declared =
            schema.kinds.iter().filter(|kind| kind.rows.is_some()).map(|kind| &*kind.name);
        let known: Vec<&str> = declared.chain(STRUCTURAL).collect();
        if let Some((name, source)) = files.iter().find(|(name, _)| !known.contains(&&**name)) {
            let error = Error::new(format!("the schema declares no catalogue `{name}`"))
                .suggest(name, known);
            return Err(error
                .note("a kind with `catalogue: true` declares one")
                .at(&source.span(0..0)));
        }
        for name in known {
            catalogues.entry(name.into()).or_default();
        }
        let schedule = Schedule::read(&catalogues["schedule"], &schema);
        let settings = Tunables::read(catalogues["settings"].rows.values(), &schema);
        Error::first_of(
            schedule.as_ref().err().into_iter().chain(settings.as_ref().err()).cloned(),
        )?;
        let (schedule, settings) = (schedule?, settings?);
        Ok(Self {
            packs,
            sets,
            first_kinds,
            warnings,
            catalogues,
            scripts,
            schema: Arc::new(schema),
            schedule,
            settings,
        })
    }

    /// The indexes of the packs that one builds on, directly or not.
    pub(crate) fn bases(&self, pack: usize) -> Vec<usize> {
        let mut found = vec![pack];
        for (index, base) in self.packs[..pack].iter().enumerate().rev() {
            if found.iter().any(|later| base.is_needed_by(&self.packs[*later])) {
                found.insert(0, index);
            }
        }
        found.pop();
        found
    }

    /// Whether a place is in a pack that no other builds on, and so is the modder's own.
    pub(crate) fn is_uppermost(&self, span: &Span) -> bool {
        let mut needed = self.packs.iter().flat_map(|pack| &pack.depends);
        needed.all(|needed| *needed.name != *span.source.pack)
    }

    /// What has been set over the packs, each as `catalogue.row.field=value`.
    pub fn sets(&self) -> &[String] {
        &self.sets
    }

    /// A world in `tests/worlds/`, from the last pack that has it.
    pub(crate) fn world(&self, name: &str) -> Result<Arc<Source>> {
        const FOLDER: &str = "tests/worlds/";
        for pack in self.packs.iter().rev() {
            for ending in ["", ".ron", ".json"] {
                if let Some(source) = pack.read(&format!("{FOLDER}{name}{ending}"))? {
                    return Ok(source);
                }
            }
        }
        let known = self
            .packs
            .iter()
            .flat_map(|pack| pack.names(FOLDER, ".ron").chain(pack.names(FOLDER, ".json")));
        Err(Error::new(format!("no loaded pack has the world `{FOLDER}{name}.ron`"))
            .suggest(name, known))
    }
}
