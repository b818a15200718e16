//! A run's life in the shell: starting, playing, ending, and being put aside.

use std::time::Duration;

use anyhow::{Result, anyhow};

use super::{Entrance, Shell, TRIUMPH_TICKS};
use crate::{
    audio::Chime,
    modes::{ModeInfo, Outcome},
    ui::{
        plan::Plan,
        run::{Launch, Run},
        screens::Screen,
        suspension::Resuming,
    },
};

impl Shell {
    pub(super) fn play(&mut self, launch: Launch) -> Result<()> {
        let run = Run::start(launch, &self.profile)?;
        self.enter(run);
        Ok(())
    }

    /// As [`Shell::play`], but the run before is not kept.
    pub(super) fn play_instead(&mut self, launch: Launch) -> Result<()> {
        let run = Run::start(launch, &self.profile)?;
        self.give_up_run();
        self.enter(run);
        Ok(())
    }

    pub(super) fn remember_home(&mut self) {
        if self.stack[0].0 == Screen::Title {
            let is_passed = |screen| {
                matches!(
                    screen,
                    Screen::Title | Screen::Modes | Screen::Mode | Screen::Online(_)
                )
            };
            let way_here = self
                .stack
                .iter()
                .take_while(|(screen, _)| is_passed(*screen));
            self.home = way_here.copied().collect();
        }
    }

    fn enter(&mut self, run: Run) {
        self.leave_run();
        self.remember_home();
        self.visit = None;
        run.game.rescue_in_a_crash();
        let setup = &run.launch.setup;
        self.controls.begin(setup.mode, setup.players);
        (self.run, self.demo, self.viewer, self.resuming) = (Some(run), None, None, None);
        self.show(Screen::Playing);
        self.begin_transition(Entrance::Cut);
    }

    pub(super) fn advance_run(&mut self, elapsed: Duration) {
        let was_ending = self.is_ending();
        let Some(run) = &mut self.run else { return };
        run.advance(
            elapsed,
            &self.viewport,
            &mut self.controls,
            &mut self.profile,
            &mut self.audio,
        );
        let has_beaten_best = run.best.is_some() && run.is_new_best();
        if run.game.is_over() && !was_ending {
            if run.game.status().outcome == Outcome::Won {
                run.menu_not_before = TRIUMPH_TICKS;
                run.record_win(&mut self.profile);
            }
            run.record_score(&mut self.profile);
            run.forget_suspension(&mut self.profile);
            self.record_replay();
            self.show(Screen::Over);
        } else if was_ending && !self.is_ending() {
            self.begin_transition(Entrance::Slide);
            if has_beaten_best {
                self.audio.chime(Chime::NewBest);
            }
        }
    }

    fn record_replay(&mut self) {
        if let (Some(recorder), Some(run)) = (&mut self.recorder, &self.run) {
            self.has_recorded_an_ending |= run.game.is_over();
            self.recording_error = recorder(&run.game.replay()).err();
            self.recording_error
                .iter()
                .for_each(|error| self.profile.notices.warn(anyhow!("{error:#}")));
        }
    }

    /// A run that has not ended still goes to `--record`, but never in place of one that has.
    fn close_run(&mut self) -> Option<Run> {
        if !self.has_recorded_an_ending {
            self.record_replay();
        }
        self.run.take()
    }

    /// Leaves the run, and keeps it for later if it is a long one.
    pub(super) fn leave_run(&mut self) {
        if let Some(mut run) = self.close_run() {
            run.suspend_unasked(&mut self.profile);
        }
    }

    pub(super) fn give_up_run(&mut self) {
        if let Some(mut run) = self.close_run() {
            run.forget_suspension(&mut self.profile);
        }
    }

    /// If it cannot be saved, the run stays.
    pub(super) fn suspend_run(&mut self) -> Result<()> {
        if let Some(run) = &mut self.run {
            run.suspend(&mut self.profile)?;
        }
        if self.profile.progress.is_saved() {
            self.close_run();
            self.go_home()?;
        }
        Ok(())
    }

    /// Back to the menu that the run was started from.
    pub(super) fn go_home(&mut self) -> Result<()> {
        self.show(Screen::Title);
        self.stack.clone_from(&self.home);
        self.select(0);
        self.begin_transition(Entrance::Cut);
        // The run may have unlocked something.
        self.plan = Plan::new(self.plan.mode, &self.profile)?;
        Ok(())
    }

    pub(super) fn resume(&mut self, mode: &'static ModeInfo) {
        if let Some(game) = self.profile.progress.suspended(mode.name).cloned() {
            self.resuming = Some(Resuming::new(mode, &game, &mut self.profile));
            self.open(Screen::Resuming);
        }
    }

    pub(super) fn is_resuming(&self) -> bool {
        let share_done = self.resuming.as_ref().and_then(Resuming::share_done);
        self.screen() == Screen::Resuming && share_done.is_some()
    }

    pub(super) fn advance_resuming(&mut self) {
        let resuming = self.resuming.as_mut();
        if let Some(run) = resuming.and_then(|resuming| resuming.advance(&mut self.profile)) {
            self.enter(run);
            self.pause();
        }
    }

    pub(super) fn discard_suspended(&mut self) {
        if let Some(Resuming {
            mode, replay_name, ..
        }) = self.resuming.take()
        {
            self.profile
                .update_progress(move |progress| progress.discard(mode.name, &replay_name));
        }
        self.back();
    }
}
