//! An explanation as text.

use indexmap::{IndexMap, IndexSet};
use watchbill::{
    Happening, printable,
    tools::{
        Account, Cause, Explanation, Fate, Funnel, QueueEntry, Reason, RuleTurn, Skip, StepTurn,
    },
};

use crate::text::{Clock, count, grouped, listed};

/// How many orders of a queue, or finds of a search, are shown. `--json` has them all.
const MOST_ITEMS: usize = 6;

pub fn describe(explanation: &Explanation, clock: Clock) -> String {
    let mut page = Page { lines: Vec::new(), clock };
    page.explanation(explanation);
    page.lines.join("\n")
}

struct Page {
    lines: Vec<String>,
    clock: Clock,
}

impl Page {
    fn line(&mut self, depth: usize, text: impl AsRef<str>) {
        self.lines.push(format!("{}{}", "  ".repeat(depth), printable(text.as_ref())));
    }

    fn explanation(&mut self, explanation: &Explanation) {
        let Explanation { queue_before: before, queue_after: after, .. } = explanation;
        let [start, end] = [explanation.start, explanation.end].map(|time| self.clock.exact(time));
        self.line(0, &explanation.answer);
        self.line(0, format!("From {0} {start} to {0} {end}.", self.clock.unit));
        if before == after && !before.is_empty() {
            self.line(1, format!("queue, unchanged: {}", queue(before)));
        } else if before != after {
            self.line(1, format!("queue before: {}", queue(before)));
            self.line(1, format!("queue after:  {}", queue(after)));
        }
        if !explanation.parked_after.is_empty() {
            self.line(1, format!("parked:       {}", queue(&explanation.parked_after)));
        }
        self.line(0, "");

        // Steps with nothing to tell share a line at the end.
        let mut quiet = IndexMap::<_, IndexSet<&str>>::new();
        for step in &explanation.steps {
            let is_bare = step.rules.is_empty() && step.notes.is_empty() && step.queue.is_none();
            let heading = match &step.skipped {
                Some(Skip::NotVisited) if is_bare => "Left out by the `visit` of",
                Some(Skip::NoRules) if is_bare => "No rules for",
                None if is_bare => "No event or change of orders in",
                _ => {
                    self.step(step, after);
                    continue;
                }
            };
            quiet.entry(heading).or_default().insert(&step.step);
        }
        for (heading, steps) in quiet {
            self.line(0, format!("{heading}: {}", Vec::from_iter(steps).join(", ")));
        }
    }

    fn step(&mut self, step: &StepTurn, last_queue: &[QueueEntry]) {
        let times = if step.times > 1 { format!(" ({} times)", step.times) } else { String::new() };
        let why = step.skipped.as_ref().map(|skip| match skip {
            Skip::NotDue { every } => format!("it runs every {}", self.length(*every)),
            Skip::LeftToGame => "the game does this itself".into(),
            Skip::When(account) => format!("its `when` does not hold{}", place(account)),
            Skip::Select(account) => format!("its `select` does not hold{}", place(account)),
            Skip::NotVisited => "its `visit` leaves this one out".into(),
            Skip::PassEnded { by: Some(by) } => format!("the pass ended in the turn of {by}"),
            Skip::PassEnded { by: None } => "the pass ended before it began".into(),
            Skip::NoRules => "there is no rule to run".into(),
            Skip::Diverted { by } => format!("diverted by rule {by}, and no rule may interrupt"),
        });
        let why = why.map(|why| format!(": skipped, as {why}")).unwrap_or_default();
        self.line(0, format!("{}{times}{why}", step.step));
        if let Some(Skip::When(account) | Skip::Select(account)) = &step.skipped {
            self.account(1, account, true);
        }
        let tried = step.rules.iter().filter(|rule| rule.fate != Fate::Skipped);
        // Rules that were not reached, all for one reason, share a line.
        let same = |one: &&RuleTurn, next: &&RuleTurn| one.fate == next.fate && !was_reached(one);
        Vec::from_iter(tried).chunk_by(same).for_each(|rules| self.rules(rules));
        self.notes(1, &step.notes);
        if let Some(orders) = step.queue.as_ref().filter(|orders| *orders != last_queue) {
            self.line(1, format!("queue: {}", queue(orders)));
        }
    }

    fn rules(&mut self, rules: &[&RuleTurn]) {
        let Some(rule) = rules.first() else { return };
        let fate = match rule.fate {
            Fate::Kept => "acted".into(),
            Fate::Declined => "the order gave `false`".into(),
            Fate::ConditionFalse => "does not hold".into(),
            Fate::Fault => "failed, and was undone".into(),
            Fate::Dormant => "dormant, as no loaded pack has its order or condition".into(),
            Fate::Diverted => "may not interrupt the diversion".into(),
            Fate::Skipped => "skipped".into(),
            Fate::Stopped { by } => format!("not reached, as rule {by} ended the scan"),
            Fate::Ended => "not reached, as a script ended the scan".into(),
            Fate::AfterFault => "not reached, as a fault ended the scan".into(),
            Fate::Deleted => "deleted before its turn".into(),
        };
        let names = rules.iter().map(|rule| {
            let when = rule.when.as_ref().map(|when| format!(" when {when}")).unwrap_or_default();
            format!("{}. {}{when}", rule.priority, rule.order)
        });
        let deciding = match rule.fate {
            Fate::Kept => rule.condition.as_ref().or(rule.body.as_ref()),
            _ => rule.body.as_ref().or(rule.condition.as_ref()),
        };
        let place = deciding.map(place).unwrap_or_default();
        self.line(1, format!("{}: {fate}{place}", Vec::from_iter(names).join(", ")));
        rule.condition.iter().for_each(|account| self.account(2, account, true));
        rule.body.iter().for_each(|account| self.account(2, account, rule.fate != Fate::Kept));
        self.notes(2, &rule.notes);
    }

    fn account(&mut self, depth: usize, account: &Account, with_reasons: bool) {
        account.searches.iter().for_each(|search| self.search(depth, search));
        if with_reasons {
            self.reasons(depth, &account.reasons, None, true);
        }
        // A route that crosses nothing is plain from the queue.
        for route in &account.routes {
            let text = match route.distance {
                None => "there is none".into(),
                Some(_) if route.through.is_empty() => continue,
                Some(length) => {
                    format!("through {}, {} long", route.through.join(", "), grouped(length))
                }
            };
            self.line(depth, format!("route to {}: {text}", route.to));
        }
    }

    /// Where several tests all had a say, what is behind each is left to `--json`.
    fn reasons(&mut self, depth: usize, reasons: &[Reason], member: Option<&str>, deep: bool) {
        for reason in reasons {
            let member = reason.member.as_deref().or(member);
            let inner = &reason.because;
            let is_spelt_out = inner.iter().all(|inner| reason.place.contains(&inner.place));
            let are_operands = inner.len() > 1 && inner.iter().all(|inner| inner.member.is_none());
            let mut depth = depth;
            if is_spelt_out && !inner.is_empty() {
                self.reasons(depth, inner, member, deep && !are_operands);
            } else {
                let member = member.map(|member| format!("{member}: ")).unwrap_or_default();
                let sides = reason.compared.as_ref().map(|sides| format!(": {sides}"));
                let Reason { text, value, .. } = reason;
                self.line(
                    depth,
                    format!("{member}`{text}` is {value}{}", sides.unwrap_or_default()),
                );
                if !deep {
                    continue;
                }
                depth += 1;
                self.reasons(depth, inner, None, true);
            }
            if reason.more_members > 0 {
                self.line(depth, format!("and {} more", reason.more_members));
            }
        }
    }

    fn search(&mut self, depth: usize, search: &Funnel) {
        let systems = search.systems.map(|systems| format!(" in {}", count(systems, "system")));
        let found = match (&search.found, &search.then_found[..]) {
            (None, _) => "found nothing".into(),
            (Some(found), []) => format!("found {found}"),
            (Some(found), more) => {
                format!("found {found}, then {}", listed(more.iter(), MOST_ITEMS))
            }
        };
        let Funnel { function, candidates, sought, .. } = search;
        let systems = systems.unwrap_or_default();
        self.line(depth, format!("{function} of {candidates} {sought}{systems}: {found}"));
        let width = candidates.to_string().len();
        for removal in &search.removed {
            let cause = match &removal.cause {
                Cause::Test { text, gave: false, .. } => format!("fail `{text}`"),
                Cause::Test { text, gave: true, .. } => format!("meet `{text}`"),
                Cause::Beyond { limit } => format!("beyond {}", grouped(*limit)),
                Cause::NoRoute => "with no route".into(),
            };
            self.line(depth + 1, format!("{:width$} {cause}", removal.count));
        }
        if search.left > 0 && !search.removed.is_empty() {
            self.line(depth + 1, format!("{:width$} left", search.left));
        }
    }

    fn notes(&mut self, depth: usize, notes: &[Happening]) {
        for note in notes {
            let text = match note {
                Happening::Event { text, .. } => format!("event: {}", text.trim_end()),
                Happening::Worked { action, seconds, distance } => {
                    let moved =
                        (*distance > 0.0).then(|| format!(", moving {}", grouped(*distance)));
                    format!("{} on {action}{}", self.length(*seconds), moved.unwrap_or_default())
                }
                Happening::Finished { action, target, failure } => {
                    let order = QueueEntry {
                        action: action.clone(),
                        target: target.clone(),
                        stalled: false,
                    };
                    failure.as_ref().map_or(format!("done: {order}"), |why| {
                        format!("failed: {order}, as {why}")
                    })
                }
                Happening::Resumed => "the parked queue came back".into(),
                Happening::Printed(text) => format!("printed: {text}"),
                Happening::Fault(fault) => format!("fault: {}", fault.error.message()),
                _ => continue,
            };
            self.line(depth, text);
        }
    }

    fn length(&self, seconds: f64) -> String {
        let amount = self.clock.exact(seconds);
        format!("{amount} {}{}", self.clock.unit, if amount == "1" { "" } else { "s" })
    }
}

fn was_reached(rule: &RuleTurn) -> bool {
    matches!(rule.fate, Fate::Kept | Fate::Declined | Fate::ConditionFalse | Fate::Fault)
}

fn place(account: &Account) -> String {
    account.decided_at.as_ref().map(|place| format!("  ({place})")).unwrap_or_default()
}

pub fn queue(orders: &[QueueEntry]) -> String {
    if orders.is_empty() { "empty".into() } else { listed(orders.iter(), MOST_ITEMS) }
}
