//! Finds the variables that a closure must copy, because it is given to one of their own methods.
//!
//! In `items.filter(|item| item > items[0])` Rhai locks `items` for the call, and a closure that
//! shared it could not read it.

use rhai::{AST, ASTNode, Expr};
use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::Tokens;
use crate::pack::Span;

/// The names that the tree's closures capture only in that way. Any other capture may be meant to
/// change the variable, and so must share it.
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
