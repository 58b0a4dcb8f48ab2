//! A language server for the scripts and catalogues of any pack.

mod catalogue;
mod diagnostics;
mod files;
mod items;
mod positions;
mod probe;
mod requests;
mod script;
mod workspace;

use std::{fmt::Display, io, time::Duration};

use ls_types::{
    CompletionOptions, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, OneOf, ServerCapabilities, TextDocumentSyncKind,
    TextDocumentSyncOptions,
    notification::{
        DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
        DidSaveTextDocument, Notification as _, PublishDiagnostics,
    },
    request::{Completion, GotoDefinition, HoverRequest, RegisterCapability, Request as Method},
};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{from_value, json};

use self::{diagnostics::Published, workspace::Workspace};
use crate::pack::{Error, ErrorKind, Loader, Result};

/// How long the editor must be quiet before the packs are checked, so that a request for
/// completions, which follows its keystroke at once, does not wait for that.
const QUIET: Duration = Duration::from_millis(20);

/// An editor that has stopped listening wants no complaint.
const CLOSED: ErrorKind = ErrorKind::Io(io::ErrorKind::BrokenPipe);

/// Speaks the Language Server Protocol on standard input and output, until the editor ends it.
///
/// `loader` says where to search for packs, and which game lies under a mod that names none.
pub fn serve_editor(loader: Loader) -> Result<()> {
    let (connection, threads) = Connection::stdio();
    let mut server = Server { connection, workspace: Workspace::new(loader) };
    let served = server.start().and_then(|()| server.run()).and_then(|()| {
        drop(server);
        threads.join().map_err(|cause| broken(&cause).of(ErrorKind::Io(cause.kind())))
    });
    served.or_else(|error| if error.kind() == CLOSED { Ok(()) } else { Err(error) })
}

fn broken(cause: impl Display) -> Error {
    Error::new(format!("cannot talk to the editor: {cause}"))
        .help("`watchbill lsp` is for an editor to start")
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(ls_types::TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some([".", ":", "\""].map(String::from).into()),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        ..Default::default()
    }
}

struct Server {
    connection: Connection,
    workspace: Workspace,
}

impl Server {
    fn send(&self, message: impl Into<Message>) -> Result<()> {
        self.connection.sender.send(message.into()).map_err(|cause| broken(cause).of(CLOSED))
    }

    fn start(&self) -> Result<()> {
        let (id, editor) = self.connection.initialize_start().map_err(broken)?;
        let about = json!({ "name": "watchbill", "version": env!("CARGO_PKG_VERSION") });
        let result = json!({ "capabilities": capabilities(), "serverInfo": about });
        self.connection.initialize_finish(id, result).map_err(broken)?;
        if editor["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
            == true
        {
            let watch = json!({ "registrations": [{
                "id": "packs",
                "method": DidChangeWatchedFiles::METHOD,
                "registerOptions": { "watchers": [{ "globPattern": "**/*.{rhai,ron}" }] },
            }] });
            self.send(Request::new(0.into(), RegisterCapability::METHOD.into(), watch))?;
        }
        Ok(())
    }

    fn run(&mut self) -> Result<()> {
        let (mut published, mut is_stale) = (Published::default(), false);
        let receiver = self.connection.receiver.clone();
        loop {
            let message = if is_stale { receiver.recv_timeout(QUIET).ok() } else { None };
            if message.is_none() && std::mem::take(&mut is_stale) {
                for file in published.update(&mut self.workspace) {
                    self.send(Notification::new(PublishDiagnostics::METHOD.into(), file))?;
                }
            }
            match message.or_else(|| receiver.recv().ok()) {
                Some(Message::Request(request)) => {
                    if self.connection.handle_shutdown(&request).map_err(broken)? {
                        return Ok(());
                    }
                    let response = self.answer(request);
                    self.send(response)?;
                }
                // A notification has no answer in which to say that it was malformed.
                Some(Message::Notification(note)) => is_stale |= self.hear(note).is_some(),
                Some(Message::Response(_)) => {}
                None => return Ok(()),
            }
        }
    }

    fn answer(&mut self, request: Request) -> Response {
        match &*request.method {
            Completion::METHOD => self.call::<Completion>(request, requests::complete),
            HoverRequest::METHOD => self.call::<HoverRequest>(request, requests::hover),
            GotoDefinition::METHOD => self.call::<GotoDefinition>(request, requests::define),
            other => {
                let message = format!("there is no method `{other}`");
                Response::new_err(request.id, ErrorCode::MethodNotFound as i32, message)
            }
        }
    }

    fn call<M: Method>(
        &mut self,
        Request { id, params, .. }: Request,
        handler: fn(&mut Workspace, M::Params) -> M::Result,
    ) -> Response {
        match from_value(params) {
            Ok(params) => Response::new_ok(id, handler(&mut self.workspace, params)),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }

    /// Gives nothing if no file can have changed.
    fn hear(&mut self, Notification { method, params }: Notification) -> Option<()> {
        match &*method {
            DidOpenTextDocument::METHOD => {
                let file = from_value::<DidOpenTextDocumentParams>(params).ok()?.text_document;
                self.workspace.write(file.uri, file.version, &file.text);
            }
            DidChangeTextDocument::METHOD => {
                let change = from_value::<DidChangeTextDocumentParams>(params).ok()?;
                let (file, text) = (change.text_document, &change.content_changes.last()?.text);
                self.workspace.write(file.uri, file.version, text);
            }
            DidCloseTextDocument::METHOD => {
                let file = from_value::<DidCloseTextDocumentParams>(params).ok()?.text_document;
                self.workspace.close(&file.uri);
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => self.workspace.reread(),
            _ => return None,
        }
        Some(())
    }
}
