//! The game behind the title screen, played by the bot with a person's reaction time.

use crate::{
    files::rules,
    modes::MAIN_MODE,
    play::{Bot, Game, TickClock, fresh_seed},
    sim::TICKS_PER_SECOND,
};

/// It opens on a full room, a moment in, so that the first picture is a good one.
const FIRST_SEED: u64 = 3;
const OPENING_BOOS: usize = 110;
const OPENING_TICKS: u32 = 40;
const REACTION_TICKS: u32 = TICKS_PER_SECOND / 6;

#[derive(Default)]
pub struct Demo {
    /// `None` until it is first started.
    playing: Option<(Game, Bot)>,
    pub clock: TickClock,
}

impl Demo {
    pub fn game(&self) -> Option<&Game> {
        self.playing.as_ref().map(|(game, _)| game)
    }

    /// Starts a game, unless there is one whose end has yet to be shown.
    pub fn keep_running(&mut self) {
        let seed = match self.game() {
            None => FIRST_SEED,
            Some(game) if game.effects.iris_has_closed() => fresh_seed(),
            Some(_) => return,
        };
        let setup = rules::usual(MAIN_MODE, seed);
        let game = setup.and_then(|setup| Game::start(setup.with_boos(OPENING_BOOS)));
        self.playing = game.ok().zip(Some(Bot::new(0).reacting_in(REACTION_TICKS)));
        (0..OPENING_TICKS).for_each(|_| self.tick());
    }

    pub fn tick(&mut self) {
        if let Some((game, bot)) = &mut self.playing {
            game.step(&[bot.command(game.mode())]);
        }
    }
}
