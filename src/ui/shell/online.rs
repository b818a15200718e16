//! The shell's dealings with a server: a visit to a room, and the leaderboards.

use anyhow::{Result, anyhow};

use super::{Entrance, Shell};
use crate::{
    modes::{self, ROOM_MODES},
    net::{Presence, RoomCode, SEATS, ToRoom},
    play::{
        fresh_seed,
        online::{Invitation, OnlineGame, RoomClient},
    },
    scene::grouped_digits,
    ui::{
        Request,
        menu::Gesture,
        online_boards::News,
        screens::{OnlineChoice, Screen, capitalised, room},
        visit::Visit,
    },
};

/// The row of Start, in the lobby.
const START_ROW: usize = 1;

impl Shell {
    pub(super) fn shared_game(&self) -> Option<&OnlineGame> {
        self.visit
            .as_ref()?
            .game()
            .filter(|_| self.viewer.is_none())
    }

    pub(super) fn join(&mut self, invitation: Invitation, name: Option<&str>, by_bot: bool) {
        self.remember_home();
        let guest = RoomClient::join(
            invitation,
            name.unwrap_or(&self.profile.settings.player.name),
        );
        self.visit = Some(Visit::new(guest, by_bot));
        self.show(Screen::Room);
        self.begin_transition(Entrance::Slide);
    }

    /// From the screen of the ways into a room.
    pub(super) fn join_room(&mut self, room: Option<RoomCode>) {
        if let (Screen::Online(place), Some(server)) = (self.screen(), self.profile.server()) {
            self.join(
                Invitation {
                    server,
                    room,
                    mode: ROOM_MODES[place],
                },
                None,
                false,
            );
        }
    }

    pub(super) fn choose_online(&mut self, choice: OnlineChoice, gesture: Gesture) -> Result<()> {
        match (choice, self.screen()) {
            (OnlineChoice::Mode, Screen::Online(place)) => {
                self.turn_to(Screen::Online(gesture.pick(place, ROOM_MODES.len())))
            }
            (OnlineChoice::PublicRoom, _) => self.join_room(None),
            (OnlineChoice::NewRoom, _) => self.join_room(Some(RoomCode::from_seed(fresh_seed()))),
            (OnlineChoice::Leave, _) => self.leave_room()?,
            _ => self.choose_in_room(choice, gesture)?,
        }
        Ok(())
    }

    fn choose_in_room(&mut self, choice: OnlineChoice, gesture: Gesture) -> Result<()> {
        let Some(guest) = self.visit.as_mut().map(|visit| &mut visit.guest) else {
            return Ok(());
        };
        let Some(roster) = guest.roster.clone() else {
            return Ok(());
        };
        let others_wait = (0..)
            .zip(&roster.presences)
            .any(|(seat, &presence)| seat != roster.own_seat && presence == Presence::Waiting);
        match choice {
            OnlineChoice::Ready => {
                guest.send(&ToRoom::Ready(!room::is_ready(&roster)));
                if gesture == Gesture::Confirm && !room::is_ready(&roster) {
                    self.select(START_ROW);
                }
            }
            // Whoever presses Start is ready.
            OnlineChoice::Start => {
                guest.send(&ToRoom::Ready(true));
                guest.send(&ToRoom::Start);
                if others_wait {
                    self.profile
                        .notices
                        .tell("Not everyone is ready yet".to_owned());
                }
            }
            OnlineChoice::Bots if gesture == Gesture::Step(-1) || roster.names.len() == SEATS => {
                guest.send(&ToRoom::RemoveBot)
            }
            OnlineChoice::Bots => guest.send(&ToRoom::AddBot),
            OnlineChoice::Rules => {
                let presets = modes::find(&roster.mode)?.presets;
                let chosen = presets
                    .iter()
                    .position(|preset| preset.name == roster.rules);
                let next = &presets[gesture.pick(chosen.unwrap_or(0), presets.len())];
                guest.send(&ToRoom::Rules(next.name.to_owned()));
            }
            OnlineChoice::CopyLink => self
                .requests
                .push(Request::Copy(guest.server.link_to(&roster.code))),
            OnlineChoice::BackToLobby => {
                guest.game = None;
                self.follow_room();
            }
            _ => {}
        }
        Ok(())
    }

    /// For pictures, in which the port of a test's server would differ each time.
    #[cfg(test)]
    pub(in crate::ui) fn relabel_server(&mut self, server: crate::net::Address) {
        self.visit.as_mut().unwrap().guest.server = server;
    }

    pub(super) fn leave_room(&mut self) -> Result<()> {
        (self.visit, self.viewer) = (None, None);
        self.go_home()
    }

    /// Says whether the picture may have changed.
    pub(super) fn poll_online(&mut self) -> bool {
        let mut has_news = match self.visit.as_mut().map(Visit::poll) {
            None => false,
            Some(Ok(has_news)) => has_news,
            Some(Err(why)) => {
                self.profile
                    .notices
                    .warn(anyhow!(capitalised(&format!("{why:#}"))));
                let _ = self.leave_room();
                true
            }
        };
        self.follow_room();
        while let Some(news) = self.online_boards.poll() {
            self.hear_from_boards(news);
            has_news = true;
        }
        has_news
    }

    /// The room decides which screen it is time for.
    fn follow_room(&mut self) {
        let Some(visit) = &mut self.visit else { return };
        let due = match visit.game() {
            None => Screen::Room,
            Some(game) if game.is_over() => Screen::Over,
            Some(_) => Screen::Playing,
        };
        if self.stack[0].0 != due {
            if due == Screen::Playing {
                visit.begin_game(&mut self.controls);
                self.profile.notices.clear();
            }
            self.viewer = None;
            self.show(due);
            if due != Screen::Over {
                self.begin_transition(Entrance::Cut);
            }
        }
    }

    pub(super) fn advance_visit(&mut self) {
        let has_hands = self.screen() == Screen::Playing;
        if let Some(visit) = &mut self.visit {
            let controls = has_hands.then_some(&mut self.controls);
            visit.advance(controls, &self.viewport, &self.profile, &mut self.audio);
        }
    }

    pub(super) fn send_score(&mut self) -> Result<()> {
        if let (Some(run), Some(server)) = (&mut self.run, self.profile.server()) {
            self.online_boards.send(
                &server,
                &self.profile.settings.player.name,
                &run.game.replay(),
            )?;
            run.is_sent = true;
            self.profile
                .notices
                .tell("The server is checking your replay".to_owned());
        }
        Ok(())
    }

    fn hear_from_boards(&mut self, news: News) {
        let notices = &mut self.profile.notices;
        match news {
            News::Top => {}
            News::Replay(replay) => {
                if matches!(self.screen(), Screen::Scores(_))
                    && let Err(error) = self.watch(*replay)
                {
                    self.profile.notices.warn(error);
                }
            }
            News::Placed(placing) => {
                notices.clear();
                notices.tell(format!(
                    "{} is number {} online",
                    placing.name,
                    grouped_digits(placing.place)
                ));
            }
            News::NotSent(why) => {
                notices.clear();
                notices.warn(why.context("The score was not sent"));
                self.run.iter_mut().for_each(|run| run.is_sent = false);
            }
            News::NotFetched(why) => notices.warn(anyhow!(capitalised(&format!("{why:#}")))),
        }
    }
}
