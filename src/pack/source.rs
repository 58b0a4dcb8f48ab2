//! Files as text, and places within them.

use std::{fmt, fs::File, io::Read, ops::Range, path::Path, sync::Arc};

use super::{Error, Format, Result, Text, bail};

/// The most bytes in any file. Decoded, that still leaves a place in it within 32 bits.
const MAX_BYTES: u64 = 512 << 20;

/// The text of one file, under the name that messages give it.
#[derive(Debug)]
pub struct Source {
    pub(crate) name: Text,
    /// The pack that the file belongs to; empty for a world or a setting from outside.
    pub(crate) pack: Text,
    pub(crate) text: String,
}

impl Source {
    pub(crate) fn new(name: &str, pack: &str, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), pack: pack.into(), text: text.into() })
    }

    pub(crate) fn decode(name: &str, pack: &str, bytes: &[u8]) -> Result<Arc<Self>> {
        check_size(name, bytes.len() as u64)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        // With the old Mac's line ends, the first `//` would hide the rest of the file.
        let mut text =
            if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") };
        if Format::of(name) == Format::Json {
            // It blanks comments where they stand. What it cannot read, the parser will place.
            let _ = json_strip_comments::strip(&mut text);
        }
        let source = Self::new(name, pack, text);
        match source.text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
            Some(at) => Err(Error::new("this character is not Unicode text")
                .help("save the file as UTF-8")
                .at(&source.span(at..at))),
            None => Ok(source),
        }
    }

    pub(crate) fn read(path: &Path, pack: &str) -> Result<Arc<Self>> {
        Self::decode(&path.display().to_string(), pack, &Self::bytes(path)?)
    }

    pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>> {
        let failed = |cause| Error::io("read", path, &cause);
        let file = File::open(path).map_err(failed)?;
        let size = file.metadata().map_err(failed)?.len();
        check_size(&path.display().to_string(), size)?;
        let mut bytes = Vec::with_capacity(size as usize);
        // A pipe has no size to check beforehand.
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
        Ok(bytes)
    }

    pub(crate) fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let bound = |at: usize| self.text.floor_char_boundary(at) as u32;
        Span { source: self.clone(), start: bound(range.start), end: bound(range.end) }
    }

    pub(crate) fn whole(self: &Arc<Self>) -> Span {
        self.span(0..self.text.len())
    }
}

fn check_size(name: &str, bytes: u64) -> Result<()> {
    if bytes > MAX_BYTES {
        bail!("`{name}` is larger than {} MB", MAX_BYTES >> 20);
    }
    Ok(())
}

/// A stretch of one file.
#[derive(Clone)]
pub struct Span {
    pub(crate) source: Arc<Source>,
    start: u32,
    end: u32,
}

impl Span {
    /// The file's name.
    pub fn file(&self) -> &str {
        &self.source.name
    }

    /// The line and the column of the first character, each counted from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = &self.source.text[..self.start as usize];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }

    /// The text that the span covers.
    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    pub(crate) fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The word at a line and column of this span's text. Parsers report points, not spans.
    pub(crate) fn word_at(&self, line: usize, column: usize) -> Span {
        let text = self.text();
        let line: usize =
            text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let column = text[line..].char_indices().nth(column.saturating_sub(1));
        let start = column.map_or(text.len(), |(at, _)| line + at);
        let rest = &text[start..];
        let length = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let start = self.start as usize + start;
        self.source.span(start..start + length)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(f, "{}:{line}:{column}", self.file())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.range() == other.range() && self.file() == other.file()
    }
}
