//! `--record`: a run that has not ended is saved too, but never in place of one that has.

use anyhow::{Result, anyhow};

use crate::{files::Replay, play::Game, ui::notices::Notices};

pub type SaveReplay = Box<dyn FnMut(&Replay) -> Result<()>>;

pub struct Recorder {
    save: Option<SaveReplay>,
    has_an_ending: bool,
    /// How the latest save went.
    outcome: Result<()>,
}

impl Recorder {
    pub fn new(save: Option<SaveReplay>) -> Self {
        Self {
            save,
            has_an_ending: false,
            outcome: Ok(()),
        }
    }

    pub fn record(&mut self, game: &Game, notices: &mut Notices) {
        let is_wanted = game.is_over() || !self.has_an_ending;
        if let Some(save) = self.save.as_mut().filter(|_| is_wanted) {
            self.has_an_ending |= game.is_over();
            self.outcome = save(&game.replay());
            if let Err(error) = &self.outcome {
                notices.warn(anyhow!("{error:#}"));
            }
        }
    }

    pub fn finish(&mut self) -> Result<()> {
        std::mem::replace(&mut self.outcome, Ok(()))
    }
}
