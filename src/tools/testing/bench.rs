//! The files of tests, compiled in a sandbox of their own.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{
    discovery::Test,
    session::{self, Bounds, Outcome, Session},
    variants::Variants,
};
use crate::{
    Runtime,
    host::{Api, Host},
    pack::{Error, Packs, Result, Source, Text, Value},
    script::{Compiler, Invocation, Program, Sandbox, Script},
    world::Chance,
};

/// Files under `tests/` that are libraries for the tests, as `rules/lib/` is for the rules.
const HELPERS: &str = "lib/";

/// The rules that tests run under, and how.
#[derive(Clone)]
pub(super) struct Setup {
    pub program: Arc<Program>,
    pub chance: Chance,
    pub lowering: bool,
    pub variants: Variants,
}

impl Setup {
    pub fn of(Runtime { program, host, .. }: &Runtime) -> Self {
        let (chance, lowering) = (host.world.chance, host.lowering.get());
        Self { program: program.clone(), chance, lowering, variants: Variants::default() }
    }

    /// The same under other packs.
    pub fn under(&self, packs: Packs, api: Api) -> Result<Self> {
        let program = Arc::new(Program::unchecked(packs, api)?);
        Ok(Self { program, variants: Variants::default(), ..*self })
    }
}

#[derive(Clone)]
pub(super) struct File {
    /// The index of its pack.
    pub pack: usize,
    /// Its path under `tests/`, without the ending.
    pub name: Text,
    pub source: Arc<Source>,
}

#[derive(Clone)]
pub(super) struct Scripts {
    pub helpers: Vec<(Text, Vec<Arc<Source>>)>,
    pub files: Vec<File>,
}

impl Scripts {
    /// The tests of the chosen packs, and the helpers of all.
    pub fn read(packs: &Packs, chosen: &[usize]) -> Result<Self> {
        let (mut helpers, mut files) = (IndexMap::<Text, Vec<_>>::new(), Vec::new());
        for (index, pack) in packs.list().iter().enumerate() {
            for (name, source) in pack.read_all(&format!("tests/{HELPERS}"), ".rhai")? {
                helpers.entry(name).or_default().push(source);
            }
            if chosen.contains(&index) {
                let all = pack.read_all("tests/", ".rhai")?.into_iter();
                let tests = all.filter(|(name, _)| !name.starts_with(HELPERS));
                files.extend(tests.map(|(name, source)| File { pack: index, name, source }));
            }
        }
        Ok(Self { helpers: Vec::from_iter(helpers), files })
    }

    fn compiler<'a>(&self, packs: &'a Packs, api: Api) -> Result<Compiler<'a>> {
        let mut api = super::api(api);
        session::functions::define_live_settings(&mut api);
        Compiler::new(packs, api, &self.helpers)
    }
}

/// What would keep the helpers, or the files of tests that are named, from compiling.
#[cfg(feature = "lsp")]
pub(in crate::tools) fn mistakes(packs: &Packs, named: &[String]) -> Vec<Error> {
    let compile = |scripts: Scripts| {
        let mut compiler = scripts.compiler(packs, Api::standard())?;
        let sources = scripts.files.iter().map(|file| &file.source);
        let wanted = sources.filter(|source| named.iter().any(|name| **name == *source.name));
        Ok(wanted.filter_map(|source| compiler.file(source, &[]).err()).collect())
    };
    let every = Vec::from_iter(0..packs.list().len());
    Scripts::read(packs, &every).and_then(compile).unwrap_or_else(|error| vec![error])
}

pub(super) struct Bench {
    sandbox: Arc<Sandbox>,
    /// By file.
    pub scripts: Vec<Result<Script>>,
}

impl Bench {
    /// Compiles the program's libraries, the helpers, and the files whose indexes are wanted.
    pub fn new(
        program: &Program,
        api: Api,
        scripts: &Scripts,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<Self> {
        let mut compiler = scripts.compiler(&program.packs, api)?;
        let compile = |(index, file): (usize, &File)| match wanted(index) {
            true => compiler.file(&file.source, &[]),
            false => Err(Error::new("the file was not compiled")),
        };
        let scripts = scripts.files.iter().enumerate().map(compile).collect();
        Ok(Self { sandbox: compiler.finish(), scripts })
    }

    pub fn run(&self, setup: &Setup, test: &Test, bounds: Bounds) -> Outcome {
        Session::run(setup, bounds, |host| {
            let args = test.args.as_ref().map_err(Error::clone)?;
            let function = Invocation { name: &test.function, args, wants_result: false };
            self.call(host, test.file, function).map(drop)
        })
    }

    pub fn call(&self, host: &mut Host, file: usize, function: Invocation) -> Result<Value> {
        let script = self.scripts[file].as_ref().map_err(Error::clone)?;
        self.sandbox.run_function(host, script, function)
    }
}
