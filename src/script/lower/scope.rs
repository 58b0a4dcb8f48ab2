//! What the lowerer keeps for each body, function and closure that it is within.

use rhai::{Expr as Rhai, Position};
use rustc_hash::FxHashSet;

use crate::{
    expr::{Expr, Label, Ty},
    pack::{Span, Text},
    script::sandbox::{Tree, Unit},
};

/// Tells one declaration from every other, from round to round: the calls that led to it, and its place.
pub(super) type Site = Vec<Position>;

#[derive(Clone)]
pub(super) struct Variable {
    pub name: Text,
    /// A constant, or a read of a local.
    pub value: Expr,
    /// Where it is declared, if the function assigns to it.
    pub site: Option<Site>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Body,
    Function,
    Closure,
}

/// The function, closure or body being lowered.
pub(super) struct Scope<'a> {
    pub role: Role,
    pub tree: &'a Tree,
    pub file: Option<Span>,
    pub statements: &'a [rhai::Stmt],
    pub variables: Vec<Variable>,
    /// How many of those it is given.
    pub given: usize,
    /// The names that it assigns to.
    pub assigned: FxHashSet<Text>,
    /// Where `return` leads, and the type of what has been sent there.
    pub exit: (Label, Option<Ty>),
    /// Where `break` and `continue` lead, for each loop that it is in.
    pub loops: Vec<(Label, Label)>,
    /// The body that `previous()` runs, and what the present one was given.
    pub previous: Option<(&'a Unit, Vec<(Text, Expr)>)>,
    /// The place and the arguments of the call that it is making.
    pub calling: Option<(Position, &'a [Rhai])>,
    pub flow: Flow,
}

/// What checking knows of the way through a scope so far.
#[derive(Clone, Default)]
pub(super) struct Flow {
    /// The variables that may be changed in place.
    pub altered: FxHashSet<Text>,
    pub returned: Vec<Expr>,
    /// Whether there has been a test that can go either way.
    pub has_branched: bool,
    /// Whether there has been one that always goes one way, without its being known which.
    pub may_be_unreachable: bool,
}
