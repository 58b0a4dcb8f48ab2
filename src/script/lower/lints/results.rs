//! Bodies that give the wrong thing.

use rhai::Stmt;

use super::is_number;
use crate::{
    expr::{Expr, Ty},
    pack::Error,
    script::lower::{
        Lowerer, Wanted,
        inspect::{Claim, Spot},
    },
};

impl<'a> Lowerer<'a> {
    /// Checks what a `return` gives, or else the last of the body's statements.
    pub fn check_result(&mut self, value: &Expr, last: Option<&'a Stmt>) {
        let Some(notes) = self.notes.as_mut().filter(|_| self.scopes.len() == 1) else { return };
        let (wanted, fits): (_, fn(&Ty) -> bool) = match notes.user.wanted {
            Wanted::Anything => return,
            Wanted::Flag => ("`true` or `false`", |ty| *ty == Ty::Bool),
            Wanted::Number => ("a number", is_number),
            Wanted::NumberOrFlag => {
                ("a number, `true` or `false`", |ty| is_number(ty) || *ty == Ty::Bool)
            }
            Wanted::Entities => ("entities", |ty| matches!(ty, Ty::Collection(_) | Ty::List(_))),
            Wanted::Answer => {
                ("`done()`, `failed(..)` or `wait(..)`", |ty| matches!(ty, Ty::Opaque(_)))
            }
        };
        let types = value.results().into_iter().flat_map(|result| match &result.ty {
            Ty::Maybe(inner) => vec![(**inner).clone(), Ty::Unit],
            ty => vec![ty.clone()],
        });
        let (right, wrong): (Vec<_>, Vec<_>) = types.partition(|ty| *ty == Ty::Any || fits(ty));
        let is_return = matches!(last, Some(Stmt::Return(..)));
        // Tests that cover every case between them never fall through to the end.
        let may_not_get_here =
            notes.returns && !is_return && wrong.iter().all(|it| *it == Ty::Unit);
        notes.returns |= !right.is_empty();
        let Some(found) = wrong.first().map(|ty| self.noun(ty)) else { return };
        let (claim, verb) = match right.is_empty() && !may_not_get_here {
            true => (Claim::Fails, "gives"),
            false => (Claim::Doubtful, "may give"),
        };
        let spot = match last {
            Some(Stmt::Return(Some(expr), ..) | Stmt::Expr(expr)) => Spot::whole(expr),
            other => Spot::token(other.map_or(rhai::Position::START, Stmt::position)),
        };
        let error = Error::new(format!("the script must give {wanted}, but {verb} {found}"));
        self.judge(&spot.naming(Some("")), Err((claim, error)));
    }
}
