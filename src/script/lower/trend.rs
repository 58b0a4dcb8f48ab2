//! Whether a condition can only become truer as its params move one way.

use rustc_hash::FxHashMap;

use super::{Given, Root, settle};
use crate::{
    expr::{Arithmetic, Closure, Comparison, Expr, Label, Local, Op, Ty},
    host::Fold,
    pack::{FieldId, Map, Schema, Value},
    script::sandbox::{Sandbox, Script},
};

/// How a value moves with the params: a number grows, a flag turns true, a collection gains members.
#[derive(Clone, Copy, PartialEq)]
enum Trend {
    Down,
    Flat,
    Up,
}

impl Trend {
    fn with(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Flat, trend) | (trend, Self::Flat) => Some(trend),
            _ => (self == other).then_some(self),
        }
    }

    fn reversed_if(self, is_reversed: bool) -> Self {
        match self {
            Self::Up if is_reversed => Self::Down,
            Self::Down if is_reversed => Self::Up,
            trend => trend,
        }
    }
}

/// What a body always gives with these params, if that is one constant.
pub(in crate::script) fn only_result(
    sandbox: &Sandbox,
    script: &Script,
    given: &[Given],
    writes: bool,
) -> Option<Value> {
    let (closure, _) = settle(sandbox, &Root::Body(script), given, writes, |_| {}).ok()?;
    closure.body.only_result().cloned()
}

/// Whether a condition holds with the params `other` whenever it does with those that it is given.
pub(in crate::script) fn implies(
    sandbox: &Sandbox,
    script: &Script,
    given: &[Given],
    [own, other]: [&Map; 2],
) -> Option<bool> {
    let (mut open, mut locals) = (Vec::new(), FxHashMap::default());
    for (name, value) in own.iter().filter(|(name, value)| other.get(*name) != Some(value)) {
        let (from, to) = (value.as_float()?, other.get(name)?.as_float()?);
        let local = Local(usize::MAX - open.len());
        let trend = Trend::Up.reversed_if(to < from);
        locals.insert(local, Known { trend, is_positive: from.min(to) >= 0.0 });
        open.push((name.clone(), Op::Local(local).typed(Ty::of_value(value, &sandbox.schema))));
    }
    let root = Root::Body(script);
    let (closure, _) = settle(sandbox, &root, given, false, |it| it.open = open.clone()).ok()?;
    let (facts, exits) = Default::default();
    let mut tracer = Tracer { schema: &sandbox.schema, params: own, locals, facts, exits };
    Some(tracer.call(&closure)? != Trend::Down)
}

#[derive(Clone, Copy)]
struct Known {
    trend: Trend,
    /// Whether it is never below zero.
    is_positive: bool,
}

/// A variable, and the fields that are followed from it.
type Path = (Local, Vec<FieldId>);

/// Each method gives nothing if it cannot tell. The rule itself is a variable that it has never
/// seen, so that holds of any condition that looks at its own rule.
struct Tracer<'a> {
    schema: &'a Schema,
    params: &'a Map,
    locals: FxHashMap<Local, Known>,
    /// What the tests on the way here have shown not to be below zero.
    facts: Vec<Path>,
    /// How what is sent to each label moves.
    exits: FxHashMap<Label, Trend>,
}

impl Tracer<'_> {
    fn call(&mut self, closure: &Closure) -> Option<Trend> {
        self.locals.insert(closure.param, Known { trend: Trend::Flat, is_positive: false });
        self.trend(&closure.body)
    }

    fn flat<'e>(&mut self, parts: impl IntoIterator<Item = &'e Expr>) -> Option<Trend> {
        parts.into_iter().all(|part| self.trend(part) == Some(Trend::Flat)).then_some(Trend::Flat)
    }

    fn together<'e>(&mut self, parts: impl IntoIterator<Item = &'e Expr>) -> Option<Trend> {
        parts.into_iter().try_fold(Trend::Flat, |trend, part| trend.with(self.trend(part)?))
    }

    fn exit(&mut self, label: Label, trend: Trend) -> Option<Trend> {
        let known = self.exits.entry(label).or_insert(Trend::Flat);
        *known = known.with(trend)?;
        Some(Trend::Flat)
    }

    fn trend(&mut self, expr: &Expr) -> Option<Trend> {
        match &expr.op {
            // The params as a whole have not been opened.
            Op::Const(Value::Map(map)) if std::ptr::eq(&**map, self.params) => None,
            Op::Local(local) => Some(self.locals.get(local)?.trend),
            Op::Store(local, _, value) => {
                let known = Known { trend: self.trend(value)?, is_positive: false };
                let moves =
                    |earlier: Known| earlier.trend != Trend::Flat || known.trend != Trend::Flat;
                self.facts.retain(|(root, _)| root != local);
                (!self.locals.insert(*local, known).is_some_and(moves)).then_some(Trend::Flat)
            }
            Op::Block(parts) => parts.iter().try_fold(Trend::Flat, |_, part| self.trend(part)),
            Op::If(parts) => self.branch(parts),
            Op::Labelled(label, body) => {
                self.trend(body)?.with(self.exits.remove(label).unwrap_or(Trend::Flat))
            }
            Op::Jump(label, value) => self.trend(value).and_then(|trend| self.exit(*label, trend)),
            Op::Each(items, turn) => {
                self.flat([&**items]).and(self.call(turn)).map(|_| Trend::Flat)
            }
            Op::And(parts) => {
                let known = self.facts.len();
                let trend = parts.iter().try_fold(Trend::Flat, |trend, part| {
                    let trend = trend.with(self.trend(part)?);
                    self.facts.extend(shown_positive(part));
                    trend
                });
                self.facts.truncate(known);
                trend
            }
            Op::Or(parts) => self.together(parts),
            Op::Not(inner) => Some(self.trend(inner)?.reversed_if(true)),
            Op::Compare(how, sides) if *how != Comparison::Equal => {
                let gap = self.trend(&sides[0])?.with(self.trend(&sides[1])?.reversed_if(true))?;
                Some(gap.reversed_if(matches!(how, Comparison::Less | Comparison::AtMost)))
            }
            Op::Arithmetic(how, sides) => self.arithmetic(*how, sides),
            Op::Filter(list, test) => self.trend(list)?.with(self.call(test)?),
            Op::Fold(fold, list, closure) => {
                let list = self.trend(list)?;
                let each = closure.as_ref().map_or(Some(Trend::Flat), |it| self.call(it))?;
                match fold {
                    Fold::Some | Fold::Count => list.with(each),
                    Fold::All | Fold::IsEmpty => list.reversed_if(true).with(each),
                    Fold::Sum | Fold::Min | Fold::Max if list == Trend::Flat => Some(each),
                    _ => list.with(each).filter(|trend| *trend == Trend::Flat),
                }
            }
            Op::Call(function, _, args) if function.name == "near" => self.together(args),
            Op::Closure(closure) => self.call(closure).filter(|trend| *trend == Trend::Flat),
            _ => self.flat(expr.parts()),
        }
    }

    fn branch(&mut self, [test, yes, no]: &[Expr; 3]) -> Option<Trend> {
        let trend = self.trend(test)?;
        if trend == Trend::Flat {
            return self.together([yes, no]);
        }
        let answer =
            |expr: &Expr| if let Op::Const(Value::Bool(it)) = expr.op { Some(it) } else { None };
        match (&yes.op, answer(yes).zip(answer(no))) {
            (_, Some((yes, no))) if yes != no => Some(trend.reversed_if(no)),
            // Leaving more often with `true` can only make the answer truer.
            (Op::Jump(label, value), _) if no.constant().is_some() => {
                self.exit(*label, trend.reversed_if(!answer(value)?))
            }
            _ => None,
        }
    }

    fn arithmetic(&mut self, how: Arithmetic, [x, y]: &[Expr; 2]) -> Option<Trend> {
        let (one, other) = (self.trend(x)?, self.trend(y)?);
        match how {
            _ if one == Trend::Flat && other == Trend::Flat => Some(Trend::Flat),
            Arithmetic::Add | Arithmetic::Min | Arithmetic::Max => one.with(other),
            Arithmetic::Subtract => one.with(other.reversed_if(true)),
            Arithmetic::Multiply | Arithmetic::Divide
                if other == Trend::Flat && self.is_positive(y) =>
            {
                Some(one)
            }
            Arithmetic::Multiply if one == Trend::Flat && self.is_positive(x) => Some(other),
            _ => None,
        }
    }

    fn is_positive(&self, expr: &Expr) -> bool {
        match &expr.op {
            _ if path(expr).is_some_and(|path| self.facts.contains(&path)) => true,
            Op::Const(value) => value.as_float().is_some_and(|number| number >= 0.0),
            Op::Local(local) => self.locals.get(local).is_some_and(|known| known.is_positive),
            Op::Field(_, field) => {
                self.schema[*field].domain.min >= 0.0 && self.schema[*field].default_from.is_none()
            }
            Op::Arithmetic(how, sides) => {
                *how != Arithmetic::Subtract && sides.iter().all(|side| self.is_positive(side))
            }
            Op::Block(parts) => parts.last().is_some_and(|last| self.is_positive(last)),
            Op::Fold(Fold::Sum, _, Some(amount)) => self.is_positive(&amount.body),
            Op::Now | Op::Fold(Fold::Count, ..) => true,
            _ => false,
        }
    }
}

fn path(expr: &Expr) -> Option<Path> {
    match &expr.op {
        Op::Local(local) => Some((*local, Vec::new())),
        Op::Field(holder, field) => {
            path(holder).map(|(root, fields)| (root, [fields, vec![*field]].concat()))
        }
        _ => None,
    }
}

/// What a test such as `a.b > 0` shows.
fn shown_positive(test: &Expr) -> Option<Path> {
    let Op::Compare(Comparison::Greater | Comparison::AtLeast, sides) = &test.op else {
        return None;
    };
    sides[1].constant()?.as_float().filter(|bound| *bound >= 0.0).and_then(|_| path(&sides[0]))
}
