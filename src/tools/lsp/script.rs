//! What can be written at a place in a script.

use std::collections::BTreeMap;

use ls_types::CompletionItemKind as Icon;

use super::{
    files::{PackFile, Role},
    items::{Item, Items, words},
    positions::word_at,
    probe::{BLANK, Probe, unclosed},
    requests::Slot,
};
use crate::{
    host::{Api, Function, Sig},
    pack::{Outline, Packs, Source, Text},
    script::{Class, Tokens},
    tools::{Inferred, reference::functions, testing},
};

/// Nothing in a comment, or after something that is not Rhai.
pub(super) fn slot(packs: &Packs, file: &PackFile, text: &str, offset: usize) -> Option<Slot> {
    // Whatever is at the cursor is made into a whole token, for the lexer to say what it is.
    let ends_in = |text: &str, class| {
        let tokens = Tokens::new(text);
        tokens.list.last().is_some_and(|last| last.class == class && last.range.end == text.len())
    };
    let quoted = format!("{}\"", &text[..offset]);
    let is_quoted = ends_in(&quoted, Class::Text);
    let word = word_at(text, offset, is_quoted);
    let head = if is_quoted { quoted } else { format!("{}{BLANK}", &text[..word.start]) };
    if !is_quoted && !ends_in(&head, Class::Name) {
        return None;
    }
    let is_test = file.role() == Some(Role::Test);
    let api = if is_test { testing::api(Api::standard()) } else { Api::standard() };
    let cursor = Cursor { packs, file, text, tokens: Tokens::new(&head), api, is_test };
    let items = match cursor.tokens.symbol(cursor.back(1)) {
        _ if is_quoted => cursor.keys().unwrap_or_default(),
        "." | "?." => cursor.members(),
        "::" => cursor.in_module(cursor.tokens.word(cursor.back(2))),
        "let" | "const" | "for" | ":" if word.is_empty() => Vec::new(),
        _ => cursor.globals(),
    };
    Some(Slot { word, items, is_quoted, needs_quotes: false })
}

struct Cursor<'a> {
    packs: &'a Packs,
    file: &'a PackFile,
    text: &'a str,
    /// Up to the one that is being written.
    tokens: Tokens<'a>,
    api: Api,
    is_test: bool,
}

impl Cursor<'_> {
    /// The index of an earlier token, which is out of range if there is none.
    fn back(&self, count: usize) -> usize {
        self.tokens.list.len().wrapping_sub(count + 1)
    }

    /// The type of the expression that ends with a token.
    fn type_of(&self, token: usize) -> Option<Inferred> {
        let end = self.tokens.list.get(token)?.range.end;
        Probe::up_to(self.packs, self.file, self.text, end)?.type_ending_at(end).cloned()
    }

    fn libraries(&self) -> BTreeMap<Text, Vec<Outline>> {
        let parts = ["rules/"].into_iter().chain(self.is_test.then_some("tests/"));
        parts.flat_map(|part| functions::outlines(self.packs, part).unwrap_or_default()).collect()
    }

    fn outline(&self) -> Outline {
        Outline::of(&Source::new(&self.file.shown(), "", self.text))
    }

    fn globals(&self) -> Vec<Item> {
        let tokens = &self.tokens;
        let is_variable = |index: &usize| {
            tokens.is(*index, Class::Name)
                && !matches!(tokens.symbol(index.wrapping_sub(1)), "." | "?." | "::")
                && !matches!(tokens.symbol(index + 1), "(" | "()" | "::" | ":")
        };
        // A function sees no variable from outside it.
        let outer = unclosed(tokens).first().copied().unwrap_or(self.back(0));
        let heads = (0..outer).rev().take_while(|it| !matches!(tokens.symbol(*it), "}" | ";"));
        let function = heads.into_iter().find(|index| tokens.symbol(*index) == "fn");
        let seen = (function.unwrap_or(0)..self.back(0)).filter(is_variable);
        let mut items = words(seen.map(|index| tokens.word(index)), Icon::VARIABLE);
        if function.is_none() && !self.is_test {
            let subjects = self.packs.schedule.steps.iter().filter_map(|step| step.each);
            let subjects = subjects.map(|kind| &*self.packs.schema[kind].name);
            items.extend(words(subjects.chain(["params"]), Icon::VARIABLE));
        }
        items.extend(self.outline().functions.iter().map(|it| Item::function("", it, &it.doc)));
        items.extend(self.api.functions.iter().map(Item::host));
        items.push(Item::word("settings", Icon::MODULE));
        items.extend(self.libraries().into_iter().map(|(name, layers)| Item {
            doc: layers.first().map(|layer| layer.comment.clone()).unwrap_or_default(),
            place: Items(self.packs).script_place(&format!("lib/{name}")),
            ..Item::word(&name, Icon::MODULE)
        }));
        items
    }

    fn in_module(&self, name: &str) -> Vec<Item> {
        if name == "settings" {
            return Items(self.packs).settings();
        }
        let layers = self.libraries().remove(name).unwrap_or_default();
        let item = |(function, doc)| Item::function(&format!("{name}::"), function, doc);
        functions::public(&layers).map(item).collect()
    }

    fn members(&self) -> Vec<Item> {
        let (schema, items) = (&self.packs.schema, Items(self.packs));
        let ty = self.type_of(self.back(2)).filter(|ty| ty.name != "any");
        // Where nothing is known, a variable with the name of a kind most likely is one.
        let kind =
            ty.as_ref().map_or(Some(self.tokens.word(self.back(2))), |it| it.kind.as_deref());
        let kind = kind.and_then(|name| schema.kind_named(name).ok());
        let name = ty.as_ref().map_or("any", |ty| ty.name.trim_end_matches('?'));
        let mut found = match (kind, &ty) {
            (Some(kind), _) => items.fields(kind),
            _ if name == "entity" => schema.kind_ids().flat_map(|it| items.fields(it)).collect(),
            (_, ty) => words(ty.iter().flat_map(|ty| &ty.members), Icon::PROPERTY),
        };
        let takes_it = |function: &&Function| match function.params.first().map(|it| it.1) {
            Some(Sig::Entity | Sig::Any | Sig::Optional(Sig::Entity)) if kind.is_some() => true,
            Some(Sig::Row(catalogue)) => name == catalogue,
            Some(Sig::Entity) => matches!(name, "entity" | "any"),
            Some(Sig::Collection) => name.starts_with('[') || name == "any" && kind.is_none(),
            Some(Sig::List | Sig::Groups) => name.starts_with('['),
            _ => false,
        };
        found.extend(self.api.functions.iter().filter(takes_it).map(Item::host));
        found
    }

    /// What a string can say.
    fn keys(&self) -> Option<Vec<Item>> {
        let tokens = &self.tokens;
        let compared = match tokens.symbol(self.back(1)) {
            "==" | "!=" | "=" => self.back(2),
            _ => {
                let opening = *unclosed(tokens).last()?;
                match (tokens.symbol(opening.checked_sub(1)?), tokens.symbol(opening)) {
                    (_, "(") => return Some(self.arguments(opening)),
                    ("in" | "!in", "[") => opening.checked_sub(2)?,
                    // It may be a case of a `switch`.
                    (_, "{") if tokens.symbol(self.back(1)) != "=>" => opening - 1,
                    _ => return None,
                }
            }
        };
        let ty = self.type_of(compared)?;
        let rows = ty.kind.map(|kind| Items(self.packs).rows(&kind));
        rows.or_else(|| Some(words(&ty.choices, Icon::ENUM_MEMBER)))
    }

    /// What a string can say as an argument of the call whose bracket is given.
    fn arguments(&self, opening: usize) -> Vec<Item> {
        let (tokens, items) = (&self.tokens, Items(self.packs));
        let (name, before) = (tokens.word(opening - 1), tokens.symbol(opening.wrapping_sub(2)));
        let commas = tokens.outermost(opening + 1..self.back(0));
        let index = commas.filter(|index| tokens.symbol(*index) == ",").count()
            + usize::from(matches!(before, "." | "?."));
        // A script's function says what it takes only by the names of its arguments.
        let by_name = |param: &str| match param {
            "kind" => items.kinds(),
            _ => items.rows(&format!("{param}s")),
        };
        let layers = match before {
            "::" => self.libraries().remove(tokens.word(opening.wrapping_sub(3))),
            _ => Some(vec![self.outline()]),
        };
        let defined = layers.iter().flatten().flat_map(|layer| &layer.functions);
        let params = defined.filter(|it| it.name == name).filter_map(|it| it.params.get(index));
        let mut found = Vec::from_iter(params.flat_map(|param| by_name(param)));
        for function in self.api.functions.iter().filter(|it| it.name == name && before != "::") {
            found.extend(match (function.params.first(), function.params.get(index)) {
                (_, Some((_, Sig::Row(catalogue)))) => items.rows(catalogue),
                (Some(("kind", _)), Some(_)) if index == 1 => {
                    items.rows(tokens.word(opening + 1).trim_matches('"'))
                }
                (_, Some((param, _))) => by_name(param),
                _ => Vec::new(),
            });
        }
        found
    }
}
