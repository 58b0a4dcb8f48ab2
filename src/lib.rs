//! Watchbill runs the standing and conditional orders of a strategy game from data: catalogue
//! rows in RON, and order and condition bodies in Rhai.
//!
//! ```
//! use watchbill::{Happening, Loader, Runtime};
//!
//! let mut game = Runtime::new(Loader::new().load()?)?;
//! game.load_demo()?;
//! let records = game.advance(86_400.0)?;
//! assert!(records.iter().any(|record| matches!(record.what, Happening::Rule { kept: true, .. })));
//! # Ok::<(), watchbill::Error>(())
//! ```

mod engine;
mod expr;
mod host;
mod movement;
mod pack;
mod runtime;
mod script;
pub mod tools;
mod world;

pub use self::{
    host::{Fault, Happening, Profile, Record, Timing},
    pack::{
        Entity, Error, ErrorKind, Format, Loader, Map, Object, Pack, Packs, Result, Span, Text,
        Value, parse_duration, printable, printable_lines, printable_with,
    },
    runtime::{
        Callable, Field, Functions, HostFunction, QueuedOrder, Reply, Runtime, Typed, increments,
    },
};

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingPage;
