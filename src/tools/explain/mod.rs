//! Why an entity does or does not act in the next increment.

mod observer;
mod turns;

use self::observer::Observer;
pub use self::turns::{Explanation, Fate, QueueEntry, RuleTurn, Skip, StepTurn};
use crate::{
    Happening, Runtime,
    pack::{Entity, Result},
};

/// Plays the next increment, of so many seconds, on a copy of the world, and tells what came of
/// one entity in it and why.
///
/// ```
/// # use watchbill::{Loader, Runtime, tools};
/// # let mut game = Runtime::new(Loader::new().load()?)?;
/// # game.load_demo()?;
/// let body = game.find("body", "Earth")?;
/// let explanation = tools::explain(&game, body, 86_400.0)?;
/// assert_eq!(explanation.answer, "Earth did not act: no step of the schedule is for a `body`.");
/// # Ok::<(), watchbill::Error>(())
/// ```
pub fn explain(runtime: &Runtime, entity: Entity, seconds: f64) -> Result<Explanation> {
    let (world, mut copy) = (&runtime.host.world, runtime.fork());
    let entity = world.live(entity)?;
    let mut observer = Observer::new(&runtime.program, entity)?;
    let records = copy.advance_watched(seconds, &mut |host, moment| observer.see(host, moment))?;
    let after = &copy.host;
    let mut explanation = Explanation {
        answer: String::new(),
        kind: world.schema[entity.kind()].name.clone(),
        id: entity.id(),
        name: runtime.label(entity),
        start: world.time,
        end: after.world.time,
        queue_before: QueueEntry::queue(&runtime.host, entity),
        queue_after: QueueEntry::queue(after, entity),
        parked_after: QueueEntry::list(after, entity, |fields| fields.parked),
        deleted: !after.world.holds(entity),
        steps: observer.finish(&records),
    };
    explanation.answer = answer(&explanation);
    Ok(explanation)
}

fn answer(explanation: &Explanation) -> String {
    let Explanation { name, kind, steps, .. } = explanation;
    let rules = || steps.iter().flat_map(|step| step.rules.iter().map(move |rule| (step, rule)));
    let with_fate = |fate: Fate| {
        let chosen = rules().filter(|(_, rule)| rule.fate == fate);
        let named = chosen.map(|(step, rule)| {
            let when = rule.when.as_ref().filter(|_| fate != Fate::Fault);
            let when = when.map(|when| format!(", as `{when}` holds"));
            format!("`{}` in `{}`{}", rule.order, step.step, when.unwrap_or_default())
        });
        Vec::from_iter(named.collect::<indexmap::IndexSet<_>>()).join("; ")
    };
    let [kept, declined, failed] = [Fate::Kept, Fate::Declined, Fate::Fault].map(with_fate);
    let notes = || steps.iter().flat_map(|step| &step.notes);
    let busy =
        notes().any(|note| matches!(note, Happening::Worked { .. } | Happening::Finished { .. }));

    let mut answer = match explanation.queue_before.first() {
        _ if !kept.is_empty() => format!("{name} acted on {kept}."),
        Some(order) if busy => format!("{name} went on with `{order}`, and no rule changed that."),
        _ if steps.is_empty() => {
            format!("{name} did not act: no step of the schedule is for a `{kind}`.")
        }
        _ if busy || steps.iter().any(|step| step.queue.is_some()) => {
            format!("{name} acted on no rule, but a script changed its orders.")
        }
        _ if !declined.is_empty() => format!("{name} did not act: nothing came of {declined}."),
        _ if rules().any(|(_, rule)| rule.fate == Fate::ConditionFalse) => {
            format!("{name} did not act: no condition that was tested holds.")
        }
        _ if failed.is_empty() => format!("{name} did not act: no rule was tried."),
        _ => format!("{name} did not act."),
    };
    if !failed.is_empty() {
        answer += &format!(" A script failed in the rule for {failed}.");
    }
    if explanation.deleted {
        answer += " It was deleted.";
    } else if let Some(order) = explanation.queue_after.first().filter(|order| order.stalled) {
        answer += &format!(" It is unable to move for `{order}`.");
    }
    answer
}
