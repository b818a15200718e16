//! The routes. `docs/hosting.md` says which of them programs may rely on.

use std::sync::{Arc, atomic::Ordering};

use anyhow::{Result, ensure};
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

use super::{
    ServerState,
    connection::Connection,
    listener::ConnectionSlot,
    scores::{BoardQuery, Failure},
};
use crate::net::{
    Disconnect, MOST_BYTES_TO_ROOM, MOST_REPLAY_BYTES, RELEASE, RoomCode, SCORES_RELEASES,
};

type SharedState = State<Arc<ServerState>>;

pub fn router(state: Arc<ServerState>) -> Router {
    Router::new()
        .route("/health", get(health))
        .route("/scores", get(scores_page))
        .route("/scores.json", get(scores_json))
        .route("/replays/{id}", get(replay))
        .route("/ws/room", get(room_socket))
        .route("/ws/scores", get(scores_socket))
        .fallback(get(file))
        .with_state(state)
}

async fn health(State(state): SharedState) -> (StatusCode, Json<Value>) {
    let (code, status, why) = match state.leaderboards.health().await {
        Ok(()) => (StatusCode::OK, "ok", None),
        Err(why) => (
            StatusCode::SERVICE_UNAVAILABLE,
            "database_failed",
            Some(format!("{why:#}")),
        ),
    };
    let (ticks, late_ticks) = state.rooms.tick_counts();
    let report = json!({
        "status": status,
        "why": why,
        "release": RELEASE,
        "connections": state.connections.load(Ordering::Relaxed),
        "rooms": state.rooms.count(),
        "ticks": ticks,
        "late_ticks": late_ticks,
        "replays_waiting": state.leaderboards.waiting(),
    });
    (code, Json(report))
}

async fn file(State(state): SharedState, uri: Uri, headers: HeaderMap) -> Response {
    state.site.serve(uri.path(), &headers).await
}

fn refusal(why: anyhow::Error) -> Response {
    let code = match why.is::<Failure>() {
        true => StatusCode::INTERNAL_SERVER_ERROR,
        false => StatusCode::NOT_FOUND,
    };
    let plain = [(header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
    (code, plain, format!("{why:#}")).into_response()
}

async fn scores_page(State(state): SharedState, Query(query): Query<BoardQuery>) -> Response {
    const NO_SCRIPTS: &str = "default-src 'none'; style-src 'unsafe-inline'";
    let policy = [(header::CONTENT_SECURITY_POLICY, NO_SCRIPTS)];
    let listing = state.leaderboards.list(query).await;
    let page = listing.and_then(|listing| Ok(listing.render()?));
    page.map_or_else(refusal, |page| (policy, Html(page)).into_response())
}

async fn scores_json(State(state): SharedState, Query(query): Query<BoardQuery>) -> Response {
    let listing = state.leaderboards.list(query).await;
    listing.map_or_else(refusal, |listing| Json(listing).into_response())
}

async fn replay(State(state): SharedState, Path(id): Path<i64>) -> Response {
    let name = format!("attachment; filename=\"boo-{id}.replay\"");
    let name = [(header::CONTENT_DISPOSITION, name)];
    let bytes = state.leaderboards.replay(id).await;
    bytes.map_or_else(refusal, |bytes| (name, bytes).into_response())
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SocketQuery {
    release: String,
    room: String,
}

async fn room_socket(
    State(state): SharedState,
    Extension(slot): Extension<Arc<ConnectionSlot>>,
    Query(query): Query<SocketQuery>,
    upgrade: WebSocketUpgrade,
) -> Response {
    bounded(upgrade, MOST_BYTES_TO_ROOM).on_upgrade(async move |socket| {
        let mut connection = Connection::new(socket, MOST_BYTES_TO_ROOM);
        let ended = match admit(&state, &slot, &query, &[RELEASE])
            .and_then(|()| RoomCode::parse(&query.room))
        {
            Ok(code) => state.rooms.serve(&mut connection, code).await,
            Err(why) => Err(why.into()),
        };
        finish(connection, ended).await;
    })
}

async fn scores_socket(
    State(state): SharedState,
    Extension(slot): Extension<Arc<ConnectionSlot>>,
    Query(query): Query<SocketQuery>,
    upgrade: WebSocketUpgrade,
) -> Response {
    // A replay, and a name.
    let most_bytes = MOST_REPLAY_BYTES + MOST_BYTES_TO_ROOM;
    bounded(upgrade, most_bytes).on_upgrade(async move |socket| {
        let mut connection = Connection::new(socket, most_bytes);
        let ended = match admit(&state, &slot, &query, SCORES_RELEASES) {
            Ok(()) => state.leaderboards.serve(&mut connection).await,
            Err(why) => Err(why.into()),
        };
        finish(connection, ended).await;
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

fn admit(
    state: &ServerState,
    slot: &ConnectionSlot,
    query: &SocketQuery,
    releases: &[&str],
) -> Result<()> {
    ensure!(
        releases.contains(&&*query.release),
        "this server runs Boo {RELEASE}, and the game is release {:?}; install the same one, or reload the page",
        query.release.chars().take(20).collect::<String>()
    );
    let limit = state.limits.connections;
    ensure!(
        slot.index < limit,
        "the server is full, at {limit} connections; try again later"
    );
    Ok(())
}

async fn finish(connection: Connection, ended: Result<(), Disconnect>) {
    let refusal = match ended {
        Err(Disconnect::Refused(why)) => Some(why),
        Ok(()) | Err(Disconnect::Lost(_)) => None,
    };
    if let Some(why) = &refusal {
        info!(event = "refused", why);
    }
    connection.close(refusal).await;
}
