//! Distances, searches and routes.

use std::sync::Arc;

use super::Api;
use crate::{
    host::{Collection, Host, Navigator},
    pack::{Entity, Map, Result, Value, bail},
    world::Point,
};

pub(super) fn define(api: &mut Api) {
    api.topic = "Searches";
    api.reads(
        "near(list, place, range)",
        "Those that are now no further than `range` from a place, in a straight line. A crowded system is indexed.",
        |host: &Host, list: Arc<Collection>, place: Entity, range: f64| {
            let (centre, system) = (point(host, place)?, host.world.system_of(place));
            host.near(&list, system.unwrap_or(place), centre, range).map(Arc::new)
        },
    );
    api.reads(
        "nearest(list, traveller)",
        "The nearest in the traveller's system, counting the short cuts that it uses.",
        |host: &Host, list: Arc<Collection>, traveller: Entity| {
            nearest(host, &list, traveller, traveller, f64::INFINITY)
        },
    );
    api.reads(
        "nearest(list, traveller, from)",
        "The same, as if the traveller were at `from`.",
        |host: &Host, list: Arc<Collection>, traveller: Entity, from: Entity| {
            nearest(host, &list, traveller, from, f64::INFINITY)
        },
    );
    api.reads(
        "nearest(list, traveller, from, limit)",
        "The same, among those strictly nearer than `limit`.",
        |host: &Host, list: Arc<Collection>, traveller: Entity, from: Entity, limit: f64| {
            nearest(host, &list, traveller, from, limit)
        },
    );
    api.reads("nearest_elsewhere(list, traveller)",
        "The nearest in another system: fewest transits, then least travel, then lowest id. The list may be of systems.",
        |host: &Host, list: Arc<Collection>, traveller: Entity| beyond(host, &list, traveller, None, false),
    );
    api.reads(
        "nearest_elsewhere(list, traveller, links)",
        "The same, crossing only the given links.",
        |host: &Host, list: Arc<Collection>, traveller: Entity, links: Arc<Collection>| {
            beyond(host, &list, traveller, Some(&links), false)
        },
    );
    api.reads(
        "nearest_anywhere(list, traveller)",
        "`nearest`, or failing that `nearest_elsewhere`.",
        |host: &Host, list: Arc<Collection>, traveller: Entity| {
            beyond(host, &list, traveller, None, true)
        },
    );
    api.reads(
        "nearest_anywhere(list, traveller, links)",
        "The same, crossing only the given links.",
        |host: &Host, list: Arc<Collection>, traveller: Entity, links: Arc<Collection>| {
            beyond(host, &list, traveller, Some(&links), true)
        },
    );

    api.topic = "Distances and routes";
    api.reads(
        "distance(from, to)",
        "The straight line. Between systems it is infinite.",
        |host: &Host, from: Entity, to: Entity| {
            let distance = point(host, from)?.distance(point(host, to)?);
            Ok(if host.world.system_of(from) == host.world.system_of(to) {
                distance
            } else {
                f64::INFINITY
            })
        },
    );
    api.reads(
        "travel_distance(traveller, to)",
        "The lesser of the straight line and the best short cut. Between systems it is infinite.",
        |host: &Host, traveller: Entity, to: Entity| {
            travel_distance(host, traveller, traveller, to)
        },
    );
    api.reads(
        "travel_distance(traveller, from, to)",
        "The same, as if the traveller were at `from`.",
        travel_distance,
    );
    api.reads(
        "route(traveller, target)",
        "What the way to a place or a system would cost: `#{transits, distance, links}`.",
        |host: &Host, traveller: Entity, target: Entity| route(host, traveller, target, None),
    );
    api.reads(
        "route(traveller, target, links)",
        "The same, crossing only the given links.",
        |host: &Host, traveller: Entity, target: Entity, links: Arc<Collection>| {
            route(host, traveller, target, Some(&links))
        },
    );
    api.reads(
        "queue_end(traveller)",
        "The place where its queue leaves it, or the traveller itself.",
        |host: &Host, traveller: Entity| host.place_after(traveller, usize::MAX),
    );
    api.writes(
        "route_to(traveller, target)",
        "Queues the transits and short cuts from the queue's end towards a place or a system. Gives `false` if there is no way.",
        |host: &mut Host, traveller: Entity, target: Entity| route_to(host, traveller, target, None),
    );
    api.writes(
        "route_to(traveller, target, links)",
        "The same, crossing only the given links.",
        |host: &mut Host, traveller: Entity, target: Entity, links: Arc<Collection>| {
            route_to(host, traveller, target, Some(&links))
        },
    );
}

fn point(host: &Host, entity: Entity) -> Result<Point> {
    let Some(point) = host.point_of(entity) else {
        bail!("a `{}` has no position", host.world.schema[entity.kind()].name)
    };
    Ok(point)
}

fn nearest(
    host: &Host,
    list: &Collection,
    traveller: Entity,
    from: Entity,
    limit: f64,
) -> Result<Option<Entity>> {
    Navigator::new(host, traveller, from, None)?.nearest(list, limit)
}

fn beyond(
    host: &Host,
    list: &Collection,
    traveller: Entity,
    links: Option<&Collection>,
    here_first: bool,
) -> Result<Option<Entity>> {
    let navigator = Navigator::new(host, traveller, traveller, links)?;
    match here_first.then(|| navigator.nearest(list, f64::INFINITY)).transpose()?.flatten() {
        Some(found) => Ok(Some(found)),
        None => navigator.nearest_elsewhere(list),
    }
}

fn travel_distance(host: &Host, traveller: Entity, from: Entity, to: Entity) -> Result<f64> {
    let distance = Navigator::new(host, traveller, from, None)?.distance_here(point(host, to)?);
    Ok(if host.world.system_of(from) == host.world.system_of(to) {
        distance
    } else {
        f64::INFINITY
    })
}

fn route(
    host: &Host,
    traveller: Entity,
    target: Entity,
    links: Option<&Collection>,
) -> Result<Option<Arc<Map>>> {
    Ok(Navigator::new(host, traveller, traveller, links)?.route(target)?.map(|route| {
        let transits = Value::Int(route.links.len() as i64);
        let entries = [
            ("distance", route.distance.into()),
            ("links", route.links.iter().map(|(link, _)| *link).collect()),
            ("transits", transits),
        ];
        Arc::new(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }))
}

fn route_to(
    host: &mut Host,
    traveller: Entity,
    target: Entity,
    links: Option<&Collection>,
) -> Result<bool> {
    let end = host.world.list(traveller, host.world.queue_fields(traveller)?.queue).len();
    host.insert_route(traveller, end, target, links)
}
