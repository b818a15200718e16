//! Where a block's sounds are summed.

use super::{BLOCK, Frame, Ramp};

pub struct Bus {
    pub left: [f32; BLOCK],
    pub right: [f32; BLOCK],
    pub to_reverb: [f32; BLOCK],
    pub in_use: bool,
}

impl Default for Bus {
    fn default() -> Self {
        Self {
            left: [0.0; BLOCK],
            right: [0.0; BLOCK],
            to_reverb: [0.0; BLOCK],
            in_use: false,
        }
    }
}

impl Bus {
    pub fn add(&mut self, samples: &[f32; BLOCK], gain: Ramp, [left, right]: Frame, reverb: f32) {
        self.in_use = true;
        for (frame, sample) in samples.iter().enumerate() {
            let sample = sample * gain.at(frame);
            self.left[frame] += sample * left;
            self.right[frame] += sample * right;
            self.to_reverb[frame] += sample * reverb;
        }
    }
}
