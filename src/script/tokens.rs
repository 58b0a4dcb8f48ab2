//! A script as Rhai's own lexer cuts it, with the stretch of text that each token covers.

use std::{borrow::Cow, ops::Range};

use rhai::{Engine, Position, Token as Rhai};

use crate::pack::Map;

/// The function that stands in for `settings::name` where settings can change. With its brackets
/// and quotes it is as long as what it replaces, so every error keeps its place.
pub(crate) const LIVE_SETTING: &str = "_tuned(name)";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Class {
    Name,
    Number,
    /// A string, a character, or the part of a string between two `${}`.
    Text,
    /// The `{` of a `${}`.
    Interpolation,
    /// A `-` or `+` with nothing to its left.
    Sign,
    /// Any other operator, punctuation or keyword.
    Symbol,
}

pub(crate) struct Token {
    pub class: Class,
    pub range: Range<usize>,
    /// The index of the token that closes it, or its own if it opens nothing.
    pub last: usize,
}

pub(crate) struct Tokens<'a> {
    pub text: &'a str,
    pub list: Vec<Token>,
}

impl<'a> Tokens<'a> {
    /// The tokens up to the first mistake, if there is one.
    pub fn new(text: &'a str) -> Self {
        let mut cursor = Cursor { text, line: 1, column: 0, offset: 0 };
        let (engine, inputs) = (Engine::new_raw(), [text]);
        let (mut lexer, control) = engine.lex(&inputs);
        let (mut list, mut open, mut in_text) = (Vec::<Token>::new(), Vec::<usize>::new(), false);
        while let Some((token, position)) = lexer.next() {
            let class = match token {
                Rhai::EOF | Rhai::LexError(_) => break,
                Rhai::Comment(_) => continue,
                Rhai::Identifier(_) => Class::Name,
                Rhai::IntegerConstant(_) | Rhai::FloatConstant(_) => Class::Number,
                Rhai::StringConstant(_) | Rhai::InterpolatedString(_) | Rhai::CharConstant(_) => {
                    Class::Text
                }
                Rhai::LeftBrace if in_text => Class::Interpolation,
                Rhai::UnaryMinus | Rhai::UnaryPlus => Class::Sign,
                _ => Class::Symbol,
            };
            in_text = matches!(token, Rhai::InterpolatedString(_));
            let index = list.len();
            match token {
                Rhai::LeftBrace | Rhai::LeftParen | Rhai::MapStart => open.push(index),
                Rhai::LeftBracket | Rhai::QuestionBracket => open.push(index),
                Rhai::RightBrace | Rhai::RightParen | Rhai::RightBracket => {
                    let Some(opening) = open.pop() else { break };
                    list[opening].last = index;
                    // It is the parser's job to tell the lexer that a string goes on.
                    control.borrow_mut().is_within_text =
                        list[opening].class == Class::Interpolation;
                }
                _ => {}
            }
            let range = cursor.move_to(position, 1)..cursor.move_to(lexer.pos, 0);
            list.push(Token { class, range, last: index });
        }
        Self { text, list }
    }

    /// A token as written, or nothing beyond either end.
    pub fn word(&self, index: usize) -> &'a str {
        self.list.get(index).map_or("", |token| &self.text[token.range.clone()])
    }

    pub fn is(&self, index: usize, class: Class) -> bool {
        self.list.get(index).is_some_and(|token| token.class == class)
    }

    /// The same as `word`, but nothing for a piece of a string that only looks like code.
    pub fn symbol(&self, index: usize) -> &'a str {
        if self.is(index, Class::Symbol) { self.word(index) } else { "" }
    }

    /// The stretch of text that some tokens cover. There must be at least one.
    pub fn range(&self, tokens: &Range<usize>) -> Range<usize> {
        self.list[tokens.start].range.start..self.list[tokens.end - 1].range.end
    }

    /// The index after a token, and after everything in its brackets.
    pub fn after(&self, index: usize) -> usize {
        self.list.get(index).map_or(index, |token| token.last) + 1
    }

    /// The tokens in a pair of brackets.
    pub fn inside(&self, opening: usize) -> Range<usize> {
        opening + 1..(self.after(opening) - 1).max(opening + 1)
    }

    /// Those of some tokens that are in no brackets of their own.
    pub fn outermost(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(tokens.start), |index| Some(self.after(*index)))
            .take_while(move |index| *index < tokens.end)
    }

    /// Whether a `|` or a `||` begins a closure, and is not an operator.
    pub fn opens_closure(&self, index: usize) -> bool {
        const BEFORE: [&str; 10] = ["(", "[", "{", ",", ";", ":", "=", "=>", "|", "return"];
        matches!(self.symbol(index), "|" | "||")
            && (index == 0 || BEFORE.contains(&self.symbol(index - 1)))
    }
}

/// Turns Rhai's lines and columns into offsets, going only forwards so that it reads the text once.
struct Cursor<'a> {
    text: &'a str,
    line: usize,
    column: usize,
    offset: usize,
}

impl Cursor<'_> {
    /// The offset after a position's column, less so many letters.
    fn move_to(&mut self, position: Position, back: usize) -> usize {
        let column = position.position().unwrap_or(0).saturating_sub(back);
        let wanted = (position.line().unwrap_or(1), column);
        while (self.line, self.column) < wanted
            && let Some(letter) = self.text[self.offset..].chars().next()
        {
            self.offset += letter.len_utf8();
            (self.line, self.column) =
                if letter == '\n' { (self.line + 1, 0) } else { (self.line, self.column + 1) };
        }
        self.offset
    }
}

/// A text with some stretches replaced. Those that start together keep their order.
pub(crate) fn splice(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut spliced, mut done) = (String::new(), 0);
    for (range, new) in edits {
        spliced.extend([&text[done..range.start], &new]);
        done = range.end;
    }
    spliced + &text[done..]
}

/// A script that asks for each setting when it needs it.
pub(super) fn with_live_settings<'a>(text: &'a str, settings: &Map) -> Cow<'a, str> {
    if !text.contains("settings::") {
        return text.into();
    }
    let tokens = Tokens::new(text);
    let call = |index: usize| {
        let (range, name) = (tokens.range(&(index..index + 3)), tokens.word(index + 2));
        let is_setting = tokens.is(index, Class::Name)
            && text[range.clone()].strip_prefix("settings::") == Some(name)
            && settings.contains_key(name);
        is_setting.then(|| (range, LIVE_SETTING.replace("name", &format!("\"{name}\""))))
    };
    splice(text, (0..tokens.list.len().saturating_sub(2)).filter_map(call).collect()).into()
}
