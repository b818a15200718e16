//! The server's leaderboards as the menus know them, and whatever is on its way to or from there.

use anyhow::Result;

use crate::{
    files::{Board, Replay, Score},
    net::{Address, FromScores, Placing, ToScores},
    play::online::{ScoresRequest, score_of},
};

const SHOWN: usize = 10;

#[derive(Default)]
pub struct OnlineBoards {
    /// The board on show, and where it is from.
    asked: Option<(Board, Address)>,
    /// The request for that board or for one of its replays.
    fetching: Option<ScoresRequest>,
    top: Option<(Vec<Score>, Vec<i64>)>,
    sending: Vec<ScoresRequest>,
}

pub enum News {
    Top,
    Replay(Box<Replay>),
    Placed(Placing),
    NotSent(anyhow::Error),
    NotFetched(anyhow::Error),
}

impl OnlineBoards {
    pub fn show(&mut self, board: Board, server: Address) -> Result<()> {
        let question = ToScores::Top {
            mode: board.mode.clone(),
            rules: board.rules.clone(),
        };
        (self.top, self.fetching) = (None, Some(ScoresRequest::send(&server, &question)?));
        self.asked = Some((board, server));
        Ok(())
    }

    /// The best, or a line on why they are not there.
    pub fn top(&self) -> Result<&[Score], &'static str> {
        match (&self.top, &self.fetching) {
            (Some((scores, _)), _) => Ok(scores),
            (None, Some(_)) => Err("Asking the server..."),
            (None, None) => Err("The server has not given this board"),
        }
    }

    pub fn fetch_replay(&mut self, place: usize) -> Result<()> {
        let id = self.top.as_ref().and_then(|(_, ids)| ids.get(place));
        if let (Some(&id), Some((_, server))) = (id, &self.asked) {
            self.fetching = Some(ScoresRequest::send(server, &ToScores::Replay(id))?);
        }
        Ok(())
    }

    pub fn send(&mut self, server: &Address, name: &str, replay: &Replay) -> Result<()> {
        let question = ToScores::Submit {
            name: name.to_owned(),
            replay: replay.to_bytes(),
        };
        self.sending.push(ScoresRequest::send(server, &question)?);
        Ok(())
    }

    pub fn is_waiting(&self) -> bool {
        self.fetching.is_some() || !self.sending.is_empty()
    }

    pub fn poll(&mut self) -> Option<News> {
        let mut verdicts = self.sending.iter_mut().enumerate();
        if let Some((index, verdict)) =
            verdicts.find_map(|(index, request)| Some((index, request.poll()?)))
        {
            self.sending.remove(index);
            return Some(verdict.map_or_else(News::NotSent, |answer| self.take_in(answer)));
        }
        let answer = self.fetching.as_mut()?.poll()?;
        self.fetching = None;
        Some(answer.map_or_else(News::NotFetched, |answer| self.take_in(answer)))
    }

    fn take_in(&mut self, answer: FromScores) -> News {
        match answer {
            FromScores::Accepted(placing) => News::Placed(placing),
            FromScores::Replay(bytes) => Replay::from_bytes(&bytes)
                .map_or_else(News::NotFetched, |replay| News::Replay(Box::new(replay))),
            FromScores::Top(entries) => {
                self.top = self.asked.as_ref().map(|(board, server)| {
                    let best = entries.iter().take(SHOWN);
                    best.map(|entry| (score_of(entry, board, server), entry.id))
                        .unzip()
                });
                News::Top
            }
        }
    }
}
