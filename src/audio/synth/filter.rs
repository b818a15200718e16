//! A state-variable filter, which stays stable while its frequency sweeps.

use std::f32::consts::PI;

use super::{BLOCK, Rate};

#[derive(Clone, Copy)]
pub enum Pass {
    Low,
    Band,
}

#[derive(Default)]
pub struct Filter {
    band_state: f32,
    low_state: f32,
}

impl Filter {
    pub fn apply(&mut self, samples: &mut [f32; BLOCK], pass: Pass, hz: f32, q: f32, rate: Rate) {
        let slope = libm::tanf(PI * (hz / rate.frames_per_s).min(0.45));
        let damping = 1.0 / q;
        let keep = 1.0 / (1.0 + slope * (slope + damping));
        let (into_band, into_low) = (slope * keep, slope * slope * keep);
        for sample in samples {
            let input = *sample - self.low_state;
            let band = keep * self.band_state + into_band * input;
            let low = self.low_state + into_band * self.band_state + into_low * input;
            self.band_state = 2.0 * band - self.band_state;
            self.low_state = 2.0 * low - self.low_state;
            *sample = match pass {
                Pass::Low => low,
                Pass::Band => band * damping,
            };
        }
    }
}
