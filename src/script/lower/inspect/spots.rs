//! What to underline. Rhai's tree has only a point for each node, so the rest comes from its lexer.

use std::{hash::Hash, ops::Range};

use rhai::{ASTNode, Expr as Rhai, Position};

use crate::{
    pack::{Source, Span, Text},
    script::{
        faults::span_at,
        tokens::{Class, Token, Tokens},
    },
};

/// A token or an expression, and perhaps the text within it that is at fault.
#[derive(Clone)]
pub struct Spot<'a> {
    at: Position,
    expr: Option<&'a Rhai>,
    text: Option<Text>,
}

impl<'a> Spot<'a> {
    pub fn token(at: Position) -> Self {
        Self { at, expr: None, text: None }
    }

    pub fn whole(expr: &'a Rhai) -> Self {
        Self { at: expr.position(), expr: Some(expr), text: None }
    }

    pub fn naming(&self, text: Option<&str>) -> Self {
        Self { text: text.map(Text::from), ..*self }
    }

    pub(super) fn identity(&self) -> impl Hash {
        (self.at, self.expr.is_some(), self.text.clone())
    }

    pub(super) fn span(&self, file: &Span) -> Span {
        Cut::of(file, |cut| match self.expr {
            Some(expr) => cut.whole(stretch(expr)),
            None => cut.word(cut.index(self.at)?),
        })
        .unwrap_or_else(|| span_at(file, self.at))
    }

    /// Where its text is written in an expression, as a string or as a key.
    pub(super) fn text_in(&self, file: &Span, expr: &Rhai) -> Option<Span> {
        let text = self.text.as_deref()?;
        Cut::of(file, |cut| {
            let is_written = |index: &usize| {
                cut.tokens.is(*index, Class::Text) || cut.tokens.symbol(index + 1) == ":"
            };
            let mut words = cut.cover(stretch(expr))?.filter(is_written);
            words.find_map(|index| cut.word(index).filter(|word| word.text() == text))
        })
    }

    /// The token, or where the expression has the text.
    pub(super) fn own_text(&self, file: &Span) -> Option<Span> {
        match self.expr {
            Some(expr) => self.text_in(file, expr),
            // A name needs no lexer, and an editor asks for every one.
            None => Some(span_at(file, self.at))
                .filter(|word| !word.text().is_empty() && file.range().start == 0)
                .or_else(|| Some(self.span(file))),
        }
    }
}

/// The first and the last point of an expression.
pub(super) type Stretch = [Position; 2];

pub(super) fn stretch(expr: &Rhai) -> Stretch {
    let mut points = Vec::new();
    expr.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
        points.extend(path.last().map(ASTNode::position));
        match path.last() {
            Some(ASTNode::Expr(Rhai::FnCall(call, _))) if !call.namespace.is_empty() => {
                points.push(call.namespace.position())
            }
            Some(ASTNode::Expr(expr @ Rhai::Variable(..))) => points.push(expr.start_position()),
            _ => {}
        }
        true
    });
    points.retain(|point| !point.is_none());
    [points.iter().min(), points.iter().max()].map(|end| end.copied().unwrap_or(Position::START))
}

/// A file, or an expression in a catalogue, as tokens.
pub(super) struct Cut<'a> {
    file: &'a Span,
    plain: Span,
    /// Where a catalogue has a backslash before a quote, which Rhai never saw.
    escapes: Vec<usize>,
    pub tokens: Tokens<'a>,
}

impl Cut<'_> {
    pub fn of<T>(file: &Span, read: impl FnOnce(&Cut) -> T) -> T {
        let (mut text, mut escapes) = (file.text().to_string(), Vec::new());
        if file.range().start > 0 {
            let found = text.match_indices("\\\"").enumerate();
            escapes.extend(found.map(|(before, (at, _))| at - before));
            text = text.replace("\\\"", "\"");
        }
        let source = Source::new("", "", text);
        read(&Cut { file, plain: source.whole(), escapes, tokens: Tokens::new(&source.text) })
    }

    pub fn index(&self, at: Position) -> Option<usize> {
        let offset = span_at(&self.plain, at).range().start;
        self.tokens.list.iter().position(|token| token.range.end > offset)
    }

    fn span(&self, range: Range<usize>) -> Span {
        let place = |at: usize| {
            self.file.range().start + at + self.escapes.partition_point(|escape| *escape < at)
        };
        self.file.source.span(place(range.start)..place(range.end))
    }

    /// One token, without the quotes of a string.
    pub fn word(&self, index: usize) -> Option<Span> {
        let Range { start, end } = self.tokens.list.get(index)?.range;
        let quotes = usize::from(end - start > 2 && self.tokens.word(index).starts_with('"'));
        Some(self.span(start + quotes..end - quotes))
    }

    /// The tokens from one point to another, and those that it takes to pair their brackets.
    fn cover(&self, [first, last]: Stretch) -> Option<Range<usize>> {
        let (first, mut last, list) = (self.index(first)?, self.index(last)?, &self.tokens.list);
        // A closure's body is not in the tree where it is written.
        if self.tokens.opens_closure(first) {
            let mut after = self.tokens.outermost(first..list.len());
            let pipes = if self.tokens.symbol(first) == "|" { 2 } else { 1 };
            after
                .by_ref()
                .filter(|index| self.tokens.symbol(*index).starts_with('|'))
                .nth(pipes - 1);
            let is_within =
                |index: &usize| !matches!(self.tokens.symbol(*index), "," | ";" | ")" | "]" | "}");
            last = after.take_while(is_within).last().map_or(last, |end| end.max(last));
        }
        let is_called = matches!(self.tokens.symbol(last + 1), "(" | "()");
        last += usize::from(is_called && self.tokens.is(last, Class::Name));
        let end = |token: &Token| token.last + usize::from(token.class == Class::Interpolation);
        let last = list.get(first..=last)?.iter().map(end).max()?.min(list.len() - 1);
        let opening = list[..first].iter().position(|token| (first..last).contains(&token.last));
        Some(opening.unwrap_or(first)..last + 1)
    }

    pub fn whole(&self, stretch: Stretch) -> Option<Span> {
        let tokens = self.cover(stretch)?;
        Some(self.span(self.tokens.range(&tokens)))
    }
}
