//! The leaderboards. An entry is a replay, and its score is the one that the server gets by
//! playing it.

mod database;
mod entries;
mod listing;
#[cfg(test)]
mod tests;
mod verify;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use tokio::{
    sync::{Semaphore, mpsc, oneshot},
    time,
};
use tracing::info;

pub use self::database::Failure;
use self::{
    database::Database,
    listing::Listing,
    verify::{Boards, Tuning},
};
use super::{
    SHUTTING_DOWN,
    connection::Connection,
    limits::{DATABASE_READERS, REPLAYS_WAITING, SCORE_CONNECTIONS, UPLOAD, VERIFYING},
};
use crate::{
    files,
    modes::{self, MAIN_MODE},
    net::{self, Disconnect, FromScores, Placing, ToScores},
    play::Date,
};

/// Well within the silence after which a client gives up.
const REASSURE_EVERY: Duration = Duration::from_secs(2);
const UPKEEP_EVERY: Duration = Duration::from_secs(3600);
/// While the database has a failure.
const RECHECK_EVERY: Duration = Duration::from_secs(60);

/// Whatever is left out is the usual, today's or the latest. Without a `version`, a board that has
/// no entries gives way to the latest that has.
#[derive(Default, Deserialize)]
pub struct BoardQuery {
    mode: Option<String>,
    rules: Option<String>,
    date: Option<String>,
    version: Option<String>,
    /// Whose best to list as well, however low it is.
    #[serde(skip)]
    name: Option<String>,
    /// The one that the asker plays under.
    #[serde(skip)]
    tuning: Tuning,
}

struct Submission {
    name: String,
    replay: Vec<u8>,
    reply: oneshot::Sender<Result<Placing>>,
}

/// What the verifier's thread shares with the connections.
struct Scores {
    database: Database,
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
        let placing = self.database.add(&run, name, replay)?;
        info!(
            event = "score_accepted",
            mode = placing.mode,
            rules = placing.rules,
            date = placing.date,
            name = placing.name,
            score = placing.score,
            place = placing.place
        );
        Ok(placing)
    }

    /// The database logs its own failures.
    fn check_and_prune(&self) {
        if self.database.check().is_ok()
            && let Ok(replays @ 1..) = self.database.prune()
        {
            info!(event = "replays_pruned", replays);
        }
    }
}

/// Replays take at most one core from the rooms. A plain thread would hand a large swarm's ticks
/// out to every core.
fn on_one_core(work: impl FnOnce() + Send + 'static) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
    let pool = pool.thread_name(|_| "verifier".to_owned()).build();
    pool.context("cannot start a thread")?.spawn(work);
    Ok(())
}

pub struct Leaderboards {
    scores: Arc<Scores>,
    queue: mpsc::Sender<Submission>,
    connections: Semaphore,
    readers: Arc<Semaphore>,
}

impl Leaderboards {
    pub fn open(path: &Path) -> Result<Self> {
        let scores = Arc::new(Scores {
            database: Database::open(path)?,
            boards: Boards::built_in()?,
            is_closing: false.into(),
        });
        let (queue, queued) = mpsc::channel(REPLAYS_WAITING);
        let verifier = Arc::clone(&scores);
        on_one_core(move || verifier.verify_each(queued))?;
        Ok(Self {
            scores,
            queue,
            connections: Semaphore::new(SCORE_CONNECTIONS),
            readers: Arc::new(Semaphore::new(DATABASE_READERS)),
        })
    }

    pub fn waiting(&self) -> usize {
        REPLAYS_WAITING - self.queue.capacity()
    }

    pub fn close(&self) {
        self.scores.is_closing.store(true, Relaxed);
        self.scores.database.close();
    }

    /// Looks after the database, from now on.
    pub async fn keep_up(&self) {
        let mut due = Instant::now();
        loop {
            if due <= Instant::now() || self.scores.database.failure().is_some() {
                let scores = Arc::clone(&self.scores);
                let _ = tokio::task::spawn_blocking(move || scores.check_and_prune()).await;
                due = Instant::now() + UPKEEP_EVERY;
            }
            time::sleep(RECHECK_EVERY).await;
        }
    }

    pub async fn health(&self) -> Result<()> {
        self.read(|database| Ok(database.probe()?)).await
    }

    /// One question, and its answer.
    pub async fn serve(&self, connection: &mut Connection) -> Result<(), Disconnect> {
        let permit = self.connections.try_acquire().ok();
        let _permit = permit.context("the leaderboards are busy; try again in a moment")?;
        let top = |mode, rules, date, name, tuning| {
            self.list(BoardQuery {
                mode: Some(mode),
                rules: Some(rules),
                date,
                version: None,
                name,
                tuning,
            })
        };
        let answer = match connection.receive_within(UPLOAD).await? {
            ToScores::Listing {
                mode,
                rules,
                date,
                name,
            } => {
                let listing = top(mode, rules, date, name, Tuning::Current).await?;
                FromScores::Listing {
                    standings: listing.scores,
                    is_current: listing.current,
                }
            }
            ToScores::Top {
                mode,
                rules,
                date,
                name,
            } => FromScores::Top(top(mode, rules, date, name, Tuning::First).await?.scores),
            ToScores::Submit { name, replay } => {
                let verdict = self.submit(name, replay)?;
                FromScores::Accepted(reassuring(connection, verdict).await?)
            }
            ToScores::Replay(id) => FromScores::Replay(self.replay(id).await?),
            ToScores::TopV1 { mode, rules } => {
                let standings = top(mode, rules, None, None, Tuning::First)
                    .await?
                    .scores
                    .into_iter();
                FromScores::TopV1(standings.map(|standing| standing.entry).collect())
            }
            ToScores::SubmitV1 { name, replay } => {
                let placing = self.submit(name, replay)?.await?;
                FromScores::AcceptedV1 {
                    mode: placing.mode,
                    rules: placing.rules,
                    name: placing.name,
                    score: placing.score,
                    place: placing.place,
                }
            }
        };
        connection.send(net::encode(&answer)).await
    }

    /// Puts a replay in the queue. The verdict comes only once the score is on the disk.
    fn submit(
        &self,
        name: String,
        replay: Vec<u8>,
    ) -> Result<impl Future<Output = Result<Placing>>> {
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
        Ok(async { replied.await.ok().context(SHUTTING_DOWN)? })
    }

    pub async fn list(&self, query: BoardQuery) -> Result<Listing> {
        let mode = query.mode.as_deref().map_or(Ok(MAIN_MODE), modes::find)?;
        let rules = query.rules.as_deref().unwrap_or(mode.default_preset);
        let is_daily = rules.eq_ignore_ascii_case(files::Board::DAILY);
        let day = match query.date.as_ref().filter(|_| is_daily) {
            Some(asked) => Date::parse(&net::parse_date(asked)?).context("there is no such day")?,
            None => Date::today(),
        };
        let boards = &self.scores.boards;
        let current = boards.find(mode, rules, day, Tuning::Current)?.version;
        let mut board = boards.find(mode, rules, day, query.tuning)?;
        self.read(move |database| {
            board.version = match query.version {
                Some(asked) => asked,
                None => database.version_with_entries(&board)?,
            };
            let listing = database.list(board, query.name.as_deref())?;
            Ok(Listing {
                current: listing.board.version == current,
                ..listing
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
        let turn = Arc::clone(&self.readers).acquire_owned().await?;
        let found = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            find(&scores.database)
        });
        found.await.ok().context(SHUTTING_DOWN)?
    }
}

/// Waits for a verdict, and meanwhile tells the client that one is coming.
async fn reassuring(
    connection: &mut Connection,
    verdict: impl Future<Output = Result<Placing>>,
) -> Result<Placing, Disconnect> {
    let mut verdict = std::pin::pin!(verdict);
    loop {
        connection.send(net::encode(&FromScores::Checking)).await?;
        if let Ok(verdict) = time::timeout(REASSURE_EVERY, &mut verdict).await {
            return Ok(verdict?);
        }
    }
}
