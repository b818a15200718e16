//! The flags of `boo stress`, and the test that they ask for.

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use glam::UVec2;

use crate::{
    cli::{
        game::{parse_boos, parse_seed, parse_threads},
        graphics::GraphicsArgs,
        picture::PictureArgs,
        profiling::ProfilingArgs,
    },
    platform::GraphicsChoice,
    play::stress::{Program, StressOptions, StressScene, machine},
    render::{Quality, View},
    words,
};

const HEADLESS_FRAMES: usize = 300;

#[derive(clap::Args)]
pub struct Args {
    /// What to load: swarm, fill, blend, vertex, upload, draws or lights [default: swarm]
    #[arg(long, value_name = "NAME", value_parser = |typed: &str| words::one_of(typed, &StressScene::NAMES))]
    scene: Option<StressScene>,
    /// Run every scene, each sized to the adapter, and print a table and a score
    #[arg(long, conflicts_with_all = ["scene", "boos", "ramp", "sim_only", "duration", "sprite_size"])]
    suite: bool,
    /// The scene's load [default: 100000 for the swarm; any other is sized to the adapter]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    boos: Option<String>,
    /// Frames to measure, after the warm-up [default: 300 with no window, or 0.4 s of a sized scene; a window stays open]
    #[arg(long, value_name = "N", value_parser = |typed: &str| words::count(typed, 1, StressOptions::MOST_FRAMES))]
    frames: Option<u64>,
    /// Burn in for this long, such as 90s or 30m, checking the picture each minute
    #[arg(long, value_name = "TIME", conflicts_with_all = ["frames", "ramp"], value_parser = StressOptions::parse_duration)]
    duration: Option<Duration>,
    /// Measure this many times, so that `boo compare` can tell noise from change [default: 1, and 8 for sized scenes]
    #[arg(long, value_name = "N", conflicts_with = "ramp", value_parser = |typed: &str| words::count(typed, 1, StressOptions::MOST_REPEATS))]
    repeat: Option<u64>,
    /// At the end, check that the adapter draws correctly; implies --headless, unless --fullscreen is given
    #[arg(long, conflicts_with = "sim_only")]
    verify: bool,
    /// Fill the screen, and draw at its resolution
    #[arg(long, conflicts_with_all = ["headless", "sim_only", "png", "capture", "size"])]
    fullscreen: bool,
    /// Find the largest swarm that holds 60 frames a second; it chooses --boos and --cull itself
    #[arg(long, conflicts_with = "sim_only")]
    ramp: bool,
    /// With on, boos that others hide are not drawn; with off, every boo goes to the GPU
    #[arg(long, value_name = "on|off", default_value = "on", value_parser = words::switch, action = clap::ArgAction::Set)]
    cull: bool,
    /// Run only the simulation, with no window and no GPU
    #[arg(long, conflicts_with = "png")]
    sim_only: bool,
    /// Threads for the simulation and the culling [default: one per core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = StressOptions::DEFAULT_SEED, value_parser = parse_seed)]
    seed: u64,
    /// Draw with no window and no overlay; --png implies this
    #[arg(long)]
    headless: bool,
    #[command(flatten)]
    graphics: GraphicsArgs,
    /// A boo's size in pixels [default: 28x24]
    #[arg(long, value_name = "WxH", value_parser = StressOptions::parse_sprite_size)]
    sprite_size: Option<UVec2>,
    /// Draw each boo as a speck of a sea, so that every one of a million shows; nothing is culled
    #[arg(long, conflicts_with_all = ["sprite_size", "sim_only", "ramp"])]
    sea: bool,
    /// Save the measurements as CSV: a row for each scene, step of a ramp or second of --duration
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Save the measurements as an SVG chart
    #[arg(long, value_name = "FILE")]
    pub chart: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub profiling: ProfilingArgs,
    #[command(flatten)]
    pub picture: PictureArgs,
}

impl Args {
    pub fn is_headless(&self) -> bool {
        self.headless
            || self.sim_only
            || self.picture.png.is_some()
            || self.profiling.capture.is_some()
            || (self.verify && !self.fullscreen)
    }

    pub fn options(&self) -> Result<StressOptions> {
        let scene = self.scene.unwrap_or_default();
        let is_for_swarm = self.picture.view != View::Final
            || self.ramp
            || self.sim_only
            || self.sea
            || self.sprite_size.is_some();
        ensure!(
            (scene == StressScene::Swarm && !self.suite) || !is_for_swarm,
            "--ramp, --sim-only, --sea, --sprite-size and --view are only for --scene swarm"
        );
        let usual = StressOptions::of(match (self.suite, self.ramp) {
            (true, _) => Program::Suite,
            (_, true) => Program::Ramp,
            _ => Program::Scene(scene),
        });
        let boos = self.boos.as_deref().map(|typed| {
            let boos = match scene {
                StressScene::Swarm => parse_boos(typed),
                _ => {
                    words::count(typed, 1, scene.info().most_boos as u64).map(|boos| boos as usize)
                }
            };
            boos.with_context(|| format!("invalid value {typed:?} for --boos"))
        });
        let boos = boos.transpose()?.or(usual.boos);
        let (is_headless, is_open) = (self.is_headless(), self.duration.is_none() && !self.ramp);
        let usual_frames = (is_headless && is_open && boos.is_some()).then_some(HEADLESS_FRAMES);
        let is_sized_by_itself = is_headless && is_open && boos.is_none() && self.frames.is_none();
        let usual_repeats = is_sized_by_itself.then_some(StressOptions::SIZED_REPEATS);
        Ok(StressOptions {
            boos,
            frames: self.frames.map(|frames| frames as usize).or(usual_frames),
            duration: self.duration,
            repeats: self
                .repeat
                .map(|repeats| repeats as usize)
                .or(usual_repeats),
            verify: self.verify,
            sim_only: self.sim_only,
            cull: self.cull && usual.cull && !self.sea,
            sea: self.sea,
            plain: self.picture.plain,
            seed: self.seed,
            quality: self.picture.quality.unwrap_or(Quality::Low),
            view: self.picture.view,
            sprite_size: self.sprite_size,
            picture: (is_headless || (usual.picture.is_some() && !self.fullscreen))
                .then(|| self.picture.size()),
            most_boos: machine::most_boos(!self.sim_only),
            ..usual
        })
    }

    pub fn graphics(&self, options: &StressOptions) -> GraphicsChoice {
        GraphicsChoice {
            window_size: self.picture.size.or(options.picture),
            ..self.graphics.choice()
        }
    }

    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }
}
