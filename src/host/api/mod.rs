//! The functions that scripts call. Each is defined once, as a typed Rust closure with a
//! signature and a line of help; its binding and its reference entry come from that.

mod collections;
mod conditions;
mod entities;
mod loading;
mod ordering;
mod orders;
mod param;
mod routes;

use std::sync::Arc;

pub(crate) use self::{
    conditions::Conditions,
    orders::Answer,
    param::{Action, Condition, Event, Param, Sig},
};
use super::{Fold, Host};
use crate::pack::{Error, Result, Value};

type Reads = dyn Fn(&Host, &[&Value]) -> Result<Value> + Send + Sync;
type Writes = dyn Fn(&mut Host, &[&Value]) -> Result<Value> + Send + Sync;

/// A function that only reads can be called anywhere; one that writes, not from a test or a key.
#[derive(Clone)]
pub(crate) enum Body {
    Reads(Arc<Reads>),
    Writes(Arc<Writes>),
}

#[derive(Clone)]
pub(crate) struct Function {
    pub name: &'static str,
    pub params: Vec<(&'static str, Sig)>,
    pub returns: Sig,
    pub doc: &'static str,
    pub topic: &'static str,
    pub body: Body,
    pub intrinsic: Option<Intrinsic>,
}

/// What lowered code knows of a function beyond its signature. Without one, the function is called
/// like any other, and is taken to read the whole world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Intrinsic {
    /// It gives the time.
    Now,
    /// It gives the collection of a kind.
    All,
    /// It may delete any entity. No other function deletes more than queued orders and rules.
    Deletes,
    Filter,
    Within,
    Contains,
    /// With no params, it gives a row's column.
    Label,
    Fold(Fold),
}

#[derive(Clone, Default)]
pub(crate) struct Api {
    pub functions: Vec<Function>,
    /// The heading that the next functions go under in the reference.
    pub topic: &'static str,
    /// Whether some are a game's own, whose answers may change while the world does not.
    pub asks_outside: bool,
}

impl Api {
    /// What every script can call.
    pub fn standard() -> Self {
        let mut api = Self::default();
        entities::define(&mut api);
        collections::define(&mut api);
        ordering::define(&mut api);
        routes::define(&mut api);
        conditions::define(&mut api);
        orders::define(&mut api);
        loading::define(&mut api);
        api
    }

    /// Defines a function that leaves the world alone. `signature` is `name(first, second)`.
    pub fn reads<A, F: Reader<A>>(&mut self, signature: &'static str, doc: &'static str, body: F) {
        let (name, names) = Self::split(signature);
        let sigs = F::sigs();
        let call = {
            let names = names.clone();
            move |host: &Host, args: &[&Value]| body.call(host, &Args { name, names: &names, args })
        };
        self.add(name, names, sigs, doc, Body::Reads(Arc::new(call)));
    }

    /// Says what the function just defined is to lowered code.
    fn is(&mut self, intrinsic: Intrinsic) {
        self.functions
            .last_mut()
            .into_iter()
            .for_each(|function| function.intrinsic = Some(intrinsic));
    }

    /// Defines a function that may change the world.
    pub fn writes<A, F: Writer<A>>(&mut self, signature: &'static str, doc: &'static str, body: F) {
        let (name, names) = Self::split(signature);
        let sigs = F::sigs();
        let call = {
            let names = names.clone();
            move |host: &mut Host, args: &[&Value]| {
                body.call(host, &Args { name, names: &names, args })
            }
        };
        self.add(name, names, sigs, doc, Body::Writes(Arc::new(call)));
    }

    /// A function's name, and those of its arguments.
    pub fn split(signature: &'static str) -> (&'static str, Vec<&'static str>) {
        let mut words = signature.split(['(', ',', ' ', ')']).filter(|word| !word.is_empty());
        (words.next().unwrap_or_default(), words.collect())
    }

    fn add(
        &mut self,
        name: &'static str,
        names: Vec<&'static str>,
        sigs: (Vec<Sig>, Sig),
        doc: &'static str,
        body: Body,
    ) {
        debug_assert_eq!(names.len(), sigs.0.len(), "the signature of `{name}`");
        let params = names.into_iter().zip(sigs.0).collect();
        self.functions.push(Function {
            name,
            params,
            returns: sigs.1,
            doc,
            topic: self.topic,
            body,
            intrinsic: None,
        });
    }
}

/// The arguments of one call.
pub(crate) struct Args<'a> {
    name: &'static str,
    names: &'a [&'static str],
    args: &'a [&'a Value],
}

impl Args<'_> {
    #[inline(always)]
    fn get<T: Param>(&self, host: &Host, index: usize) -> Result<T> {
        let value = self.args[index];
        T::from_value(host, value)?.ok_or_else(|| self.mismatch(index, T::SIG))
    }

    #[cold]
    fn mismatch(&self, index: usize, wanted: Sig) -> Error {
        let (param, name, found) = (self.names[index], self.name, self.args[index].describe());
        Error::new(format!("`{param}` of `{name}` must be {}, but this is {found}", wanted.noun()))
    }
}

pub(crate) trait Reader<A>: Send + Sync + 'static {
    fn sigs() -> (Vec<Sig>, Sig);
    fn call(&self, host: &Host, args: &Args) -> Result<Value>;
}

pub(crate) trait Writer<A>: Send + Sync + 'static {
    fn sigs() -> (Vec<Sig>, Sig);
    fn call(&self, host: &mut Host, args: &Args) -> Result<Value>;
}

#[inline(always)]
fn reading<T>(host: &Host, read: impl FnOnce(&Host) -> T) -> T {
    read(host)
}

macro_rules! closures {
    ($($arg:ident $index:tt),*) => {
        closures!(@ Reader, &Host, reading, $($arg $index),*);
        closures!(@ Writer, &mut Host, Host::within_room, $($arg $index),*);
    };
    (@ $trait:ident, $host:ty, $guard:path, $($arg:ident $index:tt),*) => {
        impl<F, R: Param, $($arg: Param),*> $trait<(R, $($arg),*)> for F
        where
            F: Fn($host, $($arg),*) -> Result<R> + Send + Sync + 'static,
        {
            fn sigs() -> (Vec<Sig>, Sig) {
                (vec![$($arg::SIG),*], R::SIG)
            }

            #[allow(non_snake_case, unused_variables)]
            fn call(&self, host: $host, args: &Args) -> Result<Value> {
                $(let $arg = args.get::<$arg>(host, $index)?;)*
                $guard(host, |host| self(host, $($arg),*)).map(R::into_value)
            }
        }
    };
}
closures!();
closures!(A 0);
closures!(A 0, B 1);
closures!(A 0, B 1, C 2);
closures!(A 0, B 1, C 2, D 3);
