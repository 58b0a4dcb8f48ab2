//! The mistakes that types show, one sort to a file. Each does nothing while a script is lowered.

mod arguments;
mod comparisons;
mod division;
mod functions;
mod members;
mod operands;
mod results;
mod values;
mod writes;

use super::Lowerer;
use crate::expr::{Expr, Ty};

impl Lowerer<'_> {
    /// What a message calls a value of a type.
    fn noun(&self, ty: &Ty) -> String {
        let schema = &self.sandbox.schema;
        match ty {
            Ty::Never | Ty::Unit => "nothing".into(),
            Ty::Bool => "`true` or `false`".into(),
            Ty::Int => "a whole number".into(),
            Ty::Float => "a number".into(),
            Ty::Text | Ty::Choice(_) => "text".into(),
            Ty::Entity(Some(kind)) if schema[*kind].rows.is_some() => {
                format!("a row of `{}`", schema[*kind].name)
            }
            Ty::Entity(Some(kind)) => format!("a `{}`", schema[*kind].name),
            Ty::Entity(None) => "an entity".into(),
            Ty::Collection(_) => "a collection".into(),
            Ty::List(_) => "an array".into(),
            Ty::Map(_) => "a map".into(),
            Ty::Maybe(inner) => self.noun(inner),
            Ty::Opaque(noun) => (*noun).into(),
            Ty::Any => "anything".into(),
        }
    }
}

/// The type of a value, if it is sure enough to be blamed. Nothing is left for a run to find, since
/// it is what a guard most often keeps out.
fn sure(value: &Expr) -> Option<Ty> {
    Some(value.ty.present()).filter(|ty| !matches!(ty, Ty::Any | Ty::Never))
}

fn is_number(ty: &Ty) -> bool {
    matches!(ty, Ty::Int | Ty::Float)
}
