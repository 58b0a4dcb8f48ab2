//! Results go to standard output, and everything else to standard error.
//!
//! All that is printed passes through here, so that no name can steer the terminal.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use serde::Serialize;
use watchbill::{Error, ErrorKind, Result, Runtime, printable, printable_lines, printable_with};

use crate::text::{MOST_ROWS, count};

/// A reader that has closed the pipe has all that it wants.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(cause),
    })
}

pub fn result(text: &str) -> Result<()> {
    unless_closed(writeln!(io::stdout(), "{}", printable_lines(text)))
        .map_err(|cause| Error::new(format!("cannot print the result: {cause}")))
}

pub fn json(value: &impl Serialize) -> Result<()> {
    let text =
        serde_json::to_string_pretty(value).map_err(|cause| Error::new(cause.to_string()))?;
    // JSON itself escapes only the controls below the space.
    result(&printable_with(&text, |letter| format!("\\u{:04x}", u32::from(letter))))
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
    let _ = writeln!(anstream::stderr(), "{}\n", error.render(true));
}

pub fn warn(warnings: &[Error]) {
    warnings.iter().take(MOST_ROWS).for_each(diagnose);
    if warnings.len() > MOST_ROWS {
        inform(&format!("and {}", count(warnings.len() - MOST_ROWS, "more warning")));
    }
}
