//! Asks `check`'s inference about a script that may be half written, or that nothing runs yet.

use super::files::{PackFile, Role};
use crate::{
    pack::{AFTER_LOAD, LIBRARIES, Packs, Source},
    script::{Class, Tokens, users},
    tools::{Analysis, Inferred, Referent, analyse},
};

/// A name that stands for whatever is about to be typed.
pub(super) const BLANK: &str = "blank_";

pub(super) struct Probe {
    analysis: Analysis,
    file: String,
    /// The length of what was put before the text.
    shift: usize,
}

impl Probe {
    /// Analyses the packs with other text in one file.
    pub fn new(packs: &Packs, file: &PackFile, text: &str) -> Option<Self> {
        let name = file.shown();
        let is_run = |path: &str| {
            path.starts_with(LIBRARIES)
                || path == AFTER_LOAD
                || users(packs).any(|(script, _)| &*script.path == path)
        };
        // Inference reads every function of a library, so anything else is passed off as one.
        let as_library = |text: String| {
            let mut packs = packs.clone();
            let path = format!("{LIBRARIES}{BLANK}").into();
            packs.scripts.insert(path, vec![Source::new(&name, "", text)]);
            packs
        };
        let (packs, shift) = match file.role()? {
            // Its derived fields are the only code in any catalogue.
            Role::Catalogue("schema") => (packs.clone(), 0),
            Role::Catalogue(_) => return None,
            Role::Script(path) if is_run(path) => {
                (packs.with_texts([(name.as_str().into(), text.into())]).ok()?, 0)
            }
            Role::Script(_) => {
                // An argument with the name of a kind is taken to be one.
                let kinds = Vec::from_iter(packs.schema.kinds.iter().map(|kind| &*kind.name));
                let used = kinds.into_iter().filter(|kind| text.contains(kind));
                let head = format!("fn {BLANK}({}) {{\n", Vec::from_iter(used).join(", "));
                (as_library(format!("{head}{text}\n}}")), head.len())
            }
            Role::Test => (as_library(text.into()), 0),
        };
        Some(Self { analysis: analyse(packs, &name).ok()?, file: name, shift })
    }

    /// The same for a script that is only sound as far as the end of an expression.
    pub fn up_to(packs: &Packs, file: &PackFile, text: &str, end: usize) -> Option<Self> {
        Self::new(packs, file, &mended(text, end))
    }

    pub fn type_ending_at(&self, offset: usize) -> Option<&Inferred> {
        self.analysis.type_ending_at(&self.file, offset + self.shift)
    }

    pub fn referents(&self, offset: usize) -> impl Iterator<Item = &Referent> {
        self.analysis.names_at(&self.file, offset + self.shift).map(|(_, referent)| referent)
    }
}

/// The brackets that are still open at the end, the outermost first.
pub(super) fn unclosed(tokens: &Tokens) -> Vec<usize> {
    let opens = |index: usize| {
        matches!(tokens.symbol(index), "(" | "[" | "{" | "#{" | "?[")
            || tokens.is(index, Class::Interpolation)
    };
    (0..tokens.list.len()).filter(|it| tokens.list[*it].last == *it && opens(*it)).collect()
}

/// A script cut off after an expression, with all that was open closed, and its later functions.
fn mended(text: &str, end: usize) -> String {
    let (head, tail) = text.split_at(end);
    let tokens = Tokens::new(head);
    let (mut mended, mut last) = (format!("{head}.{BLANK}"), tokens.list.len());
    for opening in unclosed(&tokens).into_iter().rev().map(Some).chain([None]) {
        let mut blocks_owed = 0_usize;
        for index in tokens.outermost(opening.map_or(0, |it| it + 1)..tokens.list.len().min(last)) {
            match tokens.symbol(index) {
                "if" | "while" | "for" | "switch" => blocks_owed += 1,
                "{" => blocks_owed = blocks_owed.saturating_sub(1),
                ";" | "=>" => blocks_owed = 0,
                _ => {}
            }
        }
        mended += &" {}".repeat(blocks_owed);
        let Some(opening) = opening else { break };
        mended += match (tokens.symbol(opening.wrapping_sub(1)), tokens.symbol(opening)) {
            (_, "(") => ")",
            (_, "[" | "?[") => "]",
            (_, "") => "}`",
            ("try", _) => "} catch {}",
            ("do", _) => "} while false",
            _ => "}",
        };
        last = opening + 1;
    }
    let mut lines = tail.match_indices('\n').map(|(at, _)| &tail[at + 1..]);
    match lines.find(|rest| rest.starts_with("fn ") || rest.starts_with("private fn ")) {
        Some(later) => format!("{mended};\n{later}"),
        None => mended,
    }
}
