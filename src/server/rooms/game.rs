//! A room's game: the one true copy, which takes one command from each seat in each tick.

use std::collections::VecDeque;

use anyhow::Result;
use glam::Vec2;

use crate::{
    files::Replay,
    modes::{Mode, Outcome, Setup, Shared},
    net::{Echo, FromRoom, REJOIN_SECONDS, Row, SEATS, Ticks},
    play::Bot,
    scene::Rect,
    sim::{Buttons, Command, Scratch, TICKS_PER_SECOND},
};

/// A bot stands in for a player who has sent nothing for this long, until they do.
const SILENT_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// After this long the game counts the seat as a bot's, as it would had the connection broken.
const GONE_TICKS: u32 = REJOIN_SECONDS as u32 * TICKS_PER_SECOND;
/// A command can wait for its tick for this long, and this many can wait.
const MOST_AHEAD_TICKS: u32 = 2 * TICKS_PER_SECOND;
const HASH_EVERY_TICKS: u32 = TICKS_PER_SECOND / 2;

#[derive(Default)]
struct SeatInput {
    queue: VecDeque<(u32, Command)>,
    held: Command,
    received_at: u32,
    echo: Option<Echo>,
    stand_in: Option<Bot>,
}

impl SeatInput {
    /// Commands that came late all fall due together. The last one is held, and a tap among the
    /// others still counts.
    fn command_for(&mut self, tick: u32) -> Command {
        let mut pressed = Buttons::NONE;
        while let Some((_, command)) = self.queue.pop_front_if(|(due, _)| *due <= tick) {
            (self.held, pressed) = (command, pressed.with(command.buttons, true));
        }
        Command {
            buttons: self.held.buttons.with(pressed, true),
            ..self.held
        }
    }
}

pub struct RoomGame {
    mode: Box<dyn Mode>,
    setup: Vec<u8>,
    scratch: Scratch,
    inputs: [SeatInput; SEATS],
    /// As the mode was last told.
    are_bots: Option<[bool; SEATS]>,
    last_row: Row,
    unsent: Vec<[Option<Command>; SEATS]>,
    hashed_at: u32,
}

impl RoomGame {
    pub fn new(setup: Setup) -> Result<Self> {
        Ok(Self {
            mode: setup.start()?,
            setup: Replay::unplayed(setup).to_bytes(),
            scratch: Scratch::default(),
            inputs: Default::default(),
            are_bots: None,
            last_row: Row::default(),
            unsent: Vec::new(),
            hashed_at: 0,
        })
    }

    fn now(&self) -> u32 {
        self.mode.status().ticks
    }

    pub fn is_over(&self) -> bool {
        self.mode.status().outcome != Outcome::Playing
    }

    pub fn hash(&self) -> String {
        self.mode.hash()
    }

    pub fn is_silent(&self, seat: usize) -> bool {
        self.silent_ticks(seat) > SILENT_TICKS
    }

    fn silent_ticks(&self, seat: usize) -> u32 {
        self.now() - self.inputs[seat].received_at
    }

    /// Tells the mode which seats are the bots', and says whether that was news to it.
    pub fn seat(&mut self, are_empty: [bool; SEATS]) -> bool {
        let are_bots =
            std::array::from_fn(|seat| are_empty[seat] || self.silent_ticks(seat) > GONE_TICKS);
        let is_news = self.are_bots.replace(are_bots) != Some(are_bots);
        if let Some(shared) = self.mode.shared().filter(|_| is_news) {
            self.mode = shared.in_room(&are_bots);
        }
        is_news
    }

    pub fn queue_input(&mut self, seat: usize, sent_at: u32, changes: Vec<(u32, Command)>) {
        let now = self.now();
        let input = &mut self.inputs[seat];
        input.received_at = now;
        input.echo = Some(Echo {
            sent_at,
            arrived_at: now,
        });
        let capped = |(tick, command): (u32, _)| (tick.min(now + MOST_AHEAD_TICKS), command);
        input.queue.extend(changes.into_iter().map(capped));
        let excess = input.queue.len().saturating_sub(MOST_AHEAD_TICKS as usize);
        input.queue.drain(..excess);
    }

    pub fn tick(&mut self, are_connected: [bool; SEATS]) {
        let now = self.now();
        let are_playing: [bool; SEATS] =
            std::array::from_fn(|seat| are_connected[seat] && !self.is_silent(seat));
        // A bot would answer at once, before a person had read the question.
        let any_screen = Rect::new(Vec2::ZERO, Vec2::splat(1000.0));
        let bots_wait = are_playing.contains(&true) && !self.mode.answers(any_screen).is_empty();
        let row: Row = std::array::from_fn(|seat| {
            let input = &mut self.inputs[seat];
            let own = input.command_for(now);
            input.stand_in.take_if(|_| are_playing[seat]);
            match (are_playing[seat], bots_wait) {
                (true, _) => own,
                (false, true) => Command::default(),
                (false, false) => {
                    let bot = input.stand_in.get_or_insert_with(|| Bot::new(seat));
                    bot.command(&*self.mode)
                }
            }
        });
        self.scratch.events.clear();
        self.mode.step(&row, &mut self.scratch);
        let last = std::mem::replace(&mut self.last_row, row);
        self.unsent.push(std::array::from_fn(|seat| {
            (row[seat] != last[seat]).then_some(row[seat])
        }));
    }

    pub fn unsent_ticks(&self) -> usize {
        self.unsent.len()
    }

    pub fn take_ticks(&mut self) -> Ticks {
        let is_hash_due = self.now() >= self.hashed_at + HASH_EVERY_TICKS;
        if is_hash_due {
            self.hashed_at = self.now();
        }
        Ticks {
            changes: std::mem::take(&mut self.unsent),
            hash: is_hash_due.then(|| self.hash()),
            echo: None,
        }
    }

    pub fn take_echo(&mut self, seat: usize) -> Option<Echo> {
        self.inputs[seat].echo.take()
    }

    pub fn begin_message(&self) -> FromRoom {
        FromRoom::Begin(self.setup.clone())
    }

    pub fn snapshot(&self) -> FromRoom {
        FromRoom::Snapshot {
            state: self.mode.shared().map(Shared::snapshot).unwrap_or_default(),
            held: self.last_row,
        }
    }
}
