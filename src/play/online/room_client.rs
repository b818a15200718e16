//! A seat in a room: the connection, getting it back when it breaks, and what the room has said.

use anyhow::{Result, bail};
use web_time::{Duration, Instant};

use super::{
    OnlineGame,
    invitation::{Invitation, Wanted},
    keeper::Keeper,
    ticket::Ticket,
};
use crate::{
    modes,
    net::{self, Disconnect, FromRoom, Join, REJOIN_SECONDS, RoomCode, Roster, Socket, ToRoom},
    play::fresh_seed,
    sim::TICKS_PER_SECOND,
};

/// A game's server speaks many times a second, and a lobby's every few seconds.
const SILENCE_IN_GAME: Duration = Duration::from_secs(4);
const SILENCE_IN_LOBBY: Duration = Duration::from_secs(12);
/// A longer gap between polls is this machine's silence, not the server's.
const LONGEST_GAP: Duration = Duration::from_millis(300);
const RETRY_AFTER: Duration = Duration::from_millis(500);
const SEAT_GIVEN_UP: &str = "Your seat in the last game was given up while you were away.";

pub struct RoomClient {
    /// Once the room has answered, this is to that very room.
    pub invitation: Invitation,
    /// `None` until the room has answered.
    pub roster: Option<Roster>,
    /// The game being played, or the one that has just ended.
    pub game: Option<OnlineGame>,
    /// What the player has yet to be told, in sentences.
    pub notices: Vec<String>,
    /// Dropping the client then leaves the seat waiting, as a crash would.
    pub means_to_return: bool,
    name: String,
    ticket: Option<Ticket>,
    /// `None` once it has failed.
    keeper: Option<Keeper>,
    socket: Option<Socket>,
    began: Instant,
    polled: Instant,
    silence: Duration,
    /// Since when the connection has been down.
    lost_at: Option<Instant>,
}

impl RoomClient {
    /// `usual_name` is for an invitation that has none.
    pub fn join(invitation: Invitation, usual_name: &str) -> Self {
        let (keeper, ticket) = Keeper::claim(|ticket| ticket.is_for(&invitation)).unzip();
        let name = match (&invitation.name, &ticket) {
            (Some(_), Some(ticket)) => &ticket.name,
            (Some(name), None) => name,
            (None, _) => usual_name,
        };
        let mut client = Self {
            name: name.to_owned(),
            invitation,
            roster: None,
            game: None,
            notices: Vec::new(),
            means_to_return: false,
            ticket,
            keeper: Some(keeper.unwrap_or_default()),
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
        let (invitation, ticket) = (&self.invitation, self.ticket.as_ref());
        let known = ticket.map(|ticket| &ticket.room).or(invitation.room.code());
        let code = known.map_or_else(|| RoomCode::from_seed(fresh_seed()), RoomCode::clone);
        let join = Join {
            name: self.name.clone(),
            mode: invitation.mode.name.to_owned(),
            is_public: ticket.map_or(invitation.room == Wanted::AnyPublic, |it| it.is_public),
            token: ticket.map(|ticket| ticket.token),
        };
        self.socket = Some(Socket::open(invitation.server.room_socket(&code)));
        self.silence = Duration::ZERO;
        self.send(&ToRoom::Join(join));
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
        name.clone_into(&mut self.name);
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
            // The room of an old ticket has no seat, and any other will do.
            Err(Disconnect::Refused(_))
                if self.invitation.room == Wanted::AnyPublic && self.ticket.is_some() =>
            {
                if self.ticket.take().is_some_and(|ticket| ticket.is_playing) {
                    self.notices.push(SEAT_GIVEN_UP.to_owned());
                }
                self.connect();
                return Ok(true);
            }
            Err(Disconnect::Refused(why)) => bail!(why),
            Err(Disconnect::Lost(why)) => why,
        };
        let server = &self.invitation.server;
        if self.roster.is_none() {
            bail!("cannot reach {server}: {why}");
        }
        (self.socket, self.silence) = (None, Duration::ZERO);
        let down_for = self.lost_at.get_or_insert_with(Instant::now).elapsed();
        if down_for.as_secs() >= REJOIN_SECONDS {
            bail!("lost the connection to {server}: {why}");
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
            (FromRoom::Roster(roster), _) => self.receive_roster(roster)?,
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

    fn receive_roster(&mut self, roster: Roster) -> Result<()> {
        self.notices.extend(self.surprise_in(&roster));
        self.invitation.room = Wanted::Room(roster.code.clone());
        self.invitation.mode = modes::find_for_room(&roster.mode)?;
        self.keep(Ticket {
            server: self.invitation.server.to_string(),
            room: roster.code.clone(),
            mode: roster.mode.clone(),
            is_public: roster.is_public,
            is_playing: roster.is_playing,
            token: roster.token,
            invited_as: self.invitation.name.clone(),
            name: self.name.clone(),
        });
        // Its end was missed.
        self.game
            .take_if(|game| !roster.is_playing && !game.is_over());
        self.roster = Some(roster);
        Ok(())
    }

    /// How the room differs from the one that the player expects, if it does.
    fn surprise_in(&self, roster: &Roster) -> Option<String> {
        let ticket = self.ticket.as_ref();
        let is_same_seat = ticket.is_some_and(|ticket| ticket.token == roster.token);
        // A room closes with its last player, so whoever comes to be alone in one has opened it.
        let is_new = !is_same_seat && roster.names.len() == 1;
        let goes_on = is_same_seat && roster.is_playing;
        let saw_the_end = self.game.as_ref().is_some_and(OnlineGame::is_over);
        match ticket.filter(|ticket| ticket.is_playing && !goes_on && !saw_the_end) {
            Some(Ticket { room, .. }) if is_new || *room != roster.code => Some(format!(
                "Room {room} closed while you were away, and its game is gone."
            )),
            Some(_) => Some("The game ended while you were away.".to_owned()),
            None => (is_new && self.invitation.room.code() == Some(&roster.code))
                .then(|| format!("No room {} was open, so this is a new one.", roster.code)),
        }
    }

    fn keep(&mut self, ticket: Ticket) {
        if self.ticket.as_ref() != Some(&ticket)
            && let Some(Err(why)) = self.keeper.as_mut().map(|keeper| keeper.keep(&ticket))
        {
            self.keeper = None;
            self.notices
                .push(format!("A crash would lose your seat: {why:#}."));
        }
        self.ticket = Some(ticket);
    }
}

impl Drop for RoomClient {
    /// Frees the seat at once, rather than have it kept.
    fn drop(&mut self) {
        if self.means_to_return || std::thread::panicking() {
            return;
        }
        self.send(&ToRoom::Leave);
        // Until the room has answered, a seat may still be waiting for another try.
        if let (Some(keeper), Some(_)) = (&mut self.keeper, &self.roster) {
            keeper.forget();
        }
    }
}
