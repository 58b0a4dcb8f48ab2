//! Code for `list.filter(..).some(..)` and its like, as one loop with no collection in between.

use smallvec::SmallVec;

use super::{
    Closure, Expr, Op,
    compile::{Compiler, Home, give_up},
    fields::{Operand, with_holder},
    frame::{Access, Code, Flow, Frame, Stop, code, entity, entity_word},
    sweep::LANES,
    test::{self, Test},
};
use crate::{
    host::{Collection, Fold, Folded, Members},
    pack::{Entity, Result, Value},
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
    /// Whether the tests of any member give an answer.
    fn decides(
        &self,
        answer: bool,
        members: &[Entity],
        access: &mut Access,
        frame: &mut Frame,
    ) -> Flow<bool> {
        for member in members {
            *frame.word(self.slot) = member.bits();
            if test::all(&self.tests, access, frame)? == answer {
                return Ok(true);
            }
        }
        Ok(false)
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

/// `some` or `all`. They are most of all folds, and get loops of their own.
struct Exists<const SOME: bool>;

impl<const SOME: bool> Reduce<u64> for Exists<SOME> {
    #[inline(always)]
    fn reduce(&self, members: &mut impl Members<Error = Stop>) -> Flow<u64> {
        (if SOME { Fold::Some } else { Fold::All }).reduce(members)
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
        std::iter::from_fn(|| members.next().transpose()).collect()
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
            return with_holder!(self.holder(holder, field), |holder| code(
                move |access, frame| {
                    let holder = entity(holder.get(access, frame)?)?;
                    let length = access.host().world.list(holder, field).len() as u64;
                    access.host().meter.charge(1 + length)?;
                    Ok(if fold == Fold::Count { length } else { u64::from(length == 0) })
                }
            ));
        }
        if let Some(code) = self.swept(fold, source, closure) {
            return code;
        }
        match fold {
            Fold::Some => self.fused(source, closure, false, Exists::<true>),
            Fold::All => self.fused(source, closure, false, Exists::<false>),
            _ => self.fused(source, closure, fold.takes_number(), fold),
        }
    }

    /// `some` or `all` of a list field, with a test that can be made of many members at once.
    fn swept(&mut self, fold: Fold, source: &Expr, test: Option<&Closure>) -> Option<Code<u64>> {
        let (Fold::Some | Fold::All, &Op::Field(ref holder, field), Some(test)) =
            (fold, &source.op, test)
        else {
            return None;
        };
        // The member has no home yet, so a sweep that is given up leaves nothing behind.
        let sweep = self.sweep(&test.body, test.param)?;
        let sweep = if fold == Fold::All { sweep.negated() } else { sweep };
        let (holder, turn) = (self.holder(holder, field), self.turn(&[], Some(test), false));
        Some(with_holder!(holder, |holder| code(move |access, frame| {
            let (holder, host) = (entity(holder.get(access, frame)?)?, access.host());
            let (list, access) = (host.world.list(holder, field), &mut Access::Reads(host));
            host.meter.charge(1 + list.len() as u64 * (1 + turn.cost))?;
            for members in list.chunks(LANES) {
                let decided = match (members.len() > 2)
                    .then(|| sweep.run(access, frame, members))
                    .flatten()
                {
                    Some(deciding) => deciding != 0,
                    None => turn.decides(fold == Fold::Some, members, access, frame)?,
                };
                if decided {
                    return Ok(u64::from(fold == Fold::Some));
                }
            }
            Ok(u64::from(fold == Fold::All))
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
