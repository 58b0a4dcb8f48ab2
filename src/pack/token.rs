//! One key or value of a parsed file, and how to find its place in the text.
//!
//! Neither parser gives spans, but both lend out keys and strings from the text, and the address
//! of a borrowed string gives its offset. Other values are placed by the token before them.

use std::ops::Range;

use super::Value;

/// A large world has millions, so each takes two words and owns nothing.
#[derive(Clone, Copy)]
pub(crate) enum Token {
    /// These four have the offset at which the token before them ends.
    None(u32),
    Bool(u32, bool),
    Int(u32, i64),
    Float(u32, f64),
    /// Text that the file has just as it is, from one offset to another.
    Text(u32, u32),
    /// These two have the offset of their bracket. In a record, keys and values take turns.
    List(u32, Run),
    Record(u32, Run),
    /// One of the document's own nodes: text with escapes in it, or what a script has written.
    Node(u32),
}

/// Some of a document's tokens.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    pub first: u32,
    pub end: u32,
}

impl Token {
    pub(super) fn range(self, text: &str) -> Range<usize> {
        match self {
            Self::None(after)
            | Self::Bool(after, _)
            | Self::Int(after, _)
            | Self::Float(after, _) => word(text, after as usize),
            Self::Text(start, end) => start as usize..end as usize,
            Self::List(at, _) | Self::Record(at, _) => at as usize..at as usize + 1,
            Self::Node(_) => 0..0,
        }
    }

    /// What it is, unless it stands for other tokens or for a node.
    #[inline]
    pub(super) fn scalar(self, text: &str) -> Value {
        match self {
            Self::Bool(_, flag) => flag.into(),
            Self::Int(_, number) => number.into(),
            Self::Float(_, number) => number.into(),
            Self::Text(start, end) => text[start as usize..end as usize].into(),
            _ => Value::None,
        }
    }
}

/// Where the text goes on after white space, comments, and the marks that are to be skipped.
pub(super) fn past(text: &str, at: usize, skipped: impl Fn(char) -> bool) -> usize {
    let mut rest = &text[at..];
    loop {
        rest = rest.trim_start_matches(|c: char| {
            c.is_whitespace() || matches!(c, '"' | ':' | ',' | ']' | ')' | '}') || skipped(c)
        });
        if !rest.starts_with('/') {
            return text.len() - rest.len();
        }
        rest = rest
            .split_once(if rest.starts_with("//") { "\n" } else { "*/" })
            .map_or("", |(_, after)| after);
    }
}

/// The next word or number.
pub(super) fn word(text: &str, at: usize) -> Range<usize> {
    let start = past(text, at, |c| matches!(c, '(' | '[' | '{'));
    let ends = |c: char| !c.is_alphanumeric() && !matches!(c, '_' | '.' | '+' | '-');
    start..text[start..].find(ends).map_or(text.len(), |length| start + length)
}

/// The next text, which has escapes in it.
pub(super) fn quoted(text: &str, at: usize) -> Range<usize> {
    let (start, mut escaped) = (word(text, at).start, false);
    let length = text[start..].find(|c| {
        let closes = c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    });
    start..start + length.unwrap_or(0)
}

/// The next bracket that opens a list or a record.
pub(super) fn opening(text: &str, at: usize) -> usize {
    past(text, at, |c| !matches!(c, '(' | '[' | '{' | '/'))
}
