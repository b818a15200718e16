//! The bot's moves: short runs, waits and whole jumps, each played until he stands again.

use crate::{
    modes::rooftops::{
        cues,
        world::{Phase, World},
    },
    sim::{Buttons, Command, Scratch},
};

/// A move that is still in the air after this long ends there.
const LONGEST_TICKS: u32 = 90;

#[derive(Clone, Copy, Debug)]
pub enum Gait {
    Wait(u32),
    /// For up to this long, stopping at an edge.
    Run(u32),
    /// Jump is held for `hold` ticks, and the direction from the tick `from` until the tick `to`.
    /// After that he brakes.
    Jump {
        hold: u32,
        from: u32,
        to: u32,
    },
    Duck,
}

const fn jump(hold: u32, from: u32, to: u32) -> Gait {
    Gait::Jump { hold, from, to }
}

const ALL_THE_WAY: u32 = LONGEST_TICKS;
const ONWARD: [Gait; 10] = [
    Gait::Run(48),
    Gait::Run(14),
    Gait::Run(5),
    jump(ALL_THE_WAY, 0, ALL_THE_WAY),
    jump(ALL_THE_WAY, 0, 30),
    jump(ALL_THE_WAY, 0, 16),
    jump(ALL_THE_WAY, 14, ALL_THE_WAY),
    jump(12, 0, ALL_THE_WAY),
    jump(12, 0, 14),
    jump(3, 0, ALL_THE_WAY),
];
const ON_THE_SPOT: [Gait; 5] = [
    Gait::Wait(12),
    Gait::Wait(40),
    Gait::Wait(LONGEST_TICKS),
    Gait::Duck,
    jump(ALL_THE_WAY, 0, 0),
];

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub gait: Gait,
    /// 1 for right and -1 for left.
    way: i8,
    shines: bool,
}

impl Move {
    pub fn all(may_shine: bool) -> impl Iterator<Item = Self> {
        let onward = [1, -1]
            .into_iter()
            .flat_map(|way| ONWARD.map(|gait| (gait, way)));
        let unlit = onward.chain(ON_THE_SPOT.map(|gait| (gait, 0)));
        unlit.flat_map(move |(gait, way)| {
            [true, false]
                .into_iter()
                .skip(usize::from(!may_shine))
                .map(move |shines| Self { gait, way, shines })
        })
    }

    fn command(self, tick: u32, world: &World) -> Command {
        let speed = world.mario.body.velocity.x;
        let brake = if speed.abs() > 30.0 {
            -speed.signum() as i8
        } else {
            0
        };
        let (across, down, jumps, is_braking) = match self.gait {
            Gait::Wait(_) => (0, 0, false, false),
            Gait::Duck => (0, 1, false, false),
            Gait::Run(_) => (self.way, 0, false, false),
            Gait::Jump { hold, to, .. } if tick >= to => (brake, 0, tick < hold, true),
            Gait::Jump { hold, from, .. } => {
                (self.way * i8::from(tick >= from), 0, tick < hold, false)
            }
        };
        // He lets go on the way down, so that the next jump is a new press.
        let is_falling = world.mario.body.velocity.y > 100.0;
        let buttons = Buttons::NONE
            .with(
                Buttons::ACTION,
                jumps && !is_falling && (tick == 0 || !world.mario.is_standing()),
            )
            .with(Buttons::LIGHT, self.shines)
            .with(Buttons::LOCK, is_braking);
        Command::keys([across, down], buttons)
    }

    /// Plays it, and gives each command to `press`.
    pub fn play(self, world: &mut World, scratch: &mut Scratch, mut press: impl FnMut(Command)) {
        for tick in 0.. {
            let command = self.command(tick, world);
            scratch.events.clear();
            world.step(command, scratch);
            press(command);
            let is_over = match world.phase {
                Phase::Running => self.ends(tick + 1, world, scratch),
                Phase::Entering(_) | Phase::Emerging => false,
                _ => true,
            };
            if is_over {
                return;
            }
        }
    }

    fn ends(self, ticks: u32, world: &World, scratch: &Scratch) -> bool {
        let has_bounced = scratch
            .events
            .iter()
            .any(|event| matches!(event.cue, cues::STOMPED | cues::CRACKED));
        let has_done_its_part = match self.gait {
            Gait::Wait(length) => ticks >= length,
            Gait::Run(length) => {
                ticks >= length || (ticks > 5 && world.is_at_an_edge(self.way.into()))
            }
            Gait::Duck => ticks >= 8,
            Gait::Jump { .. } => true,
        };
        has_bounced || ticks >= LONGEST_TICKS || (has_done_its_part && world.mario.is_standing())
    }
}
