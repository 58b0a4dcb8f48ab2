//! What a script defines and says of itself, read from Rhai's tokens so that it need not compile.

use std::sync::Arc;

use rhai::{Engine, Position, Token};

use super::{Source, Span};

#[derive(Default)]
pub(crate) struct Outline {
    /// The `//` lines that it opens with.
    pub comment: String,
    /// Whether it calls `previous()`.
    pub wraps: bool,
    pub functions: Vec<OutlinedFunction>,
}

pub(crate) struct OutlinedFunction {
    pub name: String,
    pub span: Span,
    pub params: Vec<String>,
    /// The `///` lines above it.
    pub doc: String,
    pub is_private: bool,
    /// Whether it calls the function that it replaces.
    pub wraps: bool,
}

impl Outline {
    pub fn of(source: &Arc<Source>) -> Self {
        let (tokens, positions): (Vec<_>, Vec<_>) = tokens(&source.text).into_iter().unzip();
        let opening =
            source.text.trim_start().lines().map_while(|line| {
                line.trim().strip_prefix("//").filter(|text| !text.starts_with('/'))
            });
        let mut outline = Self { comment: joined(opening), ..Self::default() };
        for at in 0..tokens.len() {
            match &tokens[at..] {
                [Token::Fn, Token::Identifier(name), rest @ ..] => {
                    let (line, column) = (positions[at + 1].line(), positions[at + 1].position());
                    let params = rest.iter().take_while(|token| **token != Token::LeftBrace);
                    let public = tokens[..at].strip_suffix(&[Token::Private]);
                    outline.functions.push(OutlinedFunction {
                        name: name.to_string(),
                        span: source.whole().word_at(line.unwrap_or(1), column.unwrap_or(1)),
                        params: params.filter_map(identifier).map(String::from).collect(),
                        doc: doc_at_end(public.unwrap_or(&tokens[..at])),
                        is_private: public.is_some(),
                        wraps: false,
                    });
                }
                [first, rest @ ..] if identifier(first) == Some("previous") => {
                    match (rest, outline.functions.last_mut()) {
                        ([Token::DoubleColon, name, ..], Some(function)) => {
                            function.wraps |= identifier(name) == Some(&function.name);
                        }
                        ([Token::Unit | Token::LeftParen, ..], _) => outline.wraps = true,
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        outline
    }
}

fn identifier(token: &Token) -> Option<&str> {
    if let Token::Identifier(name) = token { Some(name) } else { None }
}

fn joined<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ")
}

fn doc_at_end(tokens: &[Token]) -> String {
    let lines = tokens.iter().rev().map_while(|token| match token {
        Token::Comment(comment) => comment.strip_prefix("///"),
        _ => None,
    });
    joined(Vec::from_iter(lines).into_iter().rev())
}

/// The tokens and comments, up to the first that is malformed.
fn tokens(text: &str) -> Vec<(Token, Position)> {
    let (engine, texts) = (Engine::new_raw(), [text]);
    let (mut lexer, control) = engine.lex(&texts);
    lexer.state.include_comments = true;
    // The lexer relies on its caller to say which `}` ends a `${`, where the text goes on.
    let mut braces = Vec::new();
    let mut tokens = Vec::new();
    for (token, position) in lexer {
        match token {
            Token::EOF | Token::LexError(_) => break,
            Token::LeftBrace | Token::MapStart => {
                braces.push(matches!(tokens.last(), Some((Token::InterpolatedString(_), _))));
            }
            Token::RightBrace => control.borrow_mut().is_within_text = braces.pop() == Some(true),
            _ => {}
        }
        tokens.push((token, position));
    }
    tokens
}
