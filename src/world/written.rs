//! A world file as it is written, which the packs may change before it is checked.

use rustc_hash::FxHashMap;

use crate::pack::{Data, Entry, Error, Node, Result, Text, Value, bail};

pub(crate) struct Written {
    file: Node,
    /// For each list that has been asked about, the place of each id in it.
    places: FxHashMap<Text, FxHashMap<i64, usize>>,
    /// The rows that have been taken out, which keep their places until the end.
    dropped: FxHashMap<Text, Vec<usize>>,
    warnings: Vec<Error>,
}

/// Far more than a schema can have kinds. A list is found by looking at them all.
const MAX_LISTS: usize = 1000;
const MAX_WARNINGS: usize = 1000;

fn id_of(row: &Node) -> Option<i64> {
    row.get("id")?.int().ok()
}

impl Written {
    pub fn new(file: Node) -> Self {
        let (places, dropped, warnings) = Default::default();
        Self { file, places, dropped, warnings }
    }

    /// The version of each pack that the file names. A scenario names none.
    pub fn packs(&self) -> Value {
        self.file.get("packs").map_or_else(|| Value::map([]), Node::value)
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
        let lists = self.file.entries().unwrap_or_default().iter();
        lists.filter_map(|entry| entry.value.as_list()).map(<[Node]>::len).sum()
    }

    fn rows(file: &Node, kind: &str) -> Result<usize> {
        file.get(kind).map_or(Ok(0), |rows| rows.list().map(<[Node]>::len))
    }

    fn list(&self, kind: &str) -> &[Node] {
        self.file.get(kind).and_then(Node::as_list).unwrap_or_default()
    }

    fn places(&mut self, kind: &Text) -> &mut FxHashMap<i64, usize> {
        let rows = self.file.get(kind).and_then(Node::as_list).unwrap_or_default();
        let index =
            || rows.iter().zip(0..).filter_map(|(row, at)| Some((id_of(row)?, at))).collect();
        self.places.entry(kind.clone()).or_insert_with(index)
    }

    /// In order, so that nothing depends on the order of the file's rows.
    pub fn ids(&mut self, kind: &Text) -> Vec<i64> {
        let mut ids: Vec<_> = self.places(kind).keys().copied().collect();
        ids.sort_unstable();
        ids
    }

    pub fn row(&mut self, kind: &Text, id: i64) -> Value {
        let place = self.places(kind).get(&id).copied();
        place.map(|place| self.list(kind)[place].value()).into()
    }

    pub fn drop_row(&mut self, kind: &Text, id: i64) {
        let place = self.places(kind).remove(&id);
        self.dropped.entry(kind.clone()).or_default().extend(place);
    }

    /// Replaces the row with the same id, or adds one.
    pub fn put_row(&mut self, kind: &Text, row: &Value) -> Result<()> {
        let Some(id) = row.as_map().and_then(|row| row.get("id")?.as_int()) else {
            bail!("a row needs `id`, a whole number")
        };
        if self.file.entries()?.len() > MAX_LISTS {
            return Err(Error::limit(format!("a world has at most {MAX_LISTS} lists")));
        }
        let end = Self::rows(&self.file, kind)?;
        let place = *self.places(kind).entry(id).or_insert(end);
        let span = self.file.span.clone();
        match self.list_mut(kind) {
            Some(rows) if place < end => rows[place] = rows[place].revised(row),
            Some(rows) => rows.push(Node::of(row, &span)),
            None => {
                let value = Node::of(&vec![row.clone()].into(), &span);
                if let Data::Record(entries) = &mut self.file.data {
                    entries.push(Entry { key: kind.clone(), span, value });
                }
            }
        }
        Ok(())
    }

    fn list_mut(&mut self, kind: &str) -> Option<&mut Vec<Node>> {
        let Data::Record(entries) = &mut self.file.data else { return None };
        let list = entries.iter_mut().find(|entry| &*entry.key == kind)?;
        if let Data::List(rows) = &mut list.value.data { Some(rows) } else { None }
    }

    /// The file as it now stands, less any list that has been emptied.
    pub fn finish(mut self) -> (Node, Vec<Error>) {
        for (kind, mut dropped) in std::mem::take(&mut self.dropped) {
            dropped.sort_unstable();
            let Some(rows) = self.list_mut(&kind) else { continue };
            let mut places = 0..;
            rows.retain(|_| places.next().is_some_and(|at| dropped.binary_search(&at).is_err()));
            if let (true, Data::Record(entries)) = (rows.is_empty(), &mut self.file.data) {
                entries.retain(|entry| entry.key != kind);
            }
        }
        (self.file, self.warnings)
    }
}
