//! Finds out how a script comes to its result, by rehearsing a copy that has probes in it.
//!
//! A rehearsal is undone, and the engine then runs the script itself. So a probe can change
//! neither a result nor a fault.

mod findings;
mod marker;
mod searches;
mod sites;
mod tracer;

use std::{
    cell::{Cell, RefCell},
    sync::Arc,
};

use rhai::{Dynamic, Engine, INT, NativeCallContext, Scope};
use rustc_hash::FxHashMap;
use scoped_tls_hkt::scoped_thread_local;

pub use self::findings::{Account, Cause, Funnel, Place, Reason, Removal, Way};
use self::{
    searches::Searches,
    sites::{ENTER, LEAVE, Role, Site, probed},
    tracer::{ITEMS, Tracer},
};
use super::{
    Call, Compiler, Program, current,
    sandbox::{self, Sandbox, Script, Tree, Unit},
};
use crate::{
    host::{Callback, Collection, Func, Host},
    pack::{Entity, Error, LIBRARIES, Result, Source, Storage, Text, Value},
};

/// The probed scripts of one program.
pub(crate) struct Prober {
    sandbox: Arc<Sandbox>,
    derived: Arc<[Option<Func>]>,
    /// By the address of the unit that each is a copy of.
    bodies: FxHashMap<usize, Option<Arc<Unit>>>,
    listener: Listener,
}

/// What the probes talk to.
#[derive(Default)]
struct Listener {
    mode: Cell<Mode>,
    tracer: RefCell<Tracer>,
    searches: RefCell<Searches>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Following,
    /// Inside a derived field, whose searches are not the script's own.
    Deriving,
    /// Testing a search's candidates, of which only the deciding test is wanted.
    Counting,
    Deaf,
}

scoped_thread_local!(static LISTENER: Listener);

impl Listener {
    fn with<T>(work: impl FnOnce(&Self) -> T) -> T {
        LISTENER.with(work)
    }

    fn in_mode<T>(&self, mode: Mode, work: impl FnOnce() -> T) -> T {
        let before = self.mode.replace(mode);
        let result = work();
        self.mode.set(before);
        result
    }

    fn enter(&self, context: &NativeCallContext, site: INT, member: &Dynamic) -> INT {
        let site =
            usize::try_from(site).ok().filter(|site| *site < self.tracer.borrow().sites.len());
        if site.is_none() || self.mode.get() == Mode::Deaf {
            return -1;
        }
        let member = sandbox::convert(context, member).unwrap_or_default();
        self.tracer.borrow_mut().enter(site, member) as INT
    }

    fn leave(&self, context: &NativeCallContext, depth: INT, value: &Dynamic) {
        let Ok(depth) = usize::try_from(depth) else { return };
        let role = self.tracer.borrow().site_at(depth).map(|site| site.mark.role);
        let is_shown = matches!(role, Some(Role::Side | Role::Held));
        let value = match value.as_bool() {
            Ok(flag) => flag.into(),
            _ if is_shown && self.mode.get() != Mode::Counting => sandbox::convert(context, value)
                .map_or_else(|_| value.to_string().into(), as_it_is_now),
            _ => Value::None,
        };
        self.tracer.borrow_mut().leave(depth, value);
    }
}

/// A list field is lazy, and may have changed by the time that it is shown.
fn as_it_is_now(value: Value) -> Value {
    let Some(list) = value.as_object::<Collection>().filter(|list| list.filters.is_empty()) else {
        return value;
    };
    let first = |host: &Host| {
        host.meter.uncounted(|| Ok(list.candidates(host, None)?.take(ITEMS + 1).collect()))
    };
    current::read(first).unwrap_or(value)
}

/// A derived field that shows its insides when it is a flag that decides something.
struct Derived {
    plain: Func,
    sandbox: Arc<Sandbox>,
    probed: Script,
}

impl Callback for Derived {
    fn call(&self, host: &Host, entity: Entity) -> Result<Value> {
        Listener::with(|listener| {
            let value = listener.in_mode(Mode::Deaf, || self.plain.call(host, entity))?;
            if matches!(listener.mode.get(), Mode::Following | Mode::Deriving)
                && value.as_bool().is_some()
                && listener.tracer.borrow().wants_insides()
            {
                let values = vec![entity.into(); self.probed.variables.len()];
                let ask = || self.sandbox.ask(host, &self.probed, &values);
                listener.in_mode(Mode::Deriving, ask)?;
            }
            Ok(value)
        })
    }
}

impl Prober {
    pub fn new(program: &Program) -> Result<Self> {
        let (packs, mut sites) = (&program.packs, Vec::new());
        let mut library = |source: &Arc<Source>| {
            let text = probed(&source.text, &source.whole(), &mut sites);
            text.map_or(source.clone(), |text| Source::new(&source.name, &source.pack, text))
        };
        let libraries = packs.scripts.iter().filter_map(|(path, layers)| {
            let name = Text::from(path.strip_prefix(LIBRARIES)?);
            Some((name, layers.iter().map(&mut library).collect()))
        });
        let api = searches::reporting(program.api());
        // Probes can take a library past the limit on nesting, and then its calls are not followed.
        let compiler = Compiler::new(packs, api.clone(), &libraries.collect::<Vec<_>>())
            .or_else(|_| Compiler::new(packs, api, &[]))?;
        let mut sandbox = compiler.finish();
        let Some(Sandbox { engine, sources, depth, .. }) = Arc::get_mut(&mut sandbox) else {
            return Err(Error::new("the sandbox is already in use"));
        };
        // What a closure must copy is looked up by its source, which a probed copy shares.
        for (source, tree) in &program.sandbox.sources {
            sources.entry(source.clone()).or_insert_with(|| tree.clone());
        }
        // A probe puts a call and a block around an expression.
        *depth = (*depth).max(3 * program.sandbox.depth);
        engine.register_fn(ENTER, |context: NativeCallContext, site: INT, member: Dynamic| {
            Listener::with(|listener| listener.enter(&context, site, &member))
        });
        engine.register_fn(LEAVE, |context: NativeCallContext, depth: INT, value: Dynamic| {
            Listener::with(|listener| listener.leave(&context, depth, &value));
            value
        });

        let scripts = program.sandbox.derived.iter().zip(&*program.derived);
        let derived = packs.schema.fields.iter().zip(scripts).map(|(field, (script, plain))| {
            let (Storage::Derived(code), Some(Script { unit, variables })) =
                (&field.storage, script)
            else {
                return None;
            };
            let Some(unit) = compile(&sandbox.engine, &code.text, unit, variables, &mut sites)
            else {
                return plain.clone();
            };
            let probed = Script { unit: Arc::new(unit), variables: variables.clone() };
            Some(Func(Arc::new(Derived {
                plain: plain.clone()?,
                sandbox: sandbox.clone(),
                probed,
            })))
        });
        let (derived, listener) = (derived.collect(), Listener::default());
        listener.tracer.borrow_mut().sites = sites;
        Ok(Self { sandbox, derived, bodies: FxHashMap::default(), listener })
    }

    fn body(&mut self, unit: &Arc<Unit>, variables: &[Text]) -> Option<Arc<Unit>> {
        let key = Arc::as_ptr(unit).addr();
        if !self.bodies.contains_key(&key) {
            let previous = unit.previous.as_ref().and_then(|unit| self.body(unit, variables));
            let sites = &mut self.listener.tracer.get_mut().sites;
            let copy = compile(&self.sandbox.engine, unit.span.text(), unit, variables, sites);
            self.bodies.insert(key, copy.map(|copy| Arc::new(Unit { previous, ..copy })));
        }
        self.bodies.get(&key)?.clone()
    }

    /// How a call that is about to be made will go. The world is left as it was.
    pub fn rehearse(&mut self, host: &mut Host, call: &Call) -> Account {
        let (script, values, writes) = call.unpacked();
        let file = script.unit.span.file();
        let probed = self.body(&script.unit, &script.variables);
        let Self { sandbox, listener, .. } = &*self;
        let run = |host: &mut Host| {
            let depth = listener.tracer.borrow_mut().enter(None, Value::None);
            let script = Script { unit: probed?, variables: script.variables.clone() };
            let result = match writes {
                true => sandbox.run(host, &script, &values),
                false => sandbox.ask(host, &script, &values),
            };
            let findings = listener.tracer.borrow_mut().gather(depth);
            let reason = |finding| listener.tracer.borrow().reason(host, finding);
            result
                .ok()
                .map(|_| listener.in_mode(Mode::Deaf, || findings.iter().map(reason).collect()))
        };
        let reasons: Vec<Reason> =
            LISTENER.set(listener, || host.rehearse(self.derived.clone(), run)).unwrap_or_default();
        listener.tracer.borrow_mut().reset();

        let deciding = std::iter::successors(reasons.last(), |reason| reason.because.last());
        let own = deciding.take_while(|reason| *reason.place.file == *file).last();
        let Searches { funnels, ways, .. } = listener.searches.take();
        Account {
            script: file.into(),
            decided_at: own.map(|reason| reason.place.clone()),
            reasons,
            searches: funnels.into_iter().map(|(_, funnel)| funnel).collect(),
            routes: ways,
        }
    }
}

fn compile(
    engine: &Engine,
    text: &str,
    original: &Unit,
    variables: &[Text],
    sites: &mut Vec<Site>,
) -> Option<Unit> {
    let mut scope = Scope::new();
    variables.iter().for_each(|name| _ = scope.push(&**name, ()));
    let (span, source) = (original.span.clone(), original.tree.source.clone());
    let ast = sandbox::with_stack(|| {
        engine.compile_with_scope(&scope, probed(text, &span, sites)?).ok()
    })?;
    Some(Unit { tree: Tree::new(ast, source), span, previous: None })
}

#[cfg(test)]
mod tests {
    use super::{probed, sandbox};
    use crate::{Loader, Pack};

    #[test]
    fn every_built_in_script_takes_probes() {
        let mut engine = sandbox::engine();
        engine.set_strict_variables(false);
        let mut sites = Vec::new();
        for pack in Pack::built_in().unwrap() {
            let packs = Loader::new().pack(pack.name()).load().unwrap();
            for source in packs.scripts.values().flatten() {
                let text = probed(&source.text, &source.whole(), &mut sites);
                let text = text.unwrap_or_else(|| panic!("{}", source.name));
                assert_eq!(engine.compile(&text).err(), None, "{text}");
            }
        }
        assert!(sites.len() > 1000);
    }
}
