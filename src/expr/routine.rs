//! A compiled script or closure, ready to be called.

use std::{
    mem::ManuallyDrop,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use super::{
    Closure, Effects, Ty,
    compile::{Compiler, Inputs},
    frame::{Access, Code, Flow, Frame, Stop, WORDS, from_word},
    sweep::Sweep,
    test::{self, Test},
    trails::trails,
};
use crate::{
    host::Host,
    pack::{Error, FieldId, Result, Schema, Value},
    world::Trail,
};

pub(crate) struct Routine {
    /// Tells it from every other in a fingerprint. Nothing else depends on the number.
    pub(super) id: u64,
    body: Compiled,
    pub(super) sweep: Option<Sweep>,
    pub(super) param_ty: Ty,
    pub(super) inputs: Inputs,
    /// How it comes to some of the fields that it reads, and the rest of them.
    pub(super) trails: Arc<[Trail]>,
    pub(super) untraced: Box<[FieldId]>,
    values: usize,
    pub(super) cost: u64,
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
    pub(super) fn enter<T>(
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
    pub(super) fn result<T: Yield>(&self, access: &mut Access, frame: &mut Frame) -> Flow<T> {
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
pub(super) fn gave_up(host: &Host) -> Error {
    host.meter.doubt();
    Error::new("lowered code gave up")
}
