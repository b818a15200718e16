//! What the benchmarks, the fuzzers and the allocation tests need from inside the crate. It is no
//! part of the API, and may change.

mod load;
pub mod parsers;
mod shortcuts;
mod startup;

use anyhow::Result;
use fearless_simd::Level;

pub use load::LoadClient;
pub use shortcuts::{FrozenFrame, shortcut_names};
pub use startup::first_frames;

use crate::{
    files::{Replay, rules},
    modes::{MODES, STRESS},
    platform::GraphicsChoice,
    play::{
        Bot, Game, Headless,
        stress::{Load, StressScene, Trial},
    },
    render::{FrameCost, Quality, RenderOptions},
    scene::{Art, ArtOptions, Lamp, Moment, Rect, Scene, Viewport},
    sim::{Buttons, COMPASS, Command, Scratch, swarm::Engine},
    words,
};

/// Which code runs the swarm's rules.
#[derive(Clone, Copy, Debug)]
pub enum Code {
    /// The widest vectors that this processor has.
    Vectors,
    /// Vectors as wide as a browser's.
    Vectors128,
    /// The branch-free scalar reference, on one thread.
    Reference,
}

/// The whole tick of `boo stress`: bot, Mario, swarm, returning boos and effects.
pub struct StressTick(Trial);

impl StressTick {
    pub fn new(boos: usize, code: Code) -> Result<Self> {
        let mut trial = Trial::start(Load::new(StressScene::Swarm, boos, true), 1)?;
        trial.game.use_engine(match code {
            Code::Vectors => Engine::default(),
            Code::Vectors128 => Engine::Vector(narrow_level()),
            Code::Reference => Engine::Reference,
        });
        Ok(Self(trial))
    }

    pub fn tick(&mut self) {
        self.0.tick(None);
    }
}

/// The simulation alone, without the recording that grows beside a game.
pub fn bare_tick(boos: usize) -> Result<impl FnMut()> {
    let mut mode = rules::usual(STRESS, 1)?.with_boos(boos).start()?;
    let mut scratch = Scratch::default();
    Ok(move || {
        let direction = COMPASS[mode.status().ticks as usize / 20 % COMPASS.len()];
        scratch.events.clear();
        mode.step(&[Command::keys(direction, Buttons::LIGHT)], &mut scratch);
    })
}

/// The modes that take `--boos`.
pub fn modes_with_a_swarm() -> impl Iterator<Item = &'static str> {
    let modes = MODES.iter().filter(|mode| mode.max_boos > 0);
    modes.map(|mode| mode.name)
}

/// The same for a recorded game. The closure says whether there was a tick left.
pub fn bare_replay(file: &[u8]) -> Result<impl FnMut() -> bool + use<>> {
    let Replay { setup, tracks, .. } = Replay::from_bytes(file)?;
    let (mut mode, mut scratch, mut commands) = (setup.start()?, Scratch::roomy(), Vec::new());
    Ok(move || {
        let tick = mode.status().ticks;
        commands.clear();
        commands.extend(tracks.iter().filter_map(|track| track.at(tick)));
        scratch.events.clear();
        if !commands.is_empty() {
            mode.step(&commands, &mut scratch);
        }
        !commands.is_empty()
    })
}

/// A headless frame of `boo stress`: a tick and a picture, until the GPU has finished it.
pub struct StressFrame {
    trial: Trial,
    headless: Headless,
    options: RenderOptions,
}

impl StressFrame {
    pub fn new(boos: usize, quality: &str) -> Result<Self> {
        Ok(Self {
            trial: Trial::start(Load::new(StressScene::Swarm, boos, true), 1)?,
            headless: open_headless()?,
            options: RenderOptions::at(words::one_of(quality, &Quality::NAMES)?),
        })
    }

    pub fn adapter(&self) -> &str {
        &self.headless.adapter.adapter
    }

    pub fn run(&mut self) -> Result<()> {
        self.trial.tick(None);
        self.headless.draw(&self.trial.game, &self.options)?;
        Ok(())
    }
}

/// A game of any mode that the bot has played once, to be played again without the bot's cost.
pub struct RecordedGame {
    replay: Replay,
    game: Game,
    headless: Option<Headless>,
    lamps: Option<u32>,
    cost: FrameCost,
}

impl RecordedGame {
    /// `arguments` are those of `boo run`, such as `maze --seed 1`.
    pub fn new(arguments: &[&str], ticks: u32) -> Result<Self> {
        let mut bots: Vec<Bot> = (0..4).map(Bot::new).collect();
        Self::played(arguments, ticks, |game, player| {
            bots[player].command(game.mode())
        })
    }

    /// The same, with a player who holds the light and turns on the spot, an eighth in each second.
    pub fn turning_the_light(arguments: &[&str], ticks: u32) -> Result<Self> {
        Self::played(arguments, ticks, |game, _| Command {
            aim: COMPASS[game.status().ticks as usize / 60 % COMPASS.len()],
            ..Command::keys([0, 0], Buttons::LIGHT)
        })
    }

    /// The same, with players who stand and shine for the last second.
    pub fn holding_the_light(arguments: &[&str], ticks: u32) -> Result<Self> {
        Self::played(arguments, ticks, |game, _| {
            let is_last_second = game.status().ticks + 60 >= ticks;
            Command::keys([0, 0], Buttons::NONE.with(Buttons::LIGHT, is_last_second))
        })
    }

    fn played(
        arguments: &[&str],
        ticks: u32,
        mut command: impl FnMut(&Game, usize) -> Command,
    ) -> Result<Self> {
        let setup = crate::cli::setup_from(arguments)?;
        let mut game = Game::start(setup.clone())?;
        while !game.is_over() && game.status().ticks < ticks {
            let commands: Vec<Command> = (0..setup.players)
                .map(|player| command(&game, player))
                .collect();
            game.step(&commands);
        }
        Ok(Self {
            replay: game.replay(),
            game: Game::start(setup)?,
            headless: None,
            lamps: None,
            cost: FrameCost::default(),
        })
    }

    pub fn ticks(&self) -> u32 {
        self.replay.ticks()
    }

    /// Runs the next tick, and says whether there was one.
    pub fn tick(&mut self) -> bool {
        self.game.follow(&self.replay.tracks)
    }

    /// The boos in the latest tick's picture, and its beams.
    pub fn in_view(&self) -> (usize, usize) {
        let art = Art::new(&ArtOptions::default());
        let mut scene = Scene::new(&art, Viewport::usual(), Moment::LATEST_TICK);
        self.game.draw(&mut scene);
        let picture = Rect::new(scene.camera.as_vec2(), scene.viewport.picture.as_vec2());
        let boos = scene
            .any_swarm()
            .into_iter()
            .flat_map(|(view, _)| view.swarm.iter());
        (
            boos.filter(|boo| picture.contains(boo.pos)).count(),
            scene.lighting.all_beams().count(),
        )
    }

    pub fn boos(&self) -> usize {
        self.game.status().boos
    }

    /// The CPU's part of the latest picture, with no wait for the GPU.
    pub fn cpu_time(&self) -> std::time::Duration {
        self.cost.scene + self.cost.cull + self.cost.upload
    }

    pub fn rewind(&mut self) -> Result<()> {
        Game::start(self.replay.setup.clone()).map(|game| self.game = game)
    }

    /// From now on, the only lamps are this many of 150 px, spread over the picture.
    pub fn light_with(&mut self, lamps: u32) {
        self.lamps = Some(lamps);
    }

    /// Draws the latest tick at 1280x720, waits for the GPU, and returns the adapter's name.
    pub fn draw(&mut self, quality: &str) -> Result<&str> {
        let headless = match self.headless.take() {
            Some(headless) => headless,
            None => open_headless()?,
        };
        let headless = self.headless.insert(headless);
        let options = RenderOptions::at(words::one_of(quality, &Quality::NAMES)?);
        self.cost = headless.draw_with(&self.game, &options, |scene| {
            let Some(count) = self.lamps else { return };
            let lamp = |nth: u32| Lamp {
                // An even, patternless spread.
                pos: scene.camera.as_vec2()
                    + (0.5 + glam::vec2(0.754_877_7, 0.569_840_3) * nth as f32).fract()
                        * scene.viewport.picture.as_vec2(),
                radius_px: 150.0,
                colour: glam::Vec3::splat(0.2),
            };
            scene.lighting.lamps = (0..count).map(lamp).collect();
        })?;
        Ok(&headless.adapter.adapter)
    }
}

fn open_headless() -> Result<Headless> {
    let art = Art::new(&ArtOptions::default());
    Headless::open(&GraphicsChoice::default(), glam::uvec2(1280, 720), art)
}

pub fn widest_vectors() -> String {
    let level = format!("{:?}", Level::new());
    let name = level.split(['(', ' ']).next();
    name.unwrap_or_default().to_owned()
}

/// The best instruction set whose vectors are 128 bits wide.
fn narrow_level() -> Level {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(sse) = Level::new().as_sse4_2() {
        return Level::Sse4_2(sse);
    }
    Level::baseline()
}
