//! The small changes that can be made to a pack's scripts, params and settings.

use std::ops::Range;

use super::probes::{Code, Reach};
use crate::{
    pack::{Catalogue, Data, Node, Packs, Row, Shape, Span, Text, Value},
    script::{Class, Tokens},
};

/// Each operator or keyword, and what is put in its place.
const SYMBOLS: [(&str, &[&str]); 26] = [
    ("<", &["<=", ">="]),
    ("<=", &["<", ">"]),
    (">", &[">=", "<="]),
    (">=", &[">", "<"]),
    ("==", &["!="]),
    ("!=", &["=="]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("!", &[""]),
    ("in", &["!in"]),
    ("!in", &["in"]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("*", &["/"]),
    ("/", &["*"]),
    ("%", &["/"]),
    ("+=", &["-="]),
    ("-=", &["+="]),
    ("*=", &["/="]),
    ("/=", &["*="]),
    ("..", &["..="]),
    ("..=", &[".."]),
    ("true", &["false"]),
    ("false", &["true"]),
    ("break", &["continue"]),
    ("continue", &["break"]),
];

/// Functions that are each other's opposites.
const OPPOSITES: [[&str; 2]; 4] =
    [["min", "max"], ["min_by", "max_by"], ["floor", "ceiling"], ["some", "all"]];

/// The functions whose closure is a condition.
const FILTERS: [&str; 5] = ["filter", "some", "all", "count", "find"];

/// A condition with one of these is already turned round by the change to it.
const NEGATED: [&str; 9] = ["==", "!=", "<", "<=", ">", ">=", "in", "!in", "!"];

/// Up to this, a whole number is likely a count or a threshold, and one more should be noticed.
const SMALL: f64 = 100.0;

pub(super) struct Mutant {
    pub span: Span,
    pub replacement: String,
    /// The statements that can feel the change.
    pub probes: Vec<usize>,
    /// For a setting, which a test may also read for itself.
    pub setting: Option<Text>,
}

pub(super) fn of_code(code: &Code) -> Vec<Mutant> {
    let (tokens, offset) = (Tokens::new(code.span.text()), code.span.range().start);
    let statements = tokens.statements();
    let mut mutants = Vec::new();
    for index in 0..tokens.list.len() {
        let holders = statements.iter().enumerate().filter(|(_, it)| it.tokens.contains(&index));
        let Some((probe, statement)) = holders.clone().next_back() else { continue };
        // What a script prints is no part of the game.
        if holders.clone().any(|(_, it)| matches!(tokens.word(it.tokens.start), "print" | "debug"))
        {
            continue;
        }
        let swaps = replacements(&tokens, index).into_iter().map(|new| (index..index + 1, new));
        let negation = condition(&tokens, index, statement.tokens.end)
            .map(|part| (part.clone(), format!("!({})", &tokens.text[tokens.range(&part)])));
        let whole = statement.tokens.start..statement.tokens.end + 1;
        let can_go = index == whole.start
            && !statement.is_bare
            && tokens.symbol(statement.tokens.end) == ";"
            && !matches!(tokens.symbol(index), "let" | "const");
        for (part, replacement) in swaps.chain(negation).chain(can_go.then(|| (whole, "".into()))) {
            let Range { start, end } = tokens.range(&part);
            let span = code.span.source.span(offset + start..offset + end);
            let probes = vec![code.probes.start + probe];
            mutants.push(Mutant { span, replacement, probes, setting: None });
        }
    }
    mutants
}

fn replacements(tokens: &Tokens, index: usize) -> Vec<String> {
    let (word, before) = (tokens.word(index), index.wrapping_sub(1));
    match tokens.list[index].class {
        Class::Number => Vec::from_iter(other_number(word)),
        Class::Sign if word == "-" => vec![String::new()],
        // `all` is also the function that gives every entity of a kind.
        Class::Name if tokens.symbol(index + 1) == "(" && !tokens.is(index + 2, Class::Text) => {
            let pair = OPPOSITES.iter().filter(|pair| pair.contains(&word)).flatten();
            let is_own = tokens.symbol(before) == "::";
            pair.filter(|other| **other != word && !is_own).map(|other| other.to_string()).collect()
        }
        Class::Symbol if !is_pointless(tokens, index) => {
            let others = SYMBOLS.iter().filter(|(symbol, _)| *symbol == word);
            others.flat_map(|(_, others)| *others).map(|other| other.to_string()).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether a symbol is not the operator that it looks like, or changing it could change nothing.
fn is_pointless(tokens: &Tokens, index: usize) -> bool {
    let operand = tokens.word(index + 1).parse::<f64>().ok();
    // In `a += 1 * b` the number is not the whole operand.
    let operand = operand.filter(|_| !matches!(tokens.symbol(index + 2), "*" | "/" | "+" | "-"));
    let back = |count: usize| index.wrapping_sub(count);
    match tokens.symbol(index) {
        "||" => tokens.opens_closure(index),
        "in" => [2, 6].iter().any(|count| tokens.symbol(back(*count)) == "for"),
        "*" | "/" | "*=" | "/=" => operand == Some(1.0),
        "+" | "-" | "+=" | "-=" => {
            let joins = [back(1), index + 1].iter().any(|side| tokens.is(*side, Class::Text));
            operand == Some(0.0) || joins || matches!(tokens.symbol(index + 1), "[" | "#{")
        }
        _ => false,
    }
}

/// The condition that follows a token, if it has no operator whose change would negate it.
fn condition(tokens: &Tokens, index: usize, end: usize) -> Option<Range<usize>> {
    let part = match tokens.word(index) {
        _ if tokens.is(index, Class::Text) => return None,
        "if" | "while" => index + 1..tokens.body_of(index, end),
        name if FILTERS.contains(&name) && tokens.opens_closure(index + 2) => {
            tokens.closure_body(index + 2, tokens.inside(index + 1).end)
        }
        _ => return None,
    };
    let has = |symbols: &[&str]| {
        tokens.outermost(part.clone()).any(|index| symbols.contains(&tokens.symbol(index)))
    };
    (!part.is_empty() && (has(&["&&", "||"]) || !has(&NEGATED))).then_some(part)
}

/// One more than a small whole number, and twice any other. It keeps its type.
fn other_number(written: &str) -> Option<String> {
    let digits = written.replace('_', "");
    let number: f64 = digits.parse().ok()?;
    let other =
        if number.fract() == 0.0 && number.abs() <= SMALL { number + 1.0 } else { number * 2.0 };
    Some(if digits.parse::<i64>().is_ok() { format!("{other:.0}") } else { format!("{other:?}") })
}

/// The changes to the numbers and flags that are params or settings in any pack.
pub(super) fn of_tunables(packs: &Packs, reach: &Reach) -> Vec<Mutant> {
    let mut finder = Finder { packs, reach, mutants: Vec::new() };
    for (name, catalogue) in &packs.catalogues {
        finder.catalogue(catalogue, Shape::of(name), None);
    }
    finder.mutants
}

struct Finder<'a> {
    packs: &'a Packs,
    reach: &'a Reach,
    mutants: Vec<Mutant>,
}

impl Finder<'_> {
    fn catalogue(&mut self, catalogue: &Catalogue, shape: Shape, owner: Option<&Row>) {
        for row in catalogue.rows.values() {
            if let Some(value) = row.get("value").filter(|_| shape == Shape::Tunables) {
                let setting = owner.is_none().then(|| row.key.clone());
                self.value(value, &self.readers(row, owner), &setting);
            }
            for (field, inner) in &row.nested {
                if let Some(shape) = shape.nested(field) {
                    self.catalogue(inner, shape, Some(row));
                }
            }
        }
    }

    /// The statements that name a param or a setting. A script may also pass its params on whole.
    fn readers(&self, tunable: &Row, owner: Option<&Row>) -> Vec<usize> {
        let prefix = if owner.is_some() { "." } else { "settings::" };
        let names: Vec<_> = tunable.names().map(|name| format!("{prefix}{name}")).collect();
        let script = owner.and_then(|row| self.packs.scripts.get(row.get("script")?.text().ok()?));
        let reads = |span: &Span| match script {
            Some(layers) => layers.iter().any(|layer| &*layer.name == span.file()),
            None => {
                names.iter().any(|name| span.text().contains(name))
                    || owner.is_some() && span.text().contains("params[")
            }
        };
        let statements = self.reach.statements.iter().enumerate();
        statements.filter(|(_, span)| reads(span)).map(|(probe, _)| probe).collect()
    }

    fn value(&mut self, Node { span, data }: &Node, probes: &[usize], setting: &Option<Text>) {
        let replacement = match data {
            Data::Scalar(Value::Bool(flag)) => Some((!flag).to_string()),
            Data::Scalar(Value::Int(_) | Value::Float(_)) => other_number(span.text()),
            Data::Scalar(_) => None,
            Data::List(items) => {
                return items.iter().for_each(|item| self.value(item, probes, setting));
            }
            Data::Record(entries) => {
                return entries.iter().for_each(|entry| self.value(&entry.value, probes, setting));
            }
        };
        // A row that is `like` another shares the value as written.
        match self.mutants.iter_mut().find(|known| known.span == *span) {
            Some(known) => known.probes.extend(probes),
            None => self.mutants.extend(replacement.map(|replacement| {
                let (span, probes, setting) = (span.clone(), probes.into(), setting.clone());
                Mutant { span, replacement, probes, setting }
            })),
        }
    }
}
