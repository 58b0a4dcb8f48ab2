//! An explanation, with the scripts and the labels that the page shows beside it.

use serde_json::{Map, Value as Json, json};

use super::scope::description;
use crate::{
    Runtime,
    pack::{Entity, Result},
    tools::explain,
};

pub(super) fn why(runtime: &Runtime, entity: Entity, step: f64) -> Result<Json> {
    let explanation = json!(explain(runtime, entity, step)?);
    let mut files = Vec::new();
    gather(&explanation, &mut files);
    // These are the texts that are running, whatever has since become of the files.
    let sources = runtime.packs().scripts.values().flatten();
    let scripts = sources.filter(|source| files.contains(&&*source.name));
    let labels =
        ["orders", "conditions", "actions"].map(|catalogue| {
            let rows = runtime.all(catalogue).unwrap_or_default().into_iter();
            (
                catalogue,
                Json::from_iter(rows.map(|row| {
                    (runtime.host.key(row).to_string(), json!(description(runtime, row)))
                })),
            )
        });
    Ok(json!({
        "scripts": Map::from_iter(scripts.map(|source| (source.name.to_string(), json!(source.text)))),
        "labels": Json::from_iter(labels),
        "explanation": explanation,
    }))
}

/// Each file that a part of an explanation names.
fn gather<'a>(part: &'a Json, files: &mut Vec<&'a str>) {
    files.extend(["file", "script"].into_iter().filter_map(|key| part.get(key)?.as_str()));
    match part {
        Json::Array(items) => items.iter().for_each(|item| gather(item, files)),
        Json::Object(map) => map.values().for_each(|item| gather(item, files)),
        _ => {}
    }
}
