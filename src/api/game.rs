//! A game for a program to play.

use anyhow::Result;

use super::{Error, Map};
use crate::{
    files::{MAX_TICKS, Replay, level, rules},
    modes::{self, Setup},
    play::{self, Bot},
    sim::{self, Buttons},
};

/// What one player holds during one tick. Start from [`Command::default`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Command {
    /// A stick's x and y, with y down. A length of 127 or more is full speed.
    pub movement: [i8; 2],
    /// Where to point the light. Zero leaves that to the movement.
    pub aim: [i8; 2],
    /// Shine the flashlight.
    pub light: bool,
    /// Keep the facing while moving.
    pub lock: bool,
    /// Strobe, jump, putt or drop a bomb.
    pub action: bool,
    /// Throw a fireball, or put a lantern down.
    pub fire: bool,
}

impl Command {
    fn packed(&self) -> sim::Command {
        let buttons = Buttons::NONE
            .with(Buttons::LIGHT, self.light)
            .with(Buttons::LOCK, self.lock)
            .with(Buttons::ACTION, self.action)
            .with(Buttons::FIRE, self.fire);
        sim::Command {
            movement: self.movement,
            aim: self.aim,
            buttons,
        }
    }

    fn unpacked(
        sim::Command {
            movement,
            aim,
            buttons,
        }: sim::Command,
    ) -> Self {
        let [light, lock, action, fire] = [
            Buttons::LIGHT,
            Buttons::LOCK,
            Buttons::ACTION,
            Buttons::FIRE,
        ]
        .map(|button| buttons.has(button));
        Self {
            movement,
            aim,
            light,
            lock,
            action,
            fire,
        }
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It has not ended.
    Playing,
    /// A player has won it.
    Won,
    /// The players have lost.
    Lost,
}

/// A player at the latest tick. Positions are centres in world pixels, with y down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// Where they are.
    pub pos: [f32; 2],
    /// A direction of length 1.
    pub facing: [f32; 2],
    /// From 0 to 1.
    pub battery: f32,
    /// Lives or hearts left.
    pub lives: u32,
    /// The triangle of light, apex first, while it is on.
    pub beam: Option<[[f32; 2]; 3]>,
}

/// A boo at the latest tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Boo {
    /// Where it is.
    pub pos: [f32; 2],
    /// It is in a beam.
    pub lit: bool,
}

/// The choices before a game, as on the command line. [`Game::builder`] makes one.
#[derive(Clone, Debug)]
#[must_use]
pub struct GameBuilder {
    mode: String,
    seed: u64,
    rules: Option<String>,
    level: Option<String>,
    players: usize,
}

impl GameBuilder {
    /// The same seed and the same commands give the same game. It is 0 unless set.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// One of the mode's presets, such as `hard`.
    pub fn rules(self, preset: &str) -> Self {
        Self {
            rules: Some(preset.to_owned()),
            ..self
        }
    }

    /// Plays only this built-in level.
    pub fn level(self, name: &str) -> Self {
        Self {
            level: Some(name.to_owned()),
            ..self
        }
    }

    /// It is 1 unless set. In `blast`, built-in bots take the other seats.
    pub fn players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// Fails if there is no such mode, preset or level, or the mode takes fewer players.
    pub fn start(&self) -> Result<Game, Error> {
        let game = self
            .setup()
            .and_then(play::Game::start)
            .map_err(Error::of)?;
        Ok(Game {
            bots: (0..self.players).map(Bot::new).collect(),
            game,
            commands: Vec::new(),
        })
    }

    fn setup(&self) -> Result<Setup> {
        let mode = modes::find(&self.mode)?;
        let mut setup = rules::preset(
            mode,
            self.rules.as_deref().unwrap_or(mode.default_preset),
            self.seed,
        )?;
        if let Some(name) = &self.level {
            setup.keep_to(level::named(mode, name)?);
        }
        Ok(setup.with_players(self.players))
    }
}

/// A game with no window, which goes on only when it is stepped. A tick is 1/60 s.
///
/// A clone is a game of its own, so a bot can try moves on it.
#[derive(Clone)]
pub struct Game {
    pub(super) game: play::Game,
    bots: Vec<Bot>,
    commands: Vec<sim::Command>,
}

impl std::fmt::Debug for Game {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (setup, status) = (self.game.setup(), self.game.status());
        let mut out = out.debug_struct("Game");
        out.field("mode", &setup.mode.name)
            .field("seed", &setup.seed);
        out.field("status", &status).finish_non_exhaustive()
    }
}

impl Game {
    /// The names of the modes.
    pub fn modes() -> impl Iterator<Item = &'static str> {
        modes::MODES.iter().map(|mode| mode.name)
    }

    /// Begins the choices for a game of this mode.
    pub fn builder(mode: &str) -> GameBuilder {
        GameBuilder {
            mode: mode.to_owned(),
            seed: 0,
            rules: None,
            level: None,
            players: 1,
        }
    }

    /// Plays one tick, or nothing once the game has ended. Fails unless there is one command for
    /// each player, after 10,000,000 ticks, and when memory runs out.
    pub fn step(&mut self, commands: &[Command]) -> Result<(), Error> {
        if commands.len() != self.bots.len() {
            return Err(Error(format!(
                "{} commands were given for {} players",
                commands.len(),
                self.bots.len()
            )));
        }
        if self.ticks() == MAX_TICKS {
            return Err(Error(format!("a game lasts at most {MAX_TICKS} ticks")));
        }
        self.commands.clear();
        self.commands.extend(commands.iter().map(Command::packed));
        self.game.step(&self.commands);
        self.game.check_memory().map_err(Error::of)
    }

    /// What the built-in bot would hold in the next tick, or `None` if there is no such player.
    /// It keeps its plans from call to call, so ask once a tick.
    pub fn bot_command(&mut self, player: usize) -> Option<Command> {
        Some(Command::unpacked(
            self.bots.get_mut(player)?.command(self.game.mode()),
        ))
    }

    /// How many have been played.
    pub fn ticks(&self) -> u32 {
        self.game.status().ticks
    }

    /// The score so far.
    pub fn score(&self) -> u64 {
        self.game.status().score
    }

    /// Whether it has ended, and how.
    pub fn outcome(&self) -> Outcome {
        match self.game.status().outcome {
            modes::Outcome::Playing => Outcome::Playing,
            modes::Outcome::Won => Outcome::Won,
            modes::Outcome::Lost => Outcome::Lost,
        }
    }

    /// Everyone in the game, bots included.
    pub fn players(&self) -> Vec<Player> {
        let players = (0..).map_while(|seat| self.game.mode().player(seat));
        let player = |player: modes::PlayerReport| Player {
            pos: player.pos.into(),
            facing: player.facing.into(),
            battery: player.battery,
            lives: player.lives,
            beam: player.beam.map(|beam| beam.0.map(Into::into)),
        };
        players.map(player).collect()
    }

    /// The common boos, or in `maze` the ghosts.
    pub fn boos(&self) -> Vec<Boo> {
        let boos = self.game.mode().boos().into_iter();
        boos.map(|boo| Boo {
            pos: boo.pos.into(),
            lit: boo.lit,
        })
        .collect()
    }

    /// The level being played. Survival has none.
    pub fn map(&self) -> Option<Map> {
        self.game.mode().map().map(Map)
    }

    /// The object that `boo run --json` prints, which has each mode's own fields too.
    pub fn json(&self) -> String {
        serde_json::to_string(&self.game.mode().report()).expect("a report is plain data")
    }

    /// The game so far as a file for `boo replay`, marked as a bot's.
    pub fn replay(&self) -> Vec<u8> {
        Replay {
            by_bot: true,
            ..self.game.replay()
        }
        .to_bytes()
    }
}
