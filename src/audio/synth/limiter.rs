//! The last stage of the mix: no rumble below hearing, and no sample above the ceiling.
//!
//! It holds each block back until it has seen the next. The gain is then already down when a peak
//! arrives, so nothing is clipped or distorted.

use std::f32::consts::TAU;

use super::{BLOCK, Bus, Fader, Frame, Rate};

const CEILING: f32 = 0.95;
const RECOVERY_S: f32 = 0.4;
const LOWEST_HZ: f32 = 25.0;

pub struct Limiter {
    held: [Frame; BLOCK],
    held_safe_gain: f32,
    gain: Fader,
    rumble: Frame,
    rumble_follows: f32,
}

impl Limiter {
    pub fn new(rate: Rate) -> Self {
        Self {
            held: [[0.0; 2]; BLOCK],
            held_safe_gain: 1.0,
            gain: Fader::new(1.0, RECOVERY_S, rate.block_s, rate),
            rumble: [0.0; 2],
            rumble_follows: (TAU * LOWEST_HZ / rate.frames_per_s).min(1.0),
        }
    }

    pub fn limit(&mut self, bus: &Bus) -> [Frame; BLOCK] {
        let mut peak = CEILING;
        let next = std::array::from_fn(|frame| {
            let mut samples = [bus.left[frame], bus.right[frame]];
            for (sample, rumble) in samples.iter_mut().zip(&mut self.rumble) {
                *rumble += (*sample - *rumble) * self.rumble_follows;
                *sample -= *rumble;
                peak = peak.max(sample.abs());
            }
            samples
        });
        let next_safe_gain = CEILING / peak;
        let gain = self.gain.toward(self.held_safe_gain.min(next_safe_gain));
        let held = std::mem::replace(&mut self.held, next);
        self.held_safe_gain = next_safe_gain;
        std::array::from_fn(|frame| held[frame].map(|sample| sample * gain.at(frame)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::synth::Noise;

    #[test]
    fn sudden_peaks_stay_under_the_ceiling() {
        let mut limiter = Limiter::new(Rate::new(48_000));
        let mut noise = Noise::default();
        for level in [0.1, 50.0, 0.1, 0.1, 3.0, 900.0, 0.0, 0.0] {
            let bus = Bus {
                left: std::array::from_fn(|_| level * noise.sample()),
                ..Bus::default()
            };
            let frames = limiter.limit(&bus);
            assert!(frames.iter().all(|[left, _]| left.abs() < CEILING + 0.001));
        }
    }
}
