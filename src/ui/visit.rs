//! A stay in an online room: the player's hands and ears, joined to a seat.

use anyhow::Result;

use super::{controls::Controls, profile::Profile};
use crate::{
    audio::Audio,
    modes::Summary,
    net::Presence,
    play::{
        Bot,
        online::{OnlineGame, RoomClient},
    },
    scene::Viewport,
    sim::{Command, Cue},
};

pub struct Visit {
    pub guest: RoomClient,
    /// As the game has them. The lobby's change as soon as it ends.
    pub names: Vec<String>,
    by_bot: bool,
    bot: Option<Bot>,
}

impl Visit {
    pub fn new(guest: RoomClient, by_bot: bool) -> Self {
        Self {
            guest,
            names: Vec::new(),
            by_bot,
            bot: None,
        }
    }

    pub fn game(&self) -> Option<&OnlineGame> {
        self.guest.game.as_ref()
    }

    pub fn summary(&self) -> Option<Summary> {
        Some(self.game()?.summary(&self.names))
    }

    /// Says whether anything has come. An error is the visit's end.
    pub fn poll(&mut self) -> Result<bool> {
        let has_news = self.guest.poll()?;
        if let Some(roster) = self
            .guest
            .roster
            .as_ref()
            .filter(|roster| has_news && roster.is_playing)
        {
            self.names.clone_from(&roster.names);
        }
        Ok(has_news)
    }

    pub fn begin_game(&mut self, controls: &mut Controls) {
        if let Some(game) = &self.guest.game {
            controls.begin(game.setup.mode, 1);
            self.bot = self.by_bot.then(|| Bot::new(game.seat));
        }
    }

    /// What the player should know of the connections, if anything.
    pub fn trouble(&self) -> Option<String> {
        if self.guest.is_reconnecting() {
            return Some("Reconnecting. A bot plays for you".to_owned());
        }
        if self.game()?.is_stalled() {
            return Some("Waiting for the server".to_owned());
        }
        let roster = self.guest.roster.as_ref()?;
        let mut seats = roster.names.iter().zip(&roster.presences);
        let (name, _) = seats.find(|(_, presence)| **presence == Presence::Away)?;
        Some(format!("A bot plays for {name}"))
    }

    /// Runs the ticks that are due. With no `controls`, the player is in a menu and stands still.
    pub fn advance(
        &mut self,
        mut controls: Option<&mut Controls>,
        viewport: &Viewport,
        profile: &Profile,
        audio: &mut Audio,
    ) {
        let now = self.guest.now();
        let Some(game) = &mut self.guest.game else {
            return;
        };
        for _ in 0..game.ticks_due(now) {
            let command = match (&mut self.bot, &mut controls) {
                (Some(bot), _) => bot.command(game.mode()),
                (None, Some(controls)) => {
                    let own = game.ambience().listener
                        - game.mode().camera(game.seat, viewport).as_vec2();
                    controls.ask(game.mode().answers(viewport.overlay_bounds));
                    controls.take_commands(&profile.settings, own)[0]
                }
                (None, None) => Command::default(),
            };
            let events = game.step(command);
            audio.tick(&events, &game.ambience());
            if let Some(controls) = &mut controls
                && events.iter().any(|event| event.cue == Cue::BatteryEmpty)
            {
                controls.switch_off_dead_lights(game.mode(), game.seat);
            }
        }
        self.guest.flush();
    }
}
