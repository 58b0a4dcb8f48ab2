//! An error as text for a terminal, and as JSON.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Error, ErrorKind, Parts, Span};
use crate::pack::{printable, printable_lines, printable_with};

/// How far the renderer is let see to either side of a place. A whole world may be on one line.
const REACH: usize = 1000;

impl Error {
    /// The error with its line of source, in ANSI colours if asked. Nothing that it quotes can
    /// steer a terminal.
    pub fn render(&self, colour: bool) -> String {
        let Parts { message, span, help, notes, kind, others, .. } = &*self.0;
        let more = format!("`watchbill check` lists this and {} more", others.len());
        let notes = notes.iter().chain((!others.is_empty()).then_some(&more));
        let level = if *kind == ErrorKind::Warning { Level::WARNING } else { Level::ERROR };
        let title = level.primary_title(printable_lines(message));
        let group = span.iter().fold(Group::with_title(title), with_source);
        let group = group
            .elements(help.iter().map(|help| Level::HELP.message(printable(help))))
            .elements(notes.map(|note| Level::NOTE.message(printable(note))));
        let text = if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group]);
        // In source the renderer replaces ESC, so any that is left is a colour's, but not the C1
        // controls. One letter for another keeps the underline in its place.
        printable_with(&text, |letter| if letter == '\u{1b}' { letter } else { '\u{fffd}' })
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
        true => group.element(snippet.path(printable(span.file()))),
        // The renderer would count the column from where it can see.
        false => {
            group.element(snippet).element(Level::NOTE.message(printable(&format!("at {span}"))))
        }
    }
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
