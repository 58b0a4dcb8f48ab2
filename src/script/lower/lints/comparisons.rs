//! Comparisons that can never be true, of which Rhai says nothing.

use rhai::{Expr as Rhai, Position};

use super::{is_number, sure};
use crate::{
    expr::{Expr, Op, Ty},
    pack::{Error, Text, Value},
    script::lower::{
        Lowerer, Role,
        inspect::{Claim, Spot, Verdict},
    },
};

/// One side of a comparison.
type Side<'a, 'e> = (&'e Expr, &'a Rhai);

impl<'a> Lowerer<'a> {
    pub fn check_comparison(&mut self, operator: &str, [x, y]: [Side<'a, '_>; 2], at: Position) {
        match operator {
            _ if !self.is_checking() => {}
            "==" | "!=" => self.check_equality(x, y, Spot::token(at)),
            "<" | "<=" | ">" | ">=" => self.check_order(operator, x.0, y.0, at),
            _ => {}
        }
    }

    /// `item in [..]`
    pub fn check_membership(&mut self, list: &Expr, item: Side<'a, '_>, spot: &Spot<'a>) {
        let (value, is_parameter) = (item.0, self.is_parameter(item.1));
        let options = self.items(list);
        // An array of mixed types is bound to have some that are not the item's.
        let fitting = options.iter().filter(|option| value.ty.may_equal(&option.ty));
        let is_mixed = fitting.clone().next().is_some();
        for option in fitting.chain(options.first().filter(|_| !is_mixed)) {
            let spot = spot.naming(option.constant().and_then(Value::as_text));
            if !self.check_name(item, option, &spot) && !is_parameter && value.ty != Ty::Any {
                self.judge(&spot, self.equality_verdict(value, option));
            }
        }
    }

    /// Whether an expression is just an argument of the function at hand. Comparing one is how a
    /// function tells what it was given.
    pub fn is_parameter(&self, expr: &Rhai) -> bool {
        let (Rhai::Variable(name, ..), Some(scope)) = (expr, self.scopes.last()) else {
            return false;
        };
        let index = scope.variables.iter().rposition(|variable| *variable.name == *name.1);
        self.scopes.iter().any(|scope| scope.role == Role::Function)
            && index.is_some_and(|index| index < scope.given)
    }

    /// Checks a comparison with a choice or a row's name, and says whether it is one.
    fn check_name(&mut self, (value, written): Side<'a, '_>, name: &Expr, spot: &Spot<'a>) -> bool {
        let ty = if let Ty::Maybe(inner) = &value.ty { inner } else { &value.ty };
        match (ty, name.constant()) {
            (Ty::Choice(choice), Some(Value::Text(text))) if name.ty == Ty::Text => {
                let verdict = self.choice_verdict(choice, text);
                // A function may serve more choices than one caller has.
                if !self.is_parameter(written) || !matches!(verdict, Err((Claim::Needless, _))) {
                    self.judge(spot, verdict);
                }
            }
            (Ty::Entity(Some(kind)), Some(key @ (Value::Text(_) | Value::Int(_))))
                if let Some(rows) = &self.sandbox.schema[*kind].rows =>
            {
                if !key.as_text().is_some_and(|key| rows.was_removed(key)) {
                    self.check_row(Some(*kind), name, spot);
                }
            }
            _ => return false,
        }
        true
    }

    fn check_equality(&mut self, x: Side<'a, '_>, y: Side<'a, '_>, spot: Spot<'a>) {
        for (side, (name, written)) in [(x, y), (y, x)] {
            let spot = Spot::whole(written).naming(name.constant().and_then(Value::as_text));
            if self.check_name(side, name, &spot) {
                return;
            }
        }
        if [x, y].iter().all(|(value, written)| value.ty != Ty::Any && !self.is_parameter(written))
        {
            self.judge(&spot, self.equality_verdict(x.0, y.0));
        }
    }

    fn choice_verdict(
        &self,
        (name, choices): &(Text, std::sync::Arc<[Text]>),
        text: &str,
    ) -> Verdict {
        if choices.iter().any(|choice| &**choice == text) {
            return Ok(());
        }
        let (schema, error) =
            (&self.sandbox.schema, Error::new(format!("`{name}` is never `{text}`")));
        if let Some(kind) = schema.kind_named(text).ok().filter(|_| &**name == "kind") {
            let help = format!("it gives `{}`, as the kind was declared", schema[kind].first_name);
            return Err((Claim::NeverTrue, error.help(help)));
        }
        let error = error.suggest(text, &**choices);
        // A mod may have taken the choice away, and a kind may be one that another mod adds.
        let is_own = self.is_uppermost() && self.scopes.iter().all(|it| it.role != Role::Function);
        let is_slip = error.is_near_miss() || is_own && &**name != "kind";
        Err((if is_slip { Claim::NeverTrue } else { Claim::Needless }, error))
    }

    /// Whether a `switch` can ever take the case of a text.
    pub fn case_verdict(&self, subject: &Expr, text: &str) -> Verdict {
        let ty = if let Ty::Maybe(inner) = &subject.ty { inner } else { &subject.ty };
        if let Ty::Choice(choice) = ty {
            return self.choice_verdict(choice, text);
        }
        let error =
            Error::new(format!("a `switch` on {} never takes a case of text", self.noun(ty)));
        Err(match ty {
            Ty::Entity(_) => {
                (Claim::NeverTrue, error.help("switch on its `key`, `kind` or `name`"))
            }
            _ => (Claim::NeverTrue, error),
        })
    }

    fn equality_verdict(&self, x: &Expr, y: &Expr) -> Verdict {
        let is_of_world = |ty: &Ty| matches!(ty, Ty::Entity(Some(kind)) if self.sandbox.schema[*kind].rows.is_none());
        let is_name = |ty: &Ty| matches!(ty, Ty::Text | Ty::Int);
        let error =
            || Error::new(format!("{} is never equal to {}", self.noun(&x.ty), self.noun(&y.ty)));
        match (sure(x), sure(y)) {
            (Some(one), Some(other)) => match (&one, &other) {
                // Both might be nothing.
                (Ty::Entity(Some(one)), Ty::Entity(Some(other))) if one != other => {
                    Err((Claim::Needless, error()))
                }
                _ if is_of_world(&one) && is_name(&other)
                    || is_of_world(&other) && is_name(&one) =>
                {
                    Err((Claim::NeverTrue, error().help("compare its `name` or its `id`")))
                }
                _ if one.may_equal(&other) => Ok(()),
                _ => Err((Claim::NeverTrue, error())),
            },
            (Some(Ty::Collection(_)), None) | (None, Some(Ty::Collection(_)))
                if !x.ty.may_equal(&y.ty) =>
            {
                Err((Claim::Needless, error().help("ask whether it `is_empty`")))
            }
            _ => Ok(()),
        }
    }

    fn check_order(&mut self, operator: &str, x: &Expr, y: &Expr, at: Position) {
        let is_ordered = |ty: &Ty| is_number(ty) || matches!(ty, Ty::Text | Ty::Bool);
        let verdict = match (sure(x), sure(y)) {
            (Some(one), Some(other)) if is_number(&one) && is_number(&other) => {
                self.range_verdict(operator, x, y)
            }
            (Some(one), Some(other)) if one == other && is_ordered(&one) => Ok(()),
            (Some(one), None) | (None, Some(one)) if is_ordered(&one) => return,
            (None, None) => return,
            _ => {
                let (one, other) = (self.noun(&x.ty), self.noun(&y.ty));
                let error = Error::new(format!("`{operator}` is never true of {one} and {other}"));
                match [x, y].iter().any(|side| matches!(side.ty, Ty::Collection(_) | Ty::List(_))) {
                    true => Err((Claim::NeverTrue, error.help("compare its `len`"))),
                    false => Err((Claim::NeverTrue, error)),
                }
            }
        };
        self.judge(&Spot::token(at), verdict);
    }

    /// A field against a number that is outside its range.
    fn range_verdict(&self, operator: &str, x: &Expr, y: &Expr) -> Verdict {
        let (field, limit, is_below) = match (&x.op, &y.op) {
            (Op::Field(_, field), Op::Const(limit)) => (field, limit, operator.starts_with('<')),
            (Op::Const(limit), Op::Field(_, field)) => (field, limit, operator.starts_with('>')),
            _ => return Ok(()),
        };
        let (field, limit) = (&self.sandbox.schema[*field], limit.as_float().unwrap_or_default());
        let (bound, beyond, word) = match is_below {
            true => (field.domain.min, field.domain.min - limit, "least"),
            false => (field.domain.max, limit - field.domain.max, "most"),
        };
        if field.default_from.is_some() || beyond < 0.0 || beyond == 0.0 && operator.ends_with('=')
        {
            return Ok(());
        }
        let error = format!("this is never true, since `{}` is at {word} {bound}", field.name);
        Err((Claim::Needless, Error::new(error)))
    }
}
