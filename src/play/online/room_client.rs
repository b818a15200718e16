//! A seat in a room: the connection, getting it back when it breaks, and what the room has said.

use anyhow::{Result, bail};
use web_time::{Duration, Instant};

use super::OnlineGame;
use crate::{
    modes::ModeInfo,
    net::{
        self, Address, Disconnect, FromRoom, Join, REJOIN_SECONDS, RoomCode, Roster, Socket, ToRoom,
    },
    play::fresh_seed,
    sim::TICKS_PER_SECOND,
};

/// A game's server speaks many times a second, and a lobby's every few seconds.
const SILENCE_IN_GAME: Duration = Duration::from_secs(4);
const SILENCE_IN_LOBBY: Duration = Duration::from_secs(12);
/// A longer gap between polls is this machine's silence, not the server's.
const LONGEST_GAP: Duration = Duration::from_millis(300);
const RETRY_AFTER: Duration = Duration::from_millis(500);

#[derive(Clone, Debug)]
pub struct Invitation {
    pub server: Address,
    /// `None` for any public room.
    pub room: Option<RoomCode>,
    /// For the room, if it is new.
    pub mode: &'static ModeInfo,
}

pub struct RoomClient {
    pub server: Address,
    /// `None` until the room has answered.
    pub roster: Option<Roster>,
    /// The game being played, or the one that has just ended.
    pub game: Option<OnlineGame>,
    code: RoomCode,
    join: Join,
    socket: Option<Socket>,
    began: Instant,
    polled: Instant,
    silence: Duration,
    /// Since when the connection has been down.
    lost_at: Option<Instant>,
}

impl RoomClient {
    pub fn join(invitation: Invitation, name: &str) -> Self {
        let mut client = Self {
            join: Join {
                name: name.to_owned(),
                mode: invitation.mode.name.to_owned(),
                is_public: invitation.room.is_none(),
                token: None,
            },
            code: invitation
                .room
                .unwrap_or_else(|| RoomCode::from_seed(fresh_seed())),
            server: invitation.server,
            roster: None,
            game: None,
            socket: None,
            began: Instant::now(),
            polled: Instant::now(),
            silence: Duration::ZERO,
            lost_at: None,
        };
        client.connect();
        client
    }

    fn connect(&mut self) {
        self.socket = Some(Socket::open(self.server.room_socket(&self.code)));
        self.silence = Duration::ZERO;
        self.send(&ToRoom::Join(self.join.clone()));
    }

    /// The clock that [`OnlineGame`] goes by.
    pub fn now(&self) -> f64 {
        self.began.elapsed().as_secs_f64() * f64::from(TICKS_PER_SECOND)
    }

    pub fn is_reconnecting(&self) -> bool {
        self.lost_at.is_some()
    }

    pub fn send(&mut self, message: &ToRoom) {
        if let Some(socket) = &mut self.socket {
            socket.send(net::encode(message));
        }
    }

    pub fn rename(&mut self, name: &str) {
        name.clone_into(&mut self.join.name);
        self.send(&ToRoom::Rename(name.to_owned()));
    }

    /// Sends the commands of the ticks just played.
    pub fn flush(&mut self) {
        let now = self.now();
        while !self.is_reconnecting()
            && let Some(message) = self.game.as_mut().and_then(|game| game.take_message(now))
        {
            self.send(&message);
        }
    }

    /// Takes in whatever has come, and says whether anything has. After an error the seat is gone.
    pub fn poll(&mut self) -> Result<bool> {
        let gap = std::mem::replace(&mut self.polled, Instant::now()).elapsed();
        self.silence += gap.min(LONGEST_GAP);
        if self.socket.is_none() && self.silence > RETRY_AFTER {
            self.connect();
        }
        let why = match self.read() {
            Ok(has_news) => return Ok(has_news),
            Err(Disconnect::Refused(why)) => bail!(why),
            Err(Disconnect::Lost(why)) => why,
        };
        if self.roster.is_none() {
            bail!("cannot reach {}: {why}", self.server);
        }
        (self.socket, self.silence) = (None, Duration::ZERO);
        let down_for = self.lost_at.get_or_insert_with(Instant::now).elapsed();
        if down_for.as_secs() >= REJOIN_SECONDS {
            bail!("lost the connection to {}: {why}", self.server);
        }
        Ok(true)
    }

    fn read(&mut self) -> Result<bool, Disconnect> {
        let mut has_news = false;
        while let Some(bytes) = self.socket.as_mut().map_or(Ok(None), Socket::poll)? {
            net::decode(&bytes).and_then(|message| self.receive(message))?;
            (has_news, self.silence, self.lost_at) = (true, Duration::ZERO, None);
        }
        let timeout = match &self.roster {
            Some(roster) if roster.is_playing => SILENCE_IN_GAME,
            _ => SILENCE_IN_LOBBY,
        };
        match self.silence > timeout {
            true => Err(Disconnect::Lost("it does not answer".to_owned())),
            false => Ok(has_news),
        }
    }

    fn receive(&mut self, message: FromRoom) -> Result<()> {
        let now = self.now();
        match (message, &mut self.game) {
            (FromRoom::Roster(roster), _) => {
                self.code = roster.code.clone();
                self.join = Join {
                    mode: roster.mode.clone(),
                    is_public: false,
                    token: Some(roster.token),
                    name: std::mem::take(&mut self.join.name),
                };
                // Its end was missed.
                self.game
                    .take_if(|game| !roster.is_playing && !game.is_over());
                self.roster = Some(roster);
            }
            (FromRoom::Begin(setup), game) => {
                let seat = self
                    .roster
                    .as_ref()
                    .map_or(usize::MAX, |roster| roster.own_seat);
                let begun = OnlineGame::begin(&setup, seat)?;
                // After a broken connection, the snapshot that follows brings it up to date.
                game.take_if(|game| game.is_over() || game.setup.seed != begun.setup.seed);
                game.get_or_insert(begun);
            }
            (FromRoom::Snapshot { state, held }, Some(game)) => {
                game.receive_snapshot(&state, held)?
            }
            (FromRoom::Ticks(ticks), Some(game)) => game.receive_ticks(&ticks, now),
            (_, None) => {}
        }
        Ok(())
    }
}

impl Drop for RoomClient {
    /// Frees the seat at once, rather than have it kept.
    fn drop(&mut self) {
        self.send(&ToRoom::Leave);
    }
}
