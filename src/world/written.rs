//! A world file as it is written, which the packs may change before it is checked.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::pack::{Document, Error, Node, Result, Text, Token, Value, View, bail};

pub(crate) struct Written {
    file: Document,
    /// Those that have been asked about.
    lists: IndexMap<Text, List>,
    /// How many keys the file has, with the lists that have been added.
    list_count: usize,
    warnings: Vec<Error>,
}

struct List {
    /// A row that has been taken out keeps its place.
    rows: Vec<Option<Token>>,
    /// By id.
    places: FxHashMap<i64, usize>,
    is_changed: bool,
}

/// Far more than a schema can have kinds. A list is found by looking at them all.
const MAX_LISTS: usize = 1000;
const MAX_WARNINGS: usize = 1000;

impl Written {
    pub fn new(file: Document) -> Self {
        let list_count = file.root().pairs().count();
        Self { file, lists: IndexMap::new(), list_count, warnings: Vec::new() }
    }

    /// The version of each pack that the file names. A scenario names none.
    pub fn packs(&self) -> Value {
        self.file.root().get("packs").map_or_else(|| Value::map([]), View::value)
    }

    pub fn warn(&mut self, text: &str) -> Result<()> {
        if self.warnings.len() == MAX_WARNINGS {
            return Err(Error::limit(format!("a script gives at most {MAX_WARNINGS} warnings")));
        }
        self.warnings.push(Error::new(text).into_warning());
        Ok(())
    }

    /// How many rows there are, of all kinds.
    pub fn size(&self) -> usize {
        self.file.root().pairs().map(|pair| pair.value.items().count()).sum()
    }

    fn list(&mut self, kind: &Text) -> (&mut List, &mut Document) {
        let file = &mut self.file;
        let list = self.lists.entry(kind.clone()).or_insert_with(|| {
            let rows = file.rows(kind);
            let place = |(row, at)| Some((file.view(row).get("id")?.int().ok()?, at));
            let places = rows.iter().zip(0..).filter_map(place).collect();
            List { rows: rows.iter().copied().map(Some).collect(), places, is_changed: false }
        });
        (list, file)
    }

    /// In order, so that nothing depends on the order of the file's rows.
    pub fn ids(&mut self, kind: &Text) -> Vec<i64> {
        let mut ids: Vec<_> = self.list(kind).0.places.keys().copied().collect();
        ids.sort_unstable();
        ids
    }

    pub fn row(&mut self, kind: &Text, id: i64) -> Value {
        let (list, file) = self.list(kind);
        let row = list.places.get(&id).and_then(|place| list.rows[*place]);
        row.map(|row| file.view(&row).value()).into()
    }

    pub fn drop_row(&mut self, kind: &Text, id: i64) {
        let (list, _) = self.list(kind);
        if let Some(place) = list.places.remove(&id) {
            list.rows[place] = None;
        }
        list.is_changed = true;
    }

    /// Replaces the row with the same id, or adds one.
    pub fn put_row(&mut self, kind: &Text, row: &Value) -> Result<()> {
        let Some(id) = row.as_map().and_then(|row| row.get("id")?.as_int()) else {
            bail!("a row needs `id`, a whole number")
        };
        let written = self.file.root().entries()?.find(|pair| pair.key == &**kind);
        let is_new = written.map(|pair| pair.value.list()).transpose()?.is_none();
        self.list_count += usize::from(is_new && self.list(kind).0.rows.is_empty());
        if self.list_count > MAX_LISTS {
            return Err(Error::limit(format!("a world has at most {MAX_LISTS} lists")));
        }
        let (list, file) = self.list(kind);
        let place = *list.places.entry(id).or_insert_with(|| {
            list.rows.push(None);
            list.rows.len() - 1
        });
        let old = list.rows[place];
        let node = match &old {
            Some(old) => file.view(old).node().revised(row),
            None => Node::of(row, &file.root().span()),
        };
        (list.rows[place], list.is_changed) = (Some(file.add_node(node, old)), true);
        Ok(())
    }

    /// The file as it now stands, less any list that has been emptied.
    pub fn finish(mut self) -> (Document, Vec<Error>) {
        for (kind, list) in self.lists.into_iter().filter(|(_, list)| list.is_changed) {
            self.file.set_rows(&kind, &Vec::from_iter(list.rows.into_iter().flatten()));
        }
        (self.file, self.warnings)
    }
}
