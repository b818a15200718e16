//! The torch's hum, which sags and wavers as the battery runs low.

use super::synth::{BLOCK, Bus, Fader, Ramp, Rate, Wave, semitones, sine};

/// D3, the score's keynote, so that only a failing torch is out of tune.
const PITCH_HZ: f32 = 146.83;
const HARMONICS: [f32; 9] = [1.0, 0.6, 0.45, 0.2, 0.0, 0.14, 0.0, 0.07, 0.03];
const GAIN: f32 = 0.025;
const SAGS_BELOW_BATTERY: f32 = 0.4;
const DEEPEST_SAG_SEMITONES: f32 = 5.0;
const WAVER_HZ: f32 = 9.0;
const FULL_WAVER: f32 = 0.06;
const FLAT_WAVER: f32 = 0.45;

pub struct Hum {
    rate: Rate,
    wave: Wave,
    level: Fader,
    sag: Fader,
    phase: u32,
    waver_turns: f32,
}

impl Hum {
    pub fn new(rate: Rate) -> Self {
        Self {
            rate,
            wave: Wave::from(HARMONICS.to_vec()),
            level: Fader::new(0.0, 0.04, 0.08, rate),
            sag: Fader::new(0.0, 0.2, 0.2, rate),
            phase: 0,
            waver_turns: 0.0,
        }
    }

    pub fn mix_into(&mut self, bus: &mut Bus, gain: Ramp, lit: bool, battery: f32) {
        let gain = gain * self.level.toward(f32::from(lit));
        let sag = (1.0 - battery / SAGS_BELOW_BATTERY).max(0.0);
        let sag = self.sag.toward(sag);
        if gain.is_zero() {
            return;
        }
        let waver = |sag: f32, turns: f32| {
            GAIN * (1.0 + (FULL_WAVER + (FLAT_WAVER - FULL_WAVER) * sag) * sine(turns))
        };
        let from = waver(sag.from, self.waver_turns);
        self.waver_turns = (self.waver_turns + WAVER_HZ * self.rate.block_s).fract();
        let to = waver(sag.to, self.waver_turns);

        let pitch_hz = PITCH_HZ * semitones(-DEEPEST_SAG_SEMITONES * sag.to);
        let step = self.rate.phase_step(pitch_hz);
        let samples: [f32; BLOCK] = std::array::from_fn(|_| {
            self.phase = self.phase.wrapping_add(step);
            self.wave.at(self.phase)
        });
        bus.add(&samples, gain * Ramp { from, to }, [1.0, 1.0], 0.0);
    }
}
