//! What a stress test is asked to do.

use std::time::Duration;

use anyhow::{Context, Result};
use glam::UVec2;

use super::{StressScene, machine, scenes::BOO_PX};
use crate::{
    render::{Quality, View},
    scene::{Art, ArtOptions},
    words,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    Scene(StressScene),
    /// The search for the largest swarm that holds 60 frames a second.
    Ramp,
    /// Every scene, and a score.
    Suite,
}

#[derive(Clone, Debug)]
pub struct StressOptions {
    pub program: Program,
    /// `None` sizes the scene to the adapter.
    pub boos: Option<usize>,
    /// Of each repeat, or of each step of a ramp. With no limit, a scene runs until it is stopped.
    pub frames: Option<usize>,
    /// Of each repeat.
    pub duration: Option<Duration>,
    pub repeats: Option<usize>,
    /// The picture is checked at the end.
    pub verify: bool,
    pub sim_only: bool,
    pub cull: bool,
    /// No shortcut is taken, whatever `cull` says.
    pub plain: bool,
    pub seed: u64,
    pub quality: Quality,
    pub view: View,
    pub sprite_size: Option<UVec2>,
    /// The swarm is drawn as a sea of specks, in place of sprites.
    pub sea: bool,
    /// The size that is drawn and reported, where that is not the screen's.
    pub picture: Option<UVec2>,
    /// As many as the memory at hand allows, unculled.
    pub most_boos: usize,
}

impl StressOptions {
    pub const DEFAULT_BOOS: usize = 100_000;
    pub const DEFAULT_SEED: u64 = 1;
    pub const DEFAULT_PICTURE: UVec2 = UVec2::new(1280, 720);
    pub const MOST_FRAMES: u64 = 10_000_000;
    pub const SIZED_REPEATS: usize = 8;
    pub const MOST_REPEATS: u64 = 100;
    pub const LONGEST_SECONDS: u32 = 7 * 24 * 3600;

    pub fn of(program: Program) -> Self {
        let is_swarm = matches!(program, Program::Scene(StressScene::Swarm) | Program::Ramp);
        Self {
            program,
            boos: is_swarm.then_some(Self::DEFAULT_BOOS),
            frames: None,
            duration: None,
            repeats: None,
            verify: false,
            sim_only: false,
            cull: is_swarm,
            plain: false,
            seed: Self::DEFAULT_SEED,
            quality: Quality::Low,
            view: View::Final,
            sprite_size: None,
            sea: false,
            picture: (!is_swarm).then_some(Self::DEFAULT_PICTURE),
            most_boos: machine::most_boos(true),
        }
    }

    /// The suite checks the picture too, since a score is worth nothing without it.
    pub fn from_menu(program: Program) -> Self {
        Self {
            verify: program == Program::Suite,
            ..Self::of(program)
        }
    }

    /// Whether it runs until it is stopped, and so may be played with.
    pub fn is_free_play(&self) -> bool {
        let has_an_end = self.frames.is_some() || self.duration.is_some() || self.repeats.is_some();
        matches!(self.program, Program::Scene(_)) && !has_an_end && !self.verify
    }

    /// `WxH`, or a width alone for a boo of the usual shape.
    pub fn parse_sprite_size(typed: &str) -> Result<UVec2> {
        let by_width = words::count(typed, 2, Art::LARGEST_BOO_PX.into()).map(|width| width as u32);
        let by_width =
            by_width.map(|width| UVec2::new(width, (width * BOO_PX.y).div_ceil(BOO_PX.x)));
        by_width.or_else(|_| words::size(typed, 1, Art::LARGEST_BOO_PX))
    }

    /// `90s`, `30m`, `1.5h`, or seconds alone.
    pub fn parse_duration(typed: &str) -> Result<Duration> {
        let typed = typed.trim().to_lowercase();
        let (number, unit) = typed.split_at(typed.find(char::is_alphabetic).unwrap_or(typed.len()));
        let units = [
            ("", 1.0),
            ("s", 1.0),
            ("m", 60.0),
            ("min", 60.0),
            ("h", 3600.0),
            ("d", 86_400.0),
        ];
        let seconds = number
            .trim()
            .parse::<f64>()
            .ok()
            .zip(words::one_of(unit, &units).ok());
        seconds
            .map(|(number, unit)| number * unit)
            .filter(|seconds| (1.0..=Self::LONGEST_SECONDS.into()).contains(seconds))
            .map(Duration::from_secs_f64)
            .context("it must be a time from 1s to 7d, such as 90s, 30m or 2h")
    }

    pub fn art(&self) -> Art {
        Art::new(&ArtOptions {
            boo_size: self.sprite_size,
            ..Default::default()
        })
    }
}
