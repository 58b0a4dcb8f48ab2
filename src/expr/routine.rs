//! A compiled script or closure, ready to be called.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use smallvec::SmallVec;

use super::{
    Closure, Local, Ty,
    compile::{Compiler, Form, Home, Inputs, give_up},
    frame::{Access, Code, Flow, Frame, Stop, WORDS, code, from_word, to_word},
};
use crate::{
    host::{Callback, Fingerprint, Func, Host},
    pack::{Entity, Error, KindId, Result, Schema, Value},
};

pub(crate) struct Routine {
    /// Tells it from every other in a fingerprint. Nothing else depends on the number.
    id: u64,
    body: Compiled,
    param_ty: Ty,
    inputs: Inputs,
    values: usize,
    cost: u64,
    depth: u32,
}

enum Compiled {
    Word(Code<u64>, Ty),
    Value(Code<Value>),
}

/// What a routine has taken from outside, in the order of its inputs.
#[derive(Default)]
struct Captured {
    words: SmallVec<[u64; 4]>,
    values: SmallVec<[Value; 1]>,
}

impl Routine {
    /// Compiles a closure. Any other variable that it reads is one of its inputs.
    /// Gives nothing if it needs too many variables at once.
    pub fn new(closure: &Closure, schema: &Schema, writes: bool) -> Option<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let Closure { param, param_ty, body, cost, depth } = closure;
        let mut compiler = Compiler::new(schema, writes);
        compiler.declare(*param, param_ty);
        let body = match &body.ty {
            ty if ty.is_word() => Compiled::Word(compiler.word(body, ty), ty.clone()),
            _ => Compiled::Value(compiler.value(body)),
        };
        let (fits, values, mut inputs) = (compiler.fits(), compiler.most.1, compiler.inputs);
        inputs.fields.sort_by_key(|field| field.0);
        inputs.fields.dedup();
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        fits.then(|| Self {
            id,
            body,
            param_ty: param_ty.clone(),
            inputs,
            values,
            cost: *cost,
            depth: *depth,
        })
    }

    /// The input `Local(n)` is `inputs[n]`.
    #[inline]
    fn capture(&self, host: &Host, inputs: &[Value]) -> Flow<Captured> {
        let mut captured = Captured::default();
        for (Local(index), ty) in &self.inputs.words {
            captured.words.push(to_word(host, &inputs[*index], ty)?);
        }
        captured
            .values
            .extend(self.inputs.values.iter().map(|Local(index)| inputs[*index].clone()));
        Ok(captured)
    }

    /// Runs it as a script that may change the world.
    #[inline]
    pub fn run(&self, host: &mut Host, subject: Option<Entity>, inputs: &[Value]) -> Result<Value> {
        let result = self
            .capture(host, inputs)
            .and_then(|captured| self.call(&mut Access::Writes(host), subject, &captured));
        result.map_err(|Stop| gave_up(host))
    }

    /// Runs it as a script that only reads.
    #[inline]
    pub fn ask(&self, host: &Host, subject: Option<Entity>, inputs: &[Value]) -> Result<Value> {
        let result = self
            .capture(host, inputs)
            .and_then(|captured| self.call(&mut Access::Reads(host), subject, &captured));
        result.map_err(|Stop| gave_up(host))
    }

    /// Makes a callback of it.
    pub fn bind(self: &Arc<Self>, host: &Host, inputs: &[Value]) -> Option<Func> {
        Some(Func(Arc::new(Bound {
            routine: self.clone(),
            captured: self.capture(host, inputs).ok()?,
        })))
    }

    #[inline(always)]
    fn call(
        &self,
        access: &mut Access,
        subject: Option<Entity>,
        captured: &Captured,
    ) -> Flow<Value> {
        match &self.body {
            Compiled::Word(body, ty) => {
                Ok(from_word(self.enter(body, access, subject, captured)?, ty))
            }
            Compiled::Value(body) => self.enter(body, access, subject, captured),
        }
    }

    #[inline(always)]
    fn enter<T>(
        &self,
        body: &Code<T>,
        access: &mut Access,
        subject: Option<Entity>,
        captured: &Captured,
    ) -> Flow<T> {
        let host = access.host();
        let mut frame = Frame {
            words: [0; WORDS],
            values: SmallVec::new(),
            captured: &captured.values,
            jumping: None,
        };
        if self.values > 0 {
            frame.values.resize(self.values, Value::None);
        }
        frame.words[0] = to_word(host, &subject.into(), &self.param_ty)?;
        for (index, (word, (_, ty))) in captured.words.iter().zip(&self.inputs.words).enumerate() {
            // Code that only reads takes every entity in a variable to be alive.
            if matches!(ty, Ty::Entity(_))
                && Entity::from_bits(*word).is_some_and(|entity| !host.world.holds(entity))
            {
                return Err(Stop);
            }
            *frame.word(WORDS - 1 - index) = *word;
        }
        host.meter.enter(self.depth)?;
        let result = host
            .meter
            .charge(self.cost)
            .map_err(Stop::from)
            .and_then(|()| body(access, &mut frame));
        access.host().meter.leave(self.depth);
        result
    }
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

impl Callback for Bound {
    fn call(&self, host: &Host, entity: Entity) -> Result<Value> {
        self.routine
            .call(&mut Access::Reads(host), Some(entity), &self.captured)
            .map_err(|Stop| gave_up(host))
    }

    fn test(&self, host: &Host, entity: Entity) -> Result<bool> {
        let passes = match &self.routine.body {
            Compiled::Word(body, Ty::Bool) => {
                self.routine.enter(body, &mut Access::Reads(host), Some(entity), &self.captured)
            }
            _ => to_word(host, &self.call(host, entity)?, &Ty::Bool),
        };
        passes.map(|word| word != 0).map_err(|Stop| gave_up(host))
    }

    /// Of an entity that is captured only for a field or two, it is those that count. So
    /// `|x| x.owner == me.owner` is one filter for all who share an owner.
    fn fingerprint(&self, host: &Host, kind: KindId, print: &mut Fingerprint) -> Option<()> {
        let inputs = &self.routine.inputs;
        print.word(self.routine.id);
        for &(index, field) in &inputs.uses {
            let value = from_word(self.captured.words[index], &inputs.words[index].1);
            match (field, value) {
                (Some(field), Value::Entity(entity)) => {
                    print.value(host, &host.world.get(host.world.find(entity)?, field))?
                }
                (_, value) => print.value(host, &value)?,
            }
        }
        self.captured.values.iter().try_for_each(|value| print.value(host, value))?;
        inputs.fields.iter().for_each(|field| print.reads(host, *field));
        if inputs.everything {
            print.reads_everything(host);
        } else if inputs.time {
            print.reads_time(host);
        }
        Some(()).filter(|()| self.routine.param_ty == Ty::Entity(Some(kind)))
    }
}

impl Compiler<'_> {
    /// Code that makes a callback of a closure, with copies of the variables that it uses.
    pub(super) fn closure(&mut self, closure: &Closure) -> Code<Func> {
        let Some(routine) = Routine::new(closure, self.schema, false).map(Arc::new) else {
            return give_up();
        };
        let inner = &routine.inputs;
        self.inputs.fields.extend(
            inner.fields.iter().copied().chain(inner.uses.iter().filter_map(|(_, field)| *field)),
        );
        self.inputs.time |= inner.time;
        self.inputs.everything |= inner.everything;
        if inner.words.is_empty() && inner.values.is_empty() {
            let callback = Func(Arc::new(Bound { routine, captured: Captured::default() }));
            return code(move |_, _| Ok(callback.clone()));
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
        code(move |access, frame| {
            let mut captured = Captured::default();
            words.iter().for_each(|slot| captured.words.push(*frame.word(*slot)));
            for value in &values {
                captured.values.push(value(access, frame)?);
            }
            Ok(Func(Arc::new(Bound { routine: routine.clone(), captured })))
        })
    }
}
