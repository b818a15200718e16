//! A small synthesiser. It works in blocks: envelopes, pitches and fades are worked out once per
//! block and ramped across it, which leaves only cheap arithmetic for each sample.

mod bus;
mod fader;
mod filter;
mod limiter;
mod patch;
mod reverb;
mod voice;
mod voices;
mod wave;

pub use bus::Bus;
pub use fader::{Fader, Ramp};
pub use limiter::Limiter;
pub use patch::{Note, Patch};
pub use reverb::Reverb;
pub use voices::Voices;
pub use wave::{Noise, Wave, sine};

/// Frames in a block: 1.3 ms at 48 kHz.
pub const BLOCK: usize = 64;

/// A left and a right sample.
pub type Frame = [f32; 2];

/// A whole cycle of an oscillator's phase, which wraps around as a `u32` does.
const CYCLE: f32 = (1_u64 << 32) as f32;

#[derive(Clone, Copy)]
pub struct Rate {
    pub frames_per_s: f32,
    pub block_s: f32,
}

impl Rate {
    pub fn new(frames_per_s: u32) -> Self {
        let frames_per_s = frames_per_s.max(1) as f32;
        Self {
            frames_per_s,
            block_s: BLOCK as f32 / frames_per_s,
        }
    }

    /// How far an oscillator's phase moves in a frame.
    pub fn phase_step(self, hz: f32) -> u32 {
        ((hz / self.frames_per_s).min(0.49) * CYCLE) as u32
    }
}

/// The ratio of two pitches this far apart.
pub fn semitones(count: f32) -> f32 {
    libm::exp2f(count / 12.0)
}
