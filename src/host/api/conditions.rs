//! Testing a row of the `conditions` catalogue from a script.

use std::sync::Arc;

use super::{Api, Condition};
use crate::{
    host::Host,
    pack::{Entity, Map, Result},
};

/// What runs the conditions' scripts.
pub(crate) trait Conditions: Send + Sync {
    fn test(&self, host: &Host, entity: Entity, row: Entity, params: &Map) -> Result<bool>;
}

pub(super) fn define(api: &mut Api) {
    api.topic = "Conditions";
    api.reads(
        "holds(entity, condition)",
        "Tests a row of `conditions`. Its script sees `rule` as `()`.",
        |host: &Host, entity: Entity, row: Condition| holds(host, entity, row, Arc::default()),
    );
    api.reads(
        "holds(entity, condition, params)",
        "The same, with other values for its params.",
        holds,
    );
}

fn holds(host: &Host, entity: Entity, Condition(row): Condition, given: Arc<Map>) -> Result<bool> {
    let Some((info, conditions)) = host.world.schema.row(row).zip(host.conditions.as_ref()) else {
        return Ok(false);
    };
    let resolve = |kind, name: &_| host.world.resolve(kind, name);
    let fitted = given.iter().map(|(name, value)| {
        Ok((name.clone(), info.params.fit(&info.key, name, value, &resolve)?))
    });
    conditions.test(host, entity, row, &fitted.collect::<Result<_>>()?)
}
