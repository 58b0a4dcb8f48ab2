//! The values behind a failed `assert(a < b)`.
//!
//! The function is given only `false`. So the test is run again, with a probe around each operand
//! of that one assertion, and tests that pass pay nothing.

use std::{
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

use super::{TestSuite, bench::Bench, discovery::Test, session::Bounds};
use crate::{
    host::Host,
    pack::{Error, Source, Span, Value},
    script::{Class, Tokens, splice},
};

const JOINS: [&str; 10] = ["&&", "||", "==", "!=", "<", "<=", ">", ">=", "in", "!in"];

/// How many characters of a value are shown.
const MOST_SHOWN: usize = 300;

impl TestSuite {
    pub(super) fn with_operands(&self, test: &Test, error: Error) -> Error {
        let assertion = error.span().filter(|span| span.text() == "assert");
        let notes = assertion.and_then(|span| self.operands(test, span, error.message()));
        notes.into_iter().flatten().fold(error, Error::note)
    }

    fn operands(&self, test: &Test, assertion: &Span, message: &str) -> Option<Vec<String>> {
        let source = &assertion.source;
        let operands = find(&Tokens::new(&source.text), assertion.range().start)?;
        let probes = operands.iter().enumerate().flat_map(|(index, Range { start, end })| {
            [(*start..*start, format!("_seen({index}, ")), (*end..*end, ")".into())]
        });
        let probed =
            Source::new(&source.name, &source.pack, splice(&source.text, probes.collect()));
        let mut scripts = self.scripts.clone();
        let helpers = scripts.helpers.iter_mut().flat_map(|(_, layers)| layers);
        let files = scripts.files.iter_mut().map(|file| &mut file.source);
        *files.chain(helpers).find(|known| Arc::ptr_eq(known, source))? = probed;

        let seen = Arc::new(Mutex::new(Vec::<(usize, String)>::new()));
        let (mut api, log) = (self.program().api().clone(), seen.clone());
        api.reads("_seen(index, value)", "", move |host: &Host, index: i64, value: Value| {
            let shown = match &value {
                Value::Text(text) => format!("{text:?}"),
                _ => host.show(&host.settled(&value)?),
            };
            let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
            // In a loop, only the last turn is the one that failed.
            log.retain(|(earlier, _)| *earlier < index as usize);
            log.push((index as usize, shown));
            Ok(value)
        });
        let bench = Bench::new(self.program(), api, &scripts, |file| file == test.file).ok()?;
        bench
            .run(&self.setup, test, Bounds::NONE)
            .failure
            .filter(|again| again.message() == message)?;

        let note = |(index, shown): &(usize, String)| {
            let words: Vec<_> = source.text[operands[*index].clone()].split_whitespace().collect();
            let more = if shown.chars().count() > MOST_SHOWN { "..." } else { "" };
            format!("`{}` is `{shown:.MOST_SHOWN$}{more}`", words.join(" "))
        };
        Some(seen.lock().ok()?.iter().map(note).collect())
    }
}

/// The operands of the assertion that starts at an offset, unless none is worth showing.
fn find(tokens: &Tokens, start: usize) -> Option<Vec<Range<usize>>> {
    let call = tokens.list.iter().position(|token| token.range.start == start)?;
    let args = tokens.inside(call + 1);
    let comma = tokens.outermost(args.clone()).find(|index| tokens.symbol(*index) == ",");
    let mut operands = Vec::new();
    split(tokens, args.start..comma.unwrap_or(args.end), true, &mut operands);
    Some(operands).filter(|operands| !operands.is_empty())
}

fn split(tokens: &Tokens, part: Range<usize>, is_whole: bool, found: &mut Vec<Range<usize>>) {
    let is_join = |index: &usize| JOINS.contains(&tokens.symbol(*index));
    let opening = part.start + usize::from(tokens.symbol(part.start) == "!");
    let is_literal = part.len() == 1 && !tokens.is(part.start, Class::Name);
    if let Some(join) = tokens.outermost(part.clone()).find(is_join) {
        split(tokens, part.start..join, false, found);
        split(tokens, join + 1..part.end, false, found);
    } else if tokens.symbol(opening) == "(" && tokens.after(opening) == part.end {
        split(tokens, tokens.inside(opening), is_whole, found);
    } else if !is_whole && !is_literal && !part.is_empty() {
        found.push(tokens.range(&part));
    }
}
