//! One strike of one part, while it sounds.

use super::{
    BLOCK, Bus, Frame, Noise, Note, Ramp, Rate,
    filter::{Filter, Pass},
    patch::{Contour, Part},
    semitones, sine,
    wave::SINE,
};

/// A decay ends 60 dB down, where it is shifted to reach exactly zero.
const DECAY_END: f32 = 0.001;
/// The rate at which noise has the level that a part asks for. At other rates the same noise is
/// spread over more or fewer hertz, and a filter passes less or more of it.
const NOISE_FRAMES_PER_S: f32 = 48_000.0;
/// Noise is cut off here, because a band-pass alone lets a tiring hiss through.
const HISS_HZ: f32 = 5000.0;

pub struct Voice {
    part: &'static Part,
    pitch: f32,
    gain: f32,
    sides: Frame,
    /// Negative while a delayed strike waits.
    age_s: f32,
    decays_at_s: f32,
    level: f32,
    phase: u32,
    dehiss: Filter,
    filter: Filter,
}

impl Voice {
    pub fn new(part: &'static Part, [delay_s, interval]: [f32; 2], note: &Note) -> Self {
        let pan = (note.pan + part.pan).clamp(-1.0, 1.0);
        let held_s = if part.sustains { note.length_s } else { 0.0 };
        Self {
            part,
            pitch: note.pitch * semitones(interval),
            gain: note.gain * part.gain,
            // Equal power wherever it is.
            sides: [(1.0 - pan).sqrt(), (1.0 + pan).sqrt()],
            age_s: -delay_s,
            decays_at_s: held_s.max(part.attack_s + part.hold_s),
            level: 0.0,
            phase: 0,
            dehiss: Filter::default(),
            filter: Filter::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.age_s >= self.life_s()
    }

    /// How much it would be missed.
    pub fn prominence(&self) -> f32 {
        if self.age_s < self.decays_at_s {
            self.gain
        } else {
            self.level
        }
    }

    /// `bend` multiplies the pitch.
    pub fn mix_into(
        &mut self,
        bus: &mut Bus,
        gain: Ramp,
        bend: f32,
        noise: &mut Noise,
        rate: Rate,
    ) {
        self.age_s += rate.block_s;
        if self.age_s <= 0.0 {
            return;
        }
        let part = self.part;
        let progress = self.age_s / part.glide_s.unwrap_or(self.life_s());
        let mut samples = match &part.pitch {
            Some(contour) => self.oscillate(contour.at(progress) * bend, rate),
            None => self.hiss(noise, rate),
        };
        if let Some((pass, contour)) = self.filtering() {
            let hz = contour.at(progress);
            self.filter
                .apply(&mut samples, pass, hz, part.resonance, rate);
        }
        let (from, to) = (self.level, self.gain * self.envelope() * self.tremolo());
        self.level = to;
        bus.add(&samples, gain * Ramp { from, to }, self.sides, part.reverb);
    }

    fn life_s(&self) -> f32 {
        self.decays_at_s + self.part.decay_s
    }

    fn oscillate(&mut self, pitch: f32, rate: Rate) -> [f32; BLOCK] {
        let vibrato = self.part.vibrato.map_or(1.0, |wobble| {
            semitones(wobble.depth * sine(wobble.hz * self.age_s))
        });
        let step = rate.phase_step(self.pitch * pitch * vibrato);
        let wave = self.part.harmonics.as_ref().unwrap_or(&SINE);
        let mut samples = [0.0; BLOCK];
        for sample in &mut samples {
            *sample = wave.at(self.phase);
            self.phase = self.phase.wrapping_add(step);
        }
        samples
    }

    fn hiss(&mut self, noise: &mut Noise, rate: Rate) -> [f32; BLOCK] {
        let scale = (rate.frames_per_s / NOISE_FRAMES_PER_S).sqrt();
        let mut samples = std::array::from_fn(|_| scale * noise.sample());
        self.dehiss
            .apply(&mut samples, Pass::Low, HISS_HZ, 0.7, rate);
        samples
    }

    fn filtering(&self) -> Option<(Pass, &'static Contour)> {
        let band = self.part.band_pass_hz.as_ref().map(|hz| (Pass::Band, hz));
        band.or(self.part.low_pass_hz.as_ref().map(|hz| (Pass::Low, hz)))
    }

    fn envelope(&self) -> f32 {
        if self.age_s < self.decays_at_s {
            let risen = (self.age_s / self.part.attack_s).min(1.0);
            risen * risen * (3.0 - 2.0 * risen)
        } else {
            let decayed = (self.age_s - self.decays_at_s) / self.part.decay_s;
            (libm::expf(libm::logf(DECAY_END) * decayed) - DECAY_END).max(0.0)
        }
    }

    fn tremolo(&self) -> f32 {
        self.part.tremolo.map_or(1.0, |wobble| {
            1.0 - wobble.depth * 0.5 * (1.0 - sine(wobble.hz * self.age_s))
        })
    }
}
