//! The functions of the host and of the packs' libraries.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::markdown::{Cell, Section};
use crate::{
    host::{Api, Body, Function, Sig},
    pack::{LIBRARIES, Outline, OutlinedFunction, Packs, Result, Text},
    tools::testing,
};

pub(in crate::tools) fn signature(function: &Function) -> String {
    let params = function.params.iter().map(|(name, sig)| format!("{name}: {}", sig.name()));
    format!("{}({})", function.name, Vec::from_iter(params).join(", "))
}

pub(super) fn host() -> Vec<Section> {
    let mut topics = IndexMap::<_, Vec<_>>::new();
    for function in testing::api(Api::standard()).functions {
        let gives =
            if function.returns == Sig::Nothing { String::new() } else { function.returns.name() };
        topics.entry(function.topic).or_default().push(vec![
            Cell::Call(signature(&function), matches!(function.body, Body::Writes(_))),
            Cell::Plain(gives),
            Cell::Prose(function.doc.to_string()),
        ]);
    }
    let columns = &[("function", "function"), ("gives", "gives"), ("what it does", "doc")];
    let section = |(topic, entries): (&str, _)| Section {
        title: topic.into(),
        columns,
        entries,
        ..Section::default()
    };
    topics.into_iter().map(section).collect()
}

/// The libraries under `rules/` or `tests/`, each as its layers leave it.
pub(super) fn libraries(packs: &Packs, part: &str) -> Result<Vec<Section>> {
    Ok(outlines(packs, part)?.iter().map(|(name, layers)| library(name, layers)).collect())
}

/// The layers of each of those libraries.
pub(in crate::tools) fn outlines(
    packs: &Packs,
    part: &str,
) -> Result<BTreeMap<Text, Vec<Outline>>> {
    let mut libraries = BTreeMap::<Text, Vec<_>>::new();
    for pack in packs.list() {
        for (name, source) in pack.read_all(&format!("{part}{LIBRARIES}"), ".rhai")? {
            libraries.entry(name).or_default().push(Outline::of(&source));
        }
    }
    Ok(libraries)
}

/// The functions that other scripts can call, each with its comment.
pub(in crate::tools) fn public(
    layers: &[Outline],
) -> impl Iterator<Item = (&OutlinedFunction, &str)> {
    let mut functions = IndexMap::new();
    for function in layers.iter().flat_map(|layer| &layer.functions) {
        let (latest, doc) =
            functions.entry((&function.name, function.params.len())).or_insert((function, ""));
        *latest = function;
        // A replacement with no comment is taken to do the same job.
        if !function.doc.is_empty() {
            *doc = &function.doc;
        }
    }
    functions.into_values().filter(|(function, _)| !function.is_private)
}

fn library(name: &str, layers: &[Outline]) -> Section {
    let entries = public(layers).map(|(function, doc)| {
        vec![
            Cell::Code(format!("{name}::{}({})", function.name, function.params.join(", "))),
            Cell::Plain(function.span.source.pack.to_string()),
            Cell::Prose(doc.into()),
        ]
    });
    Section {
        title: name.into(),
        doc: layers.first().map(|layer| layer.comment.clone()).unwrap_or_default(),
        columns: &[("function", "function"), ("pack", "pack"), ("what it does", "doc")],
        entries: entries.collect(),
    }
}
