//! The swarm of `boo stress`: survival's own tick and scene, except that Mario cannot be caught
//! and banished boos come back, so their number holds.

use super::{game::Survival, rules, scene};
use crate::{
    modes::{
        BooReport, Mind, Mode, ModeInfo, Observable, PlayerReport, Preset, Report, Status, Summary,
    },
    scene::{Scene, Viewport},
    sim::{Ambience, Buttons, COMPASS, Command, Scratch},
};

pub const INFO: ModeInfo = ModeInfo {
    name: "stress",
    presets: &[Preset {
        name: "stress",
        blurb: "The swarm wheels around Mario",
        toml: include_str!("../../../assets/rules/stress.toml"),
    }],
    default_preset: "stress",
    base_rules: &[rules::VERSION_1],
    start: |setup| Ok(Box::new(Stress(Survival::new(setup)?))),
    ..super::INFO
};

/// Thin enough to see the whole swarm.
const AMBIENT: f32 = 3.2;
/// The bot's tour is a stretched octagon: ticks along each compass direction.
const TOUR_TICKS: [u32; 8] = [110, 36, 24, 36, 110, 36, 24, 36];

#[derive(Clone)]
struct Stress(Survival);

impl Mode for Stress {
    fn step(&mut self, commands: &[Command], scratch: &mut Scratch) {
        let game = &mut self.0;
        game.ticks = game.ticks.wrapping_add(1);
        game.mario.step(commands[0], &game.rules, scratch);
        game.hunt(scratch);
    }

    fn scene<'a>(&'a self, scene: &mut Scene<'a>) {
        scene::draw(&self.0, scene);
        scene.lighting.ambient = AMBIENT;
    }

    fn camera(&self, seat: usize, viewport: &Viewport) -> glam::IVec2 {
        self.0.camera(seat, viewport)
    }

    fn bot(&self, _player: usize, _mind: &mut Mind) -> Command {
        // He starts in the middle, so he first walks up to the middle of the tour's top side.
        let climb = TOUR_TICKS[1] * 7 / 10 + TOUR_TICKS[2] / 2;
        let Some(touring) = self.0.ticks.checked_sub(climb) else {
            return Command::keys([0, -1], Buttons::LIGHT);
        };
        let mut left = (touring + TOUR_TICKS[0] / 2) % TOUR_TICKS.iter().sum::<u32>();
        let mut side = 0;
        while left >= TOUR_TICKS[side] {
            left -= TOUR_TICKS[side];
            side += 1;
        }
        Command::keys(COMPASS[side], Buttons::LIGHT)
    }

    fn hash(&self) -> String {
        self.0.hash()
    }
}

impl Observable for Stress {
    fn player(&self, seat: usize) -> Option<PlayerReport> {
        self.0.player(seat)
    }

    fn boos(&self) -> Vec<BooReport> {
        self.0.boos()
    }

    fn status(&self) -> Status {
        self.0.status()
    }

    fn summary(&self) -> Summary {
        self.0.summary()
    }

    fn ambience(&self) -> Ambience {
        self.0.ambience()
    }

    fn report(&self) -> Report {
        self.0.report()
    }
}
