//! Makes a script pay for what Rhai has no hook for: large literals, settings, `global::` constants,
//! long expressions and caught errors. Only the copy of a tree that Rhai runs has the tolls in it.

use std::{cell::Cell, sync::LazyLock};

use rhai::{
    AST, Dynamic, Engine, Expr, FlowControl, FnCallExpr, INT, Module, OptimizationLevel, Position,
    ScriptFuncDef, ScriptFuncPayload, Stmt, StmtBlock,
};

use super::{bulk, convert::to_rhai, sharing};
use crate::{
    host::Meter,
    pack::{Map, Scale},
};

/// Making and catching an error takes as long as copying so many bytes.
const CAUGHT: usize = 16 << 10;
/// A value is paid for again once it has gone through so many operators and brackets, each of which
/// may copy it. Lowered code counts enough for those to cover the toll.
const HANDLINGS: usize = 8;

/// A call of a function of [`module`], which no script can call or replace. Rhai does not export
/// the hash that names one, so its parser is asked.
fn toll(name: &str, argument: Expr, at: Position) -> Expr {
    let Stmt::Expr(mut expr) = parsed(&format!("settings::{name}(0)")) else { return argument };
    if let Expr::FnCall(call, place) = &mut *expr {
        (call.args[0], *place) = (argument, at);
    }
    *expr
}

fn parsed(statement: &str) -> Stmt {
    static PARSER: LazyLock<Engine> = LazyLock::new(|| {
        let mut engine = Engine::new_raw();
        engine.set_optimization_level(OptimizationLevel::None);
        engine
    });
    let ast = PARSER.compile(statement).unwrap_or_default();
    ast.statements().first().cloned().unwrap_or_default()
}

/// The module `settings`.
pub(super) fn module(settings: &Map) -> Module {
    let mut module = Module::new();
    for (name, value) in settings {
        module.set_var(&**name, to_rhai(value));
    }
    module.set_native_fn("bytes", |bytes: INT| bulk::pay(bytes.unsigned_abs() as usize));
    module.set_native_fn("value", |value: Dynamic| bulk::pay_for(&value).map(|()| value));
    module.set_native_fn("caught", |error: Dynamic| {
        sharing::refuse_to_catch_race(&error).and_then(|()| bulk::pay(CAUGHT))
    });
    module
}

/// A copy of the tree that pays its way.
pub(super) fn added_to(ast: &AST, settings: &Map) -> AST {
    let (tolls, mut statements, mut functions) =
        (Tolls { settings, handlings: Cell::new(0) }, ast.statements().to_vec(), Module::new());
    tolls.block(&mut statements);
    for function in ast.iter_fn_def() {
        let mut function = ScriptFuncDef::clone(function);
        let ScriptFuncPayload::Statements(body) = &mut function.body;
        tolls.block(body.as_mut());
        functions.set_script_fn(function);
    }
    let source = ast.source().unwrap_or_default();
    functions.set_id(source);
    let mut copy = AST::new(statements, functions);
    copy.set_source(source);
    copy
}

struct Tolls<'a> {
    settings: &'a Map,
    /// The most that any part of the expression at hand has had since it was paid for.
    handlings: Cell<usize>,
}

impl Tolls<'_> {
    fn block(&self, statements: &mut [Stmt]) {
        statements.iter_mut().for_each(|statement| self.statement(statement));
    }

    fn flow(&self, flow: &mut FlowControl) {
        self.expr(&mut flow.expr);
        self.block(flow.body.as_mut());
        self.block(flow.branch.as_mut());
    }

    fn call(&self, call: &mut FnCallExpr) {
        call.args.iter_mut().for_each(|arg| self.expr(arg));
    }

    fn statement(&self, statement: &mut Stmt) {
        match statement {
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.flow(flow),
            Stmt::For(parts, _) => self.flow(&mut parts.2),
            Stmt::TryCatch(flow, _) => {
                self.flow(flow);
                watch_catch(flow);
            }
            Stmt::Switch(switch, _) => {
                let (subject, cases) = &mut **switch;
                let arms = cases.expressions.iter_mut().flat_map(|it| [&mut it.lhs, &mut it.rhs]);
                arms.chain([&mut *subject]).for_each(|expr| self.expr(expr));
                // Rhai tries the ranges one by one.
                charge_bytes(subject, cases.ranges.len() * Scale::ITEM);
            }
            Stmt::Var(declaration, ..) => self.expr(&mut declaration.1),
            Stmt::Assignment(assignment) => {
                // The root of what is assigned to must stay a variable.
                if let Expr::Dot(chain, ..) | Expr::Index(chain, ..) = &mut assignment.1.lhs {
                    self.expr(&mut chain.rhs);
                }
                self.expr(&mut assignment.1.rhs);
            }
            Stmt::FnCall(call, _) => self.call(call),
            Stmt::Block(block) => self.block(block.statements_mut()),
            Stmt::Expr(expr) | Stmt::BreakLoop(Some(expr), ..) | Stmt::Return(Some(expr), ..) => {
                self.expr(expr)
            }
            _ => {}
        }
    }

    fn expr(&self, expr: &mut Expr) {
        let is_handling = matches!(expr, Expr::Array(..) | Expr::Map(..))
            || matches!(expr, Expr::FnCall(call, _) if call.op_token.is_some());
        let of_siblings = self.handlings.take();
        self.parts(expr);
        let handlings = self.handlings.get() + usize::from(is_handling);
        if handlings == HANDLINGS {
            charge_value(expr);
        }
        self.handlings.set(of_siblings.max(handlings % HANDLINGS));
    }

    fn parts(&self, expr: &mut Expr) {
        match expr {
            Expr::StringConstant(text, _) => {
                let bytes = text.len();
                charge_bytes(expr, bytes);
            }
            Expr::Map(entries, _) => {
                let (computed, template) = &mut **entries;
                computed.iter_mut().for_each(|(_, item)| self.expr(item));
                let mut scale = Scale::default();
                bulk::weigh_map(&mut scale, template, 0);
                charge_bytes(expr, scale.bytes);
            }
            Expr::Variable(variable, ..) if !variable.2.is_empty() => {
                match self.settings.get(&*variable.1).filter(|_| variable.2.root() == "settings") {
                    Some(setting) => charge_bytes(expr, setting.weight()),
                    None => charge_value(expr),
                }
            }
            Expr::InterpolatedString(parts, _) | Expr::Array(parts, _) => {
                parts.iter_mut().for_each(|part| self.expr(part))
            }
            Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _) => {
                parts.iter_mut().for_each(|part| self.expr(part))
            }
            Expr::Dot(chain, ..) | Expr::Index(chain, ..) => {
                self.expr(&mut chain.lhs);
                self.expr(&mut chain.rhs);
            }
            Expr::FnCall(call, _) | Expr::MethodCall(call, _) => self.call(call),
            Expr::Stmt(block) => self.block(block.statements_mut()),
            _ => {}
        }
    }
}

fn charge_value(expr: &mut Expr) {
    let at = expr.position();
    *expr = toll("value", expr.take(), at);
}

fn charge_bytes(expr: &mut Expr, bytes: usize) {
    if bytes >= Meter::FREE_BYTES {
        let at = expr.position();
        let toll = toll("bytes", Expr::IntegerConstant(bytes as INT, at), at);
        let statements = [toll, expr.take()].map(|expr| Stmt::Expr(expr.into()));
        *expr = Expr::Stmt(StmtBlock::new(statements, at, at).into());
    }
}

/// Shows each error to `caught` before the script's own `catch` has it.
fn watch_catch(flow: &mut FlowControl) {
    let at = flow.body.position();
    if let Expr::Variable(variable, ..) = &flow.expr {
        let error = Expr::Variable(variable.clone(), None, at);
        flow.branch.statements_mut().insert(0, Stmt::Expr(toll("caught", error, at).into()));
    } else if let Stmt::TryCatch(mut inner, _) = parsed("try {} catch (error) { throw; }") {
        // Giving this `catch` a variable would move those that its block refers to by number.
        inner.body = std::mem::take(&mut flow.body);
        watch_catch(&mut inner);
        flow.body = StmtBlock::new([Stmt::TryCatch(inner, at)], at, at);
    }
}
