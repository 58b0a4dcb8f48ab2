//! Calling the host API from Rust, so that a game's own code can use the searches and routes.

use std::sync::Arc;

use super::Runtime;
use crate::{
    host::{Body, Callback, Fingerprint, Func, Host},
    pack::{Entity, Error, KindId, Result, Value, bail},
};

/// One function of the host API. [`Runtime::function`] finds it.
#[derive(Clone)]
pub struct HostFunction {
    body: Body,
    params: usize,
}

struct Test<V, F> {
    key: u64,
    version: V,
    test: F,
}

impl<V: Fn() -> u64 + Send + Sync, F: Fn(Entity) -> bool + Send + Sync> Callback for Test<V, F> {
    fn call(&self, _: &Host, entity: Entity) -> Result<Value> {
        Ok((self.test)(entity).into())
    }

    fn fingerprint(&self, _: &Host, _: KindId, print: &mut Fingerprint) -> Option<()> {
        print.outside(self.key, (self.version)());
        Some(())
    }
}

impl Value {
    /// A game's own test, to give to `filter` as a script would a closure.
    ///
    /// Searches remember its answers. So no two tests may share a `key`, and `version` must give a
    /// higher number whenever an answer may have changed.
    pub fn test(
        key: u64,
        version: impl Fn() -> u64 + Send + Sync + 'static,
        test: impl Fn(Entity) -> bool + Send + Sync + 'static,
    ) -> Self {
        Func(Arc::new(Test { key, version, test })).into()
    }
}

impl Runtime {
    /// The function of the host API with a name and so many parameters.
    pub fn function(&self, name: &str, params: usize) -> Result<HostFunction> {
        let functions = &self.program.api().functions;
        let found = functions
            .iter()
            .find(|function| function.name == name && function.params.len() == params);
        let unknown =
            || Error::new(format!("there is no function `{name}` of {params} parameters"));
        found
            .map(|function| HostFunction { body: function.body.clone(), params })
            .ok_or_else(unknown)
    }

    /// A list field as scripts see it: a lazy collection, which functions can search or change.
    pub fn collection(&self, entity: Entity, field: &str) -> Result<Value> {
        let (entity, field) = self.field_of(entity, field)?;
        self.host.read_exactly(|| self.host.get(entity, field))
    }

    /// Calls a function as a script would. If it fails, it has changed nothing.
    ///
    /// ```
    /// # use watchbill::{Loader, Runtime, Value};
    /// # let mut game = Runtime::new(Loader::new().load()?)?;
    /// # game.load_demo()?;
    /// let (all, filter) = (game.function("all", 1)?, game.function("filter", 2)?);
    /// let bodies = game.call(&all, &["body".into()])?;
    /// let even = game.call(&filter, &[bodies, Value::test(1, || 0, |body| body.id() % 2 == 0)])?;
    /// let earth = game.find("body", "Earth")?;
    /// let nearest = game.call(&game.function("nearest", 2)?, &[even, earth.into()])?;
    /// assert_eq!(nearest, game.find("body", "Luna")?.into());
    /// # Ok::<(), watchbill::Error>(())
    /// ```
    pub fn call(&mut self, function: &HostFunction, args: &[Value]) -> Result<Value> {
        if args.len() != function.params {
            bail!("the function takes {} arguments, but is given {}", function.params, args.len());
        }
        args.iter().try_for_each(|arg| self.check_own(arg))?;
        self.begin();
        self.host.fit_to_world();
        let args = &args.iter().collect::<smallvec::SmallVec<[_; 4]>>();
        Host::exactly(
            &mut self.host,
            |host| host,
            |host| {
                host.meter.enter(1)?;
                let result = match &function.body {
                    Body::Reads(body) => body(host, args),
                    Body::Writes(body) => body(host, args),
                };
                host.meter.leave(1);
                result
            },
        )
    }
}
