//! The rows of the catalogues, the settings, the steps and the commands.

use super::{
    fields::{domain_name, text, written},
    markdown::{Cell, Declaration, Section},
};
use crate::pack::{Domain, KindId, Outline, Packs, Row, RowInfo, Tunables, Value};

pub(super) fn catalogues(packs: &Packs) -> Vec<Section> {
    let schema = &packs.schema;
    let entry = |(row, info): (&Row, &RowInfo)| {
        let id = row.get("id").map(|id| written(&id.value(), schema));
        let own = [
            Cell::Code(row.key.to_string()),
            Cell::Plain(id.unwrap_or_default()),
            Cell::Plain(text(row, "description")),
            Cell::Declared(tunables(packs, row.rows("params"), &info.params)),
        ];
        own.into_iter().chain(script(packs, row)).collect()
    };
    let section = |kind: KindId| Section {
        title: schema[kind].name.to_string(),
        columns: &[("key", "key"), ("id", "id"), LABEL, PARAMS, SCRIPT, DOC],
        entries: rows(packs, kind).map(entry).collect(),
        ..Section::default()
    };
    filled(schema.kind_ids().filter(|kind| *kind != schema.commands).map(section))
}

const LABEL: (&str, &str) = ("label", "description");
const PARAMS: (&str, &str) = ("params", "params");
const SCRIPT: (&str, &str) = ("script", "script");
const DOC: (&str, &str) = ("what it does", "doc");

pub(super) fn commands(packs: &Packs) -> Vec<Section> {
    let entry = |(row, info): (&Row, &RowInfo)| {
        let args = row.rows("args").zip(info.args.declared());
        let args = args.map(|(row, (domain, default))| declaration(packs, row, domain, default));
        let own = [
            Cell::Code(row.key.to_string()),
            Cell::Plain(text(row, "description")),
            Cell::Declared(args.collect()),
            Cell::Declared(tunables(packs, row.rows("params"), &info.params)),
        ];
        own.into_iter().chain(script(packs, row)).collect()
    };
    filled([Section {
        title: "commands".into(),
        doc: "An argument with no value must be given.".into(),
        columns: &[("key", "key"), LABEL, ("arguments", "args"), PARAMS, SCRIPT, DOC],
        entries: rows(packs, packs.schema.commands).map(entry).collect(),
    }])
}

pub(super) fn settings(packs: &Packs) -> Vec<Section> {
    let settings = tunables(packs, packs.catalogues["settings"].rows.values(), &packs.settings);
    let entry = |Declaration { name, ty, value, doc }| {
        vec![
            Cell::Code(name),
            Cell::Plain(ty),
            Cell::Code(value.unwrap_or_default()),
            Cell::Prose(doc),
        ]
    };
    filled([Section {
        title: "settings".into(),
        doc: "A script reads one as `settings::name`.".into(),
        columns: &[("setting", "name"), ("type", "type"), ("value", "value"), ("meaning", "doc")],
        entries: settings.into_iter().map(entry).collect(),
    }])
}

pub(super) fn schedule(packs: &Packs) -> Vec<Section> {
    let mut entries = Vec::new();
    packs.catalogues["schedule"].rows.values().for_each(|row| step(packs, row, "", &mut entries));
    filled([Section {
        title: "schedule".into(),
        doc: "The steps of an increment, in order.".into(),
        columns: &[("step", "key"), ("within", "within"), ("each", "each"), PARAMS, SCRIPT, DOC],
        entries,
    }])
}

fn step(packs: &Packs, row: &Row, within: &str, entries: &mut Vec<Vec<Cell>>) {
    let params = packs
        .schedule
        .named(&row.key)
        .map(|step| tunables(packs, row.rows("params"), &step.params));
    let own = [
        Cell::Code(row.key.to_string()),
        Cell::Code(within.into()),
        Cell::Code(text(row, "each")),
        Cell::Declared(params.unwrap_or_default()),
    ];
    entries.push(own.into_iter().chain(script(packs, row)).collect());
    row.rows("steps").for_each(|inner| step(packs, inner, &row.key, entries));
}

fn filled(sections: impl IntoIterator<Item = Section>) -> Vec<Section> {
    sections.into_iter().filter(|section| !section.entries.is_empty()).collect()
}

fn rows(packs: &Packs, kind: KindId) -> impl Iterator<Item = (&Row, &RowInfo)> {
    let kind = &packs.schema[kind];
    kind.rows.iter().flat_map(|rows| packs.catalogues[&kind.name].rows.values().zip(&rows.rows))
}

/// A row's script, and the opening comment of each file that runs as part of it.
fn script(packs: &Packs, row: &Row) -> [Cell; 2] {
    let path = text(row, "script");
    let mut comment = String::new();
    for outline in packs.scripts.get(&*path).into_iter().flatten().map(Outline::of) {
        comment =
            if outline.wraps { format!("{comment} {}", outline.comment) } else { outline.comment };
    }
    [Cell::Code(path), Cell::Prose(comment.trim().into())]
}

fn tunables<'a>(
    packs: &Packs,
    rows: impl Iterator<Item = &'a Row>,
    read: &Tunables,
) -> Vec<Declaration> {
    let declared = rows.zip(read.domains());
    declared
        .map(|(row, domain)| declaration(packs, row, domain, read.values.get(&row.key)))
        .collect()
}

fn declaration(packs: &Packs, row: &Row, domain: &Domain, value: Option<&Value>) -> Declaration {
    Declaration {
        name: row.key.to_string(),
        ty: domain_name(domain, &packs.schema),
        value: value.map(|value| written(value, &packs.schema)),
        doc: text(row, "doc"),
    }
}
