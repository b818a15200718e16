//! One question to a server's leaderboards, and the wait for its answer.

use anyhow::{Result, anyhow, bail};
use web_time::{Duration, Instant};

use crate::{
    files::{Board, Score},
    net::{self, Address, Disconnect, Entry, FromScores, MOST_REPLAY_BYTES, Socket, ToScores},
};

const TIMEOUT: Duration = Duration::from_secs(15);
/// A replay may wait its turn behind others.
const VERDICT_TIMEOUT: Duration = Duration::from_secs(300);

pub struct ScoresRequest {
    server: Address,
    socket: Socket,
    deadline: Instant,
}

impl ScoresRequest {
    pub fn send(server: &Address, question: &ToScores) -> Result<Self> {
        let timeout = match question {
            ToScores::Submit { replay, .. } if replay.len() > MOST_REPLAY_BYTES => {
                bail!(
                    "a server takes replays of up to {} MB",
                    MOST_REPLAY_BYTES >> 20
                );
            }
            ToScores::Submit { .. } => VERDICT_TIMEOUT,
            _ => TIMEOUT,
        };
        let mut socket = Socket::open(server.scores_socket());
        socket.send(net::encode(question));
        Ok(Self {
            server: server.clone(),
            socket,
            deadline: Instant::now() + timeout,
        })
    }

    /// `None` while there is no answer yet.
    pub fn poll(&mut self) -> Option<Result<FromScores>> {
        Some(match self.socket.poll() {
            Ok(Some(bytes)) => net::decode(&bytes),
            Ok(None) if Instant::now() < self.deadline => return None,
            Ok(None) => Err(anyhow!("{} does not answer", self.server)),
            Err(Disconnect::Refused(why)) => Err(anyhow!(why)),
            Err(Disconnect::Lost(why)) => Err(anyhow!("cannot reach {}: {why}", self.server)),
        })
    }
}

/// An entry of an online board, in the shape of the player's own.
pub fn score_of(entry: &Entry, board: &Board, server: &Address) -> Score {
    Score {
        mode: board.mode.clone(),
        rules: board.rules.clone(),
        players: 1,
        level: None,
        name: entry.name.clone(),
        score: entry.score,
        ticks: entry.ticks,
        date: if board.rules == Board::DAILY {
            &board.date
        } else {
            &entry.date
        }
        .clone(),
        speed: 100,
        replay: format!("{server}/replays/{}", entry.id),
    }
}
