//! Division of whole numbers, which drops the remainder.

use rhai::{Expr as Rhai, Position};

use crate::{
    expr::{Arithmetic, Expr, Ty},
    pack::{Error, Value},
    script::lower::{
        Lowerer,
        inspect::{Claim, Spot},
    },
};

impl Lowerer<'_> {
    /// `(a / b).to_int()` says that a whole number is meant.
    pub fn note_truncation(&mut self, function: &str, argument: &Rhai) {
        if let (Some(notes), "to_int", Rhai::FnCall(_, at)) = (&mut self.notes, function, argument)
        {
            notes.whole = Some(*at);
        }
    }

    pub fn is_meant_whole(&mut self, at: Position) -> bool {
        self.notes.as_mut().is_some_and(|notes| notes.whole.take() == Some(at))
    }

    pub fn check_division(&mut self, x: &Expr, y: &Expr, at: Position) {
        if !self.is_checking() || x.ty.present() != Ty::Int || y.ty.present() != Ty::Int {
            return;
        }
        let constants = x.constant().zip(y.constant());
        let remainder = constants.and_then(|(x, y)| Arithmetic::Remainder.of_values(x, y));
        if remainder != Some(Value::Int(0)) {
            let warning = Error::new("dividing whole numbers drops the remainder").help(
                "call `to_float()` on one of them, or write `(a / b).to_int()` if that is meant",
            );
            self.judge(&Spot::token(at), Err((Claim::Doubtful, warning)));
        }
    }
}
