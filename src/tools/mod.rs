//! Checking, testing, explaining, comparing and importing, for any program to use.

// What is hidden is public only for the command, which is a crate of its own.

mod check;
mod diff;
mod explain;
#[cfg(feature = "import")]
mod import;
mod list;
#[cfg(feature = "lsp")]
mod lsp;
mod new;
mod notation;
mod reference;
#[cfg(any(feature = "cli", feature = "studio"))]
mod shell;
#[cfg(feature = "studio")]
mod studio;
mod summary;
mod testing;
#[cfg(feature = "cli")]
mod watch;

#[cfg(feature = "import")]
pub use self::import::{ImportReport, ImportedGame, Omission, OmissionSubject, import};
#[cfg(feature = "lsp")]
#[doc(hidden)]
pub use self::lsp::serve_editor;
#[cfg(any(feature = "cli", feature = "studio"))]
#[doc(hidden)]
pub use self::shell::command_line;
#[cfg(feature = "studio")]
#[doc(hidden)]
pub use self::studio::{Server, Studio};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use self::watch::Watcher;
#[doc(hidden)]
pub use self::{
    check::{Analysis, analyse},
    list::{ListedChange, ListedField, ListedRow, list},
    new::{NewPack, copy_pack, new_mod},
    notation::written,
    reference::Reference,
};
pub use self::{
    check::{Report, check, check_with_functions},
    diff::{Comparison, Decision, Difference, Trial, Variant, VariantRun, diff},
    explain::{Explanation, Fate, QueueEntry, RuleTurn, Skip, StepTurn, explain},
    summary::{
        EntitySummary, EventSummary, FaultSummary, Flip, OutcomeSummary, RuleSummary, Summary,
    },
    testing::{
        Coverage, FileCoverage, FileMutation, Mutation, SnapshotChange, Survivor, TestOptions,
        TestReport, TestResult, TestSuite,
    },
};
pub use crate::script::probe::{Account, Cause, Funnel, Place, Reason, Removal, Way};
#[doc(hidden)]
pub use crate::script::{Inferred, Referent};
