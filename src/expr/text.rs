//! Code that joins text.

use std::fmt::Write;

use super::{
    Expr, Op, Ty,
    compile::{Compiler, Home},
    fields::{Operand, Word},
    frame::{Access, Code, Flow, Frame, Stop, code},
    values::{MAX_TEXT, bound_text},
};
use crate::{
    host::Host,
    pack::{Entity, Value},
};

enum Part {
    Fixed(Box<str>),
    Variable(usize),
    Label(Word),
    Other(Code<Value>),
}

type FloatText = fn(f64) -> String;

impl Part {
    #[inline(always)]
    fn write(
        &self,
        text: &mut String,
        float: FloatText,
        access: &mut Access,
        frame: &mut Frame,
    ) -> Flow<()> {
        match self {
            Self::Fixed(fixed) => text.push_str(fixed),
            Self::Variable(slot) => write_value(text, &frame.values[*slot], float, access.host())?,
            Self::Label(entity) => {
                if let Some(entity) = Entity::from_bits(entity.get(access, frame)?) {
                    write_label(text, entity, access.host());
                }
            }
            Self::Other(value) => write_value(
                text,
                value(access, frame).as_ref().map_err(|_| Stop)?,
                float,
                access.host(),
            )?,
        }
        if text.len() > MAX_TEXT { Err(Stop) } else { Ok(()) }
    }
}

#[inline(always)]
fn write_value(text: &mut String, value: &Value, float: FloatText, host: &Host) -> Flow<()> {
    match value {
        Value::None => {}
        Value::Text(part) => text.push_str(part),
        Value::Entity(entity) => write_label(text, *entity, host),
        Value::Float(number) => text.push_str(&float(*number)),
        Value::Int(number) => write!(text, "{number}").map_err(|_| Stop)?,
        Value::Bool(flag) => write!(text, "{flag}").map_err(|_| Stop)?,
        _ => return Err(Stop),
    }
    Ok(())
}

fn write_label(text: &mut String, entity: Entity, host: &Host) {
    match host.stored_label(entity) {
        Some(label) => text.push_str(label),
        None => text.push_str(&host.label(entity)),
    }
}

impl Compiler<'_> {
    pub(super) fn text(&mut self, parts: &[Expr], float: FloatText) -> Code<Value> {
        self.inputs.everything |=
            parts.iter().any(|part| !matches!(part.ty, Ty::Text | Ty::Int | Ty::Float | Ty::Bool));
        let part = |part: &Expr| match (&part.op, &part.ty) {
            (Op::Const(Value::Text(text)), _) => Part::Fixed((**text).into()),
            (_, ty @ Ty::Entity(_)) => Part::Label(self.operand(part, ty)),
            (Op::Local(local), ty) if let Home::Value(slot) = self.home(*local, ty, None) => {
                Part::Variable(slot)
            }
            _ => Part::Other(self.value(part)),
        };
        let parts: Box<[Part]> = parts.iter().map(part).collect();
        code(move |access, frame| {
            let mut text = access.host().spare_text.take();
            text.clear();
            parts.iter().try_for_each(|part| part.write(&mut text, float, access, frame))?;
            bound_text(access.host(), &text)?;
            let joined = text.as_str().into();
            access.host().spare_text.set(text);
            Ok(Value::Text(joined))
        })
    }
}
