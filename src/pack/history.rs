//! Which pack did what to a row, and which packs know of each other.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Pack, Span, Text, Value};

/// One thing that a pack did to a field, a row or a script.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub span: Span,
    pub written: Value,
    /// Whether it discards what came before, and does not build on it.
    pub overwrites: bool,
    /// Whether it was done to the row that `like` copied.
    pub inherited: bool,
}

impl Change {
    pub fn new(span: &Span, written: impl Into<Value>, overwrites: bool) -> Self {
        Self { span: span.clone(), written: written.into(), overwrites, inherited: false }
    }

    pub fn pack(&self) -> &Text {
        &self.span.source.pack
    }
}

/// The changes to a row, the earliest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    pub fields: IndexMap<Text, Vec<Change>>,
    /// Each mention of the row. Removing it overwrites them, as does making it `like` another.
    pub whole: Vec<Change>,
    /// Each key that it has had.
    pub keys: Vec<Change>,
    /// Each `before` or `after`.
    pub places: Vec<Change>,
}

impl History {
    /// Where the row was given a name, unless it is part of a copy.
    pub fn origin(&self, name: &str) -> Option<&Change> {
        self.keys.iter().find(|key| key.written.as_text() == Some(name)).or(self.keys.first())
    }

    /// Makes it the history of a copy, in which nothing done to the model can be a conflict.
    pub fn inherit(&mut self) {
        self.fields.values_mut().flatten().for_each(|change| change.inherited = true);
        *self = Self { fields: std::mem::take(&mut self.fields), ..Self::default() };
    }
}

/// For each pack, itself and those that it depends on, directly or not.
pub(super) struct Lineage(FxHashMap<Text, FxHashSet<Text>>);

impl Lineage {
    /// The packs are in the order of loading.
    pub fn of(packs: &[Pack]) -> Self {
        let mut lineage = FxHashMap::<Text, FxHashSet<Text>>::default();
        let game = packs.iter().find(|pack| !pack.is_library()).map(Pack::name);
        for pack in packs {
            // A pack that is laid over a game builds on it, whether or not it says so.
            let named = pack.depends.iter().map(|needed| &*needed.name);
            let bases = named.chain(game.filter(|_| !pack.is_library()));
            let bases = bases.filter_map(|name| lineage.get(name)).flatten().cloned();
            lineage.insert(pack.name().into(), bases.chain([pack.name().into()]).collect());
        }
        Self(lineage)
    }

    /// Whether one place was written in the knowledge of an earlier one. `--set` knows of them all.
    pub fn knows(&self, later: &Span, earlier: &Span) -> bool {
        self.0.get(&later.source.pack).is_none_or(|bases| bases.contains(&earlier.source.pack))
    }
}
