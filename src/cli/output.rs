//! Results go to standard output, and everything else to standard error.
//!
//! All that is printed passes through here, so that no name can steer the terminal.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use serde::Serialize;
use watchbill::{Error, ErrorKind, Result, Runtime, printable};

use crate::text::{MOST_ROWS, count};

fn steers(letter: char) -> bool {
    letter.is_control() && !matches!(letter, '\n' | '\t')
}

/// Lines of text, with the characters that could steer a terminal written another way.
fn escaped(text: &str, escape: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if steers(letter) { safe += &escape(letter) } else { safe.push(letter) }
    }
    safe
}

fn plain(text: &str) -> String {
    escaped(text, |letter| letter.escape_default().to_string())
}

/// A reader that has closed the pipe has all that it wants.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(cause),
    })
}

pub fn result(text: &str) -> Result<()> {
    unless_closed(writeln!(io::stdout(), "{}", plain(text)))
        .map_err(|cause| Error::new(format!("cannot print the result: {cause}")))
}

pub fn json(value: &impl Serialize) -> Result<()> {
    let text =
        serde_json::to_string_pretty(value).map_err(|cause| Error::new(cause.to_string()))?;
    // JSON itself escapes only the controls below the space.
    result(&escaped(&text, |letter| format!("\\u{:04x}", u32::from(letter))))
}

pub fn file(path: &Path, text: &str) -> Result<()> {
    unless_closed(fs::write(path, text))
        .map_err(|cause| Error::new(format!("cannot write `{}`: {}", path.display(), cause.kind())))
}

pub fn save(runtime: &Runtime, path: &Path) -> Result<()> {
    match runtime.save_file(path) {
        Err(error) if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) => Ok(()),
        saved => saved,
    }
}

pub fn inform(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

pub fn diagnose(error: &Error) {
    // Once there are colours, their codes cannot be told from those in a file's name or text.
    let text = error.render(false);
    let text = if text.contains(steers) { plain(&text) } else { error.render(true) };
    let _ = writeln!(anstream::stderr(), "{text}\n");
}

pub fn warn(warnings: &[Error]) {
    warnings.iter().take(MOST_ROWS).for_each(diagnose);
    if warnings.len() > MOST_ROWS {
        inform(&format!("and {}", count(warnings.len() - MOST_ROWS, "more warning")));
    }
}
