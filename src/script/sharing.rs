//! What a closure shares with the script that made it, and the locks and circles that come of that.
//!
//! Rhai shares every variable that a closure captures, and locks it during a call of one of its
//! methods. So in `a.items.some(|item| item.x < a.x)` the closure could not read `a`. Here a
//! closure takes a copy instead. Arrays, maps and strings stay shared, so that it can add to them,
//! unless they are the root of the chain that it is given to.

use std::{
    cell::RefCell,
    sync::{Arc, RwLock, Weak},
};

use rhai::{AST, ASTNode, Dynamic, Expr, Map, Scope};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{bulk, tokens::Tokens};
use crate::pack::{Error, Scale, Span};

/// The tag of a shared value that is among the [`CELLS`].
const KNOWN: i32 = 1;

thread_local!(static CELLS: RefCell<Vec<Weak<RwLock<Dynamic>>>> = RefCell::default());

/// Unshares a variable that is about to be read, unless it is to stay shared. Gives its value if
/// that cannot be put back in the scope.
pub(super) fn settle(
    scope: &mut Scope,
    name: &str,
    is_copied: impl Fn() -> bool,
) -> Option<Dynamic> {
    let value = scope.get(name).filter(|value| value.is_shared() && !value.is_locked())?;
    let is_changeable = value.is_array() || value.is_map() || value.is_string();
    let stays_shared = is_changeable && !value.is_read_only() && !is_copied();
    if stays_shared && value.tag() == KNOWN {
        return None;
    }
    let copy = value.flatten_clone();
    let Some(variable) = scope.get_mut(name) else { return Some(copy) };
    *variable = if stays_shared { known_cell(copy) } else { copy };
    None
}

fn known_cell(value: Dynamic) -> Dynamic {
    let cell = Arc::new(RwLock::new(value));
    CELLS.with_borrow_mut(|cells| cells.push(Arc::downgrade(&cell)));
    let mut shared = Dynamic::from(cell);
    shared.set_tag(KNOWN);
    shared
}

/// Empties each array or map that holds a closure that holds it, since it would never be freed.
/// No script can have used one: it nests without end.
pub(super) fn break_circles() {
    let is_alive = |cell: &Weak<RwLock<Dynamic>>| {
        let Some(cell) = cell.upgrade() else { return false };
        let weigh = |value: &Dynamic| bulk::weigh(&mut Scale::default(), value, 0);
        let is_endless = cell.try_read().is_ok_and(|value| weigh(&value).is_none());
        let emptied = cell.try_write().ok().filter(|_| is_endless).map(|mut value| value.take());
        emptied.is_none()
    };
    CELLS.with_borrow_mut(|cells| cells.retain(is_alive));
}

pub(super) fn race() -> Error {
    Error::new("this closure uses a variable whose own method is calling it")
        .help("copy the variable with `let`, and use the copy in the closure")
}

/// Rhai sleeps before it gives up on a lock, so a script must not try again and again.
pub(super) fn refuse_to_catch_race(caught: &Dynamic) -> bulk::Outcome {
    let is_race = caught.read_lock::<Map>().is_some_and(|error| {
        error.get("message").is_some_and(|text| text.to_string().starts_with("Data race"))
    });
    if is_race { Err(bulk::end(race())) } else { Ok(()) }
}

/// The names that the tree's closures capture only as such a root. Any other capture may be meant
/// to change the variable, and so must share it.
pub(super) fn copied(ast: &AST) -> FxHashSet<String> {
    let mut names = FxHashMap::<String, bool>::default();
    ast.walk(&mut |path: &[ASTNode]| {
        if let Some(ASTNode::Expr(Expr::FnCall(call, _))) = path.last()
            && call.name == "curry"
        {
            for name in call.args.iter().filter_map(variable) {
                let is_root = path.iter().any(|node| {
                    matches!(node, ASTNode::Expr(Expr::Dot(chain, ..) | Expr::Index(chain, ..))
                        if variable(&chain.lhs) == Some(name))
                });
                *names.entry(name.into()).or_insert(true) &= is_root;
            }
        }
        true
    });
    names.into_iter().filter_map(|(name, copied)| copied.then_some(name)).collect()
}

fn variable(expr: &Expr) -> Option<&str> {
    if let Expr::Variable(variable, ..) = expr { Some(&variable.1) } else { None }
}

/// The first place from `start` on where a closure given to a variable's `method` uses that variable.
pub(super) fn first_clash(start: &Span, method: &str) -> Option<Span> {
    let tokens = Tokens::new(&start.source.text);
    let clash = |call: usize| {
        let follows_dot = |index: &usize| tokens.symbol(index.wrapping_sub(1)) == ".";
        let root = (0..call.checked_sub(1)?).rev().step_by(2).find(|name| !follows_dot(name))?;
        let mut closure = tokens.inside(call + 1).skip_while(|at| !tokens.opens_closure(*at));
        closure.find(|at| tokens.word(*at) == tokens.word(root) && !follows_dot(at))
    };
    let calls = tokens.list.iter().enumerate().filter(|(index, token)| {
        token.range.start >= start.range().start && tokens.word(*index) == method
    });
    let found = calls.filter_map(|(call, _)| clash(call)).next()?;
    Some(start.source.span(tokens.list[found].range.clone()))
}
