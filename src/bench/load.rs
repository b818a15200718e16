//! A client that loads a server as a player does, and simulates nothing, so that one core can
//! run hundreds.

use anyhow::{Result, anyhow};

use crate::{
    modes::ROOM_MODES,
    net::{self, Address, FromRoom, Join, RoomCode, Socket, ToRoom},
    sim::{Buttons, COMPASS, Command, Random},
};

/// A busy player changes keys about five times a second.
const CHANGES_PER_TICK: f32 = 5.0 / 60.0;
const HEARTBEAT_TICKS: u32 = 15;
const LEAD_TICKS: u32 = 6;

pub struct LoadClient {
    socket: Socket,
    random: Random,
    tick: u32,
    sent_at: u32,
    pub is_playing: bool,
    /// Of the messages, in both directions.
    pub bytes: usize,
}

impl LoadClient {
    pub fn join(url: &str, room: usize, seat: usize) -> Result<Self> {
        let code = RoomCode::parse(&format!("LOAD{room}"))?;
        let mut client = Self {
            socket: Socket::open(Address::parse(url)?.0.room_socket(&code)),
            random: Random::new((room * 4 + seat) as u64),
            tick: 0,
            sent_at: 0,
            is_playing: false,
            bytes: 0,
        };
        client.send(&ToRoom::Join(Join {
            name: format!("Load {seat}"),
            mode: ROOM_MODES[0].name.to_owned(),
            is_public: false,
            token: None,
        }));
        Ok(client)
    }

    fn send(&mut self, message: &ToRoom) {
        let bytes = net::encode(message);
        self.bytes += bytes.len();
        self.socket.send(bytes);
    }

    pub fn poll(&mut self) -> Result<()> {
        let before = self.tick;
        let failed = |disconnect| anyhow!("{disconnect:?}");
        while let Some(bytes) = self.socket.poll().map_err(failed)? {
            self.bytes += bytes.len();
            match net::decode(&bytes)? {
                FromRoom::Ticks(ticks) => self.tick += ticks.changes.len() as u32,
                FromRoom::Roster(roster) => {
                    let was_playing = std::mem::replace(&mut self.is_playing, roster.is_playing);
                    if was_playing && !roster.is_playing {
                        (self.tick, self.sent_at) = (0, 0);
                        self.send(&ToRoom::Ready(true));
                        self.send(&ToRoom::Start);
                    }
                }
                FromRoom::Begin(_) | FromRoom::Snapshot { .. } => {}
            }
        }
        let mut changes = Vec::new();
        for tick in before..self.tick {
            if self.random.chance(CHANGES_PER_TICK) {
                let buttons = Buttons::NONE
                    .with(Buttons::ACTION, self.random.chance(0.05))
                    .with(Buttons::LIGHT, self.random.chance(0.5));
                let direction = COMPASS[2 * self.random.below(4) as usize];
                changes.push((tick + LEAD_TICKS, Command::keys(direction, buttons)));
            }
        }
        if !changes.is_empty() || self.tick >= self.sent_at + HEARTBEAT_TICKS {
            self.sent_at = self.tick;
            self.send(&ToRoom::Input {
                sent_at: self.tick,
                changes,
            });
        }
        Ok(())
    }
}
