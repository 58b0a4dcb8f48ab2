//! Finds where one mod discards the work of another that it knows nothing of.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{AFTER_LOAD, Catalogue, Change, Error, LIBRARIES, Lineage, Outline, Shape, Source};

pub(super) struct Conflicts<'a> {
    pub lineage: &'a Lineage,
    pub warnings: Vec<Error>,
}

impl Conflicts<'_> {
    /// Only the last overwrite matters, so a mod that depends on both sides can settle a conflict.
    pub fn among(&mut self, changes: &[Change], deed: impl Fn() -> String) {
        let Some(last) = changes.iter().rposition(|change| change.overwrites) else { return };
        let winner = &changes[last];
        for lost in changes[..last].iter().filter(|change| !change.inherited) {
            if !self.lineage.knows(&winner.span, &lost.span) {
                let (first, second) = (lost.pack(), winner.pack());
                let warning = Error::new(format!("`{first}` and `{second}` both {}", deed()))
                    .note(format!("this overrides what `{first}` does at {}", lost.span))
                    .help("to choose between them, add one to the other's `depends`");
                self.warnings.push(warning.at(&winner.span).into_warning());
            }
        }
    }

    /// `path` names the catalogue as `--set` would.
    pub fn in_catalogue(&mut self, path: &str, catalogue: &Catalogue, shape: Shape) {
        for row in catalogue.removed.iter().chain(catalogue.rows.values()) {
            self.among(&row.history.whole, || format!("change `{path}.{}`", row.key));
        }
        for row in catalogue.rows.values() {
            let path = format!("{path}.{}", row.key);
            self.among(&row.history.keys, || format!("rename `{path}`"));
            self.among(&row.history.places, || format!("move `{path}`"));
            for (field, changes) in &row.history.fields {
                self.among(changes, || match shape.shorthand() == Some(field) {
                    true => format!("set `{path}`"),
                    false => format!("set `{path}.{field}`"),
                });
            }
            for (field, inner) in &row.nested {
                let shape = shape.nested(field).unwrap_or_default();
                self.in_catalogue(&format!("{path}.{field}"), inner, shape);
            }
        }
    }

    pub fn in_script(&mut self, path: &str, layers: &[Arc<Source>]) {
        let related = |pair: &[Arc<Source>]| self.lineage.knows(&pair[1].whole(), &pair[0].whole());
        if path == AFTER_LOAD || layers.windows(2).all(related) {
            return;
        }
        let outlines = layers.iter().map(|source| (source, Outline::of(source)));
        let Some(library) = path.strip_prefix(LIBRARIES) else {
            let changes = outlines
                .map(|(source, outline)| Change::new(&source.span(0..0), (), !outline.wraps));
            return self.among(&Vec::from_iter(changes), || format!("replace `rules/{path}.rhai`"));
        };
        let mut functions = IndexMap::<_, Vec<Change>>::new();
        for function in outlines.flat_map(|(_, outline)| outline.functions) {
            let change = Change::new(&function.span, (), !function.wraps);
            functions.entry((function.name, function.params.len())).or_default().push(change);
        }
        for ((name, _), changes) in functions {
            self.among(&changes, || format!("replace the function `{library}::{name}`"));
        }
    }
}
