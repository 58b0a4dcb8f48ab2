//! Wraps the host's searches and routes, so that a probed script tells how each went.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Listener, Mode,
    findings::{Cause, Funnel, Removal, Way},
    sites::{Role, Shape},
    tracer::{Finding, Tracer},
};
use crate::{
    host::{Api, Body, Collection, Func, Host, Navigator, Param},
    pack::{Entity, KindId, Result, Text, Value},
};

/// What a run's searches and routes have come to so far.
#[derive(Default)]
pub(super) struct Searches {
    /// Each with the sites that led to it.
    pub funnels: Vec<(Vec<usize>, Funnel)>,
    pub ways: Vec<Way>,
    /// What each `near` gave, which no longer says what it came from.
    narrowed: Vec<Narrowed>,
}

struct Narrowed {
    result: Arc<Collection>,
    kind: Option<KindId>,
    candidates: usize,
    range: f64,
}

/// The same functions, of which those that search or route also report.
pub(super) fn reporting(api: &Api) -> Api {
    let mut api = api.clone();
    for function in &mut api.functions {
        let name = function.name;
        let searches =
            function.topic == "Searches" || matches!(name, "min_by" | "max_by" | "find" | "first");
        function.body = match function.body.clone() {
            Body::Reads(body) if searches => Body::Reads(Arc::new(move |host, args| {
                Listener::with(|listener| listener.search(host, name, args, || body(host, args)))
            })),
            Body::Writes(body) if name == "route_to" => {
                Body::Writes(Arc::new(move |host, args| {
                    Listener::with(|listener| {
                        let way = listener.in_mode(Mode::Deaf, || way(host, args));
                        listener.searches.borrow_mut().ways.extend(way);
                        listener.in_mode(Mode::Deaf, || body(host, args))
                    })
                }))
            }
            body => body,
        };
    }
    api
}

fn argument<T: Param>(host: &Host, args: &[&Value], index: usize) -> Option<T> {
    T::from_value(host, args.get(index)?).ok()?
}

fn way(host: &Host, args: &[&Value]) -> Option<Way> {
    let (traveller, target) = (argument(host, args, 0)?, argument(host, args, 1)?);
    let links = argument::<Arc<Collection>>(host, args, 2);
    let from = host.place_after(traveller, usize::MAX).ok()?;
    let route = Navigator::new(host, traveller, from, links.as_deref()).ok()?.route(target).ok()?;
    let ends = route.iter().flat_map(|route| &route.links);
    let through =
        ends.filter_map(|(_, end)| Some(host.label(host.world.system_of(*end)?))).collect();
    Some(Way { to: host.label(target), distance: route.map(|route| route.distance), through })
}

/// A search that has been made.
struct Made<'a> {
    name: &'static str,
    args: &'a [&'a Value],
    list: &'a Collection,
    /// The systems that it looked in.
    systems: Vec<Entity>,
    found: Option<Entity>,
}

impl Listener {
    fn search(
        &self,
        host: &Host,
        name: &'static str,
        args: &[&Value],
        search: impl FnOnce() -> Result<Value>,
    ) -> Result<Value> {
        // A search in a closure is made for each member, and is part of that member's test.
        let path: Vec<_> = self.tracer.borrow().path().collect();
        let is_closure =
            |site: &usize| self.tracer.borrow().sites[*site].mark.role == Role::Closure;
        let is_own = self.mode.get() == Mode::Following && !path.iter().any(is_closure);
        let list = is_own.then(|| argument::<Arc<Collection>>(host, args, 0)).flatten();
        let is_lookup =
            |list: &Arc<Collection>| matches!(name, "find" | "first") && list.filters.is_empty();
        let Some(list) = list.filter(|list| !is_lookup(list)) else { return search() };

        let (result, systems) = host.noting_systems(|| self.in_mode(Mode::Deaf, search));
        let result = result?;
        if name == "near" {
            let narrowed = narrowed(host, args, &list, &result);
            self.searches.borrow_mut().narrowed.extend(narrowed);
            return Ok(result);
        }
        let found = result.as_entity();
        let label = found.map(|found| self.in_mode(Mode::Deaf, || host.label(found)));
        // Counting is slow and repeats say little, so a search made again is counted only if its luck changes.
        if let Some((_, earlier)) =
            self.searches.borrow_mut().funnels.iter_mut().rfind(|(known, _)| *known == path)
            && earlier.found.is_some() == found.is_some()
        {
            earlier.then_found.extend(label);
            return Ok(result);
        }
        let made = Made { name, args, list: &list, systems, found };
        if let Some(funnel) = self.in_mode(Mode::Counting, || self.funnel(host, &made)) {
            let place = path.last().map(|site| (&self.tracer.borrow().sites[*site].span).into());
            let funnel = Funnel { place, found: label, ..funnel };
            self.searches.borrow_mut().funnels.push((path, funnel));
        }
        Ok(result)
    }

    fn funnel(&self, host: &Host, made: &Made) -> Option<Funnel> {
        let Made { name, args, list, systems, found } = made;
        let crosses = matches!(*name, "nearest_elsewhere" | "nearest_anywhere");
        let candidates = host.meter.uncounted(|| candidates(host, made, crosses))?;
        let own_test = argument::<Func>(host, args, 1).filter(|_| *name == "find");
        let tests: Vec<_> = list.filters.iter().chain(&own_test).collect();

        let (mut by_test, mut left) = (BTreeMap::new(), Vec::new());
        for &candidate in &candidates {
            let failed = tests.iter().enumerate().find_map(|(index, test)| {
                let depth = self.tracer.borrow_mut().enter(None, Value::None);
                let passes = host.meter.uncounted(|| test.test(host, candidate));
                let findings = self.tracer.borrow_mut().gather(depth);
                // The search had no need to test this one, or it would have failed itself.
                (passes == Ok(false)).then_some((index, findings))
            });
            match failed {
                Some((index, findings)) => {
                    let culprit = culprit(&self.tracer.borrow(), &findings);
                    *by_test.entry((index, culprit)).or_insert(0) += 1;
                }
                None => left.push(candidate),
            }
        }

        let (searches, tracer) = (self.searches.borrow(), self.tracer.borrow());
        let narrowed = searches.narrowed.iter().find(|near| near.result.has_items_of(list));
        let total = narrowed.map_or(candidates.len(), |near| near.candidates);
        let mut removed = Vec::new();
        let mut remove =
            |count, cause| removed.extend((count > 0).then_some(Removal { count, cause }));
        if let Some(near) = narrowed {
            remove(total.saturating_sub(candidates.len()), Cause::Beyond { limit: near.range });
        }
        for ((index, (steps, gave)), count) in by_test {
            let site = steps.last().map(|(_, site)| &tracer.sites[*site]);
            let text =
                site.map_or(format!("filter {}", index + 1).into(), |site| site.text.clone());
            remove(count, Cause::Test { text, place: site.map(|site| (&site.span).into()), gave });
        }
        let (kind, passed) = (narrowed.and_then(|near| near.kind), left.len());
        drop((searches, tracer));
        if let Some(limit) = argument::<f64>(host, args, 3) {
            let (traveller, from) = (argument(host, args, 1)?, argument(host, args, 2)?);
            let navigator = Navigator::new(host, traveller, from, None).ok()?;
            let distance = |one| host.point_of(one).map_or(0.0, |at| navigator.distance_here(at));
            left.retain(|one| distance(*one) < limit);
            remove(passed - left.len(), Cause::Beyond { limit });
        } else if crosses && found.is_none() {
            remove(std::mem::take(&mut left).len(), Cause::NoRoute);
        }
        let kind = kind.or(list.member_kind(&host.world.schema));
        Some(Funnel {
            function: name,
            place: None,
            sought: noun(host, kind.or(candidates.first().map(|first| first.kind())), total),
            candidates: total,
            systems: (crosses && found.is_some()).then_some(systems.len()),
            removed,
            left: left.len(),
            found: None,
            then_found: Vec::new(),
        })
    }
}

fn narrowed(host: &Host, args: &[&Value], list: &Collection, result: &Value) -> Option<Narrowed> {
    let system = host.world.system_of(argument(host, args, 1)?)?;
    let count = || Some(list.candidates(host, Some(&system)).ok()?.count());
    Some(Narrowed {
        result: argument(host, &[result], 0)?,
        kind: list.member_kind(&host.world.schema),
        candidates: host.meter.uncounted(count)?,
        range: argument(host, args, 2)?,
    })
}

/// Those in the systems that it looked in. If it crossed the network in vain, those beyond its reach too.
fn candidates(host: &Host, made: &Made, crosses: bool) -> Option<Vec<Entity>> {
    let within = |system| made.list.candidates(host, system).ok();
    if made.name.starts_with("nearest") && !(crosses && made.found.is_none()) {
        return Some(made.systems.iter().filter_map(|one| within(Some(one))).flatten().collect());
    }
    let traveller = argument(host, made.args, 1).filter(|_| made.name == "nearest_elsewhere");
    let home = traveller.and_then(|traveller| host.world.system_of(traveller));
    Some(within(None)?.filter(|one| home.is_none() || host.world.system_of(*one) != home).collect())
}

/// The way to the test that ruled a candidate out, as offsets that sort as written and their sites,
/// and what the test gave. A call is followed for as long as one test inside it is to blame.
fn culprit(tracer: &Tracer, findings: &[Finding]) -> (Vec<(usize, usize)>, bool) {
    let (mut steps, mut gave, mut next) = (Vec::new(), false, findings.last());
    while let Some(finding) = next {
        let site = &tracer.sites[finding.site];
        steps.push((site.span.range().start, finding.site));
        gave = finding.value == Value::Bool(true);
        next = match (site.mark.shape, &finding.because[..]) {
            (Shape::Plain | Shape::Variable(_), [only]) if only.member == Value::None => Some(only),
            _ => None,
        };
    }
    (steps, gave)
}

fn noun(host: &Host, kind: Option<KindId>, count: usize) -> Text {
    let schema = &host.world.schema;
    let Some(kind) = kind.map(|kind| &schema[kind]) else { return "candidates".into() };
    if count == 1 {
        return kind.name.clone();
    }
    let plural = kind.site.map(|site| schema[site.listed].name.clone());
    plural
        .filter(|plural| !plural.is_empty())
        .unwrap_or_else(|| format!("of `{}`", kind.name).into())
}
