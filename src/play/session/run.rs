//! A game that people play at this machine, and what it has earned so far.

use std::{borrow::Cow, time::Duration};

use anyhow::Result;

use super::Players;
use crate::{
    files::{
        MAX_TICKS, Progress, Score, Scores, Suspended,
        twists::{self, Twist},
    },
    modes::MAIN_MODE,
    play::{Game, Launch, MedalHunt, Ranking, TickClock, coach::Coach, marks::Marks},
    scene::to_beat::ToBeat,
    sim::{Cue, Event, Look, TICKS_PER_SECOND},
};

/// A shorter run is only a glance at a game.
const GLANCE_TICKS: u32 = 10 * TICKS_PER_SECOND;
const MARK_PASSED: Cue = Cue::Own("mark_passed", Look::Plain);

pub struct Run {
    pub launch: Launch,
    pub game: Game,
    pub ranking: Ranking,
    /// The best before this run.
    pub best: Option<u64>,
    pub marks: Marks,
    /// If it can win any.
    pub medals: Option<MedalHunt>,
    pub twist: Option<Twist>,
    /// The lowest game speed so far, in percent.
    pub speed: u32,
    /// Its preset has yet to be unlocked, so it earns nothing.
    pub is_locked: bool,
    /// Once it has ended, if it is ranked and has points. It may be outside the top ten.
    pub score: Option<Score>,
    /// The preset that winning it has opened.
    pub unlocked: Option<&'static str>,
    /// The suspended game that it goes on from.
    pub resumed_from: Option<Suspended>,
    /// Its own latest save.
    pub saved_as: Option<Suspended>,
    pub coach: Option<Coach>,
    clock: TickClock,
    /// Ticks for which the game has yet to hold still.
    hit_stop: u32,
}

impl Run {
    pub fn start(
        launch: Launch,
        scores: &Scores,
        progress: &Progress,
        is_taught: bool,
        is_locked: bool,
    ) -> Result<Self> {
        let ranking = launch.ranking(is_locked);
        let best = ranking.best(scores);
        let medals = MedalHunt::of(launch.setup.mode, &ranking, scores, progress);
        Ok(Self {
            game: Game::start(launch.setup.clone())?,
            coach: (!is_taught && launch.setup.mode.name == MAIN_MODE.name).then(Coach::default),
            best,
            marks: Marks::new(launch.beat, best, medals),
            medals,
            twist: twists::named(launch.setup.mode, &launch.setup.rules_name),
            ranking,
            launch,
            speed: 100,
            is_locked,
            score: None,
            unlocked: None,
            resumed_from: None,
            saved_as: None,
            clock: TickClock::default(),
            hit_stop: 0,
        })
    }

    pub fn is_new_best(&self) -> bool {
        self.best.is_none_or(|best| self.game.status().score > best)
    }

    pub fn has_beaten_best(&self) -> bool {
        self.best.is_some() && self.is_new_best()
    }

    pub fn has_beaten_challenge(&self) -> bool {
        (self.launch.beat).is_some_and(|beat| self.game.status().score > beat)
    }

    pub fn to_beat(&self) -> Option<ToBeat> {
        (self.marks).shown(self.game.status(), self.game.effects.overtime())
    }

    /// For a game that has been played back to where it was: what it passed then is no news.
    pub fn forget_passed_marks(&mut self) {
        self.marks.note(self.game.status().score, 0);
    }

    /// Whether the player must be asked before it is thrown away.
    pub fn has_much_at_stake(&self) -> bool {
        let is_long = self.game.status().ticks >= GLANCE_TICKS || self.resumed_from.is_some();
        !self.game.is_over() && (is_long || self.has_beaten_best())
    }

    /// A game with levels is a long one, however little of it has been played.
    pub fn can_be_suspended(&self) -> bool {
        let has_levels = self.launch.setup.mode.levels.is_some();
        self.has_much_at_stake() || (has_levels && !self.game.is_over())
    }

    pub fn unsaved_ticks(&self) -> u32 {
        let saved = self.saved_as.as_ref().or(self.resumed_from.as_ref());
        (self.game.status().ticks).saturating_sub(saved.map_or(0, |saved| saved.ticks))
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
        let (status, mut events) = (self.game.status(), Cow::from(self.game.events()));
        if self.marks.note(status.score, status.ticks) {
            events.to_mut().push(Event {
                cue: MARK_PASSED,
                pos: ambience.listener,
                count: 1,
            });
        }
        players.after_tick(self.game.mode(), 0, &events, &ambience);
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
