//! Findings as the editor shows them.

use std::{collections::BTreeMap, path::Path};

use ls_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, Position,
    PublishDiagnosticsParams, Range, Uri,
};

use super::{files::built_in_name, workspace::Workspace};
use crate::pack::{Error, ErrorKind, MANIFEST};

/// What the editor was last told of each file, and for which version of it.
#[derive(Default)]
pub(super) struct Published(BTreeMap<Uri, (Option<i32>, Vec<Diagnostic>)>);

impl Published {
    /// The files of which there is something new to tell.
    pub fn update(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        let open = workspace.documents.iter();
        let mut now: BTreeMap<_, _> =
            open.map(|(uri, it)| (uri.clone(), (Some(it.version), Vec::new()))).collect();
        for root in workspace.roots() {
            for finding in workspace.findings(&root) {
                let Some((uri, new)) = diagnostic(workspace, &root, &finding) else { continue };
                let (_, known) = now.entry(uri).or_default();
                // A game and its mod both find the game's mistakes, though for different rows.
                let is_same = |it: &Diagnostic| {
                    it.range == new.range && it.message.lines().next() == new.message.lines().next()
                };
                if !known.iter().any(is_same) {
                    known.push(new);
                }
            }
        }
        let before = std::mem::replace(&mut self.0, now);
        let cleared = before.keys().filter(|uri| !self.0.contains_key(uri));
        let changed = self.0.iter().filter(|(uri, told)| before.get(uri) != Some(told));
        let cleared = cleared.map(|uri| (uri, Default::default()));
        let tell = |(uri, (version, list)): (&Uri, _)| {
            PublishDiagnosticsParams::new(uri.clone(), list, version)
        };
        cleared.chain(changed.map(|(uri, told)| (uri, told.clone()))).map(tell).collect()
    }
}

fn diagnostic(
    workspace: &mut Workspace,
    root: &Path,
    finding: &Error,
) -> Option<(Uri, Diagnostic)> {
    let own = finding.span().and_then(|span| workspace.locate(span));
    let is_editable = finding.span().is_some_and(|span| built_in_name(&span.source).is_none());
    let (Location { uri, range }, elsewhere) = match own {
        Some(own) if is_editable => (own, None),
        own => (cause(workspace, root, finding)?, own),
    };
    let mut lines = vec![finding.message().to_string()];
    lines.extend(finding.advice().map(|help| format!("help: {help}")));
    lines.extend(finding.span().filter(|_| !is_editable).map(|span| format!("note: in {span}")));
    lines.extend(finding.notes().iter().map(|note| format!("note: {note}")));
    let related = |location| {
        vec![DiagnosticRelatedInformation { location, message: finding.message().into() }]
    };
    let diagnostic = Diagnostic {
        range,
        severity: Some(match finding.kind() {
            ErrorKind::Warning => DiagnosticSeverity::WARNING,
            _ => DiagnosticSeverity::ERROR,
        }),
        source: Some("watchbill".into()),
        message: lines.join("\n"),
        related_information: elsewhere.map(related),
        ..Diagnostic::default()
    };
    Some((uri, diagnostic))
}

/// Where to show what is in no file of the modder's: on the first line of theirs that its notes
/// name, or else on the manifest.
fn cause(workspace: &Workspace, root: &Path, finding: &Error) -> Option<Location> {
    let folder = root.join("").display().to_string();
    let named = finding.notes().iter().find_map(|note| {
        let mut parts = note.split_once(&folder)?.1.split(':');
        Some((parts.next()?, parts.next()?.trim_end_matches(')').parse::<u32>().ok()?))
    });
    let (name, line) = named.unwrap_or((MANIFEST, 1));
    let range = Range::new(Position::new(line.saturating_sub(1), 0), Position::new(line, 0));
    Some(Location::new(workspace.uri(&root.join(name))?.0, range))
}
