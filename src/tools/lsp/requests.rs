//! Completion, hover help and definitions. Each starts from what could be written at the cursor.

use std::{collections::HashSet, ops::Range};

use ls_types::{
    CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse, Documentation,
    GotoDefinitionParams, GotoDefinitionResponse, Hover, HoverContents, HoverParams, MarkupContent,
    MarkupKind, TextDocumentPositionParams, TextEdit,
};

use super::{
    catalogue,
    files::Role,
    items::{Item, Items},
    positions::word_at,
    probe::Probe,
    script,
    workspace::{Document, Workspace},
};
use crate::pack::Packs;

/// How many meanings of one name hover help shows. A param has one for each row of its script.
const MOST_SHOWN: usize = 8;

/// The word at the cursor, and all that could stand there.
pub(super) struct Slot {
    pub word: Range<usize>,
    pub items: Vec<Item>,
    pub is_quoted: bool,
    /// Whether a text that is chosen must bring its own.
    pub needs_quotes: bool,
}

struct Question {
    document: Document,
    packs: Packs,
    offset: usize,
}

impl Question {
    fn new(workspace: &mut Workspace, at: &TextDocumentPositionParams) -> Option<Self> {
        let document = workspace.documents.get(&at.text_document.uri)?.clone();
        let (packs, offset) = (workspace.packs(&document)?, document.lines().offset(at.position));
        Some(Self { document, packs, offset })
    }

    fn slot(&self) -> Option<Slot> {
        let Document { file, text, .. } = &self.document;
        match file.role()? {
            Role::Catalogue(name) => catalogue::slot(&self.packs, name, text, self.offset),
            Role::Script(_) | Role::Test => script::slot(&self.packs, file, text, self.offset),
        }
    }

    /// The name at the cursor, and what it stands for.
    fn meanings(&self) -> Option<(Range<usize>, Vec<Item>)> {
        let Document { file, text, .. } = &self.document;
        let word = word_at(text, self.offset, false);
        let probe = Probe::new(&self.packs, file, text);
        let referents = probe.iter().flat_map(|probe| probe.referents(self.offset));
        let items = Vec::from_iter(referents.filter_map(|it| Items(&self.packs).referred(it)));
        let (word, mut items) = if items.is_empty() {
            let Slot { word, mut items, .. } = self.slot()?;
            // A variable may have the name of a function.
            let (name, is_called) = (&text[word.clone()], text[word.end..].starts_with('('));
            let is_function = |item: &Item| item.icon == CompletionItemKind::FUNCTION;
            let is_property = text[..word.start].ends_with('.');
            items.retain(|it| {
                it.name == name && (is_function(it) == is_called || is_property && !is_called)
            });
            (word, items)
        } else {
            (word, items)
        };
        items.retain(|item| !item.detail.is_empty() || item.place.is_some());
        // A variable has no declaration to show, but it has a type.
        let ty = probe.as_ref().and_then(|probe| probe.type_ending_at(word.end));
        if let Some(ty) = ty.filter(|ty| items.is_empty() && ty.span.text() == &text[word.clone()])
        {
            let detail = format!("{}: {}", ty.span.text(), ty.name);
            items.push(Item { detail, ..Item::word(ty.span.text(), CompletionItemKind::VARIABLE) });
        }
        let mut seen = HashSet::new();
        items.retain(|item| seen.insert(item.detail.clone()));
        (!items.is_empty()).then_some((word, items))
    }
}

pub(super) fn complete(
    workspace: &mut Workspace,
    params: CompletionParams,
) -> Option<CompletionResponse> {
    let question = Question::new(workspace, &params.text_document_position)?;
    let Slot { word, mut items, is_quoted, needs_quotes } = question.slot()?;
    // The quote that closes a string asks for completions, just as the one that opens it does.
    if !is_quoted && question.document.text[..word.start].ends_with('"') {
        return None;
    }
    let range = question.document.lines().range(word.start..question.offset);
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.name.clone()));
    let completion = |Item { name, icon, detail, doc, .. }| {
        let is_text = needs_quotes && icon != CompletionItemKind::KEYWORD;
        let text = if is_text { format!("\"{name}\"") } else { name.clone() };
        CompletionItem {
            label: name,
            kind: Some(icon),
            detail: (!detail.is_empty()).then_some(detail),
            documentation: (!doc.is_empty()).then(|| Documentation::MarkupContent(markdown(doc))),
            text_edit: Some(TextEdit::new(range, text).into()),
            ..CompletionItem::default()
        }
    };
    Some(CompletionResponse::Array(items.into_iter().map(completion).collect()))
}

pub(super) fn hover(workspace: &mut Workspace, params: HoverParams) -> Option<Hover> {
    let question = Question::new(workspace, &params.text_document_position_params)?;
    let (word, items) = question.meanings()?;
    let help = |item: &Item| {
        let code = if item.detail.is_empty() { &item.name } else { &item.detail };
        format!("```rhai\n{code}\n```\n{}", item.doc)
    };
    let mut parts = Vec::from_iter(items.iter().take(MOST_SHOWN).map(help));
    if items.len() > MOST_SHOWN {
        parts.push(format!("and {} more", items.len() - MOST_SHOWN));
    }
    Some(Hover {
        contents: HoverContents::Markup(markdown(parts.join("\n\n"))),
        range: Some(question.document.lines().range(word)),
    })
}

pub(super) fn define(
    workspace: &mut Workspace,
    params: GotoDefinitionParams,
) -> Option<GotoDefinitionResponse> {
    let (_, items) = Question::new(workspace, &params.text_document_position_params)?.meanings()?;
    let mut places = Vec::new();
    for place in items.iter().filter_map(|item| workspace.locate(item.place.as_ref()?)) {
        if !places.contains(&place) {
            places.push(place);
        }
    }
    Some(GotoDefinitionResponse::Array(places))
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
