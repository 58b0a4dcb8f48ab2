//! The ways in which a collection is boiled down to one value. Each is written once, for both a
//! collection that calls closures and a loop of lowered code.

use crate::pack::{Entity, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fold {
    Some,
    All,
    Find,
    IsEmpty,
    Count,
    Sum,
    Min,
    Max,
    MinBy,
    MaxBy,
}

/// What a fold gives.
#[derive(Clone, Copy)]
pub(crate) enum Folded {
    Bool(bool),
    Count(i64),
    Number(Option<f64>),
    Entity(Option<Entity>),
}

/// The members of a collection, and the closure that a fold was given.
pub(crate) trait Members {
    type Error;

    fn next(&mut self) -> Result<Option<Entity>, Self::Error>;

    /// With no closure, every member passes.
    fn test(&mut self, member: Entity) -> Result<bool, Self::Error>;

    fn number(&mut self, member: Entity) -> Result<f64, Self::Error>;
}

impl Fold {
    /// Whether its closure gives a number, and not a yes or a no.
    pub fn takes_number(self) -> bool {
        matches!(self, Self::Sum | Self::Min | Self::Max | Self::MinBy | Self::MaxBy)
    }

    #[inline(always)]
    pub fn run<M: Members>(self, members: &mut M) -> Result<Folded, M::Error> {
        Ok(match self {
            Self::Some | Self::All | Self::Find | Self::IsEmpty => {
                let found = first_that_gives(self != Self::All, members)?;
                if self == Self::Find {
                    Folded::Entity(found)
                } else {
                    Folded::Bool(found.is_some() == (self == Self::Some))
                }
            }
            Self::Count => {
                let mut count = 0;
                while first_that_gives(true, members)?.is_some() {
                    count += 1;
                }
                Folded::Count(count)
            }
            Self::Sum => {
                let mut total = 0.0;
                while let Some(member) = members.next()? {
                    total += members.number(member)?;
                }
                Folded::Number(Some(total))
            }
            Self::Min | Self::Max | Self::MinBy | Self::MaxBy => {
                let sign = if matches!(self, Self::Min | Self::MinBy) { 1.0 } else { -1.0 };
                let mut best = None;
                while let Some(member) = members.next()? {
                    let candidate = (sign * members.number(member)?, member);
                    if best.is_none_or(|best| candidate < best) {
                        best = Some(candidate);
                    }
                }
                match self {
                    Self::Min | Self::Max => Folded::Number(best.map(|(key, _)| sign * key)),
                    _ => Folded::Entity(best.map(|(_, member)| member)),
                }
            }
        })
    }
}

#[inline(always)]
fn first_that_gives<M: Members>(wanted: bool, members: &mut M) -> Result<Option<Entity>, M::Error> {
    while let Some(member) = members.next()? {
        if members.test(member)? == wanted {
            return Ok(Some(member));
        }
    }
    Ok(None)
}

impl From<Folded> for Value {
    fn from(folded: Folded) -> Self {
        match folded {
            Folded::Bool(flag) => flag.into(),
            Folded::Count(count) => count.into(),
            Folded::Number(number) => number.into(),
            Folded::Entity(entity) => entity.into(),
        }
    }
}
