//! The state of a night in the mansion, and its tick. Each file beside this holds a part of the
//! state and the part of the tick that moves it.

mod boos;
mod build;
pub mod camera;
pub mod candles;
pub mod dawn;
mod evolved;
pub mod ghosts;
pub mod giant;
mod habits;
pub mod lights;
pub mod player;
mod sieve;
pub mod spawner;
pub mod wisps;

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{IVec2, Vec2};
use serde::Serialize;

use self::{
    build::Build, camera::Camera, candles::Candles, dawn::Dawn, ghosts::Ghost, giant::Giant,
    lights::Lights, player::Player, spawner::Spawner, wisps::Wisps,
};
use super::{floor::Floor, flow::FlowField, offer::Offer, rules::Rules, upgrades::Loadout};
use crate::{
    modes::{Outcome, Setup},
    sim::{Command, Random, Scratch, swarm::Swarm, ticks},
};

/// The small map shows the cells that have been this few steps from a player, and this near.
const EXPLORES_STEPS: u8 = 30;
const EXPLORES_PX: Vec2 = Vec2::new(560.0, 340.0);
const FRIENDS_APART_PX: f32 = 36.0;

#[derive(Clone, Serialize)]
pub struct Mansion {
    #[serde(skip)]
    pub rules: Arc<Rules>,
    #[serde(skip)]
    pub floor: Arc<Floor>,
    pub flow: FlowField,
    pub seed: u64,
    pub ticks: u32,
    /// These stand still while an upgrade is being chosen.
    pub night_ticks: u32,
    pub outcome: Outcome,
    pub score: u64,
    pub banished: u64,
    pub random: Random,
    pub players: Vec<Player>,
    /// It holds all the players, and the night goes by it.
    pub camera: Camera,
    /// By seat, in a room. They change only what is seen, but a room has a smaller dawn.
    #[serde(skip)]
    pub own_cameras: Vec<Camera>,
    pub loadout: Loadout,
    pub offer: Option<Offer>,
    pub lights: Lights,
    pub swarm: Swarm,
    pub ghosts: Vec<Ghost>,
    pub giant: Option<Giant>,
    pub spawner: Spawner,
    pub wisps: Wisps,
    pub candles: Candles,
    /// For each cell.
    pub explored: Vec<bool>,
    /// Rules of version 1 have neither of these, which then add nothing to the hash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build: Option<Build>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dawn: Option<Dawn>,
}

impl Mansion {
    pub fn new(setup: &Setup) -> Result<Self> {
        let rules: Rules = setup.typed_rules()?;
        let level = setup.levels.first().context("there is no floor to play")?;
        let floor = Floor::new(Arc::clone(level))?;
        let (loadout, mut random) = (Loadout::new(&rules), Random::new(setup.seed));
        let player = |way: Vec2| {
            let pos = (0..8).fold(floor.start, |pos, _| {
                floor.walk(pos, way * FRIENDS_APART_PX / 8.0)
            });
            Player::new(pos, loadout.hearts(&rules))
        };
        let ways = [Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::NEG_Y].into_iter();
        let players: Vec<Player> = ways.take(setup.players).map(player).collect();
        let mut game = Self {
            seed: setup.seed,
            ticks: 0,
            night_ticks: ticks(rules.night.begins_at_s),
            outcome: Outcome::Playing,
            score: 0,
            banished: 0,
            camera: Camera::on(&players),
            own_cameras: Vec::new(),
            players,
            loadout,
            offer: None,
            lights: Lights::new(),
            swarm: Swarm::new(level.size_px(), random.bits()),
            // A glutton splits in two, whether or not there is room for more.
            ghosts: Vec::with_capacity(3 * rules.spawns.max_ghosts as usize),
            giant: None,
            spawner: Spawner::new(),
            wisps: Wisps::new(),
            candles: Candles::new(&floor),
            explored: vec![false; level.size.element_product() as usize],
            build: None,
            dawn: None,
            flow: FlowField::default(),
            random,
            rules: Arc::new(rules),
            floor: Arc::new(floor),
        };
        game.begin_build();
        game.explore();
        game.fill_with_boos(setup.boos)?;
        Ok(game)
    }

    pub fn tick(&mut self, commands: &[Command], scratch: &mut Scratch) {
        if self.outcome != Outcome::Playing {
            return;
        }
        self.ticks += 1;
        match self.offer {
            Some(_) => self.step_offer(commands, scratch),
            None => self.step_night(commands, scratch),
        }
        for (player, &command) in self.players.iter_mut().zip(commands) {
            player.last_command = command;
        }
    }

    fn step_night(&mut self, commands: &[Command], scratch: &mut Scratch) {
        self.night_ticks += 1;
        for (index, &command) in commands.iter().enumerate() {
            self.step_player(index, command, scratch);
        }
        self.camera.follow(&self.players);
        for (camera, player) in self.own_cameras.iter_mut().zip(self.players.chunks(1)) {
            camera.follow(player);
        }
        self.explore();
        let power = self.beam_power();
        self.lights
            .step(&self.players, &self.loadout, &self.rules, power);
        self.add_evolved_lights(power, scratch);
        if let Some(dawn) = self.dawn {
            return self.step_dawn(dawn, scratch);
        }
        self.lights.settle();
        self.step_candles(scratch);
        self.spawn(scratch);
        self.step_boos(scratch);
        self.step_ghosts(scratch);
        self.step_giant(scratch);
        if self.outcome == Outcome::Won || self.dawn.is_some() {
            return;
        }
        if self.standing().next().is_none() {
            self.outcome = Outcome::Lost;
        } else {
            self.step_wisps(scratch);
        }
    }

    /// For the screen of one seat, or for one that all the players share.
    pub fn camera_of(&self, seat: Option<usize>) -> &Camera {
        let own = seat.and_then(|seat| self.own_cameras.get(seat));
        own.unwrap_or(&self.camera)
    }

    /// The bulb gets brighter, and the ghosts tougher.
    fn beam_power(&self) -> f32 {
        self.loadout.brightness(&self.rules) * self.polish()
            / (1.0 + self.rules.night.toughness_per_min * self.minutes())
    }

    fn explore(&mut self) {
        let standing = self.players.iter().filter(|player| player.is_standing());
        if self
            .flow
            .lead_to(&self.floor, standing.map(|player| player.body.pos))
        {
            let is_seen = |cell: &&IVec2| {
                (self.floor.level.centre_of(**cell) - self.camera.focus)
                    .abs()
                    .cmple(EXPLORES_PX)
                    .all()
            };
            let near = self
                .flow
                .between(&self.floor, 0, EXPLORES_STEPS)
                .iter()
                .filter(is_seen);
            near.filter_map(|&cell| self.floor.level.index_of(cell))
                .for_each(|index| self.explored[index] = true);
        }
    }
}
