//! One room: who sits where, the lobby, and the life of its game. It never waits for anyone.

use anyhow::{Context, Result, bail};
use tokio::time::{Duration, Instant};
use tracing::info;

use super::{
    person::{Link, Outbox, Person},
    table::Table,
};
use crate::{
    files::{Score, clean_name, rules},
    modes::{ModeInfo, Setup},
    net::{FromRoom, Join, Presence, REJOIN_SECONDS, RoomCode, Roster, SEATS, Ticks, ToRoom},
    play::fresh_seed,
    server::limits::{IDLE_LOBBY, PING_EVERY},
};

/// A snapshot is a thousand times the size of the request for it.
const MENDS_EVERY: Duration = Duration::from_secs(1);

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
    seats: Vec<Option<Person>>,
    table: Option<Table>,
    callers: u64,
    /// What the players were last told of each other, and when.
    told: (Vec<Presence>, Instant),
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
            table: None,
            callers: 0,
            told: (Vec::new(), now),
            active_at: now,
        }
    }

    fn people(&self) -> impl Iterator<Item = &Person> {
        self.seats.iter().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.people().next().is_none()
    }

    /// `None` unless a stranger may come in.
    pub fn people_in_public_lobby(&self) -> Option<usize> {
        let people = self.people().count();
        (self.is_public && self.table.is_none() && (1..SEATS).contains(&people)).then_some(people)
    }

    fn seat_of(&self, is_it: impl Fn(&Person) -> bool) -> Option<usize> {
        self.seats
            .iter()
            .position(|seat| seat.as_ref().is_some_and(&is_it))
    }

    fn seat_of_caller(&self, number: u64) -> Option<usize> {
        self.seat_of(|person| matches!(person.link, Link::Up { caller, .. } if caller == number))
    }

    /// Gives the number that the room knows this connection by.
    pub fn admit(&mut self, join: &Join, outbox: Outbox, now: Instant) -> Result<u64> {
        self.callers += 1;
        let link = Link::Up {
            caller: self.callers,
            outbox,
        };
        let name = usable(&join.name);
        // A game that was started again has lost its token, and still knows its name.
        let own_seat = self
            .seat_of(|person| Some(person.token) == join.token)
            .or(self.seat_of(|person| !person.is_here() && person.own_name == name));
        info!(event = "joined", room = %self.code, name, again = own_seat.is_some());
        match own_seat {
            Some(seat) => self.readmit(seat, link, now),
            None => self.seat_newcomer(name, link, now)?,
        }
        Ok(self.callers)
    }

    fn readmit(&mut self, seat: usize, link: Link, now: Instant) {
        // The others get the ticks that the snapshot will hold.
        self.send_ticks(now);
        if let Some(person) = &mut self.seats[seat] {
            person.link = link;
        }
        self.send_roster(now);
        if let (Some(table), Some(person)) = (&self.table, &mut self.seats[seat]) {
            person.send(&table.beginning(), now);
            person.send(&table.snapshot(), now);
        }
    }

    fn seat_newcomer(&mut self, own_name: String, link: Link, now: Instant) -> Result<()> {
        if self.people().count() == SEATS {
            bail!("room {} is full: it has {SEATS} players", self.code);
        }
        if self.table.is_some() {
            bail!(
                "room {} is full until its game ends; try again then",
                self.code
            );
        }
        let person = Person {
            name: self.free_name(&own_name, None),
            own_name,
            token: getrandom::u64().context("the server has no random numbers")?,
            is_ready: false,
            link,
            mended_at: None,
        };
        if self.seats.len() == SEATS {
            self.remove_bot();
        }
        self.seats.push(Some(person));
        self.active_at = now;
        match self.people().count() == SEATS {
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

    pub fn hear(&mut self, caller: u64, message: ToRoom, now: Instant) {
        let Some(seat) = self.seat_of_caller(caller) else {
            return;
        };
        let are_all_ready = self.people().all(|person| person.is_ready);
        match (message, &mut self.table) {
            (ToRoom::Leave, _) => self.vacate(seat, "left", now),
            (ToRoom::Input { sent_at, changes }, Some(table)) => table.hear(seat, sent_at, changes),
            (ToRoom::Mend, Some(_)) => self.mend(seat, now),
            // These crossed the start or the end of a game on their way.
            (_, Some(_)) | (ToRoom::Input { .. } | ToRoom::Mend | ToRoom::Join(_), None) => {}
            (ToRoom::Start, None) if are_all_ready => self.start(now),
            (message, None) => {
                self.arrange(seat, message);
                self.active_at = now;
                self.send_roster(now);
            }
        }
    }

    fn arrange(&mut self, seat: usize, message: ToRoom) {
        match message {
            ToRoom::Ready(is_ready) => self.seats[seat]
                .iter_mut()
                .for_each(|person| person.is_ready = is_ready),
            ToRoom::Rename(typed) => {
                let name = self.free_name(&usable(&typed), Some(seat));
                if let Some(person) = &mut self.seats[seat] {
                    (person.name, person.own_name) = (name, usable(&typed));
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

    fn mend(&mut self, seat: usize, now: Instant) {
        let is_due = |person: &Person| person.mended_at.is_none_or(|at| now - at >= MENDS_EVERY);
        if self.seats[seat].as_ref().is_some_and(is_due) {
            self.send_ticks(now);
            if let (Some(table), Some(person)) = (&self.table, &mut self.seats[seat]) {
                info!(event = "diverged", room = %self.code, name = person.name);
                person.mended_at = Some(now);
                person.send(&table.snapshot(), now);
            }
        }
    }

    pub fn hang_up(&mut self, caller: u64, now: Instant) {
        match self.seat_of_caller(caller) {
            Some(seat) if self.table.is_none() => self.vacate(seat, "dropped", now),
            Some(seat) => self.seats[seat]
                .iter_mut()
                .for_each(|person| person.link = Link::DownSince(now)),
            None => {}
        }
    }

    /// In a game, a bot keeps the seat.
    fn vacate(&mut self, seat: usize, event: &str, now: Instant) {
        let person = if self.table.is_some() {
            self.seats[seat].take()
        } else {
            self.seats.remove(seat)
        };
        info!(event, room = %self.code, name = person.map(|person| person.name));
        self.send_roster(now);
    }

    pub fn close(&mut self, why: &str) {
        self.seats
            .drain(..)
            .flatten()
            .for_each(|person| person.send_away(why));
        self.table = None;
    }

    fn start(&mut self, now: Instant) {
        let seed = fresh_seed();
        let table = rules::preset_by_seed(self.mode, self.preset, seed).and_then(|usual| {
            let rules = self.house_rules.as_ref().unwrap_or(&usual);
            Table::new(Setup {
                rules: rules.rules.clone(),
                rules_name: rules.rules_name.clone(),
                players: SEATS,
                ..usual
            })
        });
        let table = match table {
            Ok(table) => table,
            Err(error) => return self.close(&format!("{error:#}")),
        };
        info!(event = "game_started", room = %self.code, seed, people = self.people().count());
        let beginning = table.beginning();
        self.table = Some(table);
        self.seats.resize_with(SEATS, || None);
        self.send_roster(now);
        self.seats
            .iter_mut()
            .flatten()
            .for_each(|person| person.send(&beginning, now));
    }

    /// Runs a tick if there is a game, and says whether there is.
    pub fn beat(&mut self, now: Instant, ticks_per_message: usize) -> bool {
        let kept_for = Duration::from_secs(if self.table.is_some() {
            REJOIN_SECONDS
        } else {
            0
        });
        let is_gone =
            |person: &Person| matches!(person.link, Link::DownSince(at) if now - at >= kept_for);
        while let Some(seat) = self.seat_of(is_gone) {
            self.vacate(seat, "dropped", now);
        }
        let is_here = |seat: usize| {
            self.seats
                .get(seat)
                .and_then(Option::as_ref)
                .is_some_and(Person::is_here)
        };
        let are_here = std::array::from_fn(is_here);
        let Some(table) = &mut self.table else {
            if now - self.active_at >= IDLE_LOBBY {
                self.close(&format!(
                    "the room has closed after {} idle minutes",
                    IDLE_LOBBY.as_secs() / 60
                ));
            } else if now - self.told.1 >= PING_EVERY {
                // A page cannot see pings, and needs this to know that the server is there.
                self.send_roster(now);
            }
            return false;
        };
        table.tick(are_here);
        if table.is_over() {
            self.finish(now);
        } else if table.unsent_ticks() >= ticks_per_message {
            self.send_ticks(now);
            if !self.presences().eq(self.told.0.iter().copied()) {
                self.send_roster(now);
            }
        }
        true
    }

    fn finish(&mut self, now: Instant) {
        self.send_ticks(now);
        let hash = self.table.take().map(|table| table.hash());
        info!(event = "game_ended", room = %self.code, hash);
        self.seats
            .retain(|seat| seat.as_ref().is_some_and(Person::is_here));
        self.seats
            .iter_mut()
            .flatten()
            .for_each(|person| person.is_ready = false);
        self.active_at = now;
        self.send_roster(now);
    }

    fn send_ticks(&mut self, now: Instant) {
        let Some(table) = &mut self.table else { return };
        let ticks = table.take_ticks();
        for (seat, person) in self.seats.iter_mut().enumerate() {
            if let Some(person) = person {
                person.send(
                    &FromRoom::Ticks(Ticks {
                        echo: table.take_echo(seat),
                        ..ticks.clone()
                    }),
                    now,
                );
            }
        }
    }

    fn presences(&self) -> impl Iterator<Item = Presence> {
        self.seats
            .iter()
            .enumerate()
            .map(|(seat, person)| match (person, &self.table) {
                (None, _) => Presence::Bot,
                (Some(person), Some(table)) if !person.is_here() || table.is_silent(seat) => {
                    Presence::Away
                }
                (Some(person), None) if !person.is_ready => Presence::Waiting,
                (Some(_), _) => Presence::Ready,
            })
    }

    fn send_roster(&mut self, now: Instant) {
        self.told = (self.presences().collect(), now);
        let name = |(seat, person): (usize, &Option<Person>)| {
            person
                .as_ref()
                .map_or_else(|| format!("Bot {}", seat + 1), |person| person.name.clone())
        };
        let roster = Roster {
            code: self.code.clone(),
            mode: self.mode.name.to_owned(),
            rules: if self.house_rules.is_some() {
                Setup::CUSTOM_RULES
            } else {
                self.preset
            }
            .to_owned(),
            is_public: self.is_public,
            is_playing: self.table.is_some(),
            names: self.seats.iter().enumerate().map(name).collect(),
            presences: self.told.0.clone(),
            own_seat: 0,
            token: 0,
        };
        for (own_seat, person) in self.seats.iter_mut().enumerate() {
            if let Some(person) = person {
                person.send(
                    &FromRoom::Roster(Roster {
                        own_seat,
                        token: person.token,
                        ..roster.clone()
                    }),
                    now,
                );
            }
        }
    }
}
