//! A game that people play at this machine, and what it has earned so far.

use std::time::Duration;

use anyhow::Result;

use super::Players;
use crate::{
    files::{MAX_TICKS, Scores},
    modes::MAIN_MODE,
    play::{Game, Launch, Ranking, TickClock, coach::Coach},
};

pub struct Run {
    pub launch: Launch,
    pub game: Game,
    pub ranking: Ranking,
    /// The best before this run.
    pub best: Option<u64>,
    /// The lowest game speed so far, in percent.
    pub speed: u32,
    /// Its place on the board, from 0, and its replay's name, once it has one.
    pub placed: Option<(usize, String)>,
    /// The preset that winning it has opened.
    pub unlocked: Option<&'static str>,
    /// The name of its replay among the suspended games.
    pub suspended_as: Option<String>,
    pub coach: Option<Coach>,
    /// Its replay has gone to the server.
    pub is_sent: bool,
    clock: TickClock,
    /// Ticks for which the game has yet to hold still.
    hit_stop: u32,
}

impl Run {
    pub fn start(launch: Launch, scores: &Scores, is_taught: bool) -> Result<Self> {
        let ranking = launch.ranking();
        Ok(Self {
            game: Game::start(launch.setup.clone())?,
            coach: (!is_taught && launch.setup.mode.name == MAIN_MODE.name).then(Coach::default),
            best: ranking.best(scores),
            ranking,
            launch,
            speed: 100,
            placed: None,
            unlocked: None,
            suspended_as: None,
            is_sent: false,
            clock: TickClock::default(),
            hit_stop: 0,
        })
    }

    pub fn is_new_best(&self) -> bool {
        self.best.is_none_or(|best| self.game.status().score > best)
    }

    pub fn can_be_sent(&self) -> bool {
        let setup = &self.launch.setup;
        let is_ranked = matches!(self.ranking, Ranking::Ranked(_));
        is_ranked
            && self.game.status().score > 0
            && setup.mode.is_solitary()
            && setup.players == 1
            && self.speed == 100
            && !self.is_sent
    }

    pub fn can_be_suspended(&self) -> bool {
        self.launch.setup.mode.levels.is_some() && !self.game.is_over()
    }

    pub(super) fn ticks_due(&mut self, elapsed: Duration, speed: u32) -> u32 {
        let speed = if self.game.is_over() { 100 } else { speed };
        let due = self.clock.ticks_due(elapsed, speed as f32 / 100.0);
        if due > 0 {
            self.speed = self.speed.min(speed);
        }
        due.min(MAX_TICKS - self.game.status().ticks)
    }

    pub(super) fn tick(&mut self, players: &mut dyn Players) {
        if self.hit_stop > 0 {
            self.hit_stop -= 1;
            return;
        }
        let commands = players.commands(self.game.mode(), 0);
        self.game.step(&commands);
        self.hit_stop = self.game.effects.take_hit_stop();

        let ambience = self.game.mode().ambience();
        players.after_tick(self.game.mode(), 0, self.game.events(), &ambience);
        if let Some(coach) = self.coach.as_mut().filter(|_| !self.game.is_over()) {
            coach.watch(commands[0], &ambience);
        }
    }

    pub(super) fn blend(&self) -> f32 {
        match self.hit_stop {
            0 => self.clock.blend(),
            _ => 1.0,
        }
    }
}
