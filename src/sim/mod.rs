//! What every mode's simulation shares. Nothing here knows a window, a clock or a file, and all
//! of it gives the same bits on every platform.

mod battery;
mod beam;
mod command;
mod event;
mod level;
mod level_art;
pub mod memory;
mod random;
pub mod swarm;
mod torch;
mod walker;
mod walls;

pub use battery::{Battery, BatteryRules};
pub use beam::{Beam, FlashlightRules};
pub use command::{Buttons, COMPASS, Command, compass_direction, compass_index};
pub use event::{Ambience, Cue, Event, Look, nearness};
pub use level::{
    CellProblem, Flip, Level, Object, Properties, Shape, Tile, TileLayer, cells_in, cells_within,
    index_within,
};
pub use level_art::{LevelArt, Picture, PictureFrame, Scenery};
pub use random::{Random, scramble};
pub use torch::Torch;
pub use walker::Walker;
pub use walls::{Wall, Walls};

pub const TICKS_PER_SECOND: u32 = 60;

/// The whole number of ticks nearest to a duration.
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

/// A rate per second as a step per tick.
pub fn per_tick(per_second: f32) -> f32 {
    per_second / TICKS_PER_SECOND as f32
}

/// What a tick needs beside the state: room to work in, and somewhere to say what happened.
/// It is kept from tick to tick so that a tick allocates nothing.
#[derive(Clone, Default)]
pub struct Scratch {
    pub events: Vec<Event>,
    pub swarm: swarm::SwarmScratch,
    /// Set by a tick that could not be played, and so has left the state as it was.
    pub out_of_memory: Option<memory::OutOfMemory>,
}

impl Scratch {
    /// With room for the events of a surge, for a game that runs in real time.
    pub fn roomy() -> Self {
        Self {
            events: Vec::with_capacity(2048),
            ..Self::default()
        }
    }

    pub fn cue(&mut self, cue: Cue, pos: glam::Vec2) {
        self.events.push(Event { cue, pos, count: 1 });
    }
}
