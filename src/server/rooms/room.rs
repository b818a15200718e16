//! One room: who sits where, the lobby, and the life of its game. It never waits for anyone.

use anyhow::{Context, Result, bail, ensure};
use tokio::time::{Duration, Instant};
use tracing::info;

use super::{
    game::RoomGame,
    player::{Link, Outbox, Player},
};
use crate::{
    files::{Score, clean_name, rules},
    modes::{ModeInfo, Setup},
    net::{FromRoom, Join, Presence, REJOIN_SECONDS, RoomCode, Roster, SEATS, Ticks, ToRoom},
    play::fresh_seed,
    server::limits::{IDLE_LOBBY, PING_EVERY},
};

/// A snapshot is a thousand times the size of the request for it.
const RESYNC_EVERY: Duration = Duration::from_secs(1);

fn usable(name: &str) -> String {
    let name = Some(clean_name(name)).filter(|name| !name.is_empty());
    name.unwrap_or_else(|| "Player".to_owned())
}

pub struct Room {
    code: RoomCode,
    mode: &'static ModeInfo,
    house_rules: Option<Setup>,
    preset: &'static str,
    is_public: bool,
    /// `None` is a bot.
    seats: Vec<Option<Player>>,
    game: Option<RoomGame>,
    last_connection_id: u64,
    /// What the players were last told of each other, and when.
    last_roster: (Vec<Presence>, Instant),
    active_at: Instant,
}

impl Room {
    pub fn new(
        code: RoomCode,
        mode: &'static ModeInfo,
        house_rules: Option<Setup>,
        is_public: bool,
        now: Instant,
    ) -> Self {
        Self {
            code,
            mode,
            house_rules,
            preset: mode.default_preset,
            is_public,
            seats: Vec::new(),
            game: None,
            last_connection_id: 0,
            last_roster: (Vec::new(), now),
            active_at: now,
        }
    }

    fn players(&self) -> impl Iterator<Item = &Player> {
        self.seats.iter().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.players().next().is_none()
    }

    /// `None` unless a stranger may come in.
    pub fn players_in_public_lobby(&self) -> Option<usize> {
        let players = self.players().count();
        (self.is_public && self.game.is_none() && (1..SEATS).contains(&players)).then_some(players)
    }

    fn seat_of(&self, is_it: impl Fn(&Player) -> bool) -> Option<usize> {
        let mut seats = self.seats.iter();
        seats.position(|seat| seat.as_ref().is_some_and(&is_it))
    }

    fn seat_of_connection(&self, id: u64) -> Option<usize> {
        self.seat_of(|player| player.connection_id() == Some(id))
    }

    /// Gives this connection's id.
    pub fn join(&mut self, join: &Join, outbox: Outbox, now: Instant) -> Result<u64> {
        self.last_connection_id += 1;
        let link = Link::Up {
            connection_id: self.last_connection_id,
            outbox,
        };
        let name = usable(&join.name);
        let own_seat = self.seat_of(|player| Some(player.token) == join.token);
        info!(event = "joined", room = %self.code, name, again = own_seat.is_some());
        match own_seat {
            Some(seat) => self.reconnect(seat, link, now),
            None if join.token.is_some() && self.game.is_some() => bail!(
                "your seat was given up while you were away, and room {} is full until its game ends",
                self.code
            ),
            None => self.seat_newcomer(&name, link, now)?,
        }
        Ok(self.last_connection_id)
    }

    fn reconnect(&mut self, seat: usize, link: Link, now: Instant) {
        // The others get the ticks that the snapshot will hold.
        self.send_ticks(now);
        if let Some(player) = &mut self.seats[seat] {
            // Merely cut off, a connection that is still alive would come back for the seat.
            player.kick("your seat has gone to another tab or copy of the game");
            player.link = link;
        }
        self.send_roster(now);
        if let (Some(game), Some(player)) = (&self.game, &mut self.seats[seat]) {
            player.send(&game.begin_message(), now);
            player.send(&game.snapshot(), now);
        }
    }

    fn seat_newcomer(&mut self, name: &str, link: Link, now: Instant) -> Result<()> {
        let (code, has_seat) = (&self.code, self.players().count() < SEATS);
        ensure!(has_seat, "room {code} is full: it has {SEATS} players");
        ensure!(
            self.game.is_none(),
            "room {code} is full until its game ends; try again then"
        );
        let player = Player {
            name: self.free_name(name, None),
            token: getrandom::u64().context("the server has no random numbers")?,
            is_ready: false,
            link,
            resynced_at: None,
        };
        if self.seats.len() == SEATS {
            self.remove_bot();
        }
        self.seats.push(Some(player));
        self.active_at = now;
        match self.players().count() == SEATS {
            true => self.start(now),
            false => self.send_roster(now),
        }
        Ok(())
    }

    /// With a number, if someone in another seat has it.
    fn free_name(&self, wanted: &str, seat: Option<usize>) -> String {
        let short: String = wanted.chars().take(Score::NAME_LENGTH - 2).collect();
        let numbered = (2..=SEATS).map(|number| format!("{short} {number}"));
        let mut names = [wanted.to_owned()].into_iter().chain(numbered);
        let is_free = |name: &String| {
            self.seat_of(|other| other.name == *name)
                .is_none_or(|taken| Some(taken) == seat)
        };
        names.find(is_free).unwrap_or_default()
    }

    fn remove_bot(&mut self) {
        if let Some(seat) = self.seats.iter().rposition(Option::is_none) {
            self.seats.remove(seat);
        }
    }

    pub fn handle(&mut self, connection_id: u64, message: ToRoom, now: Instant) {
        let Some(seat) = self.seat_of_connection(connection_id) else {
            return;
        };
        let are_all_ready = self.players().all(|player| player.is_ready);
        match (message, &mut self.game) {
            (ToRoom::Leave, _) => self.vacate(seat, "left", now),
            (ToRoom::Input { sent_at, changes }, Some(game)) => {
                game.queue_input(seat, sent_at, changes)
            }
            (ToRoom::Resync, Some(_)) => self.resync(seat, now),
            // These crossed the start or the end of a game on their way.
            (_, Some(_)) | (ToRoom::Input { .. } | ToRoom::Resync | ToRoom::Join(_), None) => {}
            (ToRoom::Start, None) if are_all_ready => self.start(now),
            (message, None) => {
                self.handle_in_lobby(seat, message);
                self.active_at = now;
                self.send_roster(now);
            }
        }
    }

    fn handle_in_lobby(&mut self, seat: usize, message: ToRoom) {
        match message {
            ToRoom::Ready(is_ready) => {
                if let Some(player) = &mut self.seats[seat] {
                    player.is_ready = is_ready;
                }
            }
            ToRoom::Rename(typed) => {
                let name = self.free_name(&usable(&typed), Some(seat));
                if let Some(player) = &mut self.seats[seat] {
                    player.name = name;
                }
            }
            ToRoom::AddBot if self.seats.len() < SEATS => self.seats.push(None),
            ToRoom::RemoveBot => self.remove_bot(),
            ToRoom::Rules(name) => {
                let preset = self.mode.presets.iter().find(|preset| preset.name == name);
                self.preset = preset.map_or(self.preset, |preset| preset.name);
            }
            _ => {}
        }
    }

    fn resync(&mut self, seat: usize, now: Instant) {
        let is_due = |player: &Player| player.resynced_at.is_none_or(|at| now - at >= RESYNC_EVERY);
        if self.seats[seat].as_ref().is_some_and(is_due) {
            self.send_ticks(now);
            if let (Some(game), Some(player)) = (&self.game, &mut self.seats[seat]) {
                info!(event = "diverged", room = %self.code, name = player.name);
                player.resynced_at = Some(now);
                player.send(&game.snapshot(), now);
            }
        }
    }

    pub fn disconnect(&mut self, connection_id: u64, now: Instant) {
        match self.seat_of_connection(connection_id) {
            Some(seat) if self.game.is_none() => self.vacate(seat, "dropped", now),
            Some(seat) => {
                if let Some(player) = &mut self.seats[seat] {
                    player.link = Link::DownSince(now);
                }
            }
            None => {}
        }
    }

    /// In a game, a bot keeps the seat.
    fn vacate(&mut self, seat: usize, event: &str, now: Instant) {
        let player = if self.game.is_some() {
            self.seats[seat].take()
        } else {
            self.seats.remove(seat)
        };
        info!(event, room = %self.code, name = player.map(|player| player.name));
        self.send_roster(now);
    }

    pub fn close(&mut self, why: &str) {
        self.players().for_each(|player| player.kick(why));
        self.seats.clear();
        self.game = None;
    }

    fn start(&mut self, now: Instant) {
        let seed = fresh_seed();
        let game = rules::preset_by_seed(self.mode, self.preset, seed).and_then(|usual| {
            let rules = self.house_rules.as_ref().unwrap_or(&usual);
            RoomGame::new(Setup {
                rules: rules.rules.clone(),
                rules_name: rules.rules_name.clone(),
                players: SEATS,
                ..usual
            })
        });
        let game = match game {
            Ok(game) => game,
            Err(error) => return self.close(&format!("{error:#}")),
        };
        info!(event = "game_started", room = %self.code, seed, people = self.players().count());
        let begin_message = game.begin_message();
        self.game = Some(game);
        self.seats.resize_with(SEATS, || None);
        self.send_roster(now);
        broadcast(&mut self.seats, now, |_, _| begin_message.clone());
        self.count_bots(now);
    }

    /// No command says which seats are the bots', so a change goes out in a snapshot.
    fn count_bots(&mut self, now: Instant) {
        let are_empty = std::array::from_fn(|seat| !matches!(self.seats.get(seat), Some(Some(_))));
        if self.game.as_mut().is_some_and(|game| game.seat(are_empty)) {
            self.send_ticks(now);
            if let Some(snapshot) = self.game.as_ref().map(RoomGame::snapshot) {
                broadcast(&mut self.seats, now, |_, _| snapshot.clone());
            }
        }
    }

    /// Runs a tick if there is a game, and says whether there is.
    pub fn update(&mut self, now: Instant, ticks_per_message: usize) -> bool {
        let kept_for = Duration::from_secs(self.game.as_ref().map_or(0, |_| REJOIN_SECONDS));
        let is_gone =
            |player: &Player| matches!(player.link, Link::DownSince(at) if now - at >= kept_for);
        while let Some(seat) = self.seat_of(is_gone) {
            self.vacate(seat, "dropped", now);
        }
        self.count_bots(now);
        let are_connected = std::array::from_fn(
            |seat| matches!(self.seats.get(seat), Some(Some(player)) if player.is_connected()),
        );
        let Some(game) = &mut self.game else {
            if now - self.active_at >= IDLE_LOBBY {
                let minutes = IDLE_LOBBY.as_secs() / 60;
                self.close(&format!("the room has closed after {minutes} idle minutes"));
            } else if now - self.last_roster.1 >= PING_EVERY {
                // A page cannot see pings, and needs this to know that the server is there.
                self.send_roster(now);
            }
            return false;
        };
        game.tick(are_connected);
        if game.is_over() {
            self.finish(now);
        } else if game.unsent_ticks() >= ticks_per_message {
            self.send_ticks(now);
            if !self.presences().eq(self.last_roster.0.iter().copied()) {
                self.send_roster(now);
            }
        }
        true
    }

    fn finish(&mut self, now: Instant) {
        self.send_ticks(now);
        let hash = self.game.take().map(|game| game.hash());
        info!(event = "game_ended", room = %self.code, hash);
        self.seats
            .retain(|seat| seat.as_ref().is_some_and(Player::is_connected));
        for player in self.seats.iter_mut().flatten() {
            player.is_ready = false;
        }
        self.active_at = now;
        self.send_roster(now);
    }

    fn send_ticks(&mut self, now: Instant) {
        let Some(game) = &mut self.game else { return };
        let ticks = game.take_ticks();
        broadcast(&mut self.seats, now, |seat, _| {
            FromRoom::Ticks(Ticks {
                echo: game.take_echo(seat),
                ..ticks.clone()
            })
        });
    }

    fn presences(&self) -> impl Iterator<Item = Presence> {
        let seats = self.seats.iter().enumerate();
        seats.map(|(seat, player)| match (player, &self.game) {
            (None, _) => Presence::Bot,
            (Some(player), Some(game)) if !player.is_connected() || game.is_silent(seat) => {
                Presence::Away
            }
            (Some(player), None) if !player.is_ready => Presence::Waiting,
            (Some(_), _) => Presence::Ready,
        })
    }

    fn send_roster(&mut self, now: Instant) {
        self.last_roster = (self.presences().collect(), now);
        let name = |(seat, player): (usize, &Option<Player>)| match player {
            Some(player) => player.name.clone(),
            None => format!("Bot {}", seat + 1),
        };
        let roster = Roster {
            code: self.code.clone(),
            mode: self.mode.name.to_owned(),
            rules: match self.house_rules {
                Some(_) => Setup::CUSTOM_RULES.to_owned(),
                None => self.preset.to_owned(),
            },
            is_public: self.is_public,
            is_playing: self.game.is_some(),
            names: self.seats.iter().enumerate().map(name).collect(),
            presences: self.last_roster.0.clone(),
            own_seat: 0,
            token: 0,
        };
        broadcast(&mut self.seats, now, |own_seat, player| {
            FromRoom::Roster(Roster {
                own_seat,
                token: player.token,
                ..roster.clone()
            })
        });
    }
}

fn broadcast(
    seats: &mut [Option<Player>],
    now: Instant,
    mut message_for: impl FnMut(usize, &Player) -> FromRoom,
) {
    for (seat, player) in seats.iter_mut().enumerate() {
        if let Some(player) = player {
            player.send(&message_for(seat, player), now);
        }
    }
}
