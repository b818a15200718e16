//! Scores on their way to the server. The verdict may come long after their screen has gone.

use anyhow::{Result, anyhow};

use super::notices::Notices;
use crate::{
    files::{Replay, Score},
    net::{Address, FromScores, Placing, ToScores},
    play::{Date, online::ScoresRequest},
    scene::grouped_digits,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    Sending,
    /// The server has said that it has the replay.
    Checking,
    Accepted(Placing),
}

impl Stage {
    pub fn words(&self) -> String {
        match self {
            Self::Sending => "Sending your score...".to_owned(),
            Self::Checking => "The server is checking your replay".to_owned(),
            Self::Accepted(Placing {
                name, place, date, ..
            }) => {
                let other_day = date
                    .as_ref()
                    .filter(|date| **date != Date::today().to_string());
                let board = other_day.map_or("online".to_owned(), |date| format!("on {date}"));
                format!("{name} is number {} {board}", grouped_digits(*place))
            }
        }
    }
}

struct Submission {
    score: Score,
    stage: Stage,
    /// `None` once it has been answered.
    request: Option<ScoresRequest>,
}

/// One that fails is forgotten, so that it can be sent again.
#[derive(Default)]
pub struct Submissions(Vec<Submission>);

impl Submissions {
    pub fn send(
        &mut self,
        server: &Address,
        score: Score,
        replay: &Replay,
        notices: &mut Notices,
    ) -> Result<()> {
        let question = ToScores::Submit {
            name: score.name.clone(),
            replay: replay.to_bytes(),
        };
        self.0.push(Submission {
            request: Some(ScoresRequest::send(server, &question)?),
            score,
            stage: Stage::Sending,
        });
        notices.info(Stage::Sending.words());
        Ok(())
    }

    pub fn stage_of(&self, score: &Score) -> Option<&Stage> {
        let sent = self
            .0
            .iter()
            .find(|sent| sent.score.is_of_same_run(score))?;
        Some(&sent.stage)
    }

    pub fn is_waiting(&self) -> bool {
        self.0.iter().any(|sent| sent.request.is_some())
    }

    /// Tells the player of each step, and says whether there has been one.
    pub fn poll(&mut self, notices: &mut Notices) -> bool {
        let mut has_news = false;
        self.0.retain_mut(|sent| {
            let Some(news) = sent.poll() else { return true };
            has_news = true;
            notices.withdraw(&sent.stage.words());
            match news {
                Ok(stage) => {
                    notices.info(stage.words());
                    sent.stage = stage;
                    true
                }
                Err(why) => {
                    notices.warn(why.context("The score was not sent"));
                    false
                }
            }
        });
        has_news
    }
}

impl Submission {
    fn poll(&mut self) -> Option<Result<Stage>> {
        let request = self.request.as_mut()?;
        let Some(answer) = request.poll() else {
            let has_arrived = request.is_being_checked() && self.stage == Stage::Sending;
            return has_arrived.then_some(Ok(Stage::Checking));
        };
        self.request = None;
        Some(answer.and_then(|answer| match answer {
            FromScores::Accepted(placing) => Ok(Stage::Accepted(placing)),
            _ => Err(anyhow!("the server answered another question")),
        }))
    }
}
