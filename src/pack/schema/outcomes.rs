//! The columns of the built-in `outcomes` catalogue.

use super::{Schema, Storage};
use crate::pack::{Result, Text, Type};

/// What is made of the values that an outcome's script gives during a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    End,
    Change,
    Sum,
}

impl Measure {
    pub const ALL: [(&str, Self); 3] =
        [("end", Self::End), ("change", Self::Change), ("sum", Self::Sum)];
}

/// What each term of a sum is multiplied by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Over {
    Increments,
    Time,
    Distance,
    Idle,
}

impl Over {
    pub const ALL: [(&str, Self); 4] = [
        ("increments", Self::Increments),
        ("time", Self::Time),
        ("distance", Self::Distance),
        ("idle", Self::Idle),
    ];
}

impl Schema {
    pub(super) fn add_outcome_columns(&mut self) -> Result<()> {
        let measures = Type::Choice(Measure::ALL.map(|(name, _)| Text::from(name)).into());
        let weights = Type::Choice(Over::ALL.map(|(name, _)| Text::from(name)).into());
        let columns = [
            (
                "each",
                Type::Text,
                "A kind. The script runs for each one, and the results are added.",
            ),
            ("measure", measures, "The last value, its change since the start, or the sum of all."),
            ("over", weights, "What each increment's value is multiplied by in a sum."),
        ];
        let kind = self.kind_named("outcomes")?;
        columns.into_iter().try_for_each(|(name, ty, doc)| {
            self.add(kind, name, ty, Storage::Column, doc).map(drop)
        })
    }
}
