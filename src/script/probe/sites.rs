//! Puts probes around the expressions that decide what a script does.
//!
//! Rhai's tree has a point for each expression and no end, so the extents come from its tokens.

use std::{cmp::Reverse, ops::Range};

use rhai::Token;

use super::marker::Marker;
use crate::{
    pack::{Span, Text},
    script::{Class, Tokens, splice},
};

/// The functions that a probe calls before its expression, and with the value.
pub(super) const ENTER: &str = "watchbill_enter";
pub(super) const LEAVE: &str = "watchbill_leave";

/// What an expression is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    Plain,
    /// `true` or `false`.
    Literal,
    /// A variable that keeps the value of the site with this number.
    Variable(usize),
    Not,
    And,
    Or,
    Compare(&'static str),
}

/// What its value is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// An operand of `&&`, `||` or `!`.
    Test,
    /// One side of a comparison.
    Side,
    /// What an `if`, a `switch` or a `let` holds on to, to account for a later result.
    Held,
    /// The last value of a body or a function.
    Result,
    Return,
    /// The whole body of a closure.
    Closure,
    /// Nothing that accounts for a result.
    Aside,
}

/// An expression that has a probe.
pub(super) struct Mark {
    pub range: Range<usize>,
    pub shape: Shape,
    pub role: Role,
    /// The sites of the conditions under which it is reached.
    pub guards: Vec<usize>,
    /// For a closure, the name of its first argument.
    pub argument: Option<String>,
}

/// The same in its file.
pub(super) struct Site {
    pub mark: Mark,
    pub span: Span,
    /// As written, on one line.
    pub text: Text,
}

/// The text with its probes, whose sites are added to the others. `place` is where it is written.
pub(super) fn probed(text: &str, place: &Span, sites: &mut Vec<Site>) -> Option<String> {
    let tokens = words(text);
    let first = sites.len();
    let marks = Marker::of(&tokens, first)?;

    // At one offset what closes comes before what opens, and an outer mark is made after an inner.
    let mut insertions = Vec::new();
    for (mark, site) in marks.iter().zip(first..) {
        let argument = mark.argument.as_deref().unwrap_or("()");
        let (open, close) = if mark.role == Role::Closure { ("{", "}") } else { ("", "") };
        let before = format!(" {LEAVE}({ENTER}({site}, {argument}), {open}");
        insertions.push((mark.range.start, Some(Reverse(site)), site, before));
        insertions.push((mark.range.end, None, site, format!("{close})")));
    }
    insertions.sort();
    let edits = insertions.into_iter().map(|(offset, .., new)| (offset..offset, new)).collect();

    // An expression in a catalogue that has escapes is not in its file letter for letter.
    let start = place.text().find(text).map(|start| place.range().start + start);
    sites.extend(marks.into_iter().map(|mark| {
        let Range { start: from, end: to } = mark.range;
        let span = start.map_or(place.clone(), |start| place.source.span(start + from..start + to));
        Site { text: on_one_line(text, &tokens, &mark.range).into(), span, mark }
    }));
    Some(splice(text, edits))
}

/// The tokens, of which a text with `${}` in it is one, and then the end.
fn words(text: &str) -> Vec<(Token, Range<usize>)> {
    let (tokens, mut words, mut next) = (Tokens::new(text), Vec::new(), 0);
    while next < tokens.list.len() {
        let (first, word) = (next, tokens.word(next));
        next += 1;
        while tokens.is(next, Class::Interpolation) {
            next = tokens.list.len().min(tokens.after(next) + 1);
        }
        let token = match tokens.list[first].class {
            Class::Name => Some(Token::Identifier(Box::new(word.into()))),
            Class::Symbol | Class::Sign => Token::lookup_symbol_from_syntax(word),
            _ => None,
        };
        // One constant is as good as another here.
        words.push((token.unwrap_or(Token::IntegerConstant(0)), tokens.range(&(first..next))));
    }
    words.push((Token::EOF, text.len()..text.len()));
    words
}

/// A stretch of text without its comments and line breaks.
fn on_one_line(text: &str, tokens: &[(Token, Range<usize>)], range: &Range<usize>) -> String {
    let first = tokens.partition_point(|(_, token)| token.start < range.start);
    let (mut line, mut end) = (String::new(), range.start);
    for (token, at) in tokens[first..].iter().take_while(|(_, at)| at.start < range.end) {
        if at.start > end && *token != Token::Period {
            line.push(' ');
        }
        line += &text[at.clone()];
        end = at.end;
    }
    line
}
