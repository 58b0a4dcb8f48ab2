//! Walks the tokens of a script that Rhai has accepted, and marks the expressions to probe.

use std::{mem::take, ops::Range};

use rhai::Token;

use super::sites::{Mark, Role, Shape};

pub(super) struct Marker<'a> {
    tokens: &'a [(Token, Range<usize>)],
    next: usize,
    /// The number of the first mark's site.
    first: usize,
    marks: Vec<Mark>,
    /// The conditions of the branches that it is inside.
    guards: Vec<usize>,
    /// The conditions of the early returns that it has gone past.
    passed: Vec<usize>,
    /// The variables in scope, each with the site that gave it its only value.
    variables: Vec<(&'a str, Option<usize>)>,
}

/// Where an expression starts and ends, and what it is.
type Expression = (Range<usize>, Shape);

/// The marks whose values may be that of a statement or a block.
type Tails = Vec<usize>;

/// How tightly an operator binds, in Rhai's order, and what it makes.
fn operator(token: &Token) -> Option<(u8, Shape)> {
    let compare = || Shape::Compare(token.literal_syntax());
    Some(match token {
        Token::Or => (1, Shape::Or),
        Token::Pipe | Token::XOr => (1, Shape::Plain),
        Token::And => (2, Shape::And),
        Token::Ampersand => (2, Shape::Plain),
        Token::EqualsTo | Token::NotEqualsTo => (3, compare()),
        Token::In | Token::NotIn => (4, compare()),
        Token::LessThan | Token::LessThanEqualsTo => (5, compare()),
        Token::GreaterThan | Token::GreaterThanEqualsTo => (5, compare()),
        Token::DoubleQuestion | Token::ExclusiveRange | Token::InclusiveRange => (6, Shape::Plain),
        Token::Plus | Token::Minus | Token::Multiply | Token::Divide => (6, Shape::Plain),
        Token::Modulo | Token::PowerOf | Token::LeftShift | Token::RightShift => (6, Shape::Plain),
        _ => return None,
    })
}

fn assigns(token: &Token) -> bool {
    *token == Token::Equals || token.is_op_assignment()
}

impl<'a> Marker<'a> {
    pub fn of(tokens: &'a [(Token, Range<usize>)], first: usize) -> Option<Vec<Mark>> {
        let (marks, guards, passed, variables) = Default::default();
        let mut marker = Self { tokens, next: 0, first, marks, guards, passed, variables };
        marker.body(|marker| marker.statements(true))?;
        Some(marker.marks)
    }

    fn peek(&self) -> &'a Token {
        self.tokens.get(self.next).map_or(&Token::EOF, |(token, _)| token)
    }

    fn advance(&mut self) -> Option<&'a Token> {
        self.next += 1;
        self.tokens.get(self.next - 1).map(|(token, _)| token)
    }

    fn eat(&mut self, token: &Token) -> bool {
        let is_next = self.peek() == token;
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, token: &Token) -> Option<()> {
        self.eat(token).then_some(())
    }

    fn is_at_an_end(&self) -> bool {
        use Token::{Comma, DoubleArrow, EOF, RightBrace, RightBracket, RightParen, SemiColon};
        [Comma, DoubleArrow, EOF, RightBrace, RightBracket, RightParen, SemiColon]
            .contains(self.peek())
    }

    /// The text from one token to the last that was read.
    fn since(&self, token: usize) -> Range<usize> {
        self.tokens[token].1.start..self.tokens[self.next - 1].1.end
    }

    fn mark(&mut self, (range, shape): Expression, role: Role) -> usize {
        let is_bare = shape == Shape::Literal && self.guards.is_empty();
        let guards = if is_bare { &self.passed } else { &self.guards }.clone();
        self.marks.push(Mark { range, shape, role, guards, argument: None });
        self.first + self.marks.len() - 1
    }

    fn marked(&mut self, role: Role) -> Option<usize> {
        let expression = self.expression(0)?;
        Some(self.mark(expression, role))
    }

    /// Keeps the probes inside a mere operand from being taken for those of the whole.
    fn enclose(&mut self, expression: Expression) {
        if matches!(expression.1, Shape::Not | Shape::And | Shape::Or | Shape::Compare(_)) {
            self.mark(expression, Role::Aside);
        }
    }

    /// Reads something whose last value is a result, with no regard to what is around it.
    fn body(&mut self, read: impl FnOnce(&mut Self) -> Option<Tails>) -> Option<()> {
        let outer = (take(&mut self.guards), take(&mut self.passed), self.variables.len());
        for tail in read(self)? {
            self.marks[tail - self.first].role = Role::Result;
        }
        self.variables.truncate(outer.2);
        (self.guards, self.passed) = (outer.0, outer.1);
        Some(())
    }

    /// Reads the names of arguments or a loop's variables, and gives the first.
    fn names(&mut self, until: impl Fn(&Token) -> bool) -> Option<Option<&'a str>> {
        let known = self.variables.len();
        while !until(self.peek()) {
            if let Token::Identifier(name) = self.advance()? {
                self.variables.push((name, None));
            }
        }
        Some(self.variables.get(known).map(|(name, _)| *name))
    }

    fn statements(&mut self, is_outermost: bool) -> Option<Tails> {
        let (known, mut tails) = (self.variables.len(), Tails::new());
        while !matches!(self.peek(), Token::RightBrace | Token::EOF) {
            let (start, marks) = (self.peek(), self.marks.len());
            match start {
                Token::SemiColon | Token::Private => self.next += 1,
                Token::Fn => self.body(|marker| {
                    marker.names(|token| *token == Token::LeftBrace)?;
                    marker.block(true)
                })?,
                _ => tails = self.statement()?,
            }
            let exit = self.marks[marks..].iter().find(|mark| mark.role == Role::Return);
            if let Some(exit) = exit.filter(|_| is_outermost && *start == Token::If) {
                self.passed.extend(exit.guards.first());
            }
        }
        self.variables.truncate(known);
        Some(tails)
    }

    fn block(&mut self, is_outermost: bool) -> Option<Tails> {
        self.expect(&Token::LeftBrace)?;
        let tails = self.statements(is_outermost)?;
        self.expect(&Token::RightBrace).map(|()| tails)
    }

    fn statement(&mut self) -> Option<Tails> {
        match self.peek() {
            Token::LeftBrace => return self.block(false),
            Token::If | Token::Switch => return self.branches(),
            Token::For | Token::While | Token::Loop | Token::Do => self.repetition()?,
            Token::Let | Token::Const => self.declaration()?,
            Token::Try => {
                self.next += 1;
                self.block(false)?;
                self.names(|token| *token == Token::LeftBrace)?;
                self.block(false)?;
            }
            word @ (Token::Return | Token::Throw | Token::Break | Token::Continue) => {
                self.next += 1;
                if !self.is_at_an_end() {
                    self.marked(if *word == Token::Return { Role::Return } else { Role::Aside })?;
                }
            }
            _ => {
                let expression = self.expression(0)?;
                if !assigns(self.peek()) {
                    return Some(vec![self.mark(expression, Role::Aside)]);
                }
                self.next += 1;
                self.marked(Role::Aside)?;
            }
        }
        Some(Tails::new())
    }

    fn declaration(&mut self) -> Option<()> {
        self.next += 1;
        let variable @ Token::Identifier(name) = self.advance()? else { return None };
        let site = if self.eat(&Token::Equals) { Some(self.marked(Role::Held)?) } else { None };
        let changes = self.tokens.windows(3).any(|three| {
            three[0].0 != Token::Let && three[1].0 == *variable && assigns(&three[2].0)
        });
        self.variables.push((name, site.filter(|_| !changes)));
        Some(())
    }

    fn repetition(&mut self) -> Option<()> {
        let (word, known) = (self.advance()?, self.variables.len());
        if *word == Token::For {
            self.names(|token| *token == Token::In)?;
            self.next += 1;
        }
        if matches!(word, Token::For | Token::While) {
            self.marked(Role::Aside)?;
        }
        self.block(false)?;
        if *word == Token::Do {
            self.next += 1;
            self.marked(Role::Aside)?;
        }
        self.variables.truncate(known);
        Some(())
    }

    /// An `if` or a `switch`.
    fn branches(&mut self) -> Option<Tails> {
        let word = self.advance()?;
        let guard = self.marked(Role::Held)?;
        self.guards.push(guard);
        let mut tails = Tails::new();
        if *word == Token::If {
            tails = self.block(false)?;
            if self.eat(&Token::Else) {
                tails.extend(self.statement()?);
            }
        } else {
            self.expect(&Token::LeftBrace)?;
            while !self.eat(&Token::RightBrace) {
                while !matches!(self.peek(), Token::If | Token::DoubleArrow) {
                    self.advance()?;
                }
                if self.eat(&Token::If) {
                    self.marked(Role::Aside)?;
                }
                self.expect(&Token::DoubleArrow)?;
                tails.extend(self.statement()?);
                self.eat(&Token::Comma);
            }
        }
        self.guards.pop();
        Some(tails)
    }

    fn expression(&mut self, tighter_than: u8) -> Option<Expression> {
        let start = self.next;
        let mut left = self.unary()?;
        while let Some((binding, shape)) =
            operator(self.peek()).filter(|(binding, _)| *binding > tighter_than)
        {
            self.next += 1;
            // A range may have no end.
            let right = if self.is_at_an_end() { None } else { Some(self.expression(binding)?) };
            for operand in [left].into_iter().chain(right) {
                match shape {
                    // A chain of one operator is one list of tests.
                    Shape::And | Shape::Or if operand.1 == shape => {}
                    Shape::And | Shape::Or => _ = self.mark(operand, Role::Test),
                    Shape::Compare(_) => _ = self.mark(operand, Role::Side),
                    _ => self.enclose(operand),
                }
            }
            left = (self.since(start), shape);
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Expression> {
        let start = self.next;
        let shape = match self.peek() {
            Token::Bang => Shape::Not,
            Token::Minus | Token::Plus => Shape::Plain,
            Token::ExclusiveRange | Token::InclusiveRange => Shape::Plain,
            _ => return self.chain(),
        };
        self.next += 1;
        let operand = if self.is_at_an_end() { None } else { Some(self.unary()?) };
        if let Some(operand) = operand.filter(|operand| operand.1 != Shape::Plain) {
            self.mark(operand, if shape == Shape::Not { Role::Test } else { Role::Aside });
        }
        Some((self.since(start), shape))
    }

    /// A value, with any fields, calls and indexes after it.
    fn chain(&mut self) -> Option<Expression> {
        let start = self.next;
        let mut shape = self.atom()?;
        loop {
            let so_far = (self.since(start), shape);
            match self.peek() {
                Token::Period | Token::Elvis | Token::DoubleColon => {
                    self.next += 1;
                    self.advance()?;
                }
                Token::Unit | Token::Bang => self.next += 1,
                Token::LeftParen | Token::LeftBracket | Token::QuestionBracket => {
                    self.next += 1;
                    self.items(false)?;
                }
                _ => return Some(so_far),
            }
            self.enclose(so_far);
            shape = Shape::Plain;
        }
    }

    /// What stands between commas, and the bracket that closes them.
    fn items(&mut self, have_keys: bool) -> Option<()> {
        while !self.is_at_an_end() {
            self.next += if have_keys { 2 } else { 0 };
            let item = self.expression(0)?;
            self.enclose(item);
            self.eat(&Token::Comma);
        }
        self.advance().map(drop)
    }

    fn atom(&mut self) -> Option<Shape> {
        match self.advance()? {
            Token::True | Token::False => return Some(Shape::Literal),
            Token::Identifier(name) => {
                let variable = self.variables.iter().rfind(|(known, _)| *known == name.as_str());
                let site = variable.and_then(|(_, site)| *site);
                return Some(site.map_or(Shape::Plain, Shape::Variable));
            }
            Token::LeftParen => {
                let (_, shape) = self.expression(0)?;
                return self.expect(&Token::RightParen).map(|()| shape);
            }
            Token::LeftBracket => self.items(false)?,
            Token::MapStart => self.items(true)?,
            bar @ (Token::Pipe | Token::Or) => self.closure(*bar == Token::Pipe)?,
            Token::LeftBrace | Token::If | Token::Switch => self.inner_statement()?,
            Token::For | Token::While | Token::Loop | Token::Do => self.inner_statement()?,
            Token::Return | Token::Throw | Token::Break | Token::Continue => {
                self.inner_statement()?
            }
            _ => {}
        }
        Some(Shape::Plain)
    }

    /// A statement in the place of a value, whose first token has been read.
    fn inner_statement(&mut self) -> Option<()> {
        self.next -= 1;
        self.body(Self::statement)
    }

    fn closure(&mut self, has_arguments: bool) -> Option<()> {
        let (mut argument, mut start) = (None, self.next);
        self.body(|marker| {
            if has_arguments {
                argument = marker.names(|token| *token == Token::Pipe)?;
                marker.next += 1;
                start = marker.next;
            }
            if *marker.peek() == Token::LeftBrace { marker.block(true) } else { marker.statement() }
        })?;
        let site = self.mark((self.since(start), Shape::Plain), Role::Closure);
        self.marks[site - self.first].argument = argument.map(String::from);
        Some(())
    }
}
