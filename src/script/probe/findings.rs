//! What the probes found out about one run of a script.

use std::fmt;

use serde::Serialize;

use crate::pack::{Span, Text};

/// A stretch of a file. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Place {
    /// The file, as [`Span::file`] names it.
    pub file: Text,
    /// The line of the first character.
    pub line: usize,
    /// Its column.
    pub column: usize,
    /// The line of the last character.
    pub end_line: usize,
    /// The column just after it.
    pub end_column: usize,
}

impl From<&Span> for Place {
    fn from(span: &Span) -> Self {
        let (line, column) = span.line_and_column();
        let end = span.range().end;
        let (end_line, end_column) = span.source.span(end..end).line_and_column();
        Self { file: span.file().into(), line, column, end_line, end_column }
    }
}

impl Place {
    /// Whether the other lies inside it.
    pub fn contains(&self, other: &Self) -> bool {
        self.file == other.file
            && (self.line, self.column) <= (other.line, other.column)
            && (self.end_line, self.end_column) >= (other.end_line, other.end_column)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// An expression that decided something.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reason {
    /// As written, on one line.
    pub text: Text,
    /// Where.
    pub place: Place,
    /// What it gave, such as `true`.
    pub value: String,
    /// For a comparison, the same with the value of each side: `28 <= 30`.
    pub compared: Option<String>,
    /// In a closure, the label of the member that it was given.
    pub member: Option<String>,
    /// What decided it in turn: operands, members, or the inside of a function or a derived field.
    pub because: Vec<Reason>,
    /// How many more members were tested than `because` shows.
    pub more_members: usize,
}

/// How a search narrowed its candidates down.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Funnel {
    /// The host function that searched.
    pub function: &'static str,
    /// The expression that called it.
    pub place: Option<Place>,
    /// What it sought, in the plural if the schema has one.
    pub sought: Text,
    /// How many candidates there were.
    pub candidates: usize,
    /// For a search through the route network that found something, how many systems it looked in.
    pub systems: Option<usize>,
    /// What ruled candidates out, in the order applied. Each counts under the first that did.
    pub removed: Vec<Removal>,
    /// How many were left to choose from.
    pub left: usize,
    /// The label of the one chosen.
    pub found: Option<Text>,
    /// What the same search found when the script made it again.
    pub then_found: Vec<Text>,
}

/// The candidates that one thing ruled out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Removal {
    /// How many.
    pub count: usize,
    /// What did.
    #[serde(flatten)]
    pub cause: Cause,
}

/// What rules a candidate out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "cause", rename_all = "snake_case")]
pub enum Cause {
    /// A test in a filter, or in a function that the filter calls.
    Test {
        /// As written, on one line.
        text: Text,
        /// Where, unless the filter came from a derived field or from a game.
        place: Option<Place>,
        /// What it gave. It is `true` for the condition of an early `return false`.
        gave: bool,
    },
    /// The search's limit on distance.
    Beyond {
        /// That limit.
        limit: f64,
    },
    /// No route that the traveller may take leads there.
    NoRoute,
}

/// A route that a script asked to have queued.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Way {
    /// The label of its target.
    pub to: Text,
    /// Its length, or nothing if there is no way.
    pub distance: Option<f64>,
    /// The systems that it enters, in order.
    pub through: Vec<Text>,
}

/// How one run of a script came to its result.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Account {
    /// The script's file.
    pub script: Text,
    /// The innermost expression in that file that decided the result, or where it failed.
    pub decided_at: Option<Place>,
    /// What decided the result: the conditions of the branches that led to it, and then itself.
    pub reasons: Vec<Reason>,
    /// Its searches, in order.
    pub searches: Vec<Funnel>,
    /// Its routes, in order.
    pub routes: Vec<Way>,
}
