//! What the command does, for any program to use.

#[cfg(feature = "import")]
mod import;
mod list;
mod reference;
mod summary;
mod testing;

#[cfg(feature = "import")]
pub use self::import::{
    ImportProgress, ImportReport, ImportedGame, Omission, OmissionSubject, import,
};
pub use self::{
    list::{ListedField, ListedRow, list},
    reference::{host_reference, schema_reference},
    summary::{EntitySummary, EventSummary, FaultSummary, RuleSummary, Summary},
    testing::{TestResult, run_tests},
};
