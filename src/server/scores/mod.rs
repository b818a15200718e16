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

use anyhow::{Context, Result, bail, ensure};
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
    net::{self, Disconnect, FromScores, Placing, ToScores},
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

/// What the verifier's thread shares with the connections.
struct Scores {
    database: Mutex<Database>,
    boards: Boards,
    is_closing: AtomicBool,
}

impl Scores {
    fn verify_each(&self, mut queue: mpsc::Receiver<Submission>) {
        while let Some(submission) = queue.blocking_recv() {
            let outcome = catch_unwind(AssertUnwindSafe(|| self.accept(&submission)))
                .unwrap_or_else(|_| bail!("the replay crashes the game, which is a fault in Boo"));
            let _ = submission.reply.send(outcome);
        }
    }

    fn accept(&self, Submission { name, replay, .. }: &Submission) -> Result<Placing> {
        let began = Instant::now();
        let run = self.boards.verify(replay, || {
            ensure!(!self.is_closing.load(Relaxed), SHUTTING_DOWN);
            ensure!(
                began.elapsed() < VERIFYING,
                "the replay takes over {} s to play",
                VERIFYING.as_secs()
            );
            Ok(())
        })?;
        let placing = locked(&self.database).add(&run, name, replay)?;
        info!(
            event = "score_accepted",
            mode = placing.mode,
            rules = placing.rules,
            name = placing.name,
            score = placing.score,
            place = placing.place
        );
        Ok(placing)
    }
}

pub struct Leaderboards {
    scores: Arc<Scores>,
    queue: mpsc::Sender<Submission>,
    connections: Semaphore,
}

impl Leaderboards {
    pub fn open(path: &Path) -> Result<Self> {
        let scores = Arc::new(Scores {
            database: Mutex::new(Database::open(path)?),
            boards: Boards::built_in()?,
            is_closing: false.into(),
        });
        let (queue, queued) = mpsc::channel(REPLAYS_WAITING);
        let verifier = Arc::clone(&scores);
        // One thread of its own, so that replays take at most one core from the rooms.
        std::thread::Builder::new()
            .name("verifier".to_owned())
            .spawn(move || verifier.verify_each(queued))
            .context("cannot start a thread")?;
        Ok(Self {
            scores,
            queue,
            connections: Semaphore::new(SCORE_CONNECTIONS),
        })
    }

    pub fn waiting(&self) -> usize {
        REPLAYS_WAITING - self.queue.capacity()
    }

    pub fn close(&self) {
        self.scores.is_closing.store(true, Relaxed);
    }

    /// One question, and its answer.
    pub async fn serve(&self, connection: &mut Connection) -> Result<(), Disconnect> {
        let permit = self.connections.try_acquire().ok();
        let _permit = permit.context("the leaderboards are busy; try again in a moment")?;
        let answer = match connection.receive_within(UPLOAD).await? {
            ToScores::Top { mode, rules } => {
                let query = BoardQuery {
                    mode: Some(mode),
                    rules: Some(rules),
                    ..Default::default()
                };
                FromScores::Top(self.list(query).await?.scores)
            }
            ToScores::Submit { name, replay } => {
                FromScores::Accepted(self.submit(name, replay).await?)
            }
            ToScores::Replay(id) => FromScores::Replay(self.replay(id).await?),
        };
        connection.send(net::encode(&answer)).await
    }

    /// The answer comes only once the score is on the disk.
    async fn submit(&self, name: String, replay: Vec<u8>) -> Result<Placing> {
        let (reply, replied) = oneshot::channel();
        let submission = Submission {
            name,
            replay,
            reply,
        };
        ensure!(
            self.queue.try_send(submission).is_ok(),
            "{REPLAYS_WAITING} replays are waiting to be verified; try again in a minute"
        );
        replied.await.ok().context(SHUTTING_DOWN)?
    }

    pub async fn list(&self, query: BoardQuery) -> Result<Listing> {
        let mode = query.mode.as_deref().map_or(Ok(MAIN_MODE), modes::find)?;
        let rules = query.rules.as_deref().unwrap_or(mode.default_preset);
        let mut board = self.scores.boards.current(mode, rules)?;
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
        let scores = Arc::clone(&self.scores);
        let found = tokio::task::spawn_blocking(move || find(&locked(&scores.database))).await;
        found.ok().context(SHUTTING_DOWN)?
    }
}
