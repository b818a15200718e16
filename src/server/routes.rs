//! The routes. `docs/hosting.md` says which of them programs may rely on.

use std::sync::{Arc, atomic::Ordering};

use anyhow::{Result, anyhow, bail};
use askama::Template;
use axum::{
    Extension, Json, Router,
    extract::{Path, Query, State, WebSocketUpgrade},
    http::{HeaderMap, StatusCode, Uri, header},
    response::{Html, IntoResponse, Response},
    routing::get,
};
use serde::Deserialize;
use serde_json::{Value, json};
use tracing::info;

use super::{Hub, line::Line, listener::Ticket, scores::BoardQuery};
use crate::net::{Hangup, MOST_BYTES_TO_ROOM, MOST_REPLAY_BYTES, RELEASE, RoomCode};

type Shared = State<Arc<Hub>>;

pub fn router(hub: Arc<Hub>) -> Router {
    Router::new()
        .route("/health", get(health))
        .route("/scores", get(scores_page))
        .route("/scores.json", get(scores_json))
        .route("/replays/{id}", get(replay))
        .route("/ws/room", get(room_socket))
        .route("/ws/scores", get(scores_socket))
        .fallback(get(file))
        .with_state(hub)
}

async fn health(State(hub): Shared) -> Json<Value> {
    let (ticks, late_ticks) = hub.rooms.tick_counts();
    Json(json!({
        "status": "ok",
        "release": RELEASE,
        "connections": hub.connections.load(Ordering::Relaxed),
        "rooms": hub.rooms.count(),
        "ticks": ticks,
        "late_ticks": late_ticks,
        "replays_waiting": hub.leaderboards.waiting(),
    }))
}

async fn file(State(hub): Shared, uri: Uri, headers: HeaderMap) -> Response {
    hub.site.serve(uri.path(), &headers).await
}

fn not_found(why: anyhow::Error) -> Response {
    (
        StatusCode::NOT_FOUND,
        [(header::X_CONTENT_TYPE_OPTIONS, "nosniff")],
        format!("{why:#}"),
    )
        .into_response()
}

async fn scores_page(State(hub): Shared, Query(query): Query<BoardQuery>) -> Response {
    let policy = [(
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; style-src 'unsafe-inline'",
    )];
    let listing = hub.leaderboards.list(query).await;
    let page = listing.and_then(|listing| Ok(listing.render()?));
    page.map_or_else(not_found, |page| (policy, Html(page)).into_response())
}

async fn scores_json(State(hub): Shared, Query(query): Query<BoardQuery>) -> Response {
    let listing = hub.leaderboards.list(query).await;
    listing.map_or_else(not_found, |listing| Json(listing).into_response())
}

async fn replay(State(hub): Shared, Path(id): Path<i64>) -> Response {
    let name = [(
        header::CONTENT_DISPOSITION,
        format!("attachment; filename=\"boo-{id}.replay\""),
    )];
    let bytes = hub.leaderboards.replay(id).await;
    bytes.map_or_else(not_found, |bytes| (name, bytes).into_response())
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SocketQuery {
    release: String,
    room: String,
}

async fn room_socket(
    State(hub): Shared,
    Extension(ticket): Extension<Arc<Ticket>>,
    Query(query): Query<SocketQuery>,
    upgrade: WebSocketUpgrade,
) -> Response {
    bounded(upgrade, MOST_BYTES_TO_ROOM).on_upgrade(async move |socket| {
        let mut line = Line::new(socket, MOST_BYTES_TO_ROOM);
        let ended = match admit(&hub, &ticket, &query).and_then(|()| RoomCode::parse(&query.room)) {
            Ok(code) => hub.rooms.attend(&mut line, code).await,
            Err(why) => Err(why.into()),
        };
        finish(line, ended).await;
    })
}

async fn scores_socket(
    State(hub): Shared,
    Extension(ticket): Extension<Arc<Ticket>>,
    Query(query): Query<SocketQuery>,
    upgrade: WebSocketUpgrade,
) -> Response {
    // A replay, and a name.
    let most_bytes = MOST_REPLAY_BYTES + MOST_BYTES_TO_ROOM;
    bounded(upgrade, most_bytes).on_upgrade(async move |socket| {
        let mut line = Line::new(socket, most_bytes);
        let ended = match admit(&hub, &ticket, &query) {
            Ok(()) => hub.leaderboards.attend(&mut line).await,
            Err(why) => Err(why.into()),
        };
        finish(line, ended).await;
    })
}

/// The defaults are 128 KiB of buffer for each socket, and messages of 64 MB.
fn bounded(upgrade: WebSocketUpgrade, most_bytes: usize) -> WebSocketUpgrade {
    upgrade
        .read_buffer_size(2048)
        .write_buffer_size(0)
        .max_frame_size(most_bytes)
        .max_message_size(most_bytes)
}

fn admit(hub: &Hub, ticket: &Ticket, query: &SocketQuery) -> Result<()> {
    if query.release != RELEASE {
        let theirs: String = query.release.chars().take(20).collect();
        bail!(
            "this server runs Boo {RELEASE}, and the game is release {theirs:?}; install the same one, or reload the page"
        );
    }
    match ticket.number < hub.limits.connections {
        true => Ok(()),
        false => Err(anyhow!(
            "the server is full, at {} connections; try again later",
            hub.limits.connections
        )),
    }
}

async fn finish(line: Line, ended: Result<(), Hangup>) {
    let refusal = match ended {
        Err(Hangup::Refused(why)) => Some(why),
        Ok(()) | Err(Hangup::Lost(_)) => None,
    };
    if let Some(why) = &refusal {
        info!(event = "refused", why);
    }
    line.close(refusal).await;
}
