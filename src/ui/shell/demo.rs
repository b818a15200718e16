//! The game behind the title screen, played by the bot with a person's reaction time.

use std::time::Duration;

use crate::{
    files::rules,
    modes::{MAIN_MODE, Setup},
    play::{Bot, Game, TickClock, fresh_seed},
    sim::TICKS_PER_SECOND,
};

/// It opens on a full room, a moment in, so that the first picture is a good one.
const FIRST_SEED: u64 = 3;
const OPENING_BOOS: usize = 110;
const OPENING_TICKS: u32 = 40;
const REACTION_TICKS: u32 = TICKS_PER_SECOND / 6;

pub struct Demo {
    pub game: Game,
    pub clock: TickClock,
    bot: Bot,
}

impl Demo {
    fn start(seed: u64) -> Option<Self> {
        let setup = rules::preset(MAIN_MODE, MAIN_MODE.default_preset, seed).ok()?;
        let game = Game::start(Setup {
            boos: OPENING_BOOS,
            ..setup
        })
        .ok()?;
        let mut demo = Self {
            game,
            clock: TickClock::default(),
            bot: Bot::new(0).reacting_in(REACTION_TICKS),
        };
        (0..OPENING_TICKS).for_each(|_| demo.tick());
        Some(demo)
    }

    fn tick(&mut self) {
        let command = self.bot.command(self.game.mode());
        self.game.step(&[command]);
    }

    /// Plays on, or starts a new game if there is none or the bot has been caught.
    pub fn advance(demo: Option<Self>, elapsed: Duration) -> Option<Self> {
        let mut demo = match demo {
            None => Self::start(FIRST_SEED)?,
            Some(demo) if demo.game.effects.iris_has_closed() => Self::start(fresh_seed())?,
            Some(demo) => demo,
        };
        demo.clock.advance(elapsed, 1.0);
        while demo.clock.take_tick() {
            demo.tick();
        }
        Some(demo)
    }
}
