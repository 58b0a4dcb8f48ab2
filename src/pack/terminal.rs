//! Text from a world or a pack, made safe to print.

use std::fmt::{Display, Write};

/// One line of text, with escapes for the characters that could steer a terminal: the controls,
/// and those that override the direction of writing.
pub fn printable(text: &str) -> String {
    printable_lines(text).replace('\n', r"\n").replace('\t', r"\t")
}

/// The same as [`printable`], but keeps line breaks and tabs.
pub fn printable_lines(text: &str) -> String {
    printable_with(text, char::escape_default)
}

/// The same as [`printable_lines`], for a format with escapes of its own.
pub fn printable_with<T: Display>(text: &str, escape: impl Fn(char) -> T) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if steers(letter) { _ = write!(safe, "{}", escape(letter)) } else { safe.push(letter) }
    }
    safe
}

fn steers(letter: char) -> bool {
    letter.is_control() && !matches!(letter, '\n' | '\t')
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
