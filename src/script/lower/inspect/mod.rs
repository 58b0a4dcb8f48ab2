//! Runs the lowerer for what it finds, and not for the tree that it makes.
//!
//! The lowerer then carries on past whatever it would refuse, taking the result to be anything, and
//! asks [the lints](super::lints) about each thing that it meets.

mod index;
mod memo;
mod natives;
mod notes;
mod sketch;
mod spots;
mod unlowered;

use std::{
    cell::{Cell, RefCell},
    sync::Arc,
};

use rustc_hash::FxHashMap;

pub(crate) use self::index::Index;
pub use self::index::{Inferred, Referent};
use self::notes::Found;
pub(super) use self::{
    natives::Natives,
    notes::{Claim, Notes, Verdict},
    sketch::{UNKNOWN, altered, sketch},
    spots::Spot,
};
use super::{Given, MAX_WORK, Root, settle};
use crate::{
    expr::{Expr, Op, Ty},
    pack::{Error, FieldId, KindId, Packs, Span, Storage, Text, Tunables},
    script::{
        faults,
        sandbox::{Sandbox, Script},
    },
};

/// How much is looked for. Each finds the same errors.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Depth {
    Errors,
    /// Warnings too, for which the code that cannot be reached is also read.
    Warnings,
    /// Also what each name and expression is.
    Index,
}

/// What a script must give.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::script) enum Wanted {
    #[default]
    Anything,
    Flag,
    Number,
    NumberOrFlag,
    Entities,
    Answer,
}

/// The row, step or field that a script is run for.
#[derive(Clone, Default)]
pub(in crate::script) struct User<'a> {
    /// The note that says so.
    pub note: Option<String>,
    pub key: &'a str,
    pub params: Option<&'a Tunables>,
    /// The catalogue that it is a row of.
    pub catalogue: Option<KindId>,
    pub wanted: Wanted,
}

/// The params that a script reads.
#[derive(Default)]
pub(in crate::script) struct Reading {
    pub names: Vec<Text>,
    /// Whether it may read any of them.
    pub is_open: bool,
}

pub(in crate::script) struct Inspector<'a> {
    packs: &'a Packs,
    sandbox: &'a Sandbox,
    depth: Depth,
    /// The one file to index, if not all.
    focus: Option<&'a str>,
    found: RefCell<Found>,
    /// How many more nodes it may look at.
    allowance: Cell<usize>,
    /// Whether it has said that that has run out.
    has_stopped: Cell<bool>,
    /// What reading a field gives, for those that take work to find out.
    fields: RefCell<FxHashMap<FieldId, Expr>>,
    case_hashes: RefCell<FxHashMap<Text, Option<u64>>>,
}

impl<'a> Inspector<'a> {
    pub fn new(
        packs: &'a Packs,
        sandbox: &'a Sandbox,
        depth: Depth,
        focus: Option<&'a str>,
    ) -> Self {
        let (found, fields, case_hashes, has_stopped) = Default::default();
        let allowance = Cell::new(MAX_WORK);
        Self { packs, sandbox, depth, focus, found, allowance, has_stopped, fields, case_hashes }
    }

    /// Counts some work, and says whether there is time for more.
    pub fn spend(&self, nodes: usize) -> bool {
        self.allowance.set(self.allowance.get().saturating_sub(nodes));
        self.allowance.get() > 0
    }

    pub fn body(&self, script: &Script, given: &[Given], writes: bool, user: &User) -> Reading {
        self.infer(&Root::Body(script), given, writes, user, false).1
    }

    /// Also gives a sketch of the result. With `is_guess`, the types that it is given are not sure.
    fn infer(
        &self,
        root: &Root,
        given: &[Given],
        writes: bool,
        user: &User,
        is_guess: bool,
    ) -> (Expr, Reading) {
        if self.has_stopped.get() {
            return (UNKNOWN, Reading { is_open: true, ..Reading::default() });
        }
        let settled = settle(self.sandbox, root, given, writes, |lowerer| {
            lowerer.notes = Some(Notes::new(self, user, is_guess));
        });
        match settled.map(|(closure, lowerer)| (closure.body, lowerer.notes)) {
            Ok((result, Some(notes))) => {
                self.found.borrow_mut().add(notes.found);
                (sketch(result), notes.reading)
            }
            unfinished => {
                self.has_stopped.set(self.allowance.get() == 0);
                let start = if let Root::Body(script) = root { Some(script.start()) } else { None };
                let span = unfinished.err().as_ref().and_then(Error::span).cloned();
                if let Some(span) = span.or(start.filter(|_| self.has_stopped.get())) {
                    let warning = Error::new(match self.has_stopped.get() {
                        true => "the scripts are too long to be checked beyond here",
                        false => "this script is too long to be checked",
                    });
                    self.found.borrow_mut().warn(warning.at(&span), user);
                }
                (UNKNOWN, Reading { is_open: true, ..Reading::default() })
            }
        }
    }

    /// What a script gets when it reads a field. A derived one is checked the first time.
    pub fn field(&self, field: FieldId) -> Expr {
        if let Some(known) = self.fields.borrow().get(&field) {
            return known.clone();
        }
        // One that is worked out from itself finds this.
        self.fields.borrow_mut().insert(field, UNKNOWN);
        let value = self.work_out(field);
        self.fields.borrow_mut().insert(field, value.clone());
        value
    }

    fn work_out(&self, field: FieldId) -> Expr {
        let schema = &self.sandbox.schema;
        let (info, kind) = (&schema[field], &schema[schema[field].kind]);
        let one_of = |choices| Ty::Choice(Arc::new((info.name.clone(), choices)));
        let ty = match (&info.storage, &kind.rows, info.default_from) {
            (Storage::KindName, ..) => {
                let kinds = schema.kinds.iter().map(|kind| kind.first_name.clone()).collect();
                return Op::Const(kind.first_name.clone().into()).typed(one_of(kinds));
            }
            (Storage::Derived(code), ..) => {
                let Some(Some(script)) = self.sandbox.derived.get(usize::from(field.0)) else {
                    return UNKNOWN;
                };
                let name = format!("{}.{}", kind.name, info.name);
                let user =
                    User { note: Some(used_by("field", &name, &code.span)), ..User::default() };
                let given =
                    vec![Given::Subject(Ty::Entity(Some(info.kind))); script.variables.len()];
                let (value, _) = self.infer(&Root::Body(script), &given, false, &user, false);
                return if value.ty == Ty::Never { UNKNOWN } else { value };
            }
            (_, Some(rows), _) if field == kind.name_field => {
                one_of(rows.rows.iter().map(|row| row.key.clone()).collect())
            }
            (.., Some(fallback)) => {
                Ty::of_field(&info.domain.ty).present().join(&self.field(fallback).ty)
            }
            _ => Ty::declared(&info.name, &info.domain.ty),
        };
        Expr { ty, ..UNKNOWN }
    }

    /// Checks each function that no script has called, knowing nothing of its arguments. Those of
    /// a pack that another builds on are left alone, since a mod may have taken away their callers.
    pub fn uncalled_functions(&self) {
        for tree in &self.sandbox.trees {
            for function in tree.ast.iter_fn_def().filter(|function| !function.name.contains('$')) {
                let key = faults::function_key(&tree.source, &function.name);
                let Some((file, _)) = self.sandbox.places.functions.get(&key) else { continue };
                if !self.packs.is_uppermost(file) || self.found.borrow().has_called(file, function)
                {
                    continue;
                }
                let given = |ty: &dyn Fn(&str) -> Ty| {
                    let params = function.params.iter().enumerate();
                    Vec::from_iter(params.map(|(index, name)| Given::Input(index, ty(name))))
                };
                let (root, user) = (Root::Closure(tree, function), User::default());
                self.infer(&root, &given(&|_| Ty::Any), true, &user, false);
                // An argument with the name of a kind most likely is one.
                let guess = |name: &str| {
                    let kind = self.sandbox.schema.kind_named(name);
                    kind.map_or(Ty::Any, |kind| Ty::Entity(Some(kind)))
                };
                if self.depth > Depth::Errors {
                    self.infer(&root, &given(&guess), true, &user, true);
                }
            }
        }
    }

    /// Whether any script takes this key from a map that might be a row's `params`.
    pub fn may_read_key(&self, key: &str) -> bool {
        self.found.borrow().keys.contains(key)
    }

    fn case_hash(&self, text: &Text) -> Option<u64> {
        let mut known = self.case_hashes.borrow_mut();
        *known.entry(text.clone()).or_insert_with(|| self.sandbox.case_hash(text))
    }

    pub fn finish(self) -> (Vec<Error>, Index) {
        self.found.into_inner().finish(&self.sandbox.schema)
    }
}

/// The note that names what a script is run for.
pub(in crate::script) fn used_by(noun: &str, key: &str, span: &Span) -> String {
    format!("used by {noun} `{key}` ({}:{})", span.file(), span.line_and_column().0)
}
