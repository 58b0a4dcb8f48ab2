//! Compiles and runs Rhai, in a sandbox. It reads no files.

mod bindings;
mod compile;
mod convert;
mod current;
mod entry;
mod faults;
mod lint;
mod lower;
mod occasions;
mod program;
mod sandbox;

pub(crate) use self::{
    compile::Compiler,
    program::{Call, Detail, Program},
};
