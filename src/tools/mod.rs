//! What the command does, for any program to use.

#[cfg(feature = "import")]
mod import;
mod list;
mod new;
mod reference;
mod summary;
mod testing;

#[cfg(feature = "import")]
pub use self::import::{
    ImportProgress, ImportReport, ImportedGame, Omission, OmissionSubject, import,
};
pub use self::{
    list::{ListedChange, ListedField, ListedRow, list},
    new::{NewPack, copy_pack, new_mod},
    reference::{Reference, ReferencePart, host_reference, schema_reference},
    summary::{EntitySummary, EventSummary, FaultSummary, RuleSummary, Summary},
    testing::{TestResult, run_tests},
};
