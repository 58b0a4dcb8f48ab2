//! Arithmetic, comparison and logic.

use rhai::{Expr as Rhai, Position};

use super::{Lowerer, UNKNOWN, builtins};
use crate::{
    expr::{Arithmetic, Builtin, Comparison, Expr, Op, Reads, Ty},
    pack::{Result, Type, Value},
};

macro_rules! arithmetic {
    ($how:ident) => {
        (Arithmetic::$how, (|_, args| Arithmetic::$how.of_values(args[0], args[1])) as Builtin)
    };
}

macro_rules! comparison {
    ($how:ident) => {
        (
            Comparison::$how,
            (|_, args| Comparison::$how.of_values(args[0], args[1]).map(Value::Bool)) as Builtin,
        )
    };
}

fn is_number(expr: &Expr) -> bool {
    matches!(expr.ty, Ty::Int | Ty::Float)
}

/// Whether an operation on the two is surely one on floats, if it is on numbers at all.
fn has_float(x: &Expr, y: &Expr) -> bool {
    x.ty == Ty::Float || y.ty == Ty::Float
}

impl<'a> Lowerer<'a> {
    /// An operator between two values, or `min` or `max`.
    pub(super) fn operator(&mut self, name: &str, x: Expr, y: Expr, at: Position) -> Result<Expr> {
        self.check_operands(name, &[&x, &y], at);
        let is_text = |side: &Expr| matches!(side.ty, Ty::Text | Ty::Choice(_));
        Ok(match name {
            "+" if is_text(&x) && is_text(&y) => return self.text(vec![x, y], at),
            "+" if self.is_checking() && is_text(&x) => Expr { ty: Ty::Text, ..UNKNOWN },
            "==" | "!="
                if let Some(same) = self.is_checking().then(|| self.equality(&x, &y)).flatten() =>
            {
                self.constant((same == (name == "==")).into())
            }
            "+" | "-" | "min" | "max"
                if [&x, &y]
                    .iter()
                    .any(|side| is_text(side) || matches!(side.ty, Ty::List(_) | Ty::Map(_))) =>
            {
                [x, y].iter().for_each(|side| self.lose_sight_of(side));
                return self.refuse(&format!("`{name}` of these types"), at);
            }
            "+" => self.arithmetic(arithmetic!(Add), x, y),
            "-" => self.arithmetic(arithmetic!(Subtract), x, y),
            "*" => self.arithmetic(arithmetic!(Multiply), x, y),
            "/" => self.arithmetic(arithmetic!(Divide), x, y),
            "%" => self.arithmetic(arithmetic!(Remainder), x, y),
            "**" => self.arithmetic(arithmetic!(Power), x, y),
            "min" => self.arithmetic(arithmetic!(Min), x, y),
            "max" => self.arithmetic(arithmetic!(Max), x, y),
            "<" => self.compare(comparison!(Less), x, y),
            "<=" => self.compare(comparison!(AtMost), x, y),
            ">=" => self.compare(comparison!(AtLeast), x, y),
            ">" => self.compare(comparison!(Greater), x, y),
            "==" => self.equal(x, y),
            "!=" => self.equal(x, y).negated(),
            _ => return self.refuse(&format!("the operator `{name}`"), at),
        })
    }

    fn arithmetic(&self, (how, dynamic): (Arithmetic, Builtin), x: Expr, y: Expr) -> Expr {
        if let Some(result) = x.constant().zip(y.constant()).and_then(|(x, y)| how.of_values(x, y))
        {
            return self.constant(result);
        }
        match (&x.ty, &y.ty) {
            (Ty::Int, Ty::Int) => Op::Arithmetic(how, Box::new([x, y])).typed(Ty::Int),
            _ if has_float(&x, &y) => Op::Arithmetic(how, Box::new([x, y])).typed(Ty::Float),
            (one, other) => {
                let ty = if one.present() == Ty::Float || other.present() == Ty::Float {
                    Ty::Float
                } else {
                    Ty::Any
                };
                Op::Builtin(dynamic, Reads::Fields(Vec::new()), vec![x, y]).typed(ty)
            }
        }
    }

    fn compare(&self, (how, dynamic): (Comparison, Builtin), x: Expr, y: Expr) -> Expr {
        match x.constant().zip(y.constant()).and_then(|(x, y)| how.of_values(x, y)) {
            Some(result) => self.constant(result.into()),
            None if is_number(&x) && is_number(&y) || has_float(&x, &y) => {
                Op::Compare(how, Box::new([x, y])).typed(Ty::Bool)
            }
            None => Op::Builtin(dynamic, Reads::Fields(Vec::new()), vec![x, y]).typed(Ty::Bool),
        }
    }

    pub(super) fn equal(&self, x: Expr, y: Expr) -> Expr {
        let schema = &self.sandbox.schema;
        match (&x.op, y.constant()) {
            // Only the result of a block is compared, and it may be a constant.
            (Op::Block(items), Some(_))
                if let [before @ .., last] = &items[..]
                    && last.constant().is_some() =>
            {
                Expr::block(before.to_vec(), self.equal(last.clone(), y))
            }
            (Op::Const(Value::Text(one)), Some(Value::Text(other))) => {
                self.constant((one == other).into())
            }
            (Op::Const(one), Some(Value::None)) => self.constant(matches!(one, Value::None).into()),
            (Op::Const(_), None) => self.equal(y, x),
            (_, Some(Value::None)) => Op::IsNothing(Box::new(x)).typed(Ty::Bool),
            (_, Some(choice @ Value::Text(_)))
                if let Some(test) = self.is_one_of(&x, std::slice::from_ref(choice)) =>
            {
                test
            }
            (_, Some(name @ (Value::Text(_) | Value::Int(_))))
                if let Ty::Entity(kind) = x.ty
                    && let Ok(row) = schema.resolve_row(kind, name)
                    && !schema[row.kind()]
                        .rows
                        .as_ref()
                        .zip(name.as_text())
                        .is_some_and(|(rows, key)| rows.was_removed(key)) =>
            {
                Op::Same(Box::new([x, self.constant(row.into())])).typed(Ty::Bool)
            }
            _ => match (&x.ty, &y.ty) {
                _ if is_number(&x) && is_number(&y) => self.compare(comparison!(Equal), x, y),
                (Ty::Bool, Ty::Bool) | (Ty::Entity(_), Ty::Entity(_)) => {
                    Op::Same(Box::new([x, y])).typed(Ty::Bool)
                }
                _ => Op::Builtin(builtins::equal, Reads::Fields(Vec::new()), vec![x, y])
                    .typed(Ty::Bool),
            },
        }
    }

    /// A test of a field with choices against some texts, which needs no text when it runs.
    pub(super) fn is_one_of(&self, value: &Expr, texts: &[Value]) -> Option<Expr> {
        let Op::Field(holder, field) = &value.op else { return None };
        let Type::Choice(choices) = &self.sandbox.schema[*field].domain.ty else { return None };
        let texts = texts.iter().map(Value::as_text).collect::<Option<Vec<_>>>()?;
        let marked = choices.iter().map(|choice| texts.contains(&&**choice)).collect();
        Some(Op::IsOneOf(holder.clone(), *field, marked).typed(Ty::Bool))
    }

    pub(super) fn unary(&mut self, name: &str, x: Expr, at: Position) -> Result<Expr> {
        self.check_operands(name, &[&x], at);
        match (name, &x.ty) {
            ("!", _) => Ok(x.negated()),
            ("-", Ty::Float) => Ok(Op::OfFloat(|x| -x, Box::new(x)).typed(Ty::Float)),
            ("-", Ty::Int) => self.operator("-", self.constant(0.into()), x, at),
            ("-", _) => {
                Ok(Op::Builtin(builtins::negate, Reads::Fields(Vec::new()), vec![x]).typed(Ty::Any))
            }
            _ => self.refuse(&format!("the operator `{name}`"), at),
        }
    }

    /// `||` if one true part decides it, and `&&` if one false part does.
    pub(super) fn logic(&mut self, parts: &'a [Rhai], deciding: bool) -> Result<Expr> {
        let mut tests = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let part = self.test(part)?;
            match part.op {
                Op::Const(Value::Bool(flag)) if flag != deciding => {}
                Op::Const(Value::Bool(_)) => {
                    self.unreached(|lowerer| lowerer.logic(&parts[index + 1..], deciding));
                    if self.is_checking() {
                        return Ok(part);
                    }
                    tests.push(part);
                    break;
                }
                Op::And(inner) if !deciding => tests.extend(inner),
                Op::Or(inner) if deciding => tests.extend(inner),
                _ => tests.push(part),
            }
        }
        Ok(match &tests[..] {
            [] => self.constant((!deciding).into()),
            [only] if only.ty == Ty::Bool => tests.remove(0),
            _ if deciding => Op::Or(tests).typed(Ty::Bool),
            _ => Op::And(tests).typed(Ty::Bool),
        })
    }

    pub(super) fn coalesce(&mut self, parts: &'a [Rhai]) -> Result<Expr> {
        let Some((first, rest)) = parts.split_first() else { return Ok(Expr::UNIT) };
        let first = self.expr(first)?;
        if rest.is_empty() || !first.ty.may_be_nothing() {
            self.unreached(|lowerer| lowerer.coalesce(rest));
            return Ok(first);
        }
        let otherwise = self.coalesce(rest)?;
        self.or_else(first, otherwise)
    }

    /// `a?.b ?? c` is one branch, with no value in between that might be nothing.
    fn or_else(&mut self, first: Expr, otherwise: Expr) -> Result<Expr> {
        match first.op {
            Op::Block(mut items) if items.len() > 1 => {
                let last = items.remove(items.len() - 1);
                Ok(Expr::block(items, self.or_else(last, otherwise)?))
            }
            Op::If(parts)
                if matches!(parts[1].op, Op::Const(Value::None))
                    && !parts[2].ty.may_be_nothing() =>
            {
                let [test, _, present] = *parts;
                Ok(Expr::choose(test, otherwise, present))
            }
            _ => self.unless_nothing(first, otherwise, |_, first| Ok(first)),
        }
    }

    /// Goes on with a value, or gives `otherwise` if the value is nothing.
    pub(super) fn unless_nothing(
        &mut self,
        value: Expr,
        otherwise: Expr,
        go_on: impl FnOnce(&mut Self, Expr) -> Result<Expr>,
    ) -> Result<Expr> {
        if value.ty == Ty::Unit {
            return Ok(Expr::block(vec![value], otherwise));
        }
        let mut before = Vec::new();
        let value = self.pinned(value, &mut before);
        let present = match &value.ty {
            Ty::Maybe(inner) => Op::Block(vec![value.clone()]).typed((**inner).clone()),
            _ => value.clone(),
        };
        let present = go_on(self, present)?;
        Ok(Expr::block(
            before,
            Expr::choose(Op::IsNothing(Box::new(value)).typed(Ty::Bool), otherwise, present),
        ))
    }
}
