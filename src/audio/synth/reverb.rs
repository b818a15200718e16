//! The mansion's halls: delay lines that feed back into each other, losing treble on each trip.
//! Every line is longer than a block, so a whole block goes through each step at once.

use super::{BLOCK, Bus, Rate};

/// In no simple ratio, so that their echoes don't pile up into a pitch.
const ECHO_MS: [f32; 8] = [23.3, 29.3, 37.3, 43.1, 53.9, 61.3, 71.9, 83.9];
const SMEAR_MS: [f32; 3] = [3.7, 7.9, 12.7];
const SMEAR: f32 = 0.6;
/// The time to fall by 60 dB.
const DECAY_S: f32 = 1.7;
const GAIN: f32 = 0.26;
/// Keeps a dying tail out of the subnormal numbers, which are slow.
const FLOOR: f32 = 1e-15;

pub struct Reverb {
    smears: [Delay; SMEAR_MS.len()],
    echoes: [Echo; ECHO_MS.len()],
}

struct Echo {
    delay: Delay,
    feedback: f32,
    last_samples: [f32; 2],
}

impl Echo {
    /// What comes back, a little quieter and duller.
    fn returning(&mut self) -> [f32; BLOCK] {
        let mut samples = [0.0; BLOCK + 2];
        samples[..2].copy_from_slice(&self.last_samples);
        samples[2..].copy_from_slice(&self.delay.oldest());
        self.last_samples = [samples[BLOCK], samples[BLOCK + 1]];
        let scale = self.feedback / 3.0;
        std::array::from_fn(|frame| {
            scale * (samples[frame] + samples[frame + 1] + samples[frame + 2])
        })
    }
}

impl Reverb {
    pub fn new(rate: Rate) -> Self {
        Self {
            smears: SMEAR_MS.map(|ms| Delay::new(ms, rate)),
            echoes: ECHO_MS.map(|ms| Echo {
                delay: Delay::new(ms, rate),
                feedback: libm::powf(0.001, ms / 1000.0 / DECAY_S),
                last_samples: [0.0; 2],
            }),
        }
    }

    pub fn add_to(&mut self, bus: &mut Bus) {
        let mut input = bus.to_reverb.map(|sample| GAIN * sample + FLOOR);
        for smear in &mut self.smears {
            let delayed = smear.oldest();
            let fed = std::array::from_fn(|frame| input[frame] + SMEAR * delayed[frame]);
            input = std::array::from_fn(|frame| delayed[frame] - SMEAR * fed[frame]);
            smear.push(&fed);
        }

        let returns = self.echoes.each_mut().map(Echo::returning);
        // A Householder reflection: each line feeds all the others, and no energy is added.
        let share = 2.0 / ECHO_MS.len() as f32;
        for (index, samples) in returns.iter().enumerate() {
            let side = if index % 2 == 0 {
                &mut bus.left
            } else {
                &mut bus.right
            };
            let sign = if index % 4 < 2 { 1.0 } else { -1.0 };
            for frame in 0..BLOCK {
                input[frame] -= share * samples[frame];
                side[frame] += sign * samples[frame];
            }
        }
        for (echo, samples) in self.echoes.iter_mut().zip(&returns) {
            let fed = std::array::from_fn(|frame| samples[frame] + input[frame]);
            echo.delay.push(&fed);
        }
    }
}

struct Delay {
    ring: Vec<f32>,
    cursor: usize,
}

impl Delay {
    fn new(ms: f32, rate: Rate) -> Self {
        let frames = (ms / 1000.0 * rate.frames_per_s) as usize;
        Self {
            ring: vec![0.0; frames.max(BLOCK)],
            cursor: 0,
        }
    }

    fn frames_before_wrap(&self) -> usize {
        BLOCK.min(self.ring.len() - self.cursor)
    }

    fn oldest(&self) -> [f32; BLOCK] {
        let split = self.frames_before_wrap();
        let mut samples = [0.0; BLOCK];
        samples[..split].copy_from_slice(&self.ring[self.cursor..][..split]);
        samples[split..].copy_from_slice(&self.ring[..BLOCK - split]);
        samples
    }

    /// Replaces the oldest block.
    fn push(&mut self, samples: &[f32; BLOCK]) {
        let split = self.frames_before_wrap();
        self.ring[self.cursor..][..split].copy_from_slice(&samples[..split]);
        self.ring[..BLOCK - split].copy_from_slice(&samples[split..]);
        self.cursor = (self.cursor + BLOCK) % self.ring.len();
    }
}
