//! Params and settings that are changed in the studio, and what difference they make.

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::{Session, actions::input, layout::title, scope::description};
use crate::{
    pack::{Catalogue, Result, Row, Tunables, Type, bail},
    tools::{Trial, diff},
};

const MOST_INCREMENTS: u32 = 5000;

/// Values in RON, by their paths as `--set` takes them.
pub(super) type Tweaks = IndexMap<String, String>;

pub(super) fn assignments(tweaks: &Tweaks) -> impl Iterator<Item = String> {
    tweaks.iter().map(|(path, value)| format!("{path}={value}"))
}

/// Every param and setting, in groups by what it belongs to.
pub(super) fn tunables(session: &Session) -> Json {
    let runtime = &session.timeline.present;
    let packs = runtime.packs();
    let mut groups = Vec::new();
    let mut add =
        |section: &str, label: &str, path: &str, rows: Option<&Catalogue>, tunables: &Tunables| {
            let declared =
                rows.into_iter().flat_map(|rows| rows.rows.values()).zip(tunables.domains());
            // An entity of the world is for each rule to fill in.
            let is_tunable = |ty: &Type| {
                ty.target()
                    .is_none_or(|kind| kind.is_some_and(|kind| packs.schema[kind].rows.is_some()))
            };
            let inputs =
                declared.filter(|(_, domain)| is_tunable(&domain.ty)).map(|(row, domain)| {
                    let name = format!("{path}.{}", row.key);
                    let mut input =
                        input(runtime, &name, &title(&row.key), domain, &tunables.values[&row.key]);
                    input["doc"] = json!(row.get("doc").map(|doc| doc.value()));
                    input["tweaked"] = json!(session.tweaks.contains_key(&name));
                    input
                });
            let inputs = Vec::from_iter(inputs);
            if !inputs.is_empty() {
                groups.push(json!({"section": title(section), "label": label, "inputs": inputs}));
            }
        };

    for name in ["conditions", "orders"]
        .into_iter()
        .chain(packs.schema.kinds.iter().map(|kind| &*kind.name))
        .collect::<indexmap::IndexSet<_>>()
    {
        let Some(catalogue) = packs.catalogues.get(name) else { continue };
        for (entity, row) in
            runtime.all(name).unwrap_or_default().into_iter().zip(catalogue.rows.values())
        {
            let Some(info) = packs.schema.row(entity) else { continue };
            let path = format!("{name}.{}.params", row.key);
            add(name, &description(runtime, entity), &path, row.nested.get("params"), &info.params);
        }
    }
    add("settings", "", "settings", packs.catalogues.get("settings"), &packs.settings);
    let mut steps: Vec<(String, &Row)> = Vec::from_iter(
        packs.catalogues["schedule"].rows.values().rev().map(|row| ("schedule".into(), row)),
    );
    while let Some((within, row)) = steps.pop() {
        let path = format!("{within}.{}", row.key);
        if let Ok(step) = packs.schedule.named(&row.key) {
            add(
                "schedule",
                &title(&row.key),
                &format!("{path}.params"),
                row.nested.get("params"),
                &step.params,
            );
        }
        let inner = Vec::from_iter(row.rows("steps").map(|row| (format!("{path}.steps"), row)));
        steps.extend(inner.into_iter().rev());
    }
    groups.into()
}

/// The work of playing on from the present, without the tweaks and with them.
pub(super) fn comparison(
    session: &Session,
    increments: u32,
) -> impl FnOnce() -> Result<Json> + use<> {
    let (step, untweaked) = (session.timeline.step, session.untweaked.clone());
    let mut before = session.timeline.present.fork();
    let after = (!session.tweaks.is_empty()).then(|| before.fork());
    move || {
        if !(1..=MOST_INCREMENTS).contains(&increments) {
            bail!("a comparison takes from 1 to {MOST_INCREMENTS} increments");
        }
        if after.is_some() {
            before.adopt(untweaked)?;
        }
        let variants = Vec::from_iter(
            [("before", &before)].into_iter().chain(after.as_ref().map(|after| ("after", after))),
        );
        let trial =
            Trial { total: step * f64::from(increments), step, series: true, ..Trial::default() };
        Ok(json!(diff(&variants, &trial, &|| ())?))
    }
}
