//! Changes to the world, from where it can only be read.

use rhai::Position;

use crate::{
    pack::Error,
    script::lower::{
        Lowerer, Role,
        inspect::{Claim, Spot},
    },
};

impl Lowerer<'_> {
    /// `what` is the function or the assignment that writes.
    pub fn check_write(&mut self, what: &str, at: Position) {
        let in_closure = self.scopes.iter().any(|scope| scope.role == Role::Closure);
        let verdict = self.writes.then_some(()).ok_or_else(|| {
            let error =
                Error::new(format!("{what} changes the world, which cannot be done from here"));
            let help = match in_closure {
                true => "a closure given to a collection only reads: use a `for` loop",
                false => {
                    "conditions, derived fields and a step's `when`, `select` and `pulse` only read"
                }
            };
            (Claim::Fails, error.help(help))
        });
        self.judge(&Spot::token(at).naming(Some(what)), verdict);
    }
}
