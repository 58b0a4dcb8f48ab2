//! A compiled script or closure, ready to be called.

use std::{
    mem::ManuallyDrop,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use smallvec::SmallVec;

use super::{
    Closure, Effects, Local, Ty,
    compile::{Compiler, Form, Home, Inputs, give_up},
    frame::{Access, Code, Flow, Frame, Stop, WORDS, code, from_word, to_word},
    sweep::{self, LANES, Sweep},
    test::{self, Test},
    trails::trails,
};
use crate::{
    host::{Callback, Fingerprint, Func, Host, Tester},
    pack::{Entity, Error, FieldId, KindId, Result, Scale, Schema, Value},
    world::Trail,
};

pub(crate) struct Routine {
    /// Tells it from every other in a fingerprint. Nothing else depends on the number.
    id: u64,
    body: Compiled,
    sweep: Option<Sweep>,
    param_ty: Ty,
    inputs: Inputs,
    /// How it comes to some of the fields that it reads, and the rest of them.
    trails: Arc<[Trail]>,
    untraced: Box<[FieldId]>,
    values: usize,
    cost: u64,
    depth: u32,
}

enum Compiled {
    Tests(Box<[Test]>),
    Word(Code<u64>, Ty),
    Value(Code<Value>),
}

/// What a script is run with, besides constants: live entities and numbers, as words.
#[derive(Clone, Copy)]
pub(crate) struct Arguments<'a> {
    pub subject: u64,
    /// Its one input that fits in a word.
    pub detail: u64,
    /// Its one input that does not, if it has it.
    pub values: &'a [Value],
}

/// What a caller wants of a script's result. A flag, or nothing, is had without making a value.
pub(crate) trait Yield: Sized {
    /// What a message calls it.
    const NOUN: &str = "anything";

    /// Gives back a value of the wrong type.
    fn of(value: Value) -> Result<Self, Value>;
}

impl Yield for Value {
    #[inline(always)]
    fn of(value: Value) -> Result<Self, Value> {
        Ok(value)
    }
}

impl Yield for bool {
    const NOUN: &str = "`true` or `false`";

    #[inline(always)]
    fn of(value: Value) -> Result<Self, Value> {
        let Value::Bool(flag) = value else { return Err(value) };
        value.discard();
        Ok(flag)
    }
}

impl Yield for () {
    #[inline(always)]
    fn of(value: Value) -> Result<Self, Value> {
        value.discard();
        Ok(())
    }
}

/// What a closure has taken from outside, in the order of its inputs.
#[derive(Default)]
struct Captured {
    words: SmallVec<[u64; 4]>,
    values: SmallVec<[Value; 1]>,
}

impl Routine {
    /// Compiles a closure. Any other variable that it reads is one of its inputs.
    /// Gives nothing if it needs too many variables at once.
    pub fn new(closure: &Closure, schema: &Schema, effects: Effects) -> Option<Self> {
        let Closure { param, param_ty, body, cost, depth } = closure;
        let mut compiler = Compiler::new(schema, effects, *param);
        compiler.declare(*param, param_ty);
        let sweep = (effects == Effects::None).then(|| compiler.sweep(body, *param)).flatten();
        let body = match &body.ty {
            Ty::Bool => Compiled::Tests(compiler.conjuncts(body).into()),
            ty if ty.is_word() => Compiled::Word(compiler.word(body, ty), ty.clone()),
            _ => Compiled::Value(compiler.value(body)),
        };
        let (fits, values, mut inputs) = (compiler.fits(), compiler.most.1, compiler.inputs);
        inputs.fields.sort_by_key(|field| field.0);
        inputs.fields.dedup();
        let (id, trails) = (unique_id(), trails(closure, schema));
        let is_untraced = |field: &FieldId| trails.iter().all(|trail| trail.field != *field);
        let untraced = inputs.fields.iter().copied().filter(is_untraced).collect();
        fits.then(|| Self {
            id,
            body,
            sweep,
            param_ty: param_ty.clone(),
            inputs,
            trails,
            untraced,
            values,
            cost: *cost,
            depth: *depth,
        })
    }

    /// Runs it as a script that may change the world.
    #[inline]
    pub fn run<T: Yield>(&self, host: &mut Host, args: &Arguments) -> Result<T> {
        self.script(&mut Access::Writes(host), args).map_err(|Stop| gave_up(host))
    }

    /// Runs it as a script that only reads.
    #[inline]
    pub fn ask<T: Yield>(&self, host: &Host, args: &Arguments) -> Result<T> {
        self.script(&mut Access::Reads(host), args).map_err(|Stop| gave_up(host))
    }

    /// Makes a callback of it. The input `Local(n)` is `inputs[n]`.
    pub fn bind(self: &Arc<Self>, host: &Host, inputs: &[Value]) -> Option<Func> {
        let words = self
            .inputs
            .words
            .iter()
            .map(|(Local(index), ty)| to_word(host, &inputs[*index], ty).ok());
        let values = self.inputs.values.iter().map(|Local(index)| inputs[*index].clone()).collect();
        Some(Func(Arc::new(Bound {
            routine: self.clone(),
            captured: Captured { words: words.collect::<Option<_>>()?, values },
        })))
    }

    #[inline(always)]
    fn script<T: Yield>(&self, access: &mut Access, args: &Arguments) -> Flow<T> {
        self.enter(access, args.values, |access, frame| {
            frame.words[0] = args.subject;
            if !self.inputs.words.is_empty() {
                frame.words[WORDS - 1] = args.detail;
            }
            access.host().meter.charge(self.cost)?;
            self.result(access, frame)
        })
    }

    #[inline(always)]
    fn enter<T>(
        &self,
        access: &mut Access,
        captured: &[Value],
        run: impl FnOnce(&mut Access, &mut Frame) -> Flow<T>,
    ) -> Flow<T> {
        access.host().meter.enter(self.depth)?;
        let (mut few, mut many): (ManuallyDrop<[Value; 4]>, Vec<Value>);
        let values: &mut [Value] = match self.values {
            0 => &mut [],
            count @ 1..=4 => {
                few = ManuallyDrop::default();
                &mut few[..count]
            }
            count => {
                many = vec![Value::None; count];
                &mut many
            }
        };
        let mut frame = Frame { words: [0; WORDS], values, captured, jumping: None };
        let result = run(access, &mut frame);
        // Most hold nothing that needs dropping, and this finds that out without a call.
        frame.values.iter_mut().for_each(|value| std::mem::take(value).discard());
        access.host().meter.leave(self.depth);
        result
    }

    #[inline(always)]
    fn result<T: Yield>(&self, access: &mut Access, frame: &mut Frame) -> Flow<T> {
        let result = match &self.body {
            Compiled::Tests(tests) => T::of(Value::Bool(test::all(tests, access, frame)?)),
            Compiled::Word(body, ty) => T::of(from_word(body(access, frame)?, ty)),
            Compiled::Value(body) => T::of(body(access, frame)?),
        };
        result.map_err(|_| Stop)
    }
}

pub(super) fn unique_id() -> u64 {
    static NEXT_ID: AtomicU64 = AtomicU64::new(0);
    NEXT_ID.fetch_add(1, Ordering::Relaxed)
}

#[cold]
fn gave_up(host: &Host) -> Error {
    host.meter.doubt();
    Error::new("lowered code gave up")
}

/// A closure with what it has captured.
struct Bound {
    routine: Arc<Routine>,
    captured: Captured,
}

impl Bound {
    #[inline(always)]
    fn enter<T>(
        &self,
        host: &Host,
        run: impl FnOnce(&mut Access, &mut Frame) -> Flow<T>,
    ) -> Result<T> {
        let Self { routine, captured } = self;
        let result = routine.enter(&mut Access::Reads(host), &captured.values, |access, frame| {
            for (index, (word, (_, ty))) in
                captured.words.iter().zip(&routine.inputs.words).enumerate()
            {
                // Code that only reads takes every entity in a variable to be alive.
                if matches!(ty, Ty::Entity(_))
                    && Entity::from_bits(*word).is_some_and(|entity| !host.world.holds(entity))
                {
                    return Err(Stop);
                }
                *frame.word(WORDS - 1 - index) = *word;
            }
            run(access, frame)
        });
        result.map_err(|Stop| gave_up(host))
    }

    #[inline(always)]
    fn give(&self, member: Entity, access: &Access, frame: &mut Frame) -> Flow<()> {
        if matches!(self.routine.param_ty, Ty::Entity(Some(kind)) if kind != member.kind()) {
            return Err(Stop);
        }
        frame.words[0] = member.bits();
        Ok(access.host().meter.charge(self.routine.cost)?)
    }
}

impl Callback for Bound {
    fn call(&self, host: &Host, member: Entity) -> Result<Value> {
        self.enter(host, |access, frame| {
            self.give(member, access, frame).and_then(|()| self.routine.result(access, frame))
        })
    }

    fn test(&self, host: &Host, member: Entity) -> Result<bool> {
        self.enter(host, |access, frame| {
            self.give(member, access, frame).and_then(|()| self.routine.result(access, frame))
        })
    }

    fn call_each(&self, host: &Host, members: &[Entity]) -> Result<Vec<Value>> {
        if members.is_empty() {
            return Ok(Vec::new());
        }
        self.enter(host, |access, frame| {
            let mut values = Vec::with_capacity(members.len());
            for member in members {
                self.give(*member, access, frame)?;
                values.push(self.routine.result(access, frame)?);
            }
            Ok(values)
        })
    }

    fn with_tester(&self, host: &Host, work: &mut dyn FnMut(Tester) -> Result<()>) -> Result<()> {
        self.enter(host, |access, frame| {
            let mut test = |member| {
                self.give(member, access, frame).and_then(|()| self.routine.result(access, frame))
            };
            Ok(work(&mut |member| test(member).map_err(|Stop| gave_up(host))))
        })?
    }

    fn retain(&self, host: &Host, members: &mut [Entity]) -> Result<usize> {
        let routine = &*self.routine;
        let sweep = routine.sweep.as_ref().filter(|_| members.len() > 2);
        self.enter(host, |access, frame| {
            let mut kept = 0;
            for first in (0..members.len()).step_by(LANES) {
                let lanes = &members[first..members.len().min(first + LANES)];
                let mut mask = match sweep.and_then(|sweep| sweep.run(access, frame, lanes)) {
                    Some(mask) => {
                        host.meter.charge(routine.cost * lanes.len() as u64).map(|()| mask)?
                    }
                    None => lanes.iter().zip(0..).try_fold(0, |mask, (member, lane)| {
                        self.give(*member, access, frame)?;
                        Ok::<_, Stop>(
                            mask | sweep::Mask::from(routine.result::<bool>(access, frame)?)
                                << lane,
                        )
                    })?,
                };
                while mask != 0 {
                    members[kept] = members[first + mask.trailing_zeros() as usize];
                    (kept, mask) = (kept + 1, mask & (mask - 1));
                }
            }
            Ok(kept)
        })
    }

    fn weigh(&self, scale: &mut Scale, depth: usize) -> Option<()> {
        self.captured.values.iter().try_for_each(|value| scale.value(value, depth + 1))
    }

    /// Of an entity that is captured only for a field or two, it is those that count. So
    /// `|x| x.owner == me.owner` is one filter for all who share an owner.
    fn fingerprint(&self, host: &Host, kind: KindId, print: &mut Fingerprint) -> Option<()> {
        let inputs = &self.routine.inputs;
        print.words([self.routine.id]);
        for &(index, field) in &inputs.uses {
            // Where a word stands in the key says what type it is, so it needs no tag.
            let word = self.captured.words[index];
            match (
                Entity::from_bits(word).filter(|_| matches!(inputs.words[index].1, Ty::Entity(_))),
                field,
            ) {
                (Some(entity), Some(field)) => print.field(host, entity, field)?,
                (Some(entity), None) => print.entity(host, entity),
                _ => print.words([0, word]),
            }
        }
        self.captured.values.iter().try_for_each(|value| print.value(host, value))?;
        print.reads(&self.routine.untraced);
        print.follows(&self.routine.trails);
        if inputs.everything {
            print.reads_everything(host);
        } else if inputs.time {
            print.reads_time();
        }
        matches!(self.routine.param_ty, Ty::Entity(Some(own)) if own == kind).then_some(())
    }
}

/// Code that makes a callback.
pub(super) struct Maker {
    pub make: Code<Func>,
    /// The slots of all that it captures, if many entities are likely to make the very same one.
    pub shared_by: Option<Box<[usize]>>,
    /// Whether it captures anything but words.
    pub holds_values: bool,
}

impl Compiler<'_> {
    /// Whether many entities are likely to have the same value of this type.
    pub(super) fn is_shared(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Entity(Some(kind)) => {
                self.schema[*kind].queue.is_none() && self.schema[*kind].owner.is_none()
            }
            _ => matches!(ty, Ty::Bool | Ty::Unit),
        }
    }

    /// Code that makes a callback of a closure, with copies of the variables that it uses.
    pub(super) fn closure(&mut self, closure: &Closure) -> Maker {
        let Some(routine) = Routine::new(closure, self.schema, Effects::None).map(Arc::new) else {
            return Maker { make: give_up(), shared_by: None, holds_values: false };
        };
        let inner = &routine.inputs;
        self.inputs.fields.extend(
            inner.fields.iter().copied().chain(inner.uses.iter().filter_map(|(_, field)| *field)),
        );
        self.inputs.time |= inner.time;
        self.inputs.everything |= inner.everything;
        if inner.words.is_empty() && inner.values.is_empty() {
            let callback = Func(Arc::new(Bound { routine, captured: Captured::default() }));
            return Maker {
                make: code(move |_, _| Ok(callback.clone())),
                shared_by: Some(Box::default()),
                holds_values: false,
            };
        }
        let slot = |(local, ty): &(Local, Ty)| {
            if let Home::Word(slot) = self.home(*local, ty, None) { slot } else { 0 }
        };
        let words: Box<[usize]> = inner.words.iter().map(slot).collect();
        let values: Box<[_]> = inner
            .values
            .iter()
            .map(|local| Value::load(self.home(*local, &Ty::Any, None)))
            .collect();
        let is_shared = |(_, ty): &(Local, Ty)| self.is_shared(ty);
        let shared_by =
            (values.is_empty() && inner.words.iter().all(is_shared)).then(|| words.clone());
        let holds_values = !values.is_empty();
        let make = code(move |access, frame| {
            let mut captured = Captured::default();
            words.iter().for_each(|slot| captured.words.push(*frame.word(*slot)));
            for value in &values {
                captured.values.push(value(access, frame)?);
            }
            Ok(Func(Arc::new(Bound { routine: routine.clone(), captured })))
        });
        Maker { make, shared_by, holds_values }
    }
}
