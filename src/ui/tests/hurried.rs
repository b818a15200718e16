//! A real mode that gets through its levels in no time and wins, whatever is pressed.

use glam::IVec2;

use crate::{
    modes::{
        self, BooReport, LevelInfo, Mind, Mode, ModeInfo, Observable, Outcome, PlayerReport,
        Report, Status, Summary,
    },
    scene::{Scene, Viewport},
    sim::{Ambience, Command, Scratch},
};

pub const LEVEL_TICKS: u32 = 10;
const GAME_TICKS: u32 = 25;

pub fn hurried(mode: &ModeInfo) -> &'static ModeInfo {
    Box::leak(Box::new(ModeInfo {
        levels: mode.levels.as_ref().map(|levels| LevelInfo { ..*levels }),
        start: |setup| {
            Ok(Box::new(Hurried((modes::find(setup.mode.name)?.start)(
                setup,
            )?)))
        },
        ..*mode
    }))
}

#[derive(Clone)]
struct Hurried(Box<dyn Mode>);

impl Mode for Hurried {
    fn step(&mut self, commands: &[Command], scratch: &mut Scratch) {
        self.0.step(commands, scratch);
    }

    fn scene<'a>(&'a self, scene: &mut Scene<'a>) {
        self.0.scene(scene);
    }

    fn camera(&self, seat: usize, viewport: &Viewport) -> IVec2 {
        self.0.camera(seat, viewport)
    }

    fn bot(&self, player: usize, mind: &mut Mind) -> Command {
        self.0.bot(player, mind)
    }

    fn hash(&self) -> String {
        self.0.hash()
    }
}

impl Observable for Hurried {
    fn player(&self, seat: usize) -> Option<PlayerReport> {
        self.0.player(seat)
    }

    fn boos(&self) -> Vec<BooReport> {
        self.0.boos()
    }

    fn status(&self) -> Status {
        let status = self.0.status();
        Status {
            outcome: match status.ticks < GAME_TICKS {
                true => Outcome::Playing,
                false => Outcome::Won,
            },
            score: 1200,
            level: status.level + usize::from(status.ticks / LEVEL_TICKS == 1),
            ..status
        }
    }

    fn summary(&self) -> Summary {
        Summary {
            heading: "Done",
            ..self.0.summary()
        }
    }

    fn ambience(&self) -> Ambience {
        self.0.ambience()
    }

    fn report(&self) -> Report {
        self.0.report()
    }
}
