//! One of the server's leaderboards, and whatever is on its way from there.

use anyhow::Result;

use crate::{
    files::{Board, Replay, Score},
    net::{Address, FromScores, ToScores},
    play::online::{ScoresRequest, score_of},
    ui::screen::Next,
};

const SHOWN: usize = 10;

pub struct OnlineBoard {
    board: Board,
    server: Address,
    /// For the board, or for one of its replays.
    pub request: Option<ScoresRequest>,
    /// The scores, and their replays' numbers on the server.
    top: Option<(Vec<Score>, Vec<i64>)>,
}

impl OnlineBoard {
    pub fn fetch(board: Board, server: Address) -> Result<Self> {
        let question = ToScores::Top {
            mode: board.mode.clone(),
            rules: board.rules.clone(),
        };
        Ok(Self {
            request: Some(ScoresRequest::send(&server, &question)?),
            board,
            server,
            top: None,
        })
    }

    /// The best, or a line on why they are not there.
    pub fn top(&self) -> Result<&[Score], &'static str> {
        match (&self.top, &self.request) {
            (Some((scores, _)), _) => Ok(scores),
            (None, Some(_)) => Err("Asking the server..."),
            (None, None) => Err("The server has not given this board"),
        }
    }

    pub fn fetch_replay(&mut self, place: usize) -> Result<()> {
        if let Some(&id) = self.top.as_ref().and_then(|(_, ids)| ids.get(place)) {
            self.request = Some(ScoresRequest::send(&self.server, &ToScores::Replay(id))?);
        }
        Ok(())
    }

    pub fn poll(&mut self) -> Result<Next> {
        let Some(answer) = self.request.as_mut().and_then(ScoresRequest::poll) else {
            return Ok(Next::Stay);
        };
        self.request = None;
        match answer? {
            FromScores::Replay(bytes) => {
                return Ok(Next::Watch(Box::new(Replay::from_bytes(&bytes)?)));
            }
            FromScores::Top(entries) => {
                let best = entries.iter().take(SHOWN);
                self.top = Some(
                    best.map(|entry| (score_of(entry, &self.board, &self.server), entry.id))
                        .unzip(),
                );
            }
            FromScores::Accepted(_) => {}
        }
        Ok(Next::Redraw)
    }
}
