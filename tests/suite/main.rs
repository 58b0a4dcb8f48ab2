//! Tests of the library and the command, through their public surface.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a helper fails its test by panicking")]

mod check;
mod command;
mod demo;
mod diff;
mod docs;
mod dormant;
mod embedding;
mod explain;
mod faults;
mod files;
#[path = "../../benches/generator/mod.rs"]
mod generator;
#[cfg(feature = "import")]
mod import;
mod limits;
mod lowering;
#[cfg(feature = "lsp")]
mod lsp;
mod mistakes;
mod mods;
mod new;
mod outcomes;
mod output;
mod packs;
mod pages;
mod passes;
mod player;
mod project;
mod properties;
mod saves;
mod scripts;
mod searches;
#[cfg(feature = "studio")]
mod studio;
mod support;
mod testing;
