//! An error as text for a terminal, and as JSON.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Error, ErrorKind, Parts, Span};

/// How far the renderer is let see to either side of a place. A whole world may be on one line.
const REACH: usize = 1000;

impl Error {
    /// The error with its line of source, in ANSI colours if asked.
    pub fn render(&self, colour: bool) -> String {
        let Parts { message, span, help, notes, kind, others, .. } = &*self.0;
        let more = format!("`watchbill check` lists this and {} more", others.len());
        let notes = notes.iter().chain((!others.is_empty()).then_some(&more));
        let level = if *kind == ErrorKind::Warning { Level::WARNING } else { Level::ERROR };
        let group = span.iter().fold(Group::with_title(level.primary_title(message)), with_source);
        let group = group
            .elements(help.iter().map(|help| Level::HELP.message(printable(help))))
            .elements(notes.map(|note| Level::NOTE.message(printable(note))));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

fn with_source<'a>(group: Group<'a>, span: &'a Span) -> Group<'a> {
    let (text, Range { start, end }) = (&*span.source.text, span.range());
    let end = text.floor_char_boundary(end.min(start + REACH));
    let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
    let first = line_start.max(text.floor_char_boundary(start.saturating_sub(REACH)));
    let snippet = Snippet::source(&text[first..text.floor_char_boundary(end + REACH)])
        .line_start(span.line_and_column().0)
        .annotation(AnnotationKind::Primary.span(start - first..end - first));
    match first == line_start {
        true => group.element(snippet.path(span.file())),
        // The renderer would count the column from where it can see.
        false => {
            group.element(snippet).element(Level::NOTE.message(printable(&format!("at {span}"))))
        }
    }
}

/// Text from a world or a pack, with the control characters that could steer a terminal escaped.
pub fn printable(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("message", self.message())?;
        if let Some(span) = self.span() {
            let (line, column) = span.line_and_column();
            map.serialize_entry("file", span.file())?;
            map.serialize_entry("line", &line)?;
            map.serialize_entry("column", &column)?;
        }
        map.serialize_entry("help", &self.0.help)?;
        map.serialize_entry("notes", &self.0.notes)?;
        map.end()
    }
}
