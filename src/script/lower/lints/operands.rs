//! Arithmetic on what is not a number, and tests that are not `true` or `false`.

use rhai::{Expr as Rhai, Position};

use super::{arguments::fails_unless, is_number, sure};
use crate::{
    expr::{Expr, Ty},
    pack::Error,
    script::lower::{
        Lowerer,
        inspect::{Claim, Spot},
    },
};

impl<'a> Lowerer<'a> {
    pub fn check_operands(&mut self, operator: &str, sides: &[&Expr], at: Position) {
        // Text can be joined to anything, and an array can be given anything with `+=`.
        let joins =
            |side: &&Expr| matches!(sure(side), None | Some(Ty::Text | Ty::List(_) | Ty::Map(_)));
        let is_text = |side: &&Expr| matches!(sure(side), None | Some(Ty::Text));
        match operator {
            _ if !self.is_checking() => return,
            "+" if sides.iter().any(joins) => return self.judge(&Spot::token(at), Ok(())),
            "-" | "min" | "max" if sides.len() == 2 && sides.iter().all(is_text) => return,
            "+" | "-" | "*" | "/" | "%" | "**" | "min" | "max" => {}
            _ => return,
        }
        let wrong = sides.iter().filter_map(|side| sure(side)).find(|ty| !is_number(ty));
        let verdict = fails_unless(wrong.is_none(), || {
            let found = self.noun(wrong.as_ref().unwrap_or(&Ty::Any));
            format!("`{operator}` needs numbers, but is given {found}")
        });
        self.judge(&Spot::token(at), verdict);
    }

    pub fn check_test(&mut self, test: &Expr, written: &'a Rhai) {
        let Some(ty) = sure(test).filter(|_| self.is_checking()) else { return };
        let verdict = (ty == Ty::Bool).then_some(()).ok_or_else(|| {
            let found = self.noun(&ty);
            let error =
                Error::new(format!("a test must be `true` or `false`, but this is {found}"));
            let error = match ty {
                Ty::Entity(_) => error.help("to ask whether there is one, write `!= ()`"),
                Ty::Collection(_) | Ty::List(_) => error.help("ask whether it `is_empty`"),
                _ => error,
            };
            (Claim::Fails, error)
        });
        self.judge(&Spot::whole(written), verdict);
    }

    pub fn check_loop(&mut self, items: &Expr, written: &'a Rhai) {
        let fits = matches!(sure(items), None | Some(Ty::Collection(_) | Ty::List(_) | Ty::Text));
        let error = || format!("`for` cannot go over {}", self.noun(&items.ty));
        self.judge(&Spot::whole(written), fails_unless(fits, error));
    }
}
