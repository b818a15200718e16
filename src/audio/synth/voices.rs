//! A fixed number of voices, so that playing never allocates and its cost has a ceiling.

use super::{Bus, Noise, Note, Ramp, Rate, voice::Voice};

pub struct Voices {
    voices: Vec<Voice>,
    limit: usize,
    noise: Noise,
    rate: Rate,
}

impl Voices {
    pub fn new(limit: usize, rate: Rate) -> Self {
        Self {
            voices: Vec::with_capacity(limit),
            limit,
            noise: Noise::default(),
            rate,
        }
    }

    /// With no voice free, the faintest gives way: the others mask its sudden end.
    pub fn play(&mut self, note: Note) {
        for part in note.patch {
            for &strike in &part.strikes {
                let voice = Voice::new(part, strike, &note);
                if self.voices.len() < self.limit {
                    self.voices.push(voice);
                } else if let Some(faintest) = self.faintest()
                    && faintest.prominence() < voice.prominence()
                {
                    *faintest = voice;
                }
            }
        }
    }

    /// `bend` multiplies every pitch. At zero gain the voices are dropped, and cost nothing.
    pub fn mix_into(&mut self, bus: &mut Bus, gain: Ramp, bend: f32) {
        if gain.is_zero() {
            self.stop();
        }
        self.voices.retain_mut(|voice| {
            voice.mix_into(bus, gain, bend, &mut self.noise, self.rate);
            !voice.is_over()
        });
    }

    pub fn stop(&mut self) {
        self.voices.clear();
    }

    #[cfg(test)]
    pub fn sounding(&self) -> usize {
        self.voices.len()
    }

    fn faintest(&mut self) -> Option<&mut Voice> {
        (self.voices.iter_mut()).min_by(|a, b| a.prominence().total_cmp(&b.prominence()))
    }
}
