//! One question to a server's leaderboards, and the wait for its answer.

use anyhow::{Result, anyhow, ensure};
use web_time::{Duration, Instant};

use crate::{
    files::{Board, Score},
    net::{self, Address, Disconnect, Entry, FromScores, MOST_REPLAY_BYTES, Socket, ToScores},
};

/// A server with a replay to check keeps saying so, however long that takes.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);

pub struct ScoresRequest {
    server: Address,
    socket: Socket,
    heard_at: Instant,
    is_being_checked: bool,
}

impl ScoresRequest {
    pub fn send(server: &Address, question: &ToScores) -> Result<Self> {
        if let ToScores::Submit { replay, .. } = question {
            ensure!(
                replay.len() <= MOST_REPLAY_BYTES,
                "a server takes replays of up to {} MB",
                MOST_REPLAY_BYTES >> 20
            );
        }
        let mut socket = Socket::open(server.scores_socket());
        socket.send(net::encode(question));
        Ok(Self {
            server: server.clone(),
            socket,
            heard_at: Instant::now(),
            is_being_checked: false,
        })
    }

    /// The server has said that it has the replay.
    pub fn is_being_checked(&self) -> bool {
        self.is_being_checked
    }

    /// `None` until the final answer.
    pub fn poll(&mut self) -> Option<Result<FromScores>> {
        let server = &self.server;
        Some(match self.socket.poll() {
            Ok(Some(bytes)) => match net::decode(&bytes) {
                Ok(FromScores::Checking) => {
                    (self.heard_at, self.is_being_checked) = (Instant::now(), true);
                    return None;
                }
                answer => answer,
            },
            Ok(None) if self.heard_at.elapsed() < LONGEST_SILENCE => return None,
            Ok(None) if self.is_being_checked => Err(anyhow!("{server} has stopped answering")),
            Ok(None) => Err(anyhow!("{server} does not answer")),
            Err(Disconnect::Refused(why)) => Err(anyhow!(why)),
            Err(Disconnect::Lost(why)) => Err(anyhow!("cannot reach {server}: {why}")),
        })
    }
}

/// An entry of an online board, in the shape of the player's own.
pub fn score_of(entry: &Entry, board: &Board, server: &Address) -> Score {
    Score {
        mode: board.mode.clone(),
        rules: board.rules.clone(),
        tuning: board.tuning.clone(),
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
