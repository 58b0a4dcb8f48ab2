//! Tables that know which of their text is code, and so can be written as Markdown or as JSON.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value as Json, json};

use crate::pack::printable;

/// A table under a heading.
#[derive(Debug, Default)]
pub(super) struct Section {
    pub title: String,
    pub doc: String,
    /// The heading of each column, and its key in JSON.
    pub columns: &'static [(&'static str, &'static str)],
    pub entries: Vec<Vec<Cell>>,
}

#[derive(Debug)]
pub(super) enum Cell {
    Code(String),
    /// Text in which nothing is markup.
    Plain(String),
    /// Text in which backticks mark code, as in a comment.
    Prose(String),
    /// Code, and whether it can change the world.
    Call(String, bool),
    /// Params or arguments.
    Declared(Vec<Declaration>),
}

#[derive(Debug, Serialize)]
pub(super) struct Declaration {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
    /// As a catalogue would have it.
    pub value: Option<String>,
    pub doc: String,
}

impl Cell {
    fn markdown(&self) -> String {
        match self {
            Self::Code(text) | Self::Call(text, false) => code(text),
            Self::Call(text, true) => format!("{} ✎", code(text)),
            Self::Plain(text) => plain(&one_line(text)),
            Self::Prose(text) => prose(text),
            Self::Declared(list) => {
                let item = |Declaration { name, ty, value, doc }: &Declaration| {
                    let value =
                        value.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
                    let doc =
                        if doc.is_empty() { String::new() } else { format!(" ({})", prose(doc)) };
                    code(&format!("{name}: {ty}{value}")) + doc.as_str()
                };
                Vec::from_iter(list.iter().map(item)).join("; ")
            }
        }
    }
}

impl Serialize for Section {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |cells: &Vec<Cell>| {
            let mut entry = Map::new();
            for ((_, key), cell) in self.columns.iter().zip(cells) {
                let value = match cell {
                    Cell::Code(text)
                    | Cell::Plain(text)
                    | Cell::Prose(text)
                    | Cell::Call(text, _) => json!(text),
                    Cell::Declared(list) => json!(list),
                };
                entry.insert(key.to_string(), value);
                if let Cell::Call(_, writes) = cell {
                    entry.insert("writes".into(), json!(writes));
                }
            }
            Json::Object(entry)
        };
        let entries = Vec::from_iter(self.entries.iter().map(entry));
        json!({ "title": self.title, "doc": self.doc, "entries": entries }).serialize(serializer)
    }
}

/// The sections, under `##` headings.
pub(super) fn page(sections: &[Section]) -> String {
    // A table is cut at each `|` before anything else is read, even one in code.
    let line = |cells: Vec<String>| {
        let cells = Vec::from_iter(cells.iter().map(|cell| cell.replace('|', "\\|")));
        format!("| {} |\n", cells.join(" | "))
    };
    let mut page = String::new();
    for Section { title, doc, columns, entries } in sections {
        page += &format!("\n## {}\n\n", plain(&one_line(title)));
        if !doc.trim().is_empty() {
            page += &format!("{}\n\n", paragraph(doc));
        }
        page += &line(columns.iter().map(|(heading, _)| heading.to_string()).collect());
        page += &format!("{}|\n", "|---".repeat(columns.len()));
        page.extend(entries.iter().map(|cells| line(cells.iter().map(Cell::markdown).collect())));
    }
    page
}

fn one_line(text: &str) -> String {
    printable(&Vec::from_iter(text.split_whitespace()).join(" "))
}

fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for (at, letter) in text.char_indices() {
        let is_in_word = text[..at].ends_with(char::is_alphanumeric)
            && text[at + letter.len_utf8()..].starts_with(char::is_alphanumeric);
        if "\\`*[]<>&~#$".contains(letter) || (letter == '_' && !is_in_word) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

fn code(text: &str) -> String {
    let text = printable(text);
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    if text.is_empty() { text } else { format!("{fence}{gap}{text}{gap}{fence}") }
}

fn prose(text: &str) -> String {
    let text = one_line(text);
    if text.contains("``") || text.matches('`').count() % 2 == 1 {
        return plain(&text);
    }
    let parts = text.split('`').enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { code(part) } else { plain(part) }).collect()
}

/// Prose on a line of its own, where its start could also be taken for a list or a rule.
fn paragraph(text: &str) -> String {
    let mut text = prose(text);
    let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let markers: &[char] = if digits > 0 { &['.', ')'] } else { &['-', '+'] };
    if text[digits..].starts_with(markers) {
        text.insert(digits, '\\');
    }
    text
}
