//! A reference for modders, made from the definitions that the code runs on.

pub(super) mod fields;
pub(super) mod functions;
mod markdown;
mod rows;

use serde::{Serialize, Serializer};

use self::markdown::Section;
use crate::pack::{Packs, Result};

type Writer = fn(&Packs) -> Result<Vec<Section>>;

/// The name, the title and the writer of each part.
const PARTS: [(&str, &str, Writer); 8] = [
    ("host", "Host API", |_| Ok(functions::host())),
    ("kinds", "Kinds and fields", |packs| Ok(fields::kinds(packs))),
    ("rows", "Catalogues", |packs| Ok(rows::catalogues(packs))),
    ("settings", "Settings", |packs| Ok(rows::settings(packs))),
    ("schedule", "Schedule", |packs| Ok(rows::schedule(packs))),
    ("commands", "Commands", |packs| Ok(rows::commands(packs))),
    ("libraries", "Libraries", |packs| functions::libraries(packs, "rules/")),
    ("helpers", "Helpers for tests", |packs| functions::libraries(packs, "tests/")),
];

/// Everything that the loaded packs' scripts and catalogues can name.
///
/// As JSON it maps each part's name to its sections. Each has a `title`, a `doc` and `entries`.
#[derive(Debug)]
pub struct Reference {
    parts: Vec<Part>,
}

#[derive(Debug)]
struct Part {
    name: &'static str,
    title: &'static str,
    sections: Vec<Section>,
}

impl Reference {
    /// The names of the parts.
    pub fn parts() -> impl Iterator<Item = &'static str> {
        PARTS.into_iter().map(|(name, ..)| name)
    }

    /// The parts whose names are wanted, for some packs.
    pub fn of(packs: &Packs, is_wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let part = |(name, title, write): (_, _, Writer)| {
            Ok(Part { name, title, sections: write(packs)? })
        };
        let wanted = PARTS.into_iter().filter(|(name, ..)| is_wanted(name));
        Ok(Self { parts: wanted.map(part).collect::<Result<_>>()? })
    }

    /// Each part that has anything in it, under a `#` heading. No pack's text is taken for markup.
    pub fn markdown(&self) -> String {
        let parts = self.parts.iter().filter(|part| !part.sections.is_empty());
        let parts =
            parts.map(|part| format!("# {}\n{}", part.title, markdown::page(&part.sections)));
        Vec::from_iter(parts).join("\n")
    }
}

impl Serialize for Reference {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.parts.iter().map(|part| (part.name, &part.sections)))
    }
}
