//! Mansion: a ten-minute night in a scrolling house, with walls and shadows, ghosts of many kinds,
//! upgrades, and a giant to beat before the dawn.

mod boos;
mod bot;
mod camera;
mod candles;
mod cues;
mod floor;
mod flow;
mod ghosts;
mod giant;
mod habits;
mod lights;
mod limits;
mod offer;
mod player;
mod report;
mod rules;
mod scene;
mod shared;
mod spawner;
#[cfg(test)]
mod tests;
mod upgrades;
mod wisps;

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{IVec2, Vec2};
use serde::Serialize;

use self::{
    camera::Camera, candles::Candles, floor::Floor, flow::Flow, ghosts::Ghost, giant::Giant,
    lights::Lights, offer::Offer, player::Player, rules::Rules, spawner::Spawner, upgrades::Kit,
    wisps::Wisps,
};
use super::{
    BooReport, Control, ControlScheme, LevelInfo, Limit, MapView, Mind, Mode, ModeInfo, Outcome,
    PlayerReport, Report, Sequence, Setup, Shared, Status, Summary, state_hash,
};
use crate::{
    scene::{Rect, Scene, Viewport},
    sim::{Ambience, Command, Random, Scratch, swarm::Swarm, ticks},
};

pub const INFO: ModeInfo = ModeInfo {
    name: "mansion",
    goal: "Last the night, grow stronger, and beat the giant.",
    behaviour_version: 1,
    max_players: MOST_PLAYERS,
    seats: 1,
    max_boos: 1_000_000,
    controls: ControlScheme {
        labels: &[
            (Control::Move, "Move"),
            (Control::Light, "Shine"),
            (Control::Aim, "Aim"),
            (Control::Action, "Strobe"),
            (Control::Fire, "Lantern"),
        ],
        touch_buttons: &[Control::Action, Control::Fire],
        ..ControlScheme::TWIN_STICK
    },
    scores_time: false,
    base_rules: rules::DUSK,
    presets: rules::PRESETS,
    default_preset: "dusk",
    presets_unlock: true,
    limits: &[limits::LIMITS, Limit::OF_BATTERY, Limit::OF_SWARM],
    levels: Some(LevelInfo {
        noun: "floor",
        sequence: Sequence::AnyOne,
        tile_px: floor::TILE_PX,
        check: floor::check,
    }),
    start: |setup| Ok(Box::new(Mansion::new(setup)?)),
};

const MOST_PLAYERS: usize = 4;
/// The small map shows the cells that have been this few steps from a player, and this near.
const EXPLORES_STEPS: u8 = 30;
const EXPLORES_PX: Vec2 = Vec2::new(560.0, 340.0);
const FRIENDS_APART_PX: f32 = 36.0;

#[derive(Clone, Serialize)]
pub struct Mansion {
    #[serde(skip)]
    rules: Arc<Rules>,
    #[serde(skip)]
    floor: Arc<Floor>,
    flow: Flow,
    seed: u64,
    ticks: u32,
    /// These stand still while an upgrade is being chosen.
    night_ticks: u32,
    outcome: Outcome,
    score: u64,
    banished: u64,
    random: Random,
    players: Vec<Player>,
    camera: Camera,
    kit: Kit,
    offer: Option<Offer>,
    lights: Lights,
    swarm: Swarm,
    ghosts: Vec<Ghost>,
    giant: Option<Giant>,
    spawner: Spawner,
    wisps: Wisps,
    candles: Candles,
    /// For each cell.
    explored: Vec<bool>,
}

impl Mansion {
    fn new(setup: &Setup) -> Result<Self> {
        let rules: Rules = setup.typed_rules()?;
        let level = setup.levels.first().context("there is no floor to play")?;
        let floor = Floor::new(Arc::clone(level))?;
        let (kit, mut random) = (Kit::new(&rules), Random::new(setup.seed));
        let player = |way: Vec2| {
            let pos = (0..8).fold(floor.start, |pos, _| {
                floor.walk(pos, way * FRIENDS_APART_PX / 8.0)
            });
            Player::new(pos, kit.hearts(&rules))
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
            players,
            kit,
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
            flow: Flow::default(),
            random,
            rules: Arc::new(rules),
            floor: Arc::new(floor),
        };
        game.explore();
        game.fill_with_boos(setup.boos)?;
        Ok(game)
    }

    fn step_night(&mut self, commands: &[Command], scratch: &mut Scratch) {
        self.night_ticks += 1;
        for (index, &command) in commands.iter().enumerate() {
            self.step_player(index, command, scratch);
        }
        self.camera.follow(&self.players);
        self.explore();
        self.lights
            .step(&self.players, &self.kit, &self.rules, self.beam_power());
        self.step_candles(scratch);
        self.spawn(scratch);
        self.step_boos(scratch);
        self.step_ghosts(scratch);
        self.step_giant(scratch);
        if self.outcome == Outcome::Playing && self.standing().next().is_none() {
            self.outcome = Outcome::Lost;
        }
        if self.outcome == Outcome::Playing {
            self.step_wisps(scratch);
        }
    }

    /// The bulb gets brighter, and the ghosts tougher.
    fn beam_power(&self) -> f32 {
        self.kit.brightness(&self.rules)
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

impl Mode for Mansion {
    fn step(&mut self, commands: &[Command], scratch: &mut Scratch) {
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

    fn scene<'a>(&'a self, scene: &mut Scene<'a>) {
        scene::draw(self, scene);
    }

    fn camera(&self, _seat: usize, viewport: &Viewport) -> IVec2 {
        viewport.camera(self.camera.focus, self.floor.level.size_px())
    }

    fn answers(&self, bounds: Rect) -> Vec<(Rect, Command)> {
        let cards = self.offer.as_ref().map_or(0, |offer| offer.cards.len());
        (0..cards)
            .map(|card| (scene::card_rect(card, cards, bounds), offer::choosing(card)))
            .collect()
    }

    fn bot(&self, player: usize, mind: &mut Mind) -> Command {
        bot::decide(self, player, mind)
    }

    fn player(&self, seat: usize) -> Option<PlayerReport> {
        report::player(self, seat)
    }

    fn leading_seat(&self) -> usize {
        self.players
            .iter()
            .position(Player::is_standing)
            .unwrap_or(0)
    }

    fn boos(&self) -> Vec<BooReport> {
        report::boos(self)
    }

    fn map(&self) -> Option<MapView> {
        Some(report::map(self))
    }

    fn status(&self) -> Status {
        Status {
            ticks: self.ticks,
            outcome: self.outcome,
            score: self.score,
            boos: self.swarm.len() + self.ghosts.len(),
            level: 0,
        }
    }

    fn summary(&self) -> Summary {
        report::summary(self)
    }

    fn ambience(&self) -> Ambience {
        report::ambience(self, 0)
    }

    fn hash(&self) -> String {
        state_hash(self)
    }

    fn report(&self) -> Report {
        report::report(self)
    }

    fn shared(&self) -> Option<&dyn Shared> {
        Some(self)
    }
}
