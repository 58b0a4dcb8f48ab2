//! Values as a person would write them in a catalogue.

use crate::pack::Value;

/// A value in RON, on one line.
pub fn written(value: &Value) -> String {
    let is_word = |key: &str| {
        key.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
            && key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    };
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::List(items) => format!("[{}]", joined(items.iter().map(written).collect())),
        Value::Map(map) if !map.is_empty() && map.keys().all(|key| is_word(key)) => {
            let fields = map.iter().map(|(key, item)| format!("{key}: {}", written(item)));
            format!("({})", joined(fields.collect()))
        }
        Value::Map(map) => {
            let entries = map.iter().map(|(key, item)| format!("{key:?}: {}", written(item)));
            format!("{{{}}}", joined(entries.collect()))
        }
        scalar => ron::to_string(scalar).unwrap_or_default(),
    }
}
