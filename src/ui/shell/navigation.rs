//! Carries out what a screen asks for: the moves between screens.

use anyhow::Result;

use super::{Shell, stack::Transition};
use crate::{
    play::Playback,
    ui::{
        RedrawMode,
        screen::{Event, Next, ScreenId},
        screens,
    },
};

impl Shell {
    /// To the top screen. Says whether anything came of it.
    pub(super) fn send(&mut self, event: Event) -> bool {
        let next = self.stack.top_mut().handle(&event, &mut self.cx);
        let has_changed = !matches!(next, Ok(Next::Stay));
        let outcome = next.and_then(|next| self.go(next));
        self.cx.profile.notices.report(outcome);
        has_changed
    }

    pub(super) fn go(&mut self, next: Next) -> Result<()> {
        match next {
            Next::Stay | Next::Redraw => {}
            Next::Reveal => self.stack.begin_transition(Transition::Slide),
            Next::Select(row) => _ = self.send(Event::Select(row)),
            Next::Push(id) => self.open(id, Some(Transition::Slide))?,
            Next::Pop => self.back(),
            Next::PopAndReset => {
                self.back();
                self.send(Event::Select(0));
            }
            Next::Play(launch) => self.enter(self.cx.profile.start(*launch)?)?,
            Next::Resume(run) => {
                self.enter(run)?;
                self.send(Event::Interrupted);
            }
            Next::Retry => {
                if let Some(run) = self.cx.session.run() {
                    self.play_instead(run.launch.again()?)?;
                }
            }
            Next::Suspend(afterwards) => self.suspend(afterwards)?,
            Next::Watch(replay) => self.watch(Playback::new(*replay)?)?,
            Next::Join(room) => {
                self.cx.session.join(*room);
                self.show(ScreenId::Lobby, Some(Transition::Slide))?;
            }
            Next::Home => {
                self.give_up_run();
                self.go_home()?;
            }
            Next::Quit => self.wants_quit = true,
        }
        Ok(())
    }

    fn open(&mut self, id: ScreenId, transition: Option<Transition>) -> Result<()> {
        self.cx.profile.refresh();
        self.stack
            .push(screens::open(id, &self.stack.home(), &mut self.cx)?);
        self.screen_changed(transition);
        Ok(())
    }

    /// Opens a screen in place of all those of the game before.
    pub(super) fn show(&mut self, id: ScreenId, transition: Option<Transition>) -> Result<()> {
        self.cx.session.stop_watching();
        self.stack.pop_to_home();
        self.open(id, transition)
    }

    fn back(&mut self) {
        let transition = match self.screen() {
            ScreenId::Replay => Transition::Fade,
            _ => Transition::Slide,
        };
        self.cx.session.stop_watching();
        self.stack.pop();
        self.screen_changed(Some(transition));
    }

    pub(super) fn go_home(&mut self) -> Result<()> {
        self.stack.pop_to_home();
        self.screen_changed(Some(Transition::Fade));
        // Afresh, since the run may have unlocked something.
        let home = self.stack.home();
        *self.stack.top_mut() = screens::open(home.clone(), &home, &mut self.cx)?;
        Ok(())
    }

    fn screen_changed(&mut self, transition: Option<Transition>) {
        if let Some(transition) = transition {
            self.stack.begin_transition(transition);
        }
        self.input.is_pointer_held = false;
        self.input.mouse.rest();
        self.cx.controls.leave_menu();
        // Whatever time has passed since the last frame belongs to the old screen.
        self.last_redraw = self.last_redraw.and(Some(RedrawMode::Idle));
    }

    fn watch(&mut self, playback: Playback) -> Result<()> {
        self.send(Event::Interrupted);
        if self.screen() == ScreenId::Replay {
            self.stack.pop();
        }
        self.cx.session.watch(playback);
        self.open(ScreenId::Replay, Some(Transition::Fade))
    }
}
