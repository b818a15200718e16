//! The leaderboards. An entry is a replay, and its score is the one that the server gets by
//! playing it.

mod database;
mod listing;
#[cfg(test)]
mod tests;
mod verify;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use tokio::sync::{Semaphore, mpsc, oneshot};
use tracing::info;

use self::{database::Database, listing::Listing, verify::Boards};
use super::{
    SHUTTING_DOWN,
    connection::Connection,
    limits::{REPLAYS_WAITING, SCORE_CONNECTIONS, UPLOAD, VERIFYING},
    locked,
};
use crate::{
    modes::{self, MAIN_MODE},
    net::{self, FromScores, Hangup, Placing, ToScores},
};

/// Whatever is left out is the usual, today's or the latest.
#[derive(Default, Deserialize)]
pub struct BoardQuery {
    mode: Option<String>,
    rules: Option<String>,
    date: Option<String>,
    version: Option<String>,
}

struct Submission {
    name: String,
    replay: Vec<u8>,
    reply: oneshot::Sender<Result<Placing>>,
}

pub struct Leaderboards {
    database: Arc<Mutex<Database>>,
    boards: Arc<Boards>,
    queue: mpsc::Sender<Submission>,
    connections: Semaphore,
    is_closing: Arc<AtomicBool>,
}

impl Leaderboards {
    pub fn open(path: &Path) -> Result<Self> {
        let (queue, mut queued) = mpsc::channel::<Submission>(REPLAYS_WAITING);
        let leaderboards = Self {
            database: Arc::new(Mutex::new(Database::open(path)?)),
            boards: Arc::new(Boards::built_in()?),
            queue,
            connections: Semaphore::new(SCORE_CONNECTIONS),
            is_closing: Arc::default(),
        };
        let (database, boards) = (
            Arc::clone(&leaderboards.database),
            Arc::clone(&leaderboards.boards),
        );
        let is_closing = Arc::clone(&leaderboards.is_closing);
        let accept = move |submission: &Submission| {
            let deadline = Instant::now() + VERIFYING;
            let check_deadline = || match Instant::now() < deadline {
                _ if is_closing.load(Relaxed) => Err(anyhow!(SHUTTING_DOWN)),
                true => Ok(()),
                false => Err(anyhow!(
                    "the replay takes over {} s to play",
                    VERIFYING.as_secs()
                )),
            };
            let run = boards.verify(&submission.replay, check_deadline)?;
            locked(&database).add(&run, &submission.name, &submission.replay)
        };
        // One thread of its own, so that replays take at most one core from the rooms.
        let verifier = std::thread::Builder::new()
            .name("verifier".to_owned())
            .spawn(move || {
                while let Some(submission) = queued.blocking_recv() {
                    let outcome = catch_unwind(AssertUnwindSafe(|| accept(&submission)))
                        .unwrap_or_else(|_| {
                            Err(anyhow!(
                                "the replay crashes the game, which is a fault in Boo"
                            ))
                        });
                    if let Ok(placing) = &outcome {
                        let Placing {
                            mode,
                            rules,
                            name,
                            score,
                            place,
                        } = placing;
                        info!(event = "score_accepted", mode, rules, name, score, place);
                    }
                    let _ = submission.reply.send(outcome);
                }
            });
        verifier.context("cannot start a thread")?;
        Ok(leaderboards)
    }

    pub fn waiting(&self) -> usize {
        REPLAYS_WAITING - self.queue.capacity()
    }

    pub fn close(&self) {
        self.is_closing.store(true, Relaxed);
    }

    /// One question, and its answer.
    pub async fn serve(&self, connection: &mut Connection) -> Result<(), Hangup> {
        let busy =
            |_| Hangup::Refused("the leaderboards are busy; try again in a moment".to_owned());
        let _permit = self.connections.try_acquire().map_err(busy)?;
        let answer = match connection.receive_within(UPLOAD).await? {
            ToScores::Top { mode, rules } => {
                let query = BoardQuery {
                    mode: Some(mode),
                    rules: Some(rules),
                    ..Default::default()
                };
                self.list(query)
                    .await
                    .map(|listing| FromScores::Top(listing.scores))
            }
            ToScores::Submit { name, replay } => {
                self.submit(name, replay).await.map(FromScores::Accepted)
            }
            ToScores::Replay(id) => self.replay(id).await.map(FromScores::Replay),
        };
        connection.send(net::encode(&answer?)).await
    }

    /// The answer comes only once the score is on the disk.
    async fn submit(&self, name: String, replay: Vec<u8>) -> Result<Placing> {
        let (reply, replied) = oneshot::channel();
        self.queue
            .try_send(Submission {
                name,
                replay,
                reply,
            })
            .map_err(|_| {
                anyhow!(
                    "{REPLAYS_WAITING} replays are waiting to be verified; try again in a minute"
                )
            })?;
        replied.await.map_err(|_| anyhow!(SHUTTING_DOWN))?
    }

    pub async fn list(&self, query: BoardQuery) -> Result<Listing> {
        let mode = query.mode.as_deref().map_or(Ok(MAIN_MODE), modes::find)?;
        let mut board = self
            .boards
            .current(mode, query.rules.as_deref().unwrap_or(mode.default_preset))?;
        board.date = board.date.map(|today| query.date.unwrap_or(today));
        board.version = query.version.unwrap_or(board.version);
        self.read(move |database| {
            Ok(Listing {
                scores: database.top(&board)?,
                other_versions: database.other_versions(&board)?,
                board,
            })
        })
        .await
    }

    pub async fn replay(&self, id: i64) -> Result<Vec<u8>> {
        self.read(move |database| database.replay(id)).await
    }

    async fn read<Found: Send + 'static>(
        &self,
        find: impl FnOnce(&Database) -> Result<Found> + Send + 'static,
    ) -> Result<Found> {
        let database = Arc::clone(&self.database);
        let found = tokio::task::spawn_blocking(move || find(&locked(&database))).await;
        found.map_err(|_| anyhow!(SHUTTING_DOWN))?
    }
}
