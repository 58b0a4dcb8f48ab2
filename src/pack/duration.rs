//! Lengths of time as people type them.

use super::{Error, Result};

pub(super) const DAY: f64 = 86_400.0;

/// Reads a length of time such as `5d`, `36h`, `1 year, 90 days` or `600`, and gives it in seconds.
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
        let unit = match unit.to_lowercase() {
            // To humantime `M` is a month, but whoever writes `1H 30M` means minutes.
            _ if unit == "M" => {
                let error = Error::new(format!("the `M` in `{text}` could be minutes or months"));
                return Err(error.help("write `min` for minutes, or `mo` for months"));
            }
            short if matches!(&*short, "mo" | "mos") => "month".into(),
            unit => unit,
        };
        let unit = humantime::parse_duration(&format!("1{unit}")).map_err(|_| invalid())?;
        // humantime's month and year are astronomical: 30.44 and 365.25 days.
        let unit = unit.as_secs_f64();
        let unit = if unit > DAY { (unit / DAY).floor() * DAY } else { unit };
        *seconds.get_or_insert(0.0) += amount * unit;
        rest = past_separator(after);
    }
    seconds.filter(|seconds: &f64| seconds.is_finite()).ok_or_else(invalid)
}

/// Skips a comma, an `and` or both, if something follows.
fn past_separator(text: &str) -> &str {
    let rest = text.trim_start().strip_prefix(',').unwrap_or(text).trim_start();
    let rest = rest.strip_prefix("and ").unwrap_or(rest);
    if rest.is_empty() { text } else { rest }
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
            ("1 Year", 31_536_000.0),
            ("2W", 1_209_600.0),
            ("1mo", 2_592_000.0),
            ("1m", 60.0),
            ("1.5d", 129_600.0),
            ("1d 12h", 129_600.0),
            ("1d, 12h", 129_600.0),
            ("1 day 12 hours", 129_600.0),
            ("1 day and 12 hours", 129_600.0),
        ];
        for (text, seconds) in cases {
            assert_eq!(parse_duration(text), Ok(seconds), "{text}");
        }
    }

    #[test]
    fn refuses_anything_else() {
        for text in
            ["", "soon", "-5d", "5d 3", "5 parsecs", "inf", "-1", "1,5d", "1d,", "1d and", "1H 30M"]
        {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }
}
