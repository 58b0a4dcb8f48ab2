//! A run's summary as text.

use watchbill::{
    Profile,
    tools::{EntitySummary, EventSummary, FaultSummary, Flip, RuleSummary, Summary},
};

use crate::{
    output,
    text::{Clock, MOST_ROWS, count, grouped, listed, section},
};

pub fn describe(summary: &Summary, clock: Clock) -> String {
    let unit = clock.unit;
    let mut entities: Vec<_> = summary.entities().collect();
    let stalled = entities.iter().filter(|entity| entity.stalled).count();
    let faults = summary.faults().map(|fault| fault.count as usize).sum();
    if entities.len() > MOST_ROWS {
        entities.sort_by_key(|entity| !entity.stalled);
    }
    let idle = format!(">idle {unit}s");
    let columns = [">rules", ">diversions", &idle, ">distance", "system"];
    let columns = &columns[..if summary.travels { columns.len() } else { 2 }];
    let kind = heading(entities.iter().map(|entity| &*entity.kind));
    let sections = [
        section(
            "What each did",
            &[kind, "orders carried out"],
            entities.iter().map(|entity| deeds(entity)),
        ),
        section(
            "Where each is",
            &[&[kind], columns, &["next order"]].concat(),
            entities.iter().map(|entity| standing(entity, clock, columns.len())),
        ),
        section(
            "Rules fired",
            &["pass", "order", "when", ">ran", ">kept"],
            summary.rules().map(rule),
        ),
        section(
            "Events",
            &[&format!(">{unit}"), ">times", "text"],
            summary.events().map(|logged| event(logged, clock)),
        ),
        section(
            "Outcomes",
            &["outcome", ">value"],
            summary.outcomes.iter().map(|outcome| {
                vec![outcome.description.to_string(), outcome.value.map_or("-".into(), grouped)]
            }),
        ),
        flips(&summary.flips, "", clock),
        summary.profile.as_ref().map(profile).unwrap_or_default(),
    ];
    let stalled =
        if summary.travels { format!("{stalled} unable to move, ") } else { String::new() };
    let (start, end) = (clock.show(summary.start), clock.show(summary.end));
    format!(
        "{}From {unit} {start} to {unit} {end}: {stalled}{}.",
        sections.concat(),
        count(faults, "script fault")
    )
}

/// That of a column of names: their kind, if they are all of one.
fn heading<'a>(mut kinds: impl Iterator<Item = &'a str>) -> &'a str {
    kinds.next().filter(|first| kinds.all(|kind| kind == *first)).unwrap_or("entity")
}

pub fn diagnose_faults<'a>(faults: impl Iterator<Item = &'a FaultSummary>, clock: Clock) {
    for folded in faults.take(MOST_ROWS) {
        let mut error = folded.fault.to_error();
        if folded.subjects.len() > 1 {
            error = error.note(format!("also for {}", listed(folded.subjects.iter().skip(1), 3)));
        }
        let times = count(folded.count as usize, "time");
        output::diagnose(&error.note(format!(
            "it failed {times}, first in {} {}, and changed nothing",
            clock.unit,
            clock.show(folded.first)
        )));
    }
}

/// `run` says which run they are of, if there are several.
pub fn flips(flips: &[Flip], run: &str, clock: Clock) -> String {
    let kind = heading(flips.iter().map(|flip| &*flip.kind));
    let when = format!(">{}s", clock.unit);
    let row = |flip: &Flip| {
        let goal = format!("{} {}", flip.action, flip.target.as_deref().unwrap_or_default());
        let when = format!("{}-{}", clock.whole(flip.first), clock.whole(flip.last));
        let (name, order, by) = (&flip.name, &flip.order, &flip.called_off_by);
        vec![
            name.to_string(),
            order.to_string(),
            goal,
            by.to_string(),
            flip.times.to_string(),
            when,
        ]
    };
    section(
        &format!("Flipping between orders without progress{run}"),
        &[kind, "order", "never got to", "called off by", ">times", &when],
        flips.iter().map(row),
    )
}

fn profile(profile: &Profile) -> String {
    let timings =
        [("step", &profile.steps), ("rule", &profile.rules), ("script", &profile.scripts)].map(
            |(what, timings)| {
                let mut timings: Vec<_> = timings.iter().collect();
                timings.sort_by(|one, other| other.1.seconds.total_cmp(&one.1.seconds));
                let rows = timings.into_iter().map(|(name, timing)| {
                    let (total, each) =
                        (timing.seconds * 1e3, timing.seconds * 1e6 / timing.calls as f64);
                    vec![
                        name.clone(),
                        timing.calls.to_string(),
                        format!("{total:.2}"),
                        format!("{each:.2}"),
                    ]
                });
                section(
                    &format!("Time by {what}"),
                    &[what, ">calls", ">total ms", ">µs a call"],
                    rows,
                )
            },
        );
    let interpreted = profile.interpreted.iter().map(|(place, reason)| {
        vec![
            place.clone(),
            reason.message().into(),
            reason.span().map(ToString::to_string).unwrap_or_default(),
        ]
    });
    let interpreted = section("Left to Rhai", &["script or closure", "why", "where"], interpreted);
    let mut retried = Vec::from_iter(&profile.retried);
    retried.sort_by_key(|(_, times)| std::cmp::Reverse(**times));
    let retried = retried.into_iter().map(|(place, times)| vec![place.clone(), times.to_string()]);
    let retried = section("Handed back to Rhai", &["script", ">times"], retried);
    let (left, retries) =
        (count(profile.interpreted.len(), "script"), count(profile.retries as usize, "time"));
    format!(
        "{}{interpreted}{retried}{left} could not be lowered. Lowered code handed its work back to Rhai {retries}.\n\n",
        timings.concat()
    )
}

fn deeds(entity: &EntitySummary) -> Vec<String> {
    let mut done: Vec<_> = entity.done.iter().collect();
    done.sort_by_key(|(_, times)| std::cmp::Reverse(**times));
    let mut done: Vec<_> =
        done.into_iter().map(|(action, times)| format!("{action} ×{times}")).collect();
    done.extend((entity.failed > 0).then(|| format!("{} failed", entity.failed)));
    vec![entity.name.to_string(), if done.is_empty() { "none".into() } else { done.join(", ") }]
}

fn standing(entity: &EntitySummary, clock: Clock, columns: usize) -> Vec<String> {
    let next = match entity.queue.first() {
        _ if entity.deleted => "(deleted)".into(),
        Some(order) if entity.stalled => format!("UNABLE TO MOVE: {order}"),
        Some(order) => order.clone(),
        None => "none".into(),
    };
    let system = entity.system.as_deref().unwrap_or_default().into();
    let (rules, diversions) = (entity.rules_kept.to_string(), entity.diversions.to_string());
    let cells = [rules, diversions, clock.show(entity.idle), rounded(entity.distance), system];
    [&[entity.name.to_string()], &cells[..columns], &[next]].concat()
}

fn rule(rule: &RuleSummary) -> Vec<String> {
    let when = rule.when.as_deref().unwrap_or_default().into();
    vec![
        rule.pass.to_string(),
        rule.order.to_string(),
        when,
        rule.fired.to_string(),
        rule.kept.to_string(),
    ]
}

fn event(event: &EventSummary, clock: Clock) -> Vec<String> {
    let (first, last) = (clock.whole(event.first), clock.whole(event.last));
    let when = if first == last { first.to_string() } else { format!("{first}-{last}") };
    vec![when, event.count.to_string(), event.text.trim_end().into()]
}

/// To three figures or so: `950`, `12.5k`, `3.2bn`.
fn rounded(number: f64) -> String {
    let scale =
        [(1e9, "bn"), (1e6, "m"), (1e3, "k")].into_iter().find(|(scale, _)| number >= *scale);
    scale.map_or(format!("{number:.0}"), |(scale, suffix)| format!("{:.1}{suffix}", number / scale))
}
