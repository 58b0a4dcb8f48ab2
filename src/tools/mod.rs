//! What the command does, for any program to use.

mod list;
mod reference;
mod summary;
mod testing;

pub use self::{
    list::{ListedField, ListedRow, list},
    reference::{host_reference, schema_reference},
    summary::{EntitySummary, EventSummary, FaultSummary, RuleSummary, Summary},
    testing::{TestResult, run_tests},
};
