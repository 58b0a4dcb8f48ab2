//! The ways into Rhai: a body, a derived field or a closure. Each is lowered when it is first
//! run, and is interpreted if it cannot be.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rhai::{Dynamic, FnPtr, Position, ScriptFuncDef};
use rustc_hash::FxHashMap;

use super::{
    bulk,
    convert::from_rhai,
    current,
    lower::{Given, Lowered, Root, lower},
    sandbox::{MAX_CALL_LEVELS, Sandbox, Script},
};
use crate::{
    expr::{Arguments, Routine, Ty, Yield},
    host::{Callback, Fingerprint, Func, Host, Timer},
    pack::{Entity, Error, KindId, Result, Scale, Span, Value},
};

/// A body, for one set of params and one kind of subject.
pub(super) struct Entry {
    pub script: Script,
    pub given: Vec<Given>,
    pub writes: bool,
    lowered: OnceLock<Result<Lowered>>,
}

impl Entry {
    pub fn new(script: Script, given: Vec<Given>, writes: bool) -> Self {
        Self { script, given, writes, lowered: OnceLock::new() }
    }

    #[inline(always)]
    fn routine(&self, sandbox: &Sandbox, host: &Host) -> Option<&Routine> {
        match self.lowered.get() {
            _ if !host.lowering.get() => None,
            Some(Ok(lowered)) => Some(&lowered.routine),
            _ => self.lower(sandbox, host),
        }
    }

    #[cold]
    fn lower(&self, sandbox: &Sandbox, host: &Host) -> Option<&Routine> {
        match self
            .lowered
            .get_or_init(|| lower(sandbox, &Root::Body(&self.script), &self.given, self.writes))
        {
            Ok(lowered) => Some(&lowered.routine),
            Err(reason) => {
                host.note_interpreted(|| self.script.unit.span.to_string(), reason);
                None
            }
        }
    }

    fn values(&self, args: Arguments) -> Vec<Value> {
        let value = |given: &Given| match given {
            Given::Subject(_) => Entity::from_bits(args.subject).into(),
            Given::Input(_, Ty::Entity(_)) => Entity::from_bits(args.detail).into(),
            Given::Input(_, Ty::Float) => f64::from_bits(args.detail).into(),
            Given::Input(..) => args.values[0].clone(),
            Given::Constant(value) => value.clone(),
        };
        self.given.iter().map(value).collect()
    }

    /// The body, the values of its variables, and whether it may write.
    pub fn unpacked(&self, args: Arguments) -> (&Script, Vec<Value>, bool) {
        (&self.script, self.values(args), self.writes)
    }

    #[inline]
    pub fn run<T: Yield>(
        &self,
        sandbox: &Arc<Sandbox>,
        host: &mut Host,
        args: &Arguments,
    ) -> Result<T> {
        let timer = Timer::start(host);
        let result = match self.routine(sandbox, host) {
            Some(routine) => routine.run(host, args),
            None => self.yielded(sandbox.run(host, &self.script, &self.values(*args))),
        };
        host.note_ending(&self.script.unit.span, result.is_err());
        self.stop(timer, host);
        result
    }

    #[inline]
    pub fn ask<T: Yield>(
        &self,
        sandbox: &Arc<Sandbox>,
        host: &Host,
        args: &Arguments,
    ) -> Result<T> {
        let result = match self.routine(sandbox, host) {
            Some(routine) => routine.ask(host, args),
            None => self.yielded(sandbox.ask(host, &self.script, &self.values(*args))),
        };
        host.note_ending(&self.script.unit.span, result.is_err());
        result
    }

    #[inline]
    pub fn holds(&self, sandbox: &Arc<Sandbox>, host: &Host, args: &Arguments) -> Result<bool> {
        let timer = Timer::start(host);
        let result = self.ask(sandbox, host, args);
        self.stop(timer, host);
        result
    }

    fn yielded<T: Yield>(&self, result: Result<Value>) -> Result<T> {
        T::of(result?).map_err(|other| self.wrong_result(T::NOUN, &other))
    }

    #[cold]
    pub fn wrong_result(&self, wanted: &str, result: &Value) -> Error {
        Error::new(format!("the script must give {wanted}, but gave {}", result.describe()))
            .at(&self.script.last_statement())
    }

    #[inline(always)]
    fn stop(&self, timer: Timer, host: &Host) {
        timer.stop(host, |profile| {
            let timing = profile.scripts.entry(self.script.unit.span.file().into()).or_default();
            timing.work += host.meter.work();
            timing
        });
    }
}

/// A derived field's expression, as a function of its entity.
pub(super) struct Derived {
    pub sandbox: Arc<Sandbox>,
    pub entry: Entry,
}

impl Callback for Derived {
    fn call(&self, host: &Host, entity: Entity) -> Result<Value> {
        self.entry.ask(
            &self.sandbox,
            host,
            &Arguments { subject: entity.bits(), detail: 0, values: &[] },
        )
    }
}

/// A closure's name, and the types of what it has captured, the last being its argument's.
type Signature = (String, Vec<Ty>);

/// Each closure as lowered for a signature.
#[derive(Default)]
pub(super) struct LoweredClosures(Mutex<FxHashMap<Signature, Result<Lowered>>>);

/// How many of those are kept. A script can capture values of ever new types.
const MAX_CLOSURES: usize = 4096;

/// A closure that an interpreted script has made.
pub(super) struct Closure {
    sandbox: Arc<Sandbox>,
    closure: FnPtr,
    /// The depth of Rhai's calls where it was made.
    level: usize,
    /// Its lowered form, for the first kind of entity that it is given.
    lowered: OnceLock<(KindId, Option<Func>)>,
}

impl Closure {
    pub fn callback(sandbox: &Arc<Sandbox>, closure: FnPtr, level: usize) -> Func {
        Func(Arc::new(Self { sandbox: sandbox.clone(), closure, level, lowered: OnceLock::new() }))
    }

    fn interpret(&self, host: &Host, args: &mut [Dynamic]) -> Result<Value> {
        let Self { sandbox, closure, level, .. } = self;
        let mut global = sandbox.engine.new_global_runtime_state();
        global.level = *level;
        let context = (&sandbox.engine, closure.fn_name(), None, &global, Position::NONE).into();
        host.meter.measure(|| {
            let value = current::reading(host, || {
                let result = sandbox.enter(|| closure.call_raw(&context, None, args));
                result.map_err(|error| sandbox.locate(*error, None))
            })?;
            let value = from_rhai(sandbox, *level, &value)?;
            host.meter.carry(value.weight()).map(|()| value)
        })
    }

    fn lowered(&self, host: &Host, kind: KindId) -> Option<&Func> {
        if !host.lowering.get() {
            return None;
        }
        let lower = || {
            self.lower(host, kind).inspect_err(|reason| {
                self.span()
                    .iter()
                    .for_each(|span| host.note_interpreted(|| span.to_string(), reason))
            })
        };
        let (lowered_for, lowered) = self.lowered.get_or_init(|| (kind, lower().ok()));
        lowered.as_ref().filter(|_| *lowered_for == kind)
    }

    fn lower(&self, host: &Host, kind: KindId) -> Result<Func> {
        let Self { sandbox, closure, level, .. } = self;
        let refused = |what: &str| Error::new(format!("{what} is not lowered"));
        if closure.iter_curry().any(Dynamic::is_shared) {
            return Err(refused(
                "a closure that shares text, an array or a map with an interpreted script",
            ));
        }
        let captured = closure
            .iter_curry()
            .map(|value| from_rhai(sandbox, *level, value))
            .collect::<Result<Vec<_>>>()?;
        let types = captured.iter().map(|value| Ty::of_value(value, &sandbox.schema));
        let key = (
            closure.fn_name().to_string(),
            types.chain([Ty::Entity(Some(kind))]).collect::<Vec<_>>(),
        );

        let mut known = sandbox.lowered_closures.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MAX_CLOSURES {
            known.clear();
        }
        let lowered = known.entry(key).or_insert_with_key(|(name, types)| {
            let tree = sandbox.closures.get(name).and_then(Option::as_deref);
            let found = tree.and_then(|tree| Some((tree, tree.function(name, types.len())?)));
            let (tree, function) = found
                .ok_or_else(|| refused("a closure that stands in two files, or is no closure,"))?;
            let mut given: Vec<_> = types
                .iter()
                .cloned()
                .enumerate()
                .map(|(index, ty)| Given::Input(index, ty))
                .collect();
            given[captured.len()] = Given::Subject(Ty::Entity(Some(kind)));
            lower(sandbox, &Root::Closure(tree, function), &given, false)
        });
        let lowered = lowered.as_ref().map_err(Error::clone)?;
        let bound = (level + lowered.levels < MAX_CALL_LEVELS)
            .then(|| lowered.routine.bind(host, &captured))
            .flatten();
        bound.ok_or_else(|| {
            refused("a closure made so deep in calls, or that holds a deleted entity,")
        })
    }
}

impl Callback for Closure {
    fn call(&self, host: &Host, entity: Entity) -> Result<Value> {
        if let Some(lowered) = self.lowered(host, entity.kind()) {
            return lowered.call(host, entity);
        }
        self.interpret(host, &mut [Dynamic::from(entity)])
    }

    fn call_alone(&self, host: &Host) -> Option<Result<Value>> {
        let own = |function: &&Arc<ScriptFuncDef>| function.name == self.closure.fn_name();
        let mut functions = self.sandbox.trees.iter().flat_map(|tree| tree.ast.iter_fn_def());
        let fits = functions.find(own)?.params.len() == self.closure.iter_curry().count();
        fits.then(|| self.interpret(host, &mut []))
    }

    fn weigh(&self, scale: &mut Scale, depth: usize) -> Option<()> {
        bulk::weigh_closure(scale, &self.closure, depth)
    }

    fn span(&self) -> Option<Span> {
        self.sandbox.places.of_closure(self.closure.fn_name())
    }

    fn fingerprint(&self, host: &Host, kind: KindId, print: &mut Fingerprint) -> Option<()> {
        self.lowered(host, kind)?.fingerprint(host, kind, print)
    }
}
