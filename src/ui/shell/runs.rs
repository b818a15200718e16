//! A run's life: starting it, keeping what it earns, and leaving it.

use std::time::Duration;

use anyhow::Result;

use super::{Shell, stack::Transition};
use crate::{
    modes::Outcome,
    play::{Launch, Lesson, Run, Session},
    ui::{
        records,
        screen::{Afterwards, Next, ScreenId},
        suspension,
    },
};

impl Shell {
    /// The run before is not kept.
    pub(super) fn play_instead(&mut self, launch: Launch) -> Result<()> {
        let run = self.cx.profile.start(launch)?;
        self.give_up_run();
        self.enter(run)
    }

    pub(super) fn enter(&mut self, run: Box<Run>) -> Result<()> {
        self.leave_run();
        run.game.rescue_in_a_crash();
        self.cx
            .controls
            .begin(run.launch.setup.mode, run.launch.setup.players);
        self.cx.session = Session::Local(run);
        self.show(ScreenId::Playing, Some(Transition::Fade))
    }

    /// Runs the ticks that are due, and keeps what a run has earned by them.
    pub(super) fn play_ticks(&mut self, elapsed: Duration) {
        let before = self.cx.session.run().map(|run| run.game.status());
        self.cx.play(elapsed, self.screen() != ScreenId::Playing);
        let (Some(run), Some(before)) = (self.cx.session.run_mut(), before) else {
            return;
        };
        let (profile, now) = (&mut self.cx.profile, run.game.status());
        profile.settings.player.taught |= run
            .coach
            .as_ref()
            .is_some_and(|coach| coach.lesson == Lesson::Done);
        if now.level != before.level {
            records::record_level(run, profile);
        }
        records::record_medals(run, profile);
        suspension::checkpoint(run, profile);
        if now.outcome != before.outcome {
            if now.outcome == Outcome::Won {
                records::record_win(run, profile);
            }
            records::record_score(run, profile);
            suspension::conclude(run, profile);
            // The room that its saves took may be enough for a replay that did not fit.
            records::record_missing_replay(run, profile);
            self.recorder.record(&run.game, &mut profile.notices);
            let shown = self.show(ScreenId::Over, None);
            self.cx.profile.notices.report(shown);
        }
    }

    fn end_session(&mut self) -> Option<Box<Run>> {
        let run = self.cx.session.end()?;
        if !run.game.is_over() {
            self.recorder
                .record(&run.game, &mut self.cx.profile.notices);
        }
        Some(run)
    }

    /// Ends the session, and keeps its run for later.
    pub(super) fn leave_run(&mut self) {
        if let Some(mut run) = self.end_session() {
            suspension::leave(&mut run, &mut self.cx.profile);
        }
    }

    pub(super) fn give_up_run(&mut self) {
        if let Some(mut run) = self.end_session() {
            suspension::forget(&mut run, &mut self.cx.profile);
        }
    }

    /// If it cannot be saved, the run stays.
    pub(super) fn suspend(&mut self, afterwards: Afterwards) -> Result<()> {
        let Some(run) = self.cx.session.run_mut() else {
            return Ok(());
        };
        let again = run.launch.again()?;
        if !suspension::suspend(run, &mut self.cx.profile) {
            return Ok(());
        }
        self.end_session();
        match afterwards {
            Afterwards::Retry => self.play_instead(again),
            Afterwards::Home => self.go_home(),
            Afterwards::Quit => self.go_home().and_then(|()| self.go(Next::Quit)),
        }
    }
}
