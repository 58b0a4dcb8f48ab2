//! A game's own functions, for its scripts to call.

use super::Typed;
use crate::{
    host::{Api, Host},
    pack::{Result, bail, check_name},
};

/// The functions that a game adds to the host API, for [`Runtime::with_functions`](crate::Runtime::with_functions).
///
/// A function answers a question. It may be called more or less often than the scripts say, so it
/// must change nothing, and give the same answer throughout one call of the runtime.
///
/// ```
/// # use watchbill::{Entity, Functions, Loader, Runtime};
/// let functions = Functions::new()
///     .add("threat(system)", "How dangerous a system is.", |system: Entity| Ok(f64::from(system.id())))?;
/// let game = Runtime::with_functions(Loader::new().load()?, functions)?;
/// # Ok::<(), watchbill::Error>(())
/// ```
#[derive(Clone)]
pub struct Functions(pub(crate) Api);

impl Default for Functions {
    fn default() -> Self {
        Self(Api { topic: "The game's own", ..Api::standard() })
    }
}

impl Functions {
    /// None but the host's.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a closure of up to four [`Typed`] arguments, which `signature` names. An error that it
    /// gives is a fault of the script that called it.
    pub fn add<A, F: Callable<A>>(
        mut self,
        signature: &'static str,
        doc: &'static str,
        body: F,
    ) -> Result<Self> {
        let (name, params) = Api::split(signature);
        check_name(name)?;
        if params.len() != F::PARAMS {
            bail!(
                "`{signature}` names {} arguments, but its closure takes {}",
                params.len(),
                F::PARAMS
            );
        }
        if self
            .0
            .functions
            .iter()
            .any(|known| known.name == name && known.params.len() == F::PARAMS)
        {
            bail!("there is already a function `{name}` of {} arguments", F::PARAMS);
        }
        body.define(&mut self, signature, doc);
        self.0.asks_outside = true;
        Ok(self)
    }
}

/// A closure that [`Functions::add`] takes.
pub trait Callable<A> {
    #[doc(hidden)]
    const PARAMS: usize;

    #[doc(hidden)]
    fn define(self, functions: &mut Functions, signature: &'static str, doc: &'static str);
}

macro_rules! callable {
    ($count:literal $(, $arg:ident)*) => {
        impl<F, R: Typed, $($arg: Typed),*> Callable<(R, $($arg),*)> for F
        where
            F: Fn($($arg),*) -> Result<R> + Send + Sync + 'static,
        {
            const PARAMS: usize = $count;

            #[allow(non_snake_case)]
            fn define(self, functions: &mut Functions, signature: &'static str, doc: &'static str) {
                functions.0.reads(signature, doc, move |_: &Host $(, $arg: $arg)*| self($($arg),*));
            }
        }
    };
}
callable!(0);
callable!(1, A);
callable!(2, A, B);
callable!(3, A, B, C);
callable!(4, A, B, C, D);
