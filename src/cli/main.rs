//! The `watchbill` command: arguments and printing, over the library's public API.

mod check;
mod command;
mod completions;
mod diff;
mod docs;
mod explain;
#[cfg(feature = "import")]
mod import;
mod length;
mod list;
#[cfg(feature = "lsp")]
mod lsp;
mod new;
mod options;
mod output;
mod progress;
mod run;
#[cfg(feature = "studio")]
mod serve;
mod test;
mod text;

use std::{env, process::ExitCode};

use clap::{Parser, Subcommand};
use watchbill::printable;

use self::options::Options;

/// Runs the standing and conditional orders of a strategy game from RON and Rhai.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0; 1 for failed tests, errors that `check` found, or script faults; 2 for input that cannot be used, or a refused command."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Start a mod with an order, a tweak and tests, or write out a pack to edit
    New(new::New),
    /// Find the mistakes in a pack, and the rules that can never fire
    Check(check::Check),
    /// Play a world, and sum up what happened
    Run(run::Run),
    /// Run a pack's tests
    Test(test::Test),
    /// Show a catalogue's merged rows, and which pack set each field
    List(list::List),
    /// Print a reference to the host API and the loaded packs, as Markdown
    Docs(docs::Docs),
    /// Show why an entity does or does not act in the next increment
    Explain(explain::Explain),
    /// Play a world with and without a --set or a --mod, and compare
    Diff(diff::Diff),
    /// Carry out one of a pack's player commands in a world
    Do(command::Do),
    /// Open a studio in the browser: a map, a timeline, the pack's windows, and tweaks
    #[cfg(feature = "studio")]
    Serve(serve::Serve),
    /// Read a world out of a game's database, and save it
    #[cfg(feature = "import")]
    Import(import::Import),
    /// Print the script with which a shell completes these commands
    Completions(completions::Completions),
    /// Serve an editor: errors, completion, help and definitions for scripts and catalogues
    #[cfg(feature = "lsp")]
    Lsp(lsp::Lsp),
}

/// A complaint quotes the argument, which a shell's `*` may have taken from a stranger's file.
fn arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|complaint| {
        let escaped = env::args_os().map(|word| printable(&word.to_string_lossy()));
        Arguments::try_parse_from(escaped).err().unwrap_or(complaint).exit()
    })
}

fn main() -> ExitCode {
    let Arguments { command, options } = arguments();
    let all_well = match command {
        Command::New(new) => new.run(&options),
        Command::Check(check) => check.run(&options),
        Command::Run(run) => run.run(&options),
        Command::Test(test) => test.run(&options),
        Command::List(list) => list.run(&options),
        Command::Docs(docs) => docs.run(&options),
        Command::Explain(explain) => explain.run(&options),
        Command::Diff(diff) => diff.run(&options),
        Command::Do(command) => command.run(&options),
        #[cfg(feature = "studio")]
        Command::Serve(serve) => serve.run(&options),
        #[cfg(feature = "import")]
        Command::Import(import) => import.run(&options),
        Command::Completions(completions) => completions.run(),
        #[cfg(feature = "lsp")]
        Command::Lsp(lsp) => lsp.run(&options),
    };
    match all_well {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            output::diagnose(&error);
            ExitCode::from(2)
        }
    }
}
