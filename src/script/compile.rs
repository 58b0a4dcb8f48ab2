//! Compiles a pack's libraries and bodies for one sandbox.

use std::sync::Arc;

use rhai::{AST, LexError, Module, ParseErrorType, Scope, Token};
use rustc_hash::FxHashMap;

use super::{
    bindings,
    faults::{self, Places},
    lint::{self, Libraries, Names},
    sandbox::{self, MAX_NAME, Sandbox, Script, Tree, Unit},
    tokens::{self, LIVE_SETTING},
    tolls,
};
use crate::{
    host::Api,
    pack::{Error, LIBRARIES, Packs, Result, ScriptRef, Source, Span, Storage, Text, bail},
};

/// How many bytes may be parsed in all. A file is parsed again for each set of variables.
const MAX_PARSED: usize = 16 << 20;
/// How many unknown names are reported in one file.
const MAX_UNKNOWN: usize = 20;
/// Rhai counts lines and columns in 16 bits, and beyond that takes all places for one.
const MAX_LINES: usize = u16::MAX as usize - 1;

pub(crate) struct Compiler<'a> {
    packs: &'a Packs,
    sandbox: Sandbox,
    libraries: Libraries,
    /// The libraries that scripts name, but that no pack has.
    missing: Vec<String>,
    /// What it has gone on past, if it does not stop at the first.
    pub(super) mistakes: Option<Vec<Error>>,
    bodies: FxHashMap<(Text, Arc<[Text]>), Result<Script>>,
    /// The bytes that it has parsed.
    parsed: usize,
}

impl<'a> Compiler<'a> {
    /// Compiles the packs' libraries, and any others given by name and layers.
    pub fn new(packs: &'a Packs, api: Api, others: &[(Text, Vec<Arc<Source>>)]) -> Result<Self> {
        Self::with_mistakes(packs, api, others, None)
    }

    pub(super) fn with_mistakes(
        packs: &'a Packs,
        api: Api,
        others: &[(Text, Vec<Arc<Source>>)],
        mistakes: Option<Vec<Error>>,
    ) -> Result<Self> {
        let mut engine = sandbox::engine();
        bindings::register(&mut engine, &api, &packs.schema);
        engine.register_static_module("settings", tolls::module(&packs.settings.values).into());

        let places = Places {
            known: api.functions.iter().map(|function| function.name).collect(),
            ..Places::default()
        };
        let sandbox = Sandbox::new(engine, places, api, packs);
        let mut compiler = Self {
            packs,
            sandbox,
            mistakes,
            missing: Vec::new(),
            parsed: 0,
            libraries: FxHashMap::default(),
            bodies: FxHashMap::default(),
        };
        let own = packs
            .scripts
            .iter()
            .filter_map(|(path, layers)| Some((path.strip_prefix(LIBRARIES)?, &layers[..])));
        let libraries: Vec<_> =
            own.chain(others.iter().map(|(name, layers)| (&**name, &layers[..]))).collect();
        compiler.add_libraries(&libraries)?;
        Ok(compiler)
    }

    /// Gives nothing after a mistake that it is to go on past.
    pub(super) fn tolerate<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        match (result, &mut self.mistakes) {
            (Err(error), Some(mistakes)) => {
                mistakes.extend(error.into_all());
                Ok(None)
            }
            (result, _) => result.map(Some),
        }
    }

    /// A later pack's library adds to an earlier one of its name, function by function, and
    /// reaches the functions that it replaces as `previous::name`.
    fn add_libraries(&mut self, libraries: &[(&str, &[Arc<Source>])]) -> Result<()> {
        let module_name = |name: &str, layer: usize, layers: usize| {
            if layer + 1 == layers { name.into() } else { format!("{name}_{layer}_") }
        };
        // An empty module under every name lets the libraries call each other in any order.
        for (name, layers) in libraries {
            if !rhai::is_valid_identifier(name) || *name == "settings" {
                bail!(layers[0].span(0..0) => "a library's file must be named with one word, which cannot be `settings`");
            }
            for layer in 0..layers.len() {
                self.sandbox.engine.register_static_module(
                    module_name(name, layer, layers.len()),
                    Module::new().into(),
                );
            }
        }
        let (mut parsed, mut broken) = (Vec::new(), Vec::new());
        for (name, layers) in libraries {
            let mut merged = Module::new();
            let mut places = FxHashMap::default();
            for (layer, source) in layers.iter().enumerate() {
                self.rename_previous(
                    layer.checked_sub(1).map(|earlier| module_name(name, earlier, layers.len())),
                );
                let ast = self.parse(&source.text, &source.whole(), &[]);
                let Some(ast) = self.tolerate(ast)? else {
                    broken.extend(
                        (layer..layers.len()).map(|it| module_name(name, it, layers.len())),
                    );
                    break;
                };
                if let Some(statement) = ast.statements().first() {
                    let error = Error::new("a library holds only functions")
                        .help("put a number in `settings.ron`");
                    self.tolerate::<()>(Err(
                        error.at(&faults::span_at(&source.whole(), statement.position()))
                    ))?;
                }
                for function in ast.iter_fn_def() {
                    merged.set_script_fn(function.clone());
                    places.insert(
                        function.name.clone(),
                        (source.whole(), function.body.start_position()),
                    );
                }
                let name = module_name(name, layer, layers.len());
                let keyed = places.iter().map(|(function, place)| {
                    (faults::function_key(&name, function), place.clone())
                });
                self.sandbox.places.functions.extend(keyed);
                self.publish(&name, &merged)?;
                parsed.push((ast, source.whole()));
            }
        }
        self.rename_previous(None);
        self.libraries.extend(broken.into_iter().map(|name| (name, None)));
        parsed.iter().try_for_each(|(ast, file)| self.lint(ast, file, &[]))
    }

    /// Rhai takes only one such hook, so this one also refuses long names.
    fn rename_previous(&mut self, module: Option<String>) {
        #[allow(deprecated, reason = "Rhai marks the hook as volatile this way")]
        self.sandbox.engine.on_parse_token(move |token, _, _| match (token, &module) {
            (Token::Identifier(name), Some(module)) if *name == "previous" => {
                Token::Identifier(Box::new(module.into()))
            }
            (Token::Identifier(name), _) if name.len() > MAX_NAME => {
                let message = format!("a name is at most {MAX_NAME} bytes long");
                Token::LexError(LexError::ImproperSymbol(String::new(), message).into())
            }
            (token, _) => token,
        });
    }

    fn publish(&mut self, name: &str, functions: &Module) -> Result<()> {
        let tree = self.tree(AST::new([], functions.clone()), name.into());
        let public = (tree.ast)
            .iter_functions()
            .filter(|function| function.access.is_public() && !function.name.contains('$'));
        let mut public: Vec<_> =
            public.map(|function| (function.name.into(), function.params.len())).collect();
        public.sort();
        self.libraries.insert(name.into(), Some(public));
        let ast = tree.runnable(&self.sandbox.settings);
        let module = Module::eval_ast_as_new(Scope::new(), ast, &self.sandbox.engine)
            .map_err(|error| self.sandbox.places.locate(*error, None))?;
        self.sandbox.engine.register_static_module(name, module.into());
        self.sandbox.libraries.insert(name.into(), tree);
        Ok(())
    }

    fn parse(&mut self, text: &str, file: &Span, variables: &[Text]) -> Result<AST> {
        // Placeholders, not constants: one row's params must not be folded into a shared script.
        let names: Vec<&str> = variables.iter().map(|name| &**name).collect();
        let mut scope = Scope::new();
        for name in &names {
            scope.push(*name, ());
        }
        let text = match self.sandbox.places.known.contains(&Api::split(LIVE_SETTING).0) {
            true => tokens::with_live_settings(text, &self.packs.settings.values),
            false => text.into(),
        };
        // Rhai stops at the first unknown name, so each is made known in turn.
        let (mut unknown, missing) = (Vec::new(), self.missing.len());
        loop {
            self.parsed += text.len();
            if self.parsed > MAX_PARSED {
                let most = MAX_PARSED >> 20;
                let error = Error::new(format!("the scripts to be compiled pass {most} MB"))
                    .help("a file counts once for each set of variables that it is run with");
                return Err(error.at(&file.word_at(1, 1)));
            }
            let parsed =
                sandbox::with_stack(|| self.sandbox.engine.compile_with_scope(&scope, &text));
            let error = match parsed {
                Ok(ast) => {
                    check_lines(&text, file)?;
                    return self.tolerate(Error::first_of(unknown)).map(|_| ast);
                }
                Err(error) => error,
            };
            match error.err_type() {
                _ if unknown.len() == MAX_UNKNOWN => {
                    return Error::first_of(unknown).map(|()| AST::empty());
                }
                // The lint reports each use of it.
                ParseErrorType::ModuleUndefined(name)
                    if !self.missing.contains(name)
                        && self.missing.len() < missing + MAX_UNKNOWN =>
                {
                    self.sandbox.engine.register_static_module(name, Module::new().into());
                    self.missing.push(name.clone());
                }
                // A kind's name may only mean that the script is for that kind, and not for this.
                ParseErrorType::VariableUndefined(name)
                    if self.packs.schema.kind_named(name).is_err() && !scope.contains(name) =>
                {
                    scope.push(name, ());
                    unknown.push(faults::parse_error(file, error, &names));
                }
                _ => return Err(faults::parse_error(file, error, &names)),
            }
        }
    }

    fn lint(&mut self, ast: &AST, file: &Span, variables: &[Text]) -> Result<()> {
        let names =
            Names { variables, settings: &self.packs.settings.values, libraries: &self.libraries };
        self.tolerate(Error::first_of(lint::check(ast, file, &names))).map(drop)
    }

    fn unit(
        &mut self,
        text: &str,
        span: Span,
        variables: &[Text],
        previous: Option<Arc<Unit>>,
    ) -> Result<Arc<Unit>> {
        let ast = self.parse(text, &span, variables)?;
        self.lint(&ast, &span, variables)?;
        let source = format!("{}#{}", span.file(), span.range().start);
        for function in ast.iter_fn_def() {
            let place = (span.clone(), function.body.start_position());
            self.sandbox
                .places
                .functions
                .insert(faults::function_key(&source, &function.name), place);
        }
        Ok(Arc::new(Unit { tree: self.tree(ast, source), span, previous }))
    }

    fn tree(&mut self, ast: AST, source: String) -> Arc<Tree> {
        let tree = Tree::new(ast, source);
        tree.ast.walk(&mut |path: &[_]| {
            self.sandbox.depth = self.sandbox.depth.max(path.len());
            true
        });
        self.sandbox.sources.entry(tree.source.clone()).or_insert_with(|| tree.clone());
        for closure in tree.ast.iter_fn_def().filter(|function| function.name.contains('$')) {
            // One file compiled for two sets of variables is still one file.
            let known = self
                .sandbox
                .closures
                .entry(closure.name.to_string())
                .or_insert_with(|| Some(tree.clone()));
            *known = known.take().filter(|known| known.source == tree.source);
        }
        self.sandbox.trees.push(tree.clone());
        tree
    }

    /// The body that a catalogue names, with those that it replaces behind it.
    pub fn body(&mut self, name: &ScriptRef, variables: &[&str]) -> Result<Script> {
        let variables: Arc<[Text]> = variables.iter().map(|name| Text::from(*name)).collect();
        let key = (name.path.clone(), variables.clone());
        if let Some(script) = self.bodies.get(&key) {
            return script.clone();
        }
        let mut layers = self.packs.scripts.get(&name.path).into_iter().flatten();
        let unit = layers.try_fold(None, |previous, source| {
            self.unit(&source.text, source.whole(), &variables, previous).map(Some)
        });
        let Some(unit) = unit.transpose() else {
            let error =
                Error::new(format!("no loaded pack has the script `rules/{}.rhai`", name.path));
            return Err(error.suggest(&name.path, self.packs.scripts.keys()).at(&name.span));
        };
        self.bodies.entry(key).or_insert(unit.map(|unit| Script { unit, variables })).clone()
    }

    pub(super) fn derived_fields(&mut self) -> Result<()> {
        let schema = &self.packs.schema;
        for field in &schema.fields {
            let variables: Arc<[Text]> = schema.names_of(field.kind).cloned().collect();
            let script = match &field.storage {
                Storage::Derived(code) => {
                    let unit = self.unit(&code.text, code.span.clone(), &variables, None);
                    self.tolerate(unit)?.map(|unit| Script { unit, variables })
                }
                _ => None,
            };
            self.sandbox.derived.push(script);
        }
        Ok(())
    }

    /// A script that does nothing but fail, at a place in a catalogue.
    pub(super) fn failing(&mut self, message: &str, span: &Span) -> Result<Script> {
        let unit = self.unit(&format!("throw {message:?}"), span.clone(), &[], None)?;
        Ok(Script { unit, variables: Arc::default() })
    }

    /// A file that replaces no other.
    pub fn file(&mut self, source: &Arc<Source>, variables: &[&str]) -> Result<Script> {
        let variables: Arc<[Text]> = variables.iter().map(|name| Text::from(*name)).collect();
        Ok(Script { unit: self.unit(&source.text, source.whole(), &variables, None)?, variables })
    }

    pub fn finish(self) -> Arc<Sandbox> {
        Arc::new(self.sandbox)
    }
}

fn check_lines(text: &str, file: &Span) -> Result<()> {
    let is_beyond = |(index, line): &(usize, &str)| *index >= MAX_LINES || line.len() > MAX_LINES;
    match text.lines().enumerate().find(is_beyond) {
        Some((index, _)) => {
            bail!(file.word_at(index + 1, 1) => "a script has at most {MAX_LINES} lines, of as many bytes")
        }
        None => Ok(()),
    }
}
