//! What the command does, for any program to use.

#[cfg(feature = "import")]
mod import;
mod list;
mod new;
mod reference;
mod summary;
mod testing;
#[cfg(feature = "cli")]
mod watch;

#[cfg(feature = "import")]
pub use self::import::{
    ImportProgress, ImportReport, ImportedGame, Omission, OmissionSubject, import,
};
#[cfg(feature = "cli")]
pub use self::watch::Watcher;
pub use self::{
    list::{ListedChange, ListedField, ListedRow, list},
    new::{NewPack, copy_pack, new_mod},
    reference::{Reference, ReferencePart, host_reference, schema_reference},
    summary::{EntitySummary, EventSummary, FaultSummary, RuleSummary, Summary},
    testing::{
        Coverage, FileCoverage, FileMutation, Mutation, SnapshotChange, Survivor, TestOptions,
        TestReport, TestResult, TestSuite, run_tests,
    },
};
