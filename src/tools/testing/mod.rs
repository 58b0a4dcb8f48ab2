//! Runs the `test_` functions in a pack's `tests/` folder.

mod assertions;
mod session;

use std::{path::Path, sync::Arc};

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;

use self::session::Session;
use crate::{
    Runtime,
    host::Api,
    pack::{Error, Result, Source, Text, bail},
    script::Compiler,
};

/// Files under `tests/` that are libraries for the tests, as `rules/lib/` is for the rules.
const HELPERS: &str = "lib/";

/// How one test went.
#[derive(Clone, Debug, Serialize)]
pub struct TestResult {
    /// The file under `tests/` and the function, as `folder/file::test_name`.
    pub name: String,
    /// Why it failed, if it did.
    pub failure: Option<Error>,
    /// What it printed.
    pub printed: Vec<Text>,
}

pub(super) fn api(mut api: Api) -> Api {
    session::define(&mut api);
    assertions::define(&mut api);
    api
}

/// Runs those of a pack's tests whose names contain `filter`, each in an empty world.
///
/// `pack` is the name or folder of a loaded pack. Without one, it is the last loaded.
pub fn run_tests(runtime: &Runtime, pack: Option<&Path>, filter: &str) -> Result<Vec<TestResult>> {
    let program = &runtime.program;
    let mut helpers = IndexMap::<Text, Vec<Arc<Source>>>::new();
    for pack in program.packs.list() {
        for (name, source) in pack.read_all(&format!("tests/{HELPERS}"), ".rhai")? {
            helpers.entry(name).or_default().push(source);
        }
    }
    let mut compiler =
        Compiler::new(&program.packs, api(Api::standard()), &Vec::from_iter(helpers))?;
    let mut tests = Vec::new();
    let Some(tested) =
        program.packs.list().iter().rfind(|loaded| pack.is_none_or(|name| loaded.answers_to(name)))
    else {
        bail!("the pack to test is not loaded");
    };
    for (file, source) in tested
        .read_all("tests/", ".rhai")?
        .into_iter()
        .filter(|(file, _)| !file.starts_with(HELPERS))
    {
        let script = compiler.file(&source, &[])?;
        for function in script.functions("test_")? {
            tests.push((format!("{file}::{function}"), script.clone(), function));
        }
    }
    tests.retain(|(name, ..)| name.contains(filter));

    let (sandbox, chance) = (compiler.finish(), runtime.host.world.chance);
    let lowering = runtime.host.lowering.get();
    let run = |(name, script, function): (String, _, String)| {
        let mut host = program.host();
        host.world.chance = chance;
        let mut session = Session::new(program.clone(), lowering);
        // The test itself is interpreted, since it may catch errors. The rules that it runs need not be.
        host.lowering.set(false);
        let outcome = session.during(|| sandbox.run_function(&mut host, &script, &function));
        session.conclude(name, &mut host, outcome.err())
    };
    Ok(tests.into_par_iter().map(run).collect())
}
