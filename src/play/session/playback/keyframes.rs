//! Copies of a replay's game along the way, so that a seek need not play it all again.

use crate::{
    play::Game,
    sim::{TICKS_PER_SECOND, memory, swarm::BYTES_PER_BOO},
};

const CLOSEST_TICKS: u32 = 2 * TICKS_PER_SECOND;
const MOST_KEYFRAMES: usize = 128;
/// In all of them together, at about 20 bytes each.
const MOST_BOOS: usize = 5_000_000;

pub struct Keyframes {
    /// In order, each `spacing_ticks` or more after the one before. Tick 0 needs none.
    games: Vec<Game>,
    spacing_ticks: u32,
}

impl Default for Keyframes {
    fn default() -> Self {
        Self {
            games: Vec::new(),
            spacing_ticks: CLOSEST_TICKS,
        }
    }
}

impl Keyframes {
    fn next_tick(&self) -> u32 {
        let last = self.games.last().map_or(0, |game| game.status().ticks);
        last.saturating_add(self.spacing_ticks)
    }

    /// Keeps a copy if one is due. Where they would take too much memory, every other one goes.
    pub fn offer(&mut self, game: &Game) {
        if game.status().ticks < self.next_tick() || game.is_over() {
            return;
        }
        let boos = game.status().boos;
        // Twice, since a seek copies it again.
        if boos > MOST_BOOS || memory::check_room(2 * boos * BYTES_PER_BOO, "a keyframe").is_err() {
            self.spacing_ticks = self.spacing_ticks.saturating_mul(2);
            return;
        }
        self.games.push(game.clone());
        while self.games.len() > MOST_KEYFRAMES || self.boos() > MOST_BOOS {
            let mut stays = [false, true].into_iter().cycle();
            self.games.retain(|_| stays.next() == Some(true));
            self.spacing_ticks = self.spacing_ticks.saturating_mul(2);
        }
    }

    fn boos(&self) -> usize {
        self.games.iter().map(|game| game.status().boos).sum()
    }

    /// The latest that is not past `tick`.
    pub fn before(&self, tick: u32) -> Option<&Game> {
        self.games.iter().rfind(|game| game.status().ticks <= tick)
    }
}
