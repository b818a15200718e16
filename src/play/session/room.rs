//! A stay in an online room, whose seat a person or a bot plays.

use anyhow::Result;

use super::Players;
use crate::{
    net::Presence,
    play::{
        Bot,
        online::{Invitation, RoomClient},
    },
};

pub struct Room {
    pub client: RoomClient,
    /// As the game has them. The lobby's change as soon as it ends.
    pub names: Vec<String>,
    by_bot: bool,
    /// A new one for each game.
    bot: Option<Bot>,
}

impl Room {
    pub fn join(invitation: Invitation, usual_name: &str, by_bot: bool) -> Self {
        Self {
            client: RoomClient::join(invitation, usual_name),
            names: Vec::new(),
            by_bot,
            bot: None,
        }
    }

    /// Says whether anything has come. An error is the end of the stay.
    pub fn poll(&mut self) -> Result<bool> {
        let has_news = self.client.poll()?;
        match &self.client.roster {
            Some(roster) if has_news && roster.is_playing => self.names.clone_from(&roster.names),
            Some(roster) if !roster.is_playing => self.bot = None,
            _ => {}
        }
        Ok(has_news)
    }

    /// What the player should know of the connections, if anything.
    pub fn trouble(&self) -> Option<String> {
        if self.client.is_reconnecting() {
            return Some("Reconnecting. A bot plays for you".to_owned());
        }
        if self.client.game.as_ref()?.is_stalled() {
            return Some("Waiting for the server".to_owned());
        }
        let roster = self.client.roster.as_ref()?;
        let mut seats = roster.names.iter().zip(&roster.presences);
        let (name, _) = seats.find(|(_, presence)| **presence == Presence::Away)?;
        Some(format!("A bot plays for {name}"))
    }

    /// The server owns the clock, so the time since the last frame does not come into it.
    pub(super) fn ticks_due(&mut self) -> u32 {
        let now = self.client.now();
        let game = self.client.game.as_mut();
        game.map_or(0, |game| game.ticks_due(now))
    }

    pub(super) fn tick(&mut self, players: &mut dyn Players) {
        let Some(game) = &mut self.client.game else {
            return;
        };
        let command = match self.by_bot {
            true => self
                .bot
                .get_or_insert_with(|| Bot::new(game.seat))
                .command(game.mode()),
            false => players.commands(game.mode(), game.seat)[0],
        };
        let events = game.step(command);
        players.after_tick(game.mode(), game.seat, &events, &game.ambience());
    }
}
