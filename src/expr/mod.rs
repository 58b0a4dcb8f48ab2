//! Typed expressions over the world, and their fast evaluator. It knows nothing of Rhai.
//!
//! A tree is compiled to nested closures that read the columns directly. That code has one way to
//! fail: it gives up, with no reason. [`Host::exactly`](crate::host::Host::exactly) then undoes the
//! work and has it interpreted, so an error always comes from the same place.

mod arguments;
mod bound;
mod compile;
mod control;
mod fields;
mod folds;
mod frame;
mod numbers;
mod routine;
mod selections;
mod sequences;
mod sweep;
mod test;
mod text;
mod trails;
mod tree;
mod values;
mod words;

pub(crate) use self::{
    numbers::{Arithmetic, Comparison},
    routine::{Arguments, Routine, Yield},
    tree::{Builtin, Closure, Effects, Expr, Label, Local, Op, Reads, Ty},
    values::{MAX_ITEMS, MAX_TEXT},
};
