//! Where each statement of a script begins and ends. Rhai's tree keeps only a point for each.

use std::ops::Range;

use super::tokens::Tokens;

pub(crate) struct Statement {
    /// Without the `;` that may follow.
    pub tokens: Range<usize>,
    /// Whether it is the whole body of a closure or of a `switch` arm, with no braces around it.
    pub is_bare: bool,
}

impl Tokens<'_> {
    /// Every statement, each before those that it holds. A function's definition is not one.
    pub fn statements(&self) -> Vec<Statement> {
        let mut found = Vec::new();
        self.block(0..self.list.len(), &mut found);
        found
    }

    /// The `{` that ends the head of an `if`, a loop, a `switch` or a function.
    pub fn body_of(&self, keyword: usize, end: usize) -> usize {
        let mut index = keyword + 1;
        while index < end && self.symbol(index) != "{" {
            index = match self.symbol(index) {
                "if" | "switch" => self.end_of(index, end),
                _ => self.after(index),
            };
        }
        index
    }

    /// The body of the closure that begins at a token.
    pub fn closure_body(&self, opening: usize, end: usize) -> Range<usize> {
        let start = match self.symbol(opening) {
            "||" => opening + 1,
            _ => {
                (opening + 1..end).find(|index| self.symbol(*index) == "|").map_or(end, |at| at + 1)
            }
        };
        start..self.end_of(start, end)
    }

    /// The index after the statement that begins at a token.
    fn end_of(&self, start: usize, end: usize) -> usize {
        let mut index = start;
        match self.symbol(start) {
            "{" => index = self.after(start),
            "if" | "while" | "for" | "loop" | "switch" | "try" | "fn" | "private" => loop {
                index = self.after(self.body_of(index, end));
                match (self.symbol(index), self.symbol(index + 1)) {
                    ("else", "if") => index += 1,
                    ("else" | "catch", _) => {}
                    _ => break,
                }
            },
            _ => {
                while index < end && !matches!(self.symbol(index), ";" | ",") {
                    index = match self.opens_closure(index) {
                        true => self.closure_body(index, end).end,
                        false => self.after(index),
                    };
                }
            }
        }
        index.min(end)
    }

    fn block(&self, tokens: Range<usize>, found: &mut Vec<Statement>) {
        let mut start = tokens.start;
        while start < tokens.end {
            let end = self.end_of(start, tokens.end);
            self.statement(start..end, false, found);
            start = end.max(start + 1);
        }
    }

    fn statement(&self, tokens: Range<usize>, is_bare: bool, found: &mut Vec<Statement>) {
        if !tokens.is_empty() && !matches!(self.symbol(tokens.start), "fn" | "private" | "{") {
            found.push(Statement { tokens: tokens.clone(), is_bare });
        }
        self.within(tokens, found);
    }

    fn within(&self, tokens: Range<usize>, found: &mut Vec<Statement>) {
        let (mut index, mut arms) = (tokens.start, Vec::new());
        while index < tokens.end {
            let bare = match self.symbol(index) {
                "=>" => Some(index + 1..self.end_of(index + 1, tokens.end)),
                _ => self.opens_closure(index).then(|| self.closure_body(index, tokens.end)),
            };
            if let Some(body) = bare {
                index = body.end;
                self.statement(body, true, found);
                continue;
            }
            match self.symbol(index) {
                "switch" => arms.push(self.body_of(index, tokens.end)),
                "{" if !arms.contains(&index) => self.block(self.inside(index), found),
                _ => self.within(self.inside(index), found),
            }
            index = self.after(index);
        }
    }
}
