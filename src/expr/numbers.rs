//! Arithmetic and comparison, to the same last bit as in the scripts' language.

use super::{
    Expr, Op, Ty,
    compile::{Compiler, Home, give_up},
    fields::{Constant, Holder, Operand, Referred, Variable, with_holder},
    frame::{Access, Code, Flow, Frame, Stop, code, entity},
};
use crate::pack::{FieldId, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

impl Arithmetic {
    /// Nothing on overflow, or on division by zero.
    pub fn of_ints(self, x: i64, y: i64) -> Option<i64> {
        match self {
            Self::Add => x.checked_add(y),
            Self::Subtract => x.checked_sub(y),
            Self::Multiply => x.checked_mul(y),
            Self::Divide => x.checked_div(y),
            Self::Remainder => x.checked_rem(y),
            Self::Power => x.checked_pow(y.try_into().ok()?),
            Self::Min => Some(x.min(y)),
            Self::Max => Some(x.max(y)),
        }
    }

    #[inline(always)]
    pub fn of_floats(self, x: f64, y: f64) -> f64 {
        match self {
            Self::Add => x + y,
            Self::Subtract => x - y,
            Self::Multiply => x * y,
            Self::Divide => x / y,
            Self::Remainder => x % y,
            Self::Power => x.powf(y),
            Self::Min if x <= y => x,
            Self::Max if x >= y => x,
            Self::Min | Self::Max => y,
        }
    }

    pub fn of_values(self, x: &Value, y: &Value) -> Option<Value> {
        match (x, y) {
            (Value::Int(x), Value::Int(y)) => self.of_ints(*x, *y).map(Value::Int),
            _ => Some(self.of_floats(x.as_float()?, y.as_float()?).into()),
        }
    }
}

impl Comparison {
    /// The answers for less, equal and greater, as bits 0, 1 and 2.
    fn answers(self) -> u64 {
        [0b001, 0b011, 0b010, 0b110, 0b100][self as usize]
    }

    pub fn of_ints(self, x: i64, y: i64) -> bool {
        self.answers() >> (x.cmp(&y) as i8 + 1) & 1 != 0
    }

    /// Floats within one part in 2^52 of each other are equal.
    #[cold]
    fn of_near_floats(self, x: f64, y: f64) -> bool {
        let apart = match x - y {
            _ if x == y => 0.0,
            gap if x == 0.0 || y == 0.0 || x.is_infinite() || y.is_infinite() => gap,
            gap => gap / x.abs().max(y.abs()),
        };
        match self {
            Self::Less => -apart > f64::EPSILON,
            Self::AtMost => -apart > -f64::EPSILON,
            Self::Equal => apart.abs() <= f64::EPSILON,
            Self::AtLeast => apart > -f64::EPSILON,
            Self::Greater => apart > f64::EPSILON,
        }
    }

    /// Most floats are plainly apart or exactly equal, and need no division.
    #[inline(always)]
    fn of_floats(self, answers: u64, x: f64, y: f64) -> u64 {
        if ((x - y).abs() > (x.abs() + y.abs() + 1.0) * 1e-15) | (x == y) {
            return answers >> (u64::from(x >= y) + u64::from(x > y)) & 1;
        }
        u64::from(self.of_near_floats(x, y))
    }

    pub fn of_values(self, x: &Value, y: &Value) -> Option<bool> {
        match (x, y) {
            (Value::Int(x), Value::Int(y)) => Some(self.of_ints(*x, *y)),
            _ => Some(self.of_floats(self.answers(), x.as_float()?, y.as_float()?) != 0),
        }
    }
}

/// A float field times a constant, which is 1 unless the script gave one.
struct Scaled<H>(H, FieldId, f64);

struct Now;

impl<H: Operand> Operand for Scaled<H> {
    #[inline(always)]
    fn get(&self, access: &mut Access, frame: &mut Frame) -> Flow<u64> {
        let holder = entity(self.0.get(access, frame)?)?;
        Ok((access.host().world.float(holder, self.1) * self.2).to_bits())
    }
}

impl Operand for Now {
    #[inline(always)]
    fn get(&self, access: &mut Access, _: &mut Frame) -> Flow<u64> {
        Ok(access.host().world.time.to_bits())
    }
}

enum Number {
    Constant(Constant),
    Variable(Variable),
    Now(Now),
    Own(Scaled<Variable>),
    Referred(Scaled<Referred>),
    Other(Code<u64>),
}

macro_rules! with_number {
    ($number:expr, |$name:ident| $body:expr) => {
        match $number {
            Number::Constant($name) => $body,
            Number::Variable($name) => $body,
            Number::Now($name) => $body,
            Number::Own($name) => $body,
            Number::Referred($name) => $body,
            Number::Other($name) => $body,
        }
    };
}

fn of_floats(
    x: Number,
    y: Number,
    combine: impl Fn(f64, f64) -> u64 + Send + Sync + 'static,
) -> Code<u64> {
    with_number!(x, |x| with_number!(y, |y| code(move |access, frame| {
        Ok(combine(f64::from_bits(x.get(access, frame)?), f64::from_bits(y.get(access, frame)?)))
    })))
}

impl Compiler<'_> {
    /// A float, or a whole number as one.
    fn number(&mut self, expr: &Expr) -> Number {
        let (read, factor) = match &expr.op {
            Op::Arithmetic(Arithmetic::Multiply, pair) => {
                (&pair[0], pair[1].constant().and_then(Value::as_float))
            }
            _ => (expr, Some(1.0)),
        };
        if let (&Op::Field(ref holder, field), Some(factor)) = (&read.op, factor)
            && self.is_float(field)
        {
            return match self.holder(holder, field) {
                Holder::Variable(holder) => Number::Own(Scaled(holder, field, factor)),
                Holder::Referred(holder) => Number::Referred(Scaled(holder, field, factor)),
                other => with_holder!(other, |holder| {
                    let scaled = Scaled(holder, field, factor);
                    Number::Other(code(move |access, frame| scaled.get(access, frame)))
                }),
            };
        }
        match (&expr.op, &expr.ty) {
            (Op::Const(value), _) if let Some(number) = value.as_float() => {
                Number::Constant(Constant(number.to_bits()))
            }
            (Op::Now, _) => {
                self.inputs.time = true;
                Number::Now(Now)
            }
            (Op::Local(local), Ty::Float)
                if let Home::Word(slot) = self.home(*local, &Ty::Float, None) =>
            {
                Number::Variable(Variable(slot))
            }
            (_, Ty::Int) => {
                let int = self.word(expr, &Ty::Int);
                Number::Other(code(move |access, frame| {
                    Ok((int(access, frame)?.cast_signed() as f64).to_bits())
                }))
            }
            (_, Ty::Float | Ty::Never) => Number::Other(self.word(expr, &Ty::Float)),
            _ => {
                let value = self.value(expr);
                Number::Other(code(move |access, frame| {
                    value(access, frame)?.as_float().map(f64::to_bits).ok_or(Stop)
                }))
            }
        }
    }

    pub(super) fn float(&mut self, expr: &Expr) -> Code<u64> {
        match self.number(expr) {
            Number::Other(other) => other,
            number => {
                with_number!(number, |number| code(move |access, frame| number.get(access, frame)))
            }
        }
    }

    pub(super) fn numeric(&mut self, expr: &Expr) -> Code<u64> {
        match expr.op {
            Op::Compare(how, ref pair) if pair.iter().all(|operand| operand.ty == Ty::Int) => {
                self.of_ints(pair, move |x, y| Some(u64::from(how.of_ints(x, y))))
            }
            Op::Arithmetic(how, ref pair) if expr.ty == Ty::Int => {
                self.of_ints(pair, move |x, y| how.of_ints(x, y).map(i64::cast_unsigned))
            }
            Op::Compare(how, ref pair) => {
                let answers = how.answers();
                of_floats(self.number(&pair[0]), self.number(&pair[1]), move |x, y| {
                    how.of_floats(answers, x, y)
                })
            }
            Op::Arithmetic(how, ref pair) => {
                of_floats(self.number(&pair[0]), self.number(&pair[1]), move |x, y| {
                    how.of_floats(x, y).to_bits()
                })
            }
            Op::OfFloat(function, ref operand) => {
                let operand = self.float(operand);
                code(move |access, frame| {
                    Ok(function(f64::from_bits(operand(access, frame)?)).to_bits())
                })
            }
            Op::Now => self.float(expr),
            _ => give_up(),
        }
    }

    fn of_ints(
        &mut self,
        pair: &[Expr; 2],
        combine: impl Fn(i64, i64) -> Option<u64> + Send + Sync + 'static,
    ) -> Code<u64> {
        let [x, y] = pair.each_ref().map(|operand| self.operand(operand, &Ty::Int));
        code(move |access, frame| {
            combine(x.get(access, frame)?.cast_signed(), y.get(access, frame)?.cast_signed())
                .ok_or(Stop)
        })
    }
}
