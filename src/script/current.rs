//! Lends the host to the functions that Rhai calls, for as long as a script runs.
//!
//! A script that may write gets the host itself. A condition, a filter or a derived field gets a
//! shared borrow, which is what stops it from writing.

use scoped_tls_hkt::scoped_thread_local;

use crate::{
    host::Host,
    pack::{Error, Result},
};

scoped_thread_local!(static READING: Host);
scoped_thread_local!(static mut WRITING: Host);

pub(super) fn reading<T>(host: &Host, script: impl FnOnce() -> T) -> T {
    READING.set(host, script)
}

pub(super) fn writing<T>(host: &mut Host, script: impl FnOnce() -> T) -> T {
    WRITING.set(host, script)
}

pub(super) fn read<T>(look: impl FnOnce(&Host) -> Result<T>) -> Result<T> {
    if READING.is_set() { READING.with(look) } else { WRITING.with(|host| look(host)) }
}

pub(super) fn write<T>(change: impl FnOnce(&mut Host) -> Result<T>) -> Result<T> {
    if READING.is_set() {
        let error = Error::new("the world cannot be changed from here");
        return Err(error
            .help("conditions, derived fields and the closures given to a collection only read"));
    }
    WRITING.with(change)
}
