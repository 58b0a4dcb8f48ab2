//! Infers the type of everything in a script, and lowers it to a tree of [`crate::expr`].
//!
//! Functions and derived fields are inlined, so each is typed for the arguments that it is really
//! given, and params and settings are constants. Whatever would be an error becomes
//! [`Op::GiveUp`]. Whatever cannot be matched exactly is refused, and the script stays in Rhai.
//!
//! The same walk checks a script: see [`inspect`].

mod builtins;
mod calls;
mod chains;
mod inspect;
mod lints;
mod natives;
mod operators;
mod scope;
mod statements;
mod trend;

use std::{
    cell::Cell,
    sync::{Arc, atomic::Ordering},
};

use rhai::{Expr as Rhai, Position};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::inspect::{Depth, Index};
pub use self::inspect::{Inferred, Referent};
use self::{
    calls::{Argument, Call},
    inspect::{Notes, Spot, UNKNOWN, sketch},
    scope::{Flow, Role, Scope, Site, Variable},
};
pub(super) use self::{
    inspect::{Inspector, Reading, User, Wanted, used_by},
    trend::{implies, only_result},
};
use super::{
    convert::{float_text, literal},
    faults,
    sandbox::{Sandbox, Script, Tree, with_stack},
};
use crate::{
    expr::{Closure, Effects, Expr, Label, Local, Op, Reads, Routine, Ty},
    host::Meter,
    pack::{Error, FieldId, Map, Result, Scale, Text, Value},
};

/// No less than the operations that Rhai counts for one node of its tree.
const NODE_COST: u64 = 2;

/// No less than the levels of Rhai's call stack that a closure takes, with the call that it
/// is given to. A function takes one.
const CALL_LEVELS: usize = 3;

/// How many nodes one script may grow to as its functions are inlined.
const MAX_NODES: usize = 20_000;

/// How many nodes of all scripts are checked, and how many lowered. Each script is walked for every
/// row that runs it, and each function for every call.
const MAX_WORK: usize = 5_000_000;

/// How deep it may come to nest. Lowered code runs on its caller's stack.
const MAX_DEPTH: usize = 160;

/// How many parts one array or map that is written out may have, with its type.
const MAX_PARTS: usize = 2_000;

/// How often the types of reassigned variables may be widened before they settle.
const MAX_ROUNDS: usize = 16;

/// What a script or a closure is given under one name.
#[derive(Clone)]
pub(super) enum Given {
    /// The entity that it is called for.
    Subject(Ty),
    /// One of the inputs of its routine.
    Input(usize, Ty),
    Constant(Value),
}

/// A routine, and how many levels of Rhai's call stack it stands for.
pub(super) struct Lowered {
    pub routine: Arc<Routine>,
    pub levels: usize,
}

/// What is to be lowered.
pub(super) enum Root<'a> {
    Body(&'a Script),
    Closure(&'a Tree, &'a rhai::ScriptFuncDef),
}

pub(super) fn lower(
    sandbox: &Sandbox,
    root: &Root,
    given: &[Given],
    writes: bool,
) -> Result<Lowered> {
    let (mut closure, lowerer) = settle(sandbox, root, given, writes, |_| {})?;
    // Rhai pays for each use of a large constant, and lowered code must count no less.
    if lowerer.heaviest.get() >= Meter::FREE_BYTES {
        let bytes = lowerer.constant(Value::Int(lowerer.heaviest.get() as i64));
        let foresee = Op::Builtin(builtins::foresee, Reads::Fields(Vec::new()), vec![bytes]);
        closure.body = Expr::block(vec![foresee.typed(Ty::Any)], closure.body);
    }
    let routine = with_stack(move || match is_shallow(closure.body.parts()) {
        true => Routine::new(&closure, &sandbox.schema, lowerer.effects)
            .ok_or_else(|| Error::new("it has too many variables")),
        false => Err(Error::new("it nests too deeply")),
    })?;
    Ok(Lowered { routine: Arc::new(routine), levels: lowerer.most_levels })
}

/// Walks a script until the types of its variables stop growing, and gives the last walk.
fn settle<'a>(
    sandbox: &'a Sandbox,
    root: &Root<'a>,
    given: &[Given],
    writes: bool,
    prepare: impl Fn(&mut Lowerer<'a>),
) -> Result<(Closure, Lowerer<'a>)> {
    let mut widened = FxHashMap::default();
    for _ in 0..MAX_ROUNDS {
        let before = widened.clone();
        let mut lowerer = Lowerer::new(sandbox, widened, given.len(), writes);
        prepare(&mut lowerer);
        let closure = with_stack(|| lowerer.root(root, given))?;
        if lowerer.widened == before {
            return Ok((closure, lowerer));
        }
        widened = lowerer.widened;
    }
    Err(Error::new("the types of its variables do not settle"))
}

struct Lowerer<'a> {
    sandbox: &'a Sandbox,
    scopes: Vec<Scope<'a>>,
    /// What has been found, if the script is being checked and not lowered.
    notes: Option<Notes<'a>>,
    params: Option<Arc<Map>>,
    /// The params that are not to be taken as constants, with what stands for each.
    open: Vec<(Text, Expr)>,
    /// The types that variables have been found to need, beyond those of their first values.
    widened: FxHashMap<Site, Ty>,
    path: Site,
    /// The derived fields being inlined.
    deriving: Vec<FieldId>,
    /// The parameters of closures that only read, which always hold a live entity.
    members: FxHashSet<Local>,
    /// Whether the script is a closure, whose callers are not known.
    is_closure: bool,
    writes: bool,
    effects: Effects,
    ids: usize,
    nodes: usize,
    /// What the largest constant weighs.
    heaviest: Cell<usize>,
    cost: u64,
    levels: usize,
    most_levels: usize,
    depth: u32,
    most_depth: u32,
}

impl<'a> Lowerer<'a> {
    fn new(sandbox: &'a Sandbox, widened: FxHashMap<Site, Ty>, ids: usize, writes: bool) -> Self {
        let (scopes, notes, params, open, path, deriving, members) = Default::default();
        Self {
            sandbox,
            scopes,
            notes,
            params,
            open,
            widened,
            path,
            deriving,
            members,
            is_closure: false,
            effects: if writes { Effects::Writes } else { Effects::None },
            writes,
            ids,
            nodes: 0,
            heaviest: Cell::new(0),
            cost: 0,
            levels: 0,
            most_levels: 0,
            depth: 0,
            most_depth: 0,
        }
    }

    fn root(&mut self, root: &Root<'a>, given: &[Given]) -> Result<Closure> {
        self.is_closure = matches!(root, Root::Closure(..));
        if let Some(Given::Constant(Value::Map(params))) = given.first() {
            self.params = Some(params.clone());
        }
        let subject = given
            .iter()
            .find_map(|given| if let Given::Subject(ty) = given { Some(ty.clone()) } else { None });
        self.function_of(subject.unwrap_or(Ty::Unit), self.writes, |lowerer, subject| {
            let values = given.iter().map(|given| match given {
                Given::Subject(_) => subject.clone(),
                Given::Input(index, ty) => Op::Local(Local(*index)).typed(ty.clone()),
                Given::Constant(value) => lowerer.constant(value.clone()),
            });
            let values: Vec<_> = values.collect();
            match *root {
                Root::Body(script) => lowerer
                    .body(&script.unit, script.variables.iter().cloned().zip(values).collect()),
                Root::Closure(tree, function) => lowerer.inline(tree, function, values),
            }
        })
    }

    /// Lowers something that the host calls with one value, and that is counted on its own.
    fn function_of(
        &mut self,
        param_ty: Ty,
        writes: bool,
        body: impl FnOnce(&mut Self, Expr) -> Result<Expr>,
    ) -> Result<Closure> {
        let (outer_writes, outer_most) =
            (std::mem::replace(&mut self.writes, writes), self.most_depth);
        self.depth += 1;
        self.most_depth = self.depth;
        let closure = self.turn(param_ty, |lowerer, member| {
            if let (Op::Local(local), false) = (&member.op, writes) {
                lowerer.members.insert(*local);
            }
            body(lowerer, member)
        });
        self.depth -= 1;
        let depth = self.most_depth - self.depth;
        (self.writes, self.most_depth) = (outer_writes, outer_most.max(self.most_depth));
        Ok(Closure { depth, ..closure? })
    }

    /// Lowers something that runs once for each of several values.
    fn turn(
        &mut self,
        param_ty: Ty,
        body: impl FnOnce(&mut Self, Expr) -> Result<Expr>,
    ) -> Result<Closure> {
        let (param, outer_cost) = (self.local(), std::mem::replace(&mut self.cost, 2 * NODE_COST));
        let body = body(self, Op::Local(param).typed(param_ty.clone()));
        Ok(Closure {
            param,
            param_ty,
            cost: std::mem::replace(&mut self.cost, outer_cost),
            body: body?,
            depth: 0,
        })
    }

    fn local(&mut self) -> Local {
        self.ids += 1;
        Local(self.ids)
    }

    fn label(&mut self) -> Label {
        Label(self.local().0)
    }

    fn constant(&self, value: Value) -> Expr {
        let bytes = value.weight();
        self.heaviest.set(self.heaviest.get().max(bytes));
        self.has_time_for(bytes / Meter::FREE_BYTES);
        let ty = Ty::of_value(&value, &self.sandbox.schema);
        Op::Const(value).typed(ty)
    }

    fn scope(&mut self) -> &mut Scope<'a> {
        let last = self.scopes.len() - 1;
        &mut self.scopes[last]
    }

    fn is_params(&self, value: &Expr) -> bool {
        let maps = value.constant().and_then(Value::as_map).zip(self.params.as_ref());
        maps.is_some_and(|(map, params)| Arc::ptr_eq(map, params))
    }

    /// Says why the script stays in Rhai. Checking goes on, with a value that may be anything.
    fn refuse(&self, what: &str, at: Position) -> Result<Expr> {
        if self.is_checking() { Ok(UNKNOWN) } else { Err(self.refusal(what, at)) }
    }

    fn refusal(&self, what: &str, at: Position) -> Error {
        let error = Error::new(format!("{what} is not lowered"));
        match self.file() {
            Some(file) => error.at(&faults::span_at(file, at)),
            None => error,
        }
    }

    /// Counts some work against what all scripts together may take.
    fn has_time_for(&self, nodes: usize) -> bool {
        match &self.notes {
            Some(notes) => notes.inspector.spend(nodes),
            None => self.sandbox.lowered_nodes.fetch_add(nodes, Ordering::Relaxed) < MAX_WORK,
        }
    }

    fn count(&mut self, at: Position) -> Result<()> {
        self.cost += NODE_COST;
        self.nodes += 1;
        match self.nodes > MAX_NODES || !self.has_time_for(1) {
            true => Err(self.refusal("so long a script", at)),
            false => Ok(()),
        }
    }

    /// The value as something that can be read more than once, or later, and be the same.
    fn pinned(&mut self, value: Expr, before: &mut Vec<Expr>) -> Expr {
        let variables = self.scopes.iter().flat_map(|scope| &scope.variables);
        let changes = |local| {
            variables.into_iter().any(|known| {
                known.site.is_some() && matches!(known.value.op, Op::Local(other) if other == local)
            })
        };
        match value.op {
            Op::Const(_) => value,
            _ if self.is_checking() && value.ty != Ty::Never => sketch(value),
            Op::Local(local) if !changes(local) => value,
            _ => {
                let (local, ty) = (self.local(), value.ty.clone());
                before.push(store(local, ty.clone(), value));
                Op::Local(local).typed(ty)
            }
        }
    }

    fn expr(&mut self, expr: &'a Rhai) -> Result<Expr> {
        let value = with_stack(|| self.value_of(expr))?;
        self.note_type(expr, expr, &value.ty);
        Ok(value)
    }

    /// What must be `true` or `false`.
    fn test(&mut self, expr: &'a Rhai) -> Result<Expr> {
        let test = self.decider(expr)?;
        self.check_test(&test, expr);
        Ok(test)
    }

    fn value_of(&mut self, expr: &'a Rhai) -> Result<Expr> {
        let at = expr.start_position();
        self.count(at)?;
        if self.is_checking()
            && let Some(closure) = self.closure_literal(expr, &mut Vec::new())?
        {
            let ty = closure.ty();
            return self.unfollowed("", vec![closure]).map(|value| Expr { ty, ..value });
        }
        Ok(match expr {
            Rhai::BoolConstant(flag, _) => self.constant((*flag).into()),
            Rhai::IntegerConstant(number, _) => self.constant((*number).into()),
            Rhai::FloatConstant(number, _) => self.constant((**number).into()),
            Rhai::StringConstant(text, _) => self.constant(text.as_str().into()),
            Rhai::Unit(_) => Expr::UNIT,
            Rhai::DynamicConstant(..) => {
                return self.refuse("a closure that is not given straight to a collection", at);
            }
            Rhai::Variable(variable, _, at) => self.variable(&variable.2, &variable.1, *at)?,
            Rhai::InterpolatedString(parts, _) => {
                self.cost += NODE_COST * parts.len() as u64;
                let parts = self.exprs(parts)?;
                self.text(parts, at)?
            }
            Rhai::Array(items, _) => {
                let items = self.exprs(items)?;
                let ty =
                    Ty::List(Box::new(items.iter().fold(Ty::Never, |ty, item| ty.join(&item.ty))));
                let constant =
                    items.iter().map(|item| item.constant().cloned()).collect::<Option<Value>>();
                self.literal(constant.map_or(Op::List(items), Op::Const).typed(ty), at)?
            }
            Rhai::Map(entries, _) => {
                // The parser puts each constant straight into a template of the map.
                let (computed, template) = &**entries;
                let mut entries = Vec::new();
                for (key, item) in computed {
                    entries.push((Text::from(key.as_str()), self.expr(item)?));
                }
                for (key, item) in template
                    .iter()
                    .filter(|(key, _)| computed.iter().all(|(own, _)| own.name != **key))
                {
                    let Some(value) = literal(item) else { return self.refuse("this map", at) };
                    entries.push((Text::from(key.as_str()), self.constant(value)));
                }
                let ty = Ty::Map(
                    entries.iter().map(|(key, item)| (key.clone(), item.ty.clone())).collect(),
                );
                self.literal(Op::Map(entries).typed(ty), at)?
            }
            Rhai::Stmt(block) => self.block(block.statements())?,
            Rhai::FnCall(call, at) => self.call(call, *at)?,
            Rhai::Dot(..) | Rhai::Index(..) => self.chain(expr, None)?,
            Rhai::And(parts, _) => self.logic(parts, false)?,
            Rhai::Or(parts, _) => self.logic(parts, true)?,
            Rhai::Coalesce(parts, _) => self.coalesce(parts)?,
            _ => return self.refuse("this kind of expression", at),
        })
    }

    /// An array or a map that is written out. One that holds another twice, which holds a third
    /// twice, soon has more parts than could be looked at.
    fn literal(&self, value: Expr, at: Position) -> Result<Expr> {
        let bytes = value.constant().map_or(0, Value::weight);
        self.heaviest.set(self.heaviest.get().max(bytes));
        match bytes <= MAX_PARTS * Scale::ENTRY && has_few_parts(&value) {
            true => Ok(value),
            false => self.refuse("so large an array or a map", at),
        }
    }

    fn exprs(&mut self, exprs: &'a [Rhai]) -> Result<Vec<Expr>> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn variable(&mut self, namespace: &rhai::Namespace, name: &str, at: Position) -> Result<Expr> {
        let found = match namespace.is_empty() {
            true => self
                .scope()
                .variables
                .iter()
                .rfind(|variable| &*variable.name == name)
                .map(|variable| variable.value.clone()),
            false if namespace.root() == "settings" => {
                self.note_name(&Spot::token(at), || Some(Referent::Setting { name: name.into() }));
                self.sandbox.settings.get(name).map(|value| self.constant(value.clone()))
            }
            false => None,
        };
        found.map_or_else(|| self.refuse(&format!("the name `{name}`"), at), Ok)
    }

    /// Joins parts as a `${}` string does.
    fn text(&mut self, parts: Vec<Expr>, at: Position) -> Result<Expr> {
        let mut joined = Vec::<Expr>::new();
        for part in parts {
            if matches!(part.ty.present(), Ty::List(_) | Ty::Map(_) | Ty::Collection(_)) {
                self.refuse("a list or a map as text", at)?;
                self.lose_sight_of(&part);
            }
            for part in if let Op::Text(inner, _) = part.op { inner } else { vec![part] } {
                match (joined.last_mut().map(|last| &mut last.op), &part.op) {
                    (Some(Op::Const(Value::Text(last))), Op::Const(Value::Text(next)))
                        if last.len() + next.len() < 4096 =>
                    {
                        *last = format!("{last}{next}").into();
                    }
                    _ => joined.push(part),
                }
            }
        }
        let only_text = joined.len() == 1 && matches!(joined[0].ty, Ty::Text | Ty::Choice(_));
        Ok(if only_text { joined.remove(0) } else { Op::Text(joined, float_text).typed(Ty::Text) })
    }
}

fn store(local: Local, ty: Ty, value: Expr) -> Expr {
    let result = if value.ty == Ty::Never { Ty::Never } else { Ty::Unit };
    Op::Store(local, ty, Box::new(value)).typed(result)
}

fn is_shallow(mut level: Vec<&Expr>) -> bool {
    (0..MAX_DEPTH).for_each(|_| level = level.iter().flat_map(|expr| expr.parts()).collect());
    level.is_empty()
}

fn has_few_parts(value: &Expr) -> bool {
    let (mut exprs, mut types) = (vec![value], vec![&value.ty]);
    for _ in 0..MAX_PARTS {
        match (exprs.pop(), types.pop()) {
            (None, None) => return true,
            (expr, ty) => {
                exprs.extend(expr.into_iter().flat_map(Expr::parts));
                match ty {
                    Some(Ty::List(inner) | Ty::Maybe(inner)) => types.push(inner),
                    Some(Ty::Map(entries)) => types.extend(entries.iter().map(|(_, ty)| ty)),
                    _ => {}
                }
            }
        }
    }
    false
}
