//! Byte offsets, and the protocol's lines and UTF-16 columns.

use std::ops::Range;

use ls_types::Position;

/// A text without its byte-order mark, for which the editor may still count a column.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    pub text: &'a str,
    pub has_mark: bool,
}

impl Lines<'_> {
    /// The protocol ends a line at `\n`, `\r\n` or `\r`.
    fn starts(self) -> impl Iterator<Item = usize> {
        let ends = self.text.match_indices(['\n', '\r']).map(|(at, _)| at);
        let ends = ends.filter(move |at| !self.text[*at..].starts_with("\r\n"));
        std::iter::once(0).chain(ends.map(|at| at + 1))
    }

    fn hidden(self, line: usize) -> usize {
        usize::from(self.has_mark && line == 0)
    }

    /// A position beyond the end of its line, or of the text, means that end.
    pub fn offset(self, Position { line, character }: Position) -> usize {
        let Some(start) = self.starts().nth(line as usize) else { return self.text.len() };
        let mut column = self.hidden(line as usize);
        let is_there = |letter: char| {
            column += letter.len_utf16();
            column > character as usize || matches!(letter, '\n' | '\r')
        };
        self.text[start..].find(is_there).map_or(self.text.len(), |at| start + at)
    }

    fn position(self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let starts = self.starts().take_while(|start| *start <= offset);
        let (line, start) = starts.enumerate().last().unwrap_or_default();
        let column = self.hidden(line) + self.text[start..offset].encode_utf16().count();
        Position::new(line as u32, column as u32)
    }

    pub fn range(self, range: Range<usize>) -> ls_types::Range {
        ls_types::Range::new(self.position(range.start), self.position(range.end))
    }
}

/// The word that an offset is in or beside. In quotes, it may be a path.
pub(super) fn word_at(text: &str, offset: usize, is_quoted: bool) -> Range<usize> {
    let is_part = |c: char| c.is_alphanumeric() || c == '_' || is_quoted && "/-".contains(c);
    let (before, after) = text.split_at(offset);
    before.trim_end_matches(is_part).len()..text.len() - after.trim_start_matches(is_part).len()
}
