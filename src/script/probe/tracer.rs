//! Hears from the probes as a script runs, and keeps only what decided each value.

use rustc_hash::FxHashMap;

use super::{
    findings::Reason,
    sites::{Role, Shape, Site},
};
use crate::{host::Host, pack::Value};

/// How many members are shown when all of them had a say.
const MEMBERS: usize = 3;

/// A [`Reason`] that is not yet in words.
#[derive(Clone, Default)]
pub(super) struct Finding {
    pub site: usize,
    pub value: Value,
    sides: Vec<Value>,
    pub member: Value,
    pub because: Vec<Finding>,
    more_members: usize,
}

/// An expression that is being worked out.
#[derive(Default)]
struct Frame {
    /// Nothing for the frame that gathers a whole run.
    site: Option<usize>,
    member: Value,
    /// Each with its site, since `in` works out its right side first.
    sides: Vec<(usize, Value)>,
    found: Vec<Finding>,
    calls: Calls,
}

/// The answers of the closures that an expression has called.
#[derive(Default)]
struct Calls {
    /// How many members before the last had `false`, and how many `true`.
    counts: [usize; 2],
    first: Vec<Finding>,
    last: Option<(Value, bool, Vec<Finding>)>,
}

impl Calls {
    fn add(&mut self, member: Value, answer: bool, mut found: Vec<Finding>) {
        // Of several tests of one member, the last has the say.
        if self.last.as_ref().is_some_and(|(last, ..)| *last != member) {
            self.count_last();
        }
        found.iter_mut().for_each(|finding| finding.member = member.clone());
        self.last = Some((member, answer, found));
    }

    fn count_last(&mut self) {
        let Some((_, answer, found)) = self.last.take() else { return };
        if self.counts.iter().sum::<usize>() < MEMBERS {
            self.first.extend(found);
        }
        self.counts[usize::from(answer)] += 1;
    }

    /// The member that ended the matter by answering differently, or else the first few and how many more.
    fn deciding(mut self) -> (Vec<Finding>, usize) {
        match self.last {
            Some((_, answer, found)) if self.counts[usize::from(answer)] == 0 => (found, 0),
            _ => {
                self.count_last();
                (self.first, self.counts.iter().sum::<usize>().saturating_sub(MEMBERS))
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Tracer {
    pub sites: Vec<Site>,
    frames: Vec<Frame>,
    /// What each condition and variable last came to, by site.
    held: FxHashMap<usize, Finding>,
}

impl Tracer {
    /// Opens a frame, and gives what [`Self::leave`] or [`Self::gather`] needs to close it.
    pub fn enter(&mut self, site: Option<usize>, member: Value) -> usize {
        self.frames.push(Frame { site, member, ..Frame::default() });
        self.frames.len() - 1
    }

    /// The sites being worked out, the outermost first.
    pub fn path(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.frames.iter().filter_map(|frame| frame.site)
    }

    pub fn site_at(&self, depth: usize) -> Option<&Site> {
        self.sites.get(self.frames.get(depth)?.site?)
    }

    /// Whether the inside of a flag that is read now could account for anything.
    pub fn wants_insides(&self) -> bool {
        self.path().next_back().map(|site| &self.sites[site].mark).is_some_and(|mark| {
            matches!(mark.shape, Shape::Plain | Shape::Not)
                && !matches!(mark.role, Role::Side | Role::Aside)
        })
    }

    /// Takes a frame off, with any that a `break` or a caught error left open above it.
    fn close(&mut self, depth: usize) -> Option<Frame> {
        let mut closed = self.frames.drain(depth.min(self.frames.len())..);
        let mut frame = closed.next()?;
        frame.found.extend(closed.flat_map(|open| open.found));
        Some(frame)
    }

    /// Closes a frame that has no site, and gives what decided in it.
    pub fn gather(&mut self, depth: usize) -> Vec<Finding> {
        let Frame { mut found, calls, .. } = self.close(depth).unwrap_or_default();
        found.extend(calls.deciding().0);
        found
    }

    pub fn leave(&mut self, depth: usize, value: Value) {
        let Some(frame @ Frame { site: Some(site), .. }) = self.close(depth) else { return };
        let (role, answer) = (self.sites[site].mark.role, value.as_bool());
        match (role, self.frames.last_mut(), answer) {
            (Role::Side, Some(outer), _) => outer.sides.push((site, value)),
            (Role::Closure, Some(outer), Some(answer)) => {
                outer.calls.add(frame.member, answer, frame.found);
            }
            (Role::Held, ..) => _ = self.held.insert(site, self.reduce(site, frame, value)),
            (Role::Test, ..) => {
                let finding = self.reduce(site, frame, value);
                self.report([finding]);
            }
            (Role::Result | Role::Return, _, Some(_)) => {
                let mark = &self.sites[site].mark;
                let guards = mark.guards.iter().filter_map(|guard| self.held.get(guard));
                let mut found: Vec<_> = guards.cloned().collect();
                if found.is_empty() || mark.shape != Shape::Literal {
                    found.push(self.reduce(site, frame, value.clone()));
                }
                self.finish_with(site, found, value);
            }
            (Role::Return, ..) => self.finish_with(site, Vec::new(), value),
            _ => {}
        }
    }

    fn report(&mut self, found: impl IntoIterator<Item = Finding>) {
        if let Some(frame) = self.frames.last_mut() {
            frame.found.extend(found);
        }
    }

    /// A `return` skips the probes of the expressions that it is written in, so it closes them.
    fn finish_with(&mut self, site: usize, found: Vec<Finding>, value: Value) {
        while self.sites[site].mark.role == Role::Return {
            let (depth, inner) = (self.frames.len().saturating_sub(1), &self.sites[site].span);
            let surrounds = |outer: &&Site| {
                let (range, inner_range) = (outer.span.range(), inner.range());
                outer.span.file() == inner.file()
                    && range.start < inner_range.start
                    && range.end >= inner_range.end
            };
            match self.site_at(depth).filter(surrounds).map(|outer| outer.mark.role) {
                Some(Role::Closure) => {
                    self.report(found);
                    return self.leave(depth, value);
                }
                Some(_) => self.frames.truncate(depth),
                None => break,
            }
        }
        // Closures that a `for` loop called on the way are not what decided.
        if let Some(frame) = self.frames.last_mut() {
            frame.calls = Calls::default();
        }
        self.report(found);
    }

    fn reduce(&self, site: usize, frame: Frame, value: Value) -> Finding {
        let Frame { mut sides, found: mut because, calls, .. } = frame;
        sides.sort_by_key(|(site, _)| *site);
        let sides = sides.into_iter().map(|(_, value)| value).collect();
        let mut more_members = 0;
        match (self.sites[site].mark.shape, value.as_bool()) {
            (Shape::And, Some(false)) | (Shape::Or, Some(true)) => {
                if let Some(last) = because.pop() {
                    return last;
                }
            }
            (Shape::Compare(_), _) | (_, None) => because.clear(),
            (Shape::Variable(source), _) => because.extend(self.held.get(&source).cloned()),
            _ => {
                let members;
                (members, more_members) = calls.deciding();
                because.extend(members);
            }
        }
        because.retain(|inner| self.sites[inner.site].mark.shape != Shape::Literal);
        Finding { site, value, sides, member: Value::None, because, more_members }
    }

    pub fn reason(&self, host: &Host, finding: &Finding) -> Reason {
        let site = &self.sites[finding.site];
        let compared = match (site.mark.shape, &finding.sides[..]) {
            (Shape::Compare(operator), [left, right]) => {
                // Rounding must not make two numbers look the same.
                let exact = left != right && shown(host, left, false) == shown(host, right, false);
                let [left, right] = [left, right].map(|side| shown(host, side, exact));
                Some(format!("{left} {operator} {right}"))
            }
            _ => None,
        };
        Reason {
            text: site.text.clone(),
            place: (&site.span).into(),
            value: shown(host, &finding.value, false),
            compared,
            member: (finding.member != Value::None).then(|| host.show(&finding.member)),
            because: finding.because.iter().map(|inner| self.reason(host, inner)).collect(),
            more_members: finding.more_members,
        }
    }

    /// Forgets a run that is over.
    pub fn reset(&mut self) {
        self.frames.clear();
        self.held.clear();
    }
}

/// How many items of a list are shown.
pub(super) const ITEMS: usize = 5;

fn shown(host: &Host, value: &Value, exact: bool) -> String {
    match value {
        Value::Float(number) if exact || number.fract() == 0.0 => number.to_string(),
        Value::Float(number) => ((number * 1e3).round() / 1e3).to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::List(items) => {
            let first = items.iter().take(ITEMS).map(|item| shown(host, item, exact));
            let rest = (items.len() > ITEMS).then(|| "..".into());
            format!("[{}]", first.chain(rest).collect::<Vec<_>>().join(", "))
        }
        _ => host.show(value),
    }
}
