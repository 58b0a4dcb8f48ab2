//! The functions that a query has besides SQLite's own.

use rusqlite::{
    Connection, Result,
    functions::{Context, FunctionFlags},
    types::ValueRef,
};

use super::cells::flag_in;

pub(super) fn register(connection: &mut Connection) -> Result<()> {
    let pure = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    connection.create_scalar_function("flag", 1, pure, |call| {
        Ok(match call.get_raw(0) {
            ValueRef::Text(text) => flag_in(&String::from_utf8_lossy(text)).unwrap_or(false),
            _ => numbers(call).is_some_and(|[number]| number != 0.0),
        })
    })?;
    connection.create_scalar_function("hypot", 2, pure, |call| {
        Ok(numbers(call).map(|[x, y]| libm::hypot(x, y)))
    })?;
    connection.create_scalar_function("phase", 4, pure, |call| Ok(numbers(call).map(phase)))
}

/// The angle at time 0, in degrees, of an orbit that is at `x` and `y` from its centre at `time`.
fn phase([x, y, period, time]: [f64; 4]) -> f64 {
    let turns = if period == 0.0 { 0.0 } else { (time / period).fract() };
    (libm::atan2(y, x).to_degrees() - 360.0 * turns).rem_euclid(360.0)
}

/// The arguments, if all are numbers.
fn numbers<const N: usize>(call: &Context) -> Option<[f64; N]> {
    let mut numbers = [0.0; N];
    for (index, number) in numbers.iter_mut().enumerate() {
        *number = call.get(index).ok()?;
    }
    Some(numbers)
}
