//! Lengths of time as people type them.

use super::{Error, Result};

pub(super) const DAY: f64 = 86_400.0;

/// Reads a length of time such as `5d`, `36h`, `1y 90 days` or `600`, and gives it in seconds.
///
/// Games keep a plain calendar: a month is 30 days and a year is 365.
pub fn parse_duration(text: &str) -> Result<f64> {
    let invalid = || {
        Error::new(format!("`{text}` is not a length of time"))
            .help("write a number and a unit, such as `90s`, `30min`, `36h`, `5d` or `1y`")
    };
    let mut rest = text.trim();
    if let Ok(seconds) = rest.parse::<f64>() {
        return if seconds.is_finite() && seconds >= 0.0 { Ok(seconds) } else { Err(invalid()) };
    }
    let mut seconds = None;
    while !rest.is_empty() {
        let (amount, after) = rest.split_at(rest.find(char::is_alphabetic).ok_or_else(invalid)?);
        let (unit, after) =
            after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        let amount = amount
            .trim()
            .parse::<f64>()
            .ok()
            .filter(|amount| *amount >= 0.0)
            .ok_or_else(invalid)?;
        // To humantime, `M` is a month and `m` a minute.
        let unit = if unit == "M" { unit.into() } else { unit.to_lowercase() };
        let unit = humantime::parse_duration(&format!("1{unit}")).map_err(|_| invalid())?;
        // humantime's month and year are astronomical: 30.44 and 365.25 days.
        let unit = unit.as_secs_f64();
        let unit = if unit > DAY { (unit / DAY).floor() * DAY } else { unit };
        *seconds.get_or_insert(0.0) += amount * unit;
        rest = after;
    }
    seconds.filter(|seconds: &f64| seconds.is_finite()).ok_or_else(invalid)
}

#[cfg(test)]
mod tests {
    use super::parse_duration;

    #[test]
    fn reads_units_on_a_plain_calendar() {
        let cases = [
            ("600", 600.0),
            ("30min", 1800.0),
            ("1.5h", 5400.0),
            ("90 days", 7_776_000.0),
            ("90 Days", 7_776_000.0),
            ("36H", 129_600.0),
            ("3 months", 7_776_000.0),
            ("1y", 31_536_000.0),
            ("1d 12h", 129_600.0),
        ];
        for (text, seconds) in cases {
            assert_eq!(parse_duration(text), Ok(seconds), "{text}");
        }
    }

    #[test]
    fn refuses_anything_else() {
        for text in ["", "soon", "-5d", "5d 3", "5 parsecs", "inf", "-1"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }
}
