//! Putting a collection in an order of its own.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Api;
use crate::{
    host::{Collection, Func, Host},
    pack::{Entity, Result, Value, bail},
};

pub(super) fn define(api: &mut Api) {
    api.topic = "Ordering";
    api.reads(
        "sorted_by(list, sort_key)",
        "The members, lowest key first. The keys are all numbers, or all text, whose case is ignored. Ties keep their order.",
        sorted_by,
    );
    api.writes("shuffled(list)", "The members in an order drawn from the world's seed.", shuffled);
    api.reads(
        "chain_order(list, next)",
        "The members in groups, each after the member that `next` gives for it, if any. A ring is one group, in id order; any other group has one member.",
        chain_order,
    );
}

fn sorted_by(host: &Host, list: Arc<Collection>, key: Func) -> Result<Arc<Collection>> {
    let (mut numbers, mut texts) = (Vec::new(), Vec::new());
    for member in list.to_vec(host)? {
        let key = key.call(host, member)?;
        match (key.as_float().filter(|number| !number.is_nan()), key.as_text()) {
            // Adding zero makes -0.0 tie with 0.0.
            (Some(number), _) => numbers.push((number + 0.0, member)),
            (_, Some(text)) => {
                host.meter.carry(text.len())?;
                texts.push((text.to_lowercase(), member));
            }
            _ => bail!("this closure must give a number or text, but gave {}", key.describe()),
        }
        if !numbers.is_empty() && !texts.is_empty() {
            bail!("this closure gave a number for one member and text for another");
        }
    }
    numbers.sort_by(|one, other| one.0.total_cmp(&other.0));
    texts.sort_by(|one, other| one.0.cmp(&other.0));
    let members = numbers.iter().map(|keyed| keyed.1).chain(texts.iter().map(|keyed| keyed.1));
    Ok(Arc::new(Collection::items(Vec::from_iter(members))))
}

fn shuffled(host: &mut Host, list: Arc<Collection>) -> Result<Arc<Collection>> {
    let mut members = list.to_vec(host)?;
    for last in (1..members.len()).rev() {
        members.swap(last, (host.world.chance.draw() * (last + 1) as f64) as usize);
    }
    Ok(Arc::new(Collection::items(members)))
}

fn chain_order(host: &Host, list: Arc<Collection>, next: Func) -> Result<Vec<Collection>> {
    let members = list.to_vec(host)?;
    let mut waiting = FxHashMap::default();
    for &member in &members {
        match next.call(host, member)? {
            leader @ (Value::None | Value::Entity(_)) => waiting.insert(member, leader.as_entity()),
            other => {
                bail!("this closure must give an entity or nothing, but gave {}", other.describe())
            }
        };
    }
    let mut groups = Vec::new();
    for first in members {
        // A chain ends where it meets a member that has its place already, which may be one of its own.
        let (mut chain, mut end) = (Vec::<Entity>::new(), Some(first));
        while let Some((member, leader)) = end.and_then(|member| waiting.remove_entry(&member)) {
            chain.push(member);
            end = leader;
        }
        if let Some(start) = chain.iter().position(|member| Some(*member) == end) {
            let mut ring = chain.split_off(start);
            ring.sort_unstable();
            groups.push(Collection::items(ring));
        }
        groups.extend(chain.into_iter().rev().map(|member| Collection::items([member])));
    }
    Ok(groups)
}
