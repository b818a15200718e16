//! Frames drawn with and without each of the renderer's shortcuts.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::{
    cli::setup_from,
    platform::GraphicsChoice,
    play::{
        Bot, Game,
        stress::{Load, StressScene, Trial},
    },
    render::{Gpu, Offscreen, Quality, RenderOptions, Shortcuts},
    scene::{Art, ArtOptions, Moment, Scene, Viewport},
    words,
};

/// One moment of a game, to be drawn over and over.
pub struct FrozenFrame {
    game: Game,
    art: Art,
    quality: Quality,
    offscreen: Offscreen,
    pub adapter: String,
}

impl FrozenFrame {
    /// `what` is a mode with any arguments, or a number of boos for the stress test.
    pub fn new(what: &str, quality: &str) -> Result<Self> {
        let mut game = match what.parse() {
            Ok(boos) => Trial::start(Load::new(StressScene::Swarm, boos, true), 1)?.game,
            Err(_) => Game::start(setup_from(&Vec::from_iter(
                what.split(' ').chain(["--seed", "1"]),
            ))?)?,
        };
        let mut bot = Bot::new(0);
        while game.status().ticks < 300 || !(game.mode().ambience().light_on || game.is_over()) {
            game.step(&[bot.command(game.mode())]);
        }
        let instance = GraphicsChoice::default().headless_instance();
        let mut gpu = pollster::block_on(Gpu::open(&instance, None, None))?;
        // So that a GPU shows what the shortcuts that it never takes would do for it.
        gpu.summary.software = true;
        Ok(Self {
            adapter: gpu.summary.adapter.clone(),
            offscreen: Offscreen::new(gpu, Viewport::usual().screen)?,
            quality: words::one_of(quality, &Quality::NAMES)?,
            art: Art::new(&ArtOptions::default()),
            game,
        })
    }

    /// Until the GPU has finished, with every shortcut but those named.
    pub fn draw_without(&mut self, names: &[&str]) -> Result<Duration> {
        let mut options = RenderOptions::at(self.quality);
        for name in names {
            let shortcut = words::one_of(name, &Shortcuts::NAMES)?;
            options.shortcuts = options.shortcuts.with(shortcut, false);
        }
        let mut scene = Scene::new(&self.art, Viewport::usual(), Moment::LATEST_TICK);
        self.game.draw(&mut scene);
        // Lightning is rare, and would turn two of them off.
        scene.lighting.lightning = 0.0;
        let start = Instant::now();
        self.offscreen.draw(&scene, &options)?;
        Ok(start.elapsed())
    }
}

pub fn shortcut_names() -> Vec<&'static str> {
    Shortcuts::NAMES.iter().map(|(name, _)| *name).collect()
}
