//! Compiles and runs Rhai, in a sandbox. It reads no files.

mod assemble;
mod bindings;
mod bulk;
mod check;
mod compile;
mod convert;
mod costly;
mod current;
mod entry;
mod faults;
mod lint;
mod lower;
mod occasions;
mod outcomes;
mod outline;
pub(crate) mod probe;
mod program;
mod sandbox;
mod sharing;
mod tokens;
mod tolls;
mod unused;

#[cfg(feature = "lsp")]
pub(crate) use self::check::users;
pub use self::lower::{Inferred, Referent};
pub(crate) use self::{
    compile::Compiler,
    lower::{Depth, Index},
    outcomes::Outcome,
    program::{Call, Detail, Program},
    sandbox::{Invocation, Sandbox, Script},
    tokens::{Class, LIVE_SETTING, Tokens, splice},
};
