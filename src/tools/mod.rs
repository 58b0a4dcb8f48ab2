//! What the command does, for any program to use.

mod check;
mod diff;
mod explain;
#[cfg(feature = "import")]
mod import;
mod list;
#[cfg(feature = "lsp")]
mod lsp;
mod new;
mod reference;
#[cfg(feature = "studio")]
mod studio;
mod summary;
mod testing;
#[cfg(feature = "cli")]
mod watch;

#[cfg(feature = "import")]
pub use self::import::{
    ImportProgress, ImportReport, ImportedGame, Omission, OmissionSubject, import,
};
#[cfg(feature = "lsp")]
pub use self::lsp::serve_editor;
#[cfg(feature = "studio")]
pub use self::studio::{Server, Studio};
#[cfg(feature = "cli")]
pub use self::watch::Watcher;
pub use self::{
    check::{Analysis, Report, analyse, check, check_with_functions},
    diff::{Comparison, Decision, Difference, Trial, Variant, VariantRun, diff},
    explain::{Explanation, Fate, QueueEntry, RuleTurn, Skip, StepTurn, explain},
    list::{ListedChange, ListedField, ListedRow, list},
    new::{NewPack, copy_pack, new_mod},
    reference::{Reference, ReferencePart, host_reference, schema_reference},
    summary::{
        EntitySummary, EventSummary, FaultSummary, Flip, OutcomeSummary, RuleSummary, Summary,
    },
    testing::{
        Coverage, FileCoverage, FileMutation, Mutation, SnapshotChange, Survivor, TestOptions,
        TestReport, TestResult, TestSuite, run_tests,
    },
};
pub use crate::script::probe::{Account, Cause, Funnel, Place, Reason, Removal, Way};
pub use crate::script::{Inferred, Referent};
