//! A Rhai engine that can reach only the host API, and the running of scripts in it.

use std::sync::{Arc, OnceLock, atomic::AtomicUsize};

use rhai::{
    AST, Dynamic, Engine, NativeCallContext, OptimizationLevel, Position, Scope, ScriptFuncDef,
    Stmt,
    packages::{self, Package},
};
use scoped_tls_hkt::scoped_thread_local;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    bulk,
    convert::{from_rhai, to_rhai},
    costly, current,
    entry::LoweredClosures,
    faults::{self, Places},
    sharing, tolls,
};
use crate::{
    expr::{MAX_ITEMS, MAX_TEXT},
    host::{Api, Host},
    pack::{Error, Map, Packs, Result, Schema, Span, Text, Value, bail},
};

pub(super) const MAX_CALL_LEVELS: usize = 32;
const MAX_EXPRESSION_DEPTH: usize = 128;

/// A variable may be looked for by name, and these two bound the time that that takes.
const MAX_VARIABLES: usize = 256;
pub(super) const MAX_NAME: usize = 128;

/// Rhai recurses, so it starts with this much stack free, on a new one of the larger size if its
/// thread has less.
const STACK: (usize, usize) = (4 << 20, 64 << 20);
/// No less than the stack that Rhai takes for each level of a script's tree.
const STACK_PER_NODE: usize = if cfg!(debug_assertions) { 24 << 10 } else { 6 << 10 };

pub(crate) struct Sandbox {
    pub(super) engine: Engine,
    pub(super) places: Places,
    pub(super) api: Api,
    pub(super) schema: Arc<Schema>,
    pub(super) settings: Arc<Map>,
    pub(super) trees: Vec<Arc<Tree>>,
    /// The first tree of each source.
    pub(super) sources: FxHashMap<String, Arc<Tree>>,
    /// The most levels in any of the trees.
    pub(super) depth: usize,
    pub(super) libraries: FxHashMap<String, Arc<Tree>>,
    /// The tree that each closure is in, unless it is in more than one.
    pub(super) closures: FxHashMap<String, Option<Arc<Tree>>>,
    /// The expression of each derived field.
    pub(super) derived: Vec<Option<Script>>,
    /// The nodes that have been lowered.
    pub(super) lowered_nodes: AtomicUsize,
    pub(super) lowered_closures: LoweredClosures,
}

/// A compiled file or library, and what its functions are filed under in [`Places`].
pub(super) struct Tree {
    pub ast: AST,
    pub source: String,
    /// The variables that its closures copy, whatever they hold.
    copied: OnceLock<FxHashSet<String>>,
    with_tolls: OnceLock<AST>,
}

impl Tree {
    pub fn new(mut ast: AST, source: String) -> Arc<Self> {
        ast.set_source(&source);
        Arc::new(Self { ast, source, copied: OnceLock::new(), with_tolls: OnceLock::new() })
    }

    /// What Rhai is to run.
    pub fn runnable(&self, settings: &Map) -> &AST {
        self.with_tolls.get_or_init(|| with_stack(|| tolls::added_to(&self.ast, settings)))
    }

    pub fn function(&self, name: &str, params: usize) -> Option<&ScriptFuncDef> {
        let mut functions = self.ast.iter_fn_def().map(|function| &**function);
        functions.find(|function| {
            function.name == name && function.params.len() == params && function.this_type.is_none()
        })
    }

    pub fn closure(&self, name: &str) -> Option<&ScriptFuncDef> {
        self.ast.iter_fn_def().map(|function| &**function).find(|function| function.name == name)
    }
}

/// One compiled file or expression.
pub(crate) struct Unit {
    pub(super) tree: Arc<Tree>,
    pub span: Span,
    /// The file that it replaced, which `previous()` runs.
    pub(super) previous: Option<Arc<Unit>>,
}

/// A compiled body, and the names of the variables that it is given.
#[derive(Clone)]
pub(crate) struct Script {
    pub(super) unit: Arc<Unit>,
    pub(super) variables: Arc<[Text]>,
}

/// A call of one of a file's functions.
#[derive(Clone, Copy)]
pub(crate) struct Invocation<'a> {
    pub name: &'a str,
    pub args: &'a [Value],
    /// A result that is not wanted may be of a type that the host cannot take.
    pub wants_result: bool,
}

/// The body being run, for `previous()`.
struct Running {
    script: Script,
    values: Vec<Value>,
}

scoped_thread_local!(static RUNNING: Running);
scoped_thread_local!(static SANDBOX: Arc<Sandbox>);

/// Converts an argument of a host function.
pub(super) fn convert(context: &NativeCallContext, value: &Dynamic) -> Result<Value> {
    SANDBOX.with(|sandbox| from_rhai(sandbox, context.call_level(), value))
}

pub(super) fn with_stack<T>(rhai: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK.0, STACK.1, rhai)
}

/// An engine with the parts of the language that reach nothing outside it.
pub(super) fn language() -> Engine {
    let mut engine = Engine::new_raw();
    // The core package is left out for `sleep`, and the time package for the clock.
    packages::ArithmeticPackage::new().register_into_engine(&mut engine);
    packages::LogicPackage::new().register_into_engine(&mut engine);
    packages::BasicMathPackage::new().register_into_engine(&mut engine);
    packages::BasicStringPackage::new().register_into_engine(&mut engine);
    packages::MoreStringPackage::new().register_into_engine(&mut engine);
    packages::BasicIteratorPackage::new().register_into_engine(&mut engine);
    packages::BasicArrayPackage::new().register_into_engine(&mut engine);
    packages::BasicMapPackage::new().register_into_engine(&mut engine);
    engine
}

/// The same, with every limit set.
pub(super) fn engine() -> Engine {
    let mut engine = language();
    // A variable is weighed when it is used, but Rhai has no such hook for `this`.
    for symbol in ["eval", "import", "curry", "this"] {
        engine.disable_symbol(symbol);
    }
    engine
        .set_optimization_level(OptimizationLevel::None)
        .set_strict_variables(true)
        .set_fail_on_invalid_map_property(true)
        .set_max_call_levels(MAX_CALL_LEVELS)
        .set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH)
        .set_max_variables(MAX_VARIABLES)
        .set_max_functions(4096)
        .set_max_string_size(MAX_TEXT)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS);

    // Rhai's own count is lost inside callbacks, so the host keeps it.
    engine.on_progress(|_| current::read(|host| host.meter.operate()).err().map(Dynamic::from));
    engine.on_print(print).on_debug(|text, _, _| print(text));
    costly::register(&mut engine);
    #[allow(deprecated, reason = "Rhai marks the hook as volatile this way")]
    engine.on_var(|name, from_end, mut context| {
        let scope = context.scope();
        let numbered = scope.iter_raw().nth(scope.len().wrapping_sub(from_end));
        let variable = numbered.map(|(.., value)| value).or_else(|| scope.get(name));
        variable.into_iter().chain(context.this_ptr()).try_for_each(bulk::pay_for)?;
        if !variable.is_some_and(Dynamic::is_shared) {
            return Ok(None);
        }
        let source = context.global_runtime_state().source.clone();
        Ok(sharing::settle(context.scope_mut(), name, || is_copied(name, source.as_deref())))
    });
    engine.register_fn("previous", |context: NativeCallContext| {
        previous().map_err(|error| faults::throw(error, &context))
    });
    engine
}

fn print(text: &str) {
    let _ = current::read(|host| {
        host.print(text);
        Ok(())
    });
}

fn is_copied(name: &str, source: Option<&str>) -> bool {
    SANDBOX.with(|sandbox| {
        let tree = source.and_then(|source| sandbox.sources.get(source));
        tree.is_some_and(|tree| {
            tree.copied.get_or_init(|| sharing::copied(&tree.ast)).contains(name)
        })
    })
}

fn previous() -> Result<Dynamic> {
    let run = |Running { script, values }: &Running| {
        let script = Script { unit: script.unit.previous.clone()?, ..script.clone() };
        Some(SANDBOX.with(|sandbox| sandbox.evaluate(&script, values, None)))
    };
    match RUNNING.is_set().then(|| RUNNING.with(run)).flatten() {
        Some(result) => Ok(to_rhai(&result?)),
        None => bail!("no earlier pack has a script at this path"),
    }
}

impl Sandbox {
    /// One with no scripts yet.
    pub(super) fn new(engine: Engine, places: Places, api: Api, packs: &Packs) -> Self {
        Self {
            engine,
            places,
            api,
            schema: packs.schema.clone(),
            settings: packs.settings.values.clone(),
            trees: Vec::new(),
            sources: FxHashMap::default(),
            depth: 0,
            libraries: FxHashMap::default(),
            closures: FxHashMap::default(),
            derived: Vec::new(),
            lowered_nodes: AtomicUsize::new(0),
            lowered_closures: LoweredClosures::default(),
        }
    }

    /// Runs a body that may change the world.
    pub fn run(
        self: &Arc<Self>,
        host: &mut Host,
        script: &Script,
        values: &[Value],
    ) -> Result<Value> {
        Self::lend(host, || self.evaluate(script, values, None))
    }

    /// Runs one function of a file.
    pub fn run_function(
        self: &Arc<Self>,
        host: &mut Host,
        script: &Script,
        function: Invocation,
    ) -> Result<Value> {
        Self::lend(host, || self.evaluate(script, &[], Some(function)))
    }

    fn lend(host: &mut Host, script: impl FnOnce() -> Result<Value>) -> Result<Value> {
        host.meter.enter(1)?;
        let result = current::writing(host, script);
        host.meter.leave(1);
        result
    }

    /// Runs a body that only reads.
    pub fn ask(self: &Arc<Self>, host: &Host, script: &Script, values: &[Value]) -> Result<Value> {
        host.meter.measure(|| current::reading(host, || self.evaluate(script, values, None)))
    }

    fn evaluate(
        self: &Arc<Self>,
        script: &Script,
        values: &[Value],
        function: Option<Invocation>,
    ) -> Result<Value> {
        let (ast, span) = (script.unit.tree.runnable(&self.settings), &script.unit.span);
        let mut scope = Scope::new();
        for (name, value) in script.variables.iter().zip(values) {
            current::read(|host| host.meter.carry(value.weight()))
                .map_err(|error| error.at(&script.start()))?;
            match value {
                Value::Map(_) => scope.push_constant_dynamic(&**name, to_rhai(value)),
                _ => scope.push_dynamic(&**name, to_rhai(value)),
            };
        }
        let running = Running { script: script.clone(), values: values.into() };
        let result = self.enter(move || {
            RUNNING.set(&running, || match function {
                Some(Invocation { name, args, wants_result }) => {
                    let args = Vec::from_iter(args.iter().map(to_rhai));
                    let result = self.engine.call_fn::<Dynamic>(&mut scope, ast, name, args)?;
                    Ok(if wants_result { result } else { Dynamic::UNIT })
                }
                None => self.engine.eval_ast_with_scope(&mut scope, ast),
            })
        });
        let value = result.map_err(|error| self.locate(*error, Some(span)).at(&script.start()))?;
        from_rhai(self, 0, &value).map_err(|error| error.at(&script.last_statement()))
    }

    pub(super) fn enter<T>(self: &Arc<Self>, rhai: impl FnOnce() -> T) -> T {
        let free = STACK.0.max(self.depth * MAX_CALL_LEVELS * STACK_PER_NODE);
        stacker::maybe_grow(free, STACK.1.max(2 * free), || {
            let result = SANDBOX.set(self, rhai);
            if !SANDBOX.is_set() {
                sharing::break_circles();
            }
            result
        })
    }

    /// Places an error. That reads its file, which whatever goes on after the error pays for.
    pub(super) fn locate(&self, error: rhai::EvalAltResult, file: Option<&Span>) -> Error {
        let error = self.places.locate(error, file);
        error.span().into_iter().for_each(|span| _ = bulk::pay(span.range().start));
        error
    }

    /// What a `switch` files a text under. Rhai does not export its hash, so its parser is asked.
    pub(super) fn case_hash(&self, text: &str) -> Option<u64> {
        let plain = text.chars().all(|c| !c.is_control() && c != '"' && c != '\\');
        let ast = self
            .engine
            .compile(format!("switch 0 {{ \"{text}\" => () }}"))
            .ok()
            .filter(|_| plain)?;
        if let [Stmt::Switch(switch, _)] = ast.statements() {
            switch.1.cases.keys().next().copied()
        } else {
            None
        }
    }
}

impl Script {
    pub(super) fn start(&self) -> Span {
        self.unit.span.word_at(1, 1)
    }

    /// Where the body's result most likely comes from.
    pub fn last_statement(&self) -> Span {
        let position =
            self.unit.tree.ast.statements().last().map_or(Position::START, Stmt::position);
        faults::span_at(&self.unit.span, position)
    }

    /// The file's functions in the order written: each one's name, number of arguments and place.
    pub fn functions(&self) -> Vec<(&str, usize, Span)> {
        let Unit { tree, span, .. } = &*self.unit;
        let mut functions: Vec<_> = tree.ast.iter_fn_def().collect();
        functions.sort_by_key(|function| function.body.start_position());
        let place = |function: &ScriptFuncDef| {
            let body = faults::span_at(span, function.body.start_position());
            let name = span.source.text[..body.range().start].rfind(&*function.name);
            name.map_or(body, |at| span.source.span(at..at + function.name.len()))
        };
        let describe = functions.into_iter();
        describe.map(|function| (&*function.name, function.params.len(), place(function))).collect()
    }
}
