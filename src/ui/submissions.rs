//! Scores on their way to the server. The verdict may come long after their screen has gone.

use anyhow::{Result, anyhow};

use crate::{
    files::Replay,
    net::{Address, FromScores, Placing, ToScores},
    play::online::ScoresRequest,
};

#[derive(Default)]
pub struct Submissions(Vec<ScoresRequest>);

impl Submissions {
    pub fn send(&mut self, server: &Address, name: &str, replay: &Replay) -> Result<()> {
        let question = ToScores::Submit {
            name: name.to_owned(),
            replay: replay.to_bytes(),
        };
        self.0.push(ScoresRequest::send(server, &question)?);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The next verdict, if one has come.
    pub fn poll(&mut self) -> Option<Result<Placing>> {
        let mut requests = self.0.iter_mut().enumerate();
        let (index, answer) =
            requests.find_map(|(index, request)| Some((index, request.poll()?)))?;
        self.0.remove(index);
        Some(answer.and_then(|answer| match answer {
            FromScores::Accepted(placing) => Ok(placing),
            _ => Err(anyhow!("the server answered another question")),
        }))
    }
}
