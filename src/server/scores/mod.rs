//! The leaderboards. An entry is a replay, and its score is the one that the server gets by
//! playing it.

mod database;
mod judge;
mod listing;
#[cfg(test)]
mod tests;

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

use self::{database::Database, judge::Boards, listing::Listing};
use super::{
    SHUTTING_DOWN,
    limits::{REPLAYS_WAITING, SCORE_CONNECTIONS, UPLOAD, VERIFYING},
    line::Line,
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

struct Case {
    name: String,
    replay: Vec<u8>,
    verdict: oneshot::Sender<Result<Placing>>,
}

pub struct Leaderboards {
    database: Arc<Mutex<Database>>,
    boards: Arc<Boards>,
    cases: mpsc::Sender<Case>,
    callers: Semaphore,
    is_closing: Arc<AtomicBool>,
}

impl Leaderboards {
    pub fn open(path: &Path) -> Result<Self> {
        let (cases, mut docket) = mpsc::channel::<Case>(REPLAYS_WAITING);
        let leaderboards = Self {
            database: Arc::new(Mutex::new(Database::open(path)?)),
            boards: Arc::new(Boards::built_in()?),
            cases,
            callers: Semaphore::new(SCORE_CONNECTIONS),
            is_closing: Arc::default(),
        };
        let (database, boards) = (
            Arc::clone(&leaderboards.database),
            Arc::clone(&leaderboards.boards),
        );
        let is_closing = Arc::clone(&leaderboards.is_closing);
        let judge = move |case: &Case| {
            let deadline = Instant::now() + VERIFYING;
            let check_time = || match Instant::now() < deadline {
                _ if is_closing.load(Relaxed) => Err(anyhow!(SHUTTING_DOWN)),
                true => Ok(()),
                false => Err(anyhow!(
                    "the replay takes over {} s to play",
                    VERIFYING.as_secs()
                )),
            };
            let proof = boards.verify(&case.replay, check_time)?;
            locked(&database).add(&proof, &case.name, &case.replay)
        };
        // One thread of its own, so that replays take at most one core from the rooms.
        let judging = std::thread::Builder::new()
            .name("judge".to_owned())
            .spawn(move || {
                while let Some(case) = docket.blocking_recv() {
                    let verdict =
                        catch_unwind(AssertUnwindSafe(|| judge(&case))).unwrap_or_else(|_| {
                            Err(anyhow!(
                                "the replay crashes the game, which is a fault in Boo"
                            ))
                        });
                    if let Ok(placing) = &verdict {
                        let Placing {
                            mode,
                            rules,
                            name,
                            score,
                            place,
                        } = placing;
                        info!(event = "score_accepted", mode, rules, name, score, place);
                    }
                    let _ = case.verdict.send(verdict);
                }
            });
        judging.context("cannot start a thread")?;
        Ok(leaderboards)
    }

    pub fn waiting(&self) -> usize {
        REPLAYS_WAITING - self.cases.capacity()
    }

    pub fn close(&self) {
        self.is_closing.store(true, Relaxed);
    }

    /// One question, and its answer.
    pub async fn attend(&self, line: &mut Line) -> Result<(), Hangup> {
        let busy =
            |_| Hangup::Refused("the leaderboards are busy; try again in a moment".to_owned());
        let _turn = self.callers.try_acquire().map_err(busy)?;
        let answer = match line.hear_within(UPLOAD).await? {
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
        line.say(net::encode(&answer?)).await
    }

    /// The answer comes only once the score is on the disk.
    async fn submit(&self, name: String, replay: Vec<u8>) -> Result<Placing> {
        let (verdict, decided) = oneshot::channel();
        self.cases
            .try_send(Case {
                name,
                replay,
                verdict,
            })
            .map_err(|_| {
                anyhow!(
                    "{REPLAYS_WAITING} replays are waiting to be verified; try again in a minute"
                )
            })?;
        decided.await.map_err(|_| anyhow!(SHUTTING_DOWN))?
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
