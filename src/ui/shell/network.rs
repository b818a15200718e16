//! What comes from a server, whichever screen is on top.

use super::{Shell, stack::Transition};
use crate::{
    play::Room,
    ui::{
        screen::{Event, Next, ScreenId},
        screens::as_sentence,
    },
};

impl Shell {
    /// Says whether the picture may have changed.
    pub(super) fn poll_network(&mut self) -> bool {
        let polled = self.cx.session.room_mut().map_or(Ok(false), Room::poll);
        let mut has_news = polled.unwrap_or_else(|why| {
            self.cx.profile.notices.warn(as_sentence(why));
            let left = self.go(Next::Home);
            self.cx.profile.notices.report(left);
            true
        });
        self.follow_room();
        if let Some(room) = self.cx.session.room_mut() {
            for notice in room.client.notices.drain(..) {
                self.cx.profile.notices.info(notice);
            }
        }
        has_news |= self.cx.hear_verdicts();
        self.send(Event::Poll) || has_news
    }

    /// The room decides which screen it is time for.
    pub(super) fn follow_room(&mut self) {
        let Some(room) = self.cx.session.room() else {
            return;
        };
        let (due, transition) = match &room.client.game {
            None => (ScreenId::Lobby, Some(Transition::Fade)),
            Some(game) if game.is_over() => (ScreenId::Over, None),
            Some(_) => (ScreenId::Playing, Some(Transition::Fade)),
        };
        if self.stack.above_home().as_ref() == Some(&due) {
            return;
        }
        if let Some(game) = room.client.game.as_ref().filter(|game| !game.is_over()) {
            self.cx.controls.begin(game.setup.mode, 1);
            self.cx.profile.notices.clear();
        }
        let shown = self.show(due, transition);
        self.cx.profile.notices.report(shown);
    }
}
