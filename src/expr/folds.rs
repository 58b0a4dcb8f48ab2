//! Code for `list.filter(..).some(..)` and its like, as one loop with no collection in between.

use smallvec::SmallVec;

use super::{
    Closure, Expr, Op,
    compile::{Compiler, Home, give_up},
    fields::{Operand, with_holder},
    frame::{Access, Code, Flow, Frame, Stop, code, entity, entity_word},
    sweep::{LANES, Sweep},
    test::{self, Test},
};
use crate::{
    host::{Collection, Fold, Folded, Members},
    pack::{Entity, Result, Type, Value},
};

type Tests = Box<[Test]>;

/// What a loop does for each candidate, which it leaves in one slot for every closure to see.
struct Turn {
    slot: usize,
    cost: u64,
    filters: Tests,
    tests: Tests,
    key: Code<u64>,
}

impl Turn {
    /// The first member whose tests give an answer.
    #[inline(always)]
    fn first_giving(
        &self,
        answer: bool,
        members: &[Entity],
        access: &mut Access,
        frame: &mut Frame,
    ) -> Flow<Option<Entity>> {
        for member in members {
            *frame.word(self.slot) = member.bits();
            if test::all(&self.tests, access, frame)? == answer {
                return Ok(Some(*member));
            }
        }
        Ok(None)
    }

    /// The same with a sweep for those that do.
    #[inline(never)]
    fn first_swept(
        &self,
        (answer, sweep): (bool, &Sweep),
        members: &[Entity],
        access: &mut Access,
        frame: &mut Frame,
    ) -> Flow<Option<Entity>> {
        for members in members.chunks(LANES) {
            let found = match sweep.run(access, frame, members) {
                Some(mask) => members.get(mask.trailing_zeros() as usize).copied(),
                None => self.first_giving(answer, members, access, frame)?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}

struct Loop<'a, 'f, I> {
    turn: &'a Turn,
    access: Access<'a>,
    frame: &'a mut Frame<'f>,
    candidates: I,
}

impl<I: Iterator<Item = Flow<Entity>>> Members for Loop<'_, '_, I> {
    type Error = Stop;

    #[inline(always)]
    fn next(&mut self) -> Flow<Option<Entity>> {
        while let Some(candidate) = self.candidates.next().transpose()? {
            *self.frame.word(self.turn.slot) = candidate.bits();
            if test::all(&self.turn.filters, &mut self.access, self.frame)? {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn test(&mut self, _: Entity) -> Flow<bool> {
        test::all(&self.turn.tests, &mut self.access, self.frame)
    }

    #[inline(always)]
    fn number(&mut self, _: Entity) -> Flow<f64> {
        Some(f64::from_bits((self.turn.key)(&mut self.access, self.frame)?))
            .filter(|key| !key.is_nan())
            .ok_or(Stop)
    }
}

/// What a loop makes of its members.
trait Reduce<T>: Send + Sync + 'static {
    fn reduce(&self, members: &mut impl Members<Error = Stop>) -> Flow<T>;
}

impl Reduce<u64> for Fold {
    #[inline(always)]
    fn reduce(&self, members: &mut impl Members<Error = Stop>) -> Flow<u64> {
        match self.run(members)? {
            Folded::Bool(flag) => Ok(u64::from(flag)),
            Folded::Count(count) => Ok(count.cast_unsigned()),
            Folded::Number(number) => {
                number.filter(|number| !number.is_nan()).map(f64::to_bits).ok_or(Stop)
            }
            Folded::Entity(entity) => Ok(entity_word(entity)),
        }
    }
}

impl Reduce<Value> for Fold {
    #[inline(always)]
    fn reduce(&self, members: &mut impl Members<Error = Stop>) -> Flow<Value> {
        self.run(members).map(Value::from)
    }
}

pub(super) type Collected = SmallVec<[Entity; 16]>;

impl Reduce<Collected> for () {
    fn reduce(&self, members: &mut impl Members<Error = Stop>) -> Flow<Collected> {
        let mut collected = Collected::new();
        while let Some(member) = members.next()? {
            collected.push(member);
        }
        Ok(collected)
    }
}

impl Compiler<'_> {
    pub(super) fn fold(
        &mut self,
        fold: Fold,
        source: &Expr,
        closure: Option<&Closure>,
    ) -> Code<u64> {
        if let (&Op::Field(ref holder, field), None, Fold::IsEmpty | Fold::Count) =
            (&source.op, closure, fold)
        {
            let is_map = self.schema[field].domain.ty == Type::Map;
            return with_holder!(self.holder(holder, field), |holder| code(
                move |access, frame| {
                    let (holder, world) =
                        (entity(holder.get(access, frame)?)?, &access.host().world);
                    let length = match is_map {
                        true => world.value(holder, field).as_map().ok_or(Stop)?.len() as u64,
                        false => world.list(holder, field).len() as u64,
                    };
                    access.host().meter.charge(1 + length)?;
                    Ok(if fold == Fold::Count { length } else { u64::from(length == 0) })
                }
            ));
        }
        self.search(fold, source, closure)
            .unwrap_or_else(|| self.fused(source, closure, fold.takes_number(), fold))
    }

    /// `some`, `all` or `find` of a list field. They are most of all folds, and get a loop of their own.
    fn search(&mut self, fold: Fold, source: &Expr, test: Option<&Closure>) -> Option<Code<u64>> {
        let (Fold::Some | Fold::All | Fold::Find, &Op::Field(ref holder, field), Some(test)) =
            (fold, &source.op, test)
        else {
            return None;
        };
        let answer = fold != Fold::All;
        // The member has no home yet, so a sweep that is given up leaves nothing behind.
        let sweep = self.sweep(&test.body, test.param);
        let sweep = sweep.map(|sweep| if answer { sweep } else { sweep.negated() });
        let (holder, turn) = (self.holder(holder, field), self.turn(&[], Some(test), false));
        Some(with_holder!(holder, |holder| code(move |access, frame| {
            let (holder, host) = (entity(holder.get(access, frame)?)?, access.host());
            let (list, access) = (host.world.list(holder, field), &mut Access::Reads(host));
            host.meter.charge(1 + list.len() as u64 * (1 + turn.cost))?;
            let found = match &sweep {
                Some(sweep) if list.len() > 2 => {
                    turn.first_swept((answer, sweep), list, access, frame)?
                }
                _ => turn.first_giving(answer, list, access, frame)?,
            };
            Ok(if fold == Fold::Find {
                entity_word(found)
            } else {
                u64::from(found.is_some() == answer)
            })
        })))
    }

    pub(super) fn fold_to_value(
        &mut self,
        fold: Fold,
        source: &Expr,
        closure: Option<&Closure>,
    ) -> Code<Value> {
        self.fused(source, closure, fold.takes_number(), fold)
    }

    pub(super) fn collect(&mut self, source: &Expr) -> Code<Collected> {
        self.fused(source, None, false, ())
    }

    fn fused<T: 'static>(
        &mut self,
        source: &Expr,
        last: Option<&Closure>,
        is_key: bool,
        reduce: impl Reduce<T>,
    ) -> Code<T> {
        let (source, filters) = source.split_filters();
        if let Op::Field(ref holder, field) = source.op {
            let holder = self.holder(holder, field);
            let turn = self.turn(&filters, last, is_key);
            return with_holder!(holder, |holder| code(move |access, frame| {
                let (holder, host) = (entity(holder.get(access, frame)?)?, access.host());
                let list = host.world.list(holder, field);
                host.meter.charge(1 + list.len() as u64 * (1 + turn.cost))?;
                let candidates = list.iter().map(|candidate| Ok(*candidate));
                reduce.reduce(&mut Loop {
                    turn: &turn,
                    access: Access::Reads(host),
                    frame,
                    candidates,
                })
            }));
        }
        if let Some(kind) =
            source.constant().and_then(Value::as_object).and_then(Collection::as_kind)
        {
            self.inputs.fields.push(self.schema[kind].membership());
            let turn = self.turn(&filters, last, is_key);
            return code(move |access, frame| {
                let host = access.host();
                host.meter.charge(1 + host.world.members(kind).len() as u64)?;
                let charged = |member| Ok(host.meter.charge(turn.cost).map(|()| member)?);
                let (access, candidates) = (Access::Reads(host), host.world.all(kind).map(charged));
                reduce.reduce(&mut Loop { turn: &turn, access, frame, candidates })
            });
        }
        let (source, turn) = (self.value(source), self.turn(&filters, last, is_key));
        code(move |access, frame| {
            let (source, host) = (source(access, frame)?, access.host());
            let members = source.as_object::<Collection>().ok_or(Stop)?.members(host)?;
            let candidates = members
                .map(|member: Result<Entity>| Ok(host.meter.charge(turn.cost).and(member)?));
            reduce.reduce(&mut Loop { turn: &turn, access: Access::Reads(host), frame, candidates })
        })
    }

    fn turn(&mut self, filters: &[&Closure], last: Option<&Closure>, is_key: bool) -> Turn {
        self.scope(|compiler| {
            let home = compiler.allocate(true);
            let closures = || filters.iter().copied().chain(last);
            closures().for_each(|closure| compiler.share(closure.param, home));
            Turn {
                slot: if let Home::Word(slot) = home { slot } else { 0 },
                cost: closures().map(|closure| closure.cost).sum(),
                filters: compiler.tests(filters.iter().copied()),
                tests: compiler.tests(last.filter(|_| !is_key)),
                key: last.filter(|_| is_key).map_or_else(give_up, |key| compiler.float(&key.body)),
            }
        })
    }

    /// The loop makes the parts of an `&&` itself, which saves a call for each candidate.
    fn tests<'c>(&mut self, closures: impl IntoIterator<Item = &'c Closure>) -> Tests {
        closures.into_iter().flat_map(|closure| self.conjuncts(&closure.body)).collect()
    }
}
