//! Carries out what a screen asks for: the moves between screens, and between sessions.

use std::time::Duration;

use anyhow::Result;

use super::{Shell, stack::Entrance};
use crate::{
    modes::Outcome,
    play::{Launch, Lesson, Playback, Run, Session},
    ui::{
        Pace, records,
        screen::{Event, Next, ScreenId},
        screens,
    },
};

impl Shell {
    /// To the top screen. Says whether anything came of it.
    pub(super) fn send(&mut self, event: Event) -> bool {
        match self.stack.top_mut().handle(&event, &mut self.cx) {
            Ok(Next::Stay) => return false,
            Ok(next) => self.go_or_warn(next),
            Err(error) => self.cx.profile.notices.warn(error),
        }
        true
    }

    pub(super) fn go_or_warn(&mut self, next: Next) {
        if let Err(error) = self.go(next) {
            self.cx.profile.notices.warn(error);
        }
    }

    pub(super) fn go(&mut self, next: Next) -> Result<()> {
        match next {
            Next::Stay | Next::Redraw => {}
            Next::Reveal => self.stack.begin_transition(Entrance::Slide),
            Next::Select(row) => _ = self.send(Event::Select(row)),
            Next::Open(id) => self.open(id, Some(Entrance::Slide))?,
            Next::Back => self.back(),
            Next::Done => {
                self.back();
                self.send(Event::Select(0));
            }
            Next::Play(launch) => self.enter(self.start(*launch)?)?,
            Next::Resume(run) => {
                self.enter(run)?;
                self.send(Event::Interrupted);
            }
            Next::Retry => {
                if let Some(run) = self.cx.session.run() {
                    self.play_instead(run.launch.again())?;
                }
            }
            Next::Suspend => self.suspend()?,
            Next::Watch(replay) => self.watch(Playback::new(*replay)?)?,
            Next::Join(room) => {
                self.cx.session.join(*room);
                self.show(ScreenId::Lobby, Some(Entrance::Slide))?;
            }
            Next::Home => {
                self.give_up_run();
                self.go_home()?;
            }
            Next::Quit => self.wants_quit = true,
        }
        Ok(())
    }

    fn open(&mut self, id: ScreenId, entrance: Option<Entrance>) -> Result<()> {
        self.stack
            .push(screens::open(id, &self.stack.home(), &mut self.cx)?);
        self.screen_changed(entrance);
        Ok(())
    }

    /// Opens a screen in place of all those of the game before.
    pub(super) fn show(&mut self, id: ScreenId, entrance: Option<Entrance>) -> Result<()> {
        self.cx.session.stop_watching();
        self.stack.pop_to_home();
        self.open(id, entrance)
    }

    fn back(&mut self) {
        let entrance = match self.screen() {
            ScreenId::Replay => Entrance::Cut,
            _ => Entrance::Slide,
        };
        self.cx.session.stop_watching();
        self.stack.pop();
        self.screen_changed(Some(entrance));
    }

    fn go_home(&mut self) -> Result<()> {
        self.stack.pop_to_home();
        self.screen_changed(Some(Entrance::Cut));
        // Afresh, since the run may have unlocked something.
        let home = self.stack.home();
        *self.stack.top_mut() = screens::open(home.clone(), &home, &mut self.cx)?;
        Ok(())
    }

    fn screen_changed(&mut self, entrance: Option<Entrance>) {
        if let Some(entrance) = entrance {
            self.stack.begin_transition(entrance);
        }
        self.input.is_pointer_held = false;
        self.cx.controls.leave_menu();
        // Whatever time has passed since the last frame belongs to the old screen.
        self.last_pace = self.last_pace.and(Some(Pace::Idle));
    }

    fn watch(&mut self, playback: Playback) -> Result<()> {
        self.send(Event::Interrupted);
        if self.screen() == ScreenId::Replay {
            self.stack.pop();
        }
        self.cx.session.watch(playback);
        self.open(ScreenId::Replay, Some(Entrance::Cut))
    }

    fn start(&self, launch: Launch) -> Result<Box<Run>> {
        let profile = &self.cx.profile;
        Run::start(launch, &profile.scores, profile.settings.player.taught).map(Box::new)
    }

    /// The run before is not kept.
    pub(super) fn play_instead(&mut self, launch: Launch) -> Result<()> {
        let run = self.start(launch)?;
        self.give_up_run();
        self.enter(run)
    }

    fn enter(&mut self, run: Box<Run>) -> Result<()> {
        self.leave_run();
        run.game.rescue_in_a_crash();
        self.cx
            .controls
            .begin(run.launch.setup.mode, run.launch.setup.players);
        self.cx.session = Session::Local(run);
        self.show(ScreenId::Playing, Some(Entrance::Cut))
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
        if now.outcome != before.outcome {
            if now.outcome == Outcome::Won {
                records::record_win(run, profile);
            }
            records::record_score(run, profile);
            records::forget_suspension(run, profile);
            self.recorder.record(&run.game, &mut profile.notices);
            if let Err(error) = self.show(ScreenId::Over, None) {
                self.cx.profile.notices.warn(error);
            }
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

    /// Ends the session, and keeps its run for later if that is a long one.
    pub(super) fn leave_run(&mut self) {
        if let Some(mut run) = self.end_session() {
            records::suspend_unasked(&mut run, &mut self.cx.profile);
        }
    }

    fn give_up_run(&mut self) {
        if let Some(mut run) = self.end_session() {
            records::forget_suspension(&mut run, &mut self.cx.profile);
        }
    }

    /// If it cannot be saved, the run stays.
    fn suspend(&mut self) -> Result<()> {
        if let Some(run) = self.cx.session.run_mut() {
            records::suspend(run, &mut self.cx.profile)?;
        }
        if self.cx.profile.progress.is_saved() {
            self.end_session();
            self.go_home()?;
        }
        Ok(())
    }
}
