//! Serves the page and its requests, to this machine's own browser and nobody else.

use std::{
    net::{Ipv4Addr, TcpListener},
    sync::Arc,
};

use axum::{
    Json, Router,
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use serde_json::json;

use super::{Studio, requests::Ask};
use crate::pack::{Error, Result};

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("web/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files!(
    "index.html" "icon.svg" "base.css" "map.css" "panels.css" "insight.css"
    "main.js" "api.js" "store.js" "dom.js" "format.js" "dialogs.js" "inputs.js" "actions.js" "header.js"
    "camera.js" "shapes.js" "drawing.js" "labels.js" "map.js" "gestures.js" "transport.js" "log.js"
    "sidebar.js" "window.js" "why.js" "script.js" "tune.js" "plots.js"
);

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// A studio's port on the loopback interface.
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Listens on a port of 127.0.0.1, or with 0 on any that is free.
    pub fn bind(port: u16) -> Result<Self> {
        let listen = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            listener.set_nonblocking(true)?;
            std::io::Result::Ok(Self { port: listener.local_addr()?.port(), listener })
        };
        listen().map_err(|cause| {
            Error::new(format!("cannot listen on port {port}: {}", cause.kind()))
                .help("choose another port, or 0 for any that is free")
        })
    }

    /// Where to point a browser.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves a studio until the process ends.
    pub fn run(self, studio: Arc<Studio>) -> Result<()> {
        let routes = Router::new()
            .route("/api", post(answer))
            .fallback(get(file))
            .layer(middleware::from_fn_with_state(self.port, guard))
            .with_state(studio);
        let serve = || {
            let threads = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            threads.block_on(async {
                axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await
            })
        };
        serve().map_err(|cause| Error::new(format!("the server has stopped: {cause}")))
    }
}

/// Another site's page shows in `Origin`, and one that has pointed its own name at this machine shows in `Host`.
fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let is_local = |host: &str| {
        let (name, given) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && given == port.to_string()
    };
    let all =
        |name| headers.get_all(name).into_iter().map(|value| value.to_str().unwrap_or_default());
    let [host] = Vec::from_iter(all(header::HOST))[..] else { return false };
    is_local(host) && all(header::ORIGIN).all(|origin| origin.strip_prefix("http://") == Some(host))
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_own(request.headers(), port) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "the studio answers only its own page").into_response()
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn file(uri: Uri) -> Response {
    let wanted =
        uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some((name, text)) = FILES.iter().find(|(name, _)| *name == wanted) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let media = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, media)], *text).into_response()
}

/// A request that is understood always gets a 200, with its `answer` or its `error`.
async fn answer(State(studio): State<Arc<Studio>>, Json(ask): Json<Ask>) -> Response {
    match tokio::task::spawn_blocking(move || studio.answer(ask)).await {
        Ok(Ok(answer)) => Json(json!({"answer": answer})).into_response(),
        Ok(Err(error)) => {
            let is_plain =
                error.is_refusal() || error.span().is_none_or(|span| span.file() == "--set");
            let text = if is_plain { error.message().into() } else { error.render(false) };
            Json(json!({"error": text})).into_response()
        }
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
