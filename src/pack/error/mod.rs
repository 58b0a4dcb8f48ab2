//! The one error type: a cause, a place and advice.

mod show;
mod suggest;

use std::path::Path;

use super::Span;

/// A message quotes what a stranger wrote, so it is cut off after so many bytes.
const MAX_MESSAGE: usize = 2000;
/// How many mistakes are gathered from one place.
const MAX_MISTAKES: usize = 100;

/// The result of anything that bad input can make fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What is wrong with a pack, a world or a call, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Parts>);

#[derive(Clone, Debug, PartialEq)]
struct Parts {
    message: String,
    span: Option<Span>,
    help: Option<String>,
    notes: Vec<String>,
    kind: ErrorKind,
    is_limit: bool,
    effort: usize,
    /// Further mistakes that were found with it.
    others: Vec<Error>,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A call asked for something that is not there, or cannot be done.
    Call,
    /// A file could not be read or written.
    Io(std::io::ErrorKind),
    /// A pack has a mistake in it, or cannot be found.
    Pack,
    /// A scenario or a save has a mistake in it.
    World,
    /// A script failed, and its changes were undone.
    Script,
    /// A command would not do what it was asked. The message is for the player.
    Refusal,
    /// Nothing failed, but someone should know.
    Warning,
}

/// Returns early with an [`Error`], placed if a span comes first: `bail!(span => "...")`.
macro_rules! bail {
    ($span:expr => $($message:tt)+) => {
        return Err($crate::pack::Error::new(format!($($message)+)).at(&$span))
    };
    ($($message:tt)+) => {
        return Err($crate::pack::Error::new(format!($($message)+)))
    };
}
pub(crate) use bail;

impl Error {
    /// An error with no place yet. The message is one lower-case line.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        let message = clipped(message.into());
        Self(Box::new(Parts {
            message,
            span: None,
            help: None,
            notes: Vec::new(),
            kind: ErrorKind::Call,
            is_limit: false,
            effort: 0,
            others: Vec::new(),
        }))
    }

    /// The error of a script that has asked for too much.
    #[cold]
    pub(crate) fn limit(message: impl Into<String>) -> Self {
        let mut error = Self::new(message);
        error.0.is_limit = true;
        error
    }

    pub(crate) fn is_limit(&self) -> bool {
        self.0.is_limit
    }

    /// An error in a library's words, which begin with a capital.
    pub(crate) fn foreign(message: &str) -> Self {
        let mut letters = message.chars();
        Self::new(
            letters
                .next()
                .into_iter()
                .flat_map(char::to_lowercase)
                .chain(letters)
                .collect::<String>(),
        )
    }

    pub(crate) fn io(verb: &str, path: &Path, cause: &std::io::Error) -> Self {
        Self::new(format!("cannot {verb} `{}`: {}", path.display(), cause.kind()))
            .of(ErrorKind::Io(cause.kind()))
    }

    /// Says what the error is about, unless that is known already.
    pub(crate) fn of(mut self, kind: ErrorKind) -> Self {
        if self.0.kind == ErrorKind::Call {
            self.0.kind = kind;
        }
        self
    }

    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The place, if the mistake is in a file.
    pub fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    /// What to do about it.
    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The lines of context.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// The first of some errors, which carries the rest.
    pub(crate) fn first_of(errors: impl IntoIterator<Item = Self>) -> Result<()> {
        // A row made with `like` has the mistakes of its model.
        let mut seen = std::collections::HashSet::new();
        let place = |span: &Span| (span.source.name.clone(), span.range());
        let is_new = |error: &Self| seen.insert((error.span().map(place), error.0.message.clone()));
        let mut all = errors.into_iter().flat_map(Self::into_all).filter(is_new);
        let Some(mut first) = all.next() else { return Ok(()) };
        first.0.others.extend(all);
        Err(first)
    }

    /// The error, and each that it carries.
    pub(crate) fn into_all(mut self) -> Vec<Self> {
        let (others, kind) = (std::mem::take(&mut self.0.others), self.kind());
        [self].into_iter().chain(others.into_iter().map(|other| other.of(kind))).collect()
    }

    /// Places the error, unless it has a more exact place already.
    pub(crate) fn at(mut self, span: &Span) -> Self {
        self.0.span.get_or_insert_with(|| span.clone());
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds a line of context.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Notes one of the calls that led to the error. A runaway recursion shows only a few.
    pub(crate) fn called_from(self, span: &Span) -> Self {
        let note = format!("called from {span}");
        if self.0.notes.len() < 4 && !self.0.notes.contains(&note) { self.note(note) } else { self }
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.kind = ErrorKind::Warning;
        self
    }

    pub(crate) fn into_refusal(mut self) -> Self {
        self.0.kind = ErrorKind::Refusal;
        self
    }

    /// Whether a command would not do what it was asked, through no fault of its script.
    pub fn is_refusal(&self) -> bool {
        self.0.kind == ErrorKind::Refusal
    }

    /// Notes that wording it took as long as copying so many bytes.
    pub(crate) fn after_effort(mut self, bytes: usize) -> Self {
        self.0.effort += bytes;
        self
    }

    /// What a script that catches it is to pay.
    pub(crate) fn effort(&self) -> usize {
        self.0.effort
    }
}

pub(crate) fn clipped(text: String) -> String {
    match text.len() {
        0..=MAX_MESSAGE => text,
        _ => format!("{}...", &text[..text.floor_char_boundary(MAX_MESSAGE)]),
    }
}

/// Collects results as `collect` does, but goes on after an error, to give them all.
pub(crate) fn gather<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let (mut values, mut errors) = (Vec::new(), Vec::new());
    for result in results {
        result.map_or_else(|error| errors.push(error), |value| values.push(value));
        if errors.len() == MAX_MISTAKES {
            break;
        }
    }
    Error::first_of(errors).map(|()| values)
}

/// Places the error of a result.
pub(crate) trait At<Place> {
    fn at(self, place: Place) -> Self;
}

impl<T> At<&Span> for Result<T> {
    fn at(self, span: &Span) -> Self {
        self.map_err(|error| error.at(span))
    }
}
