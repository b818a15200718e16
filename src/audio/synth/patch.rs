//! How a sound is described in `assets/sounds/`. Effects and instruments share the format.

use serde::Deserialize;

use super::Wave;

/// A sound: parts that start together.
pub type Patch = Vec<Part>;

/// One playing of a patch.
#[derive(Clone, Copy)]
pub struct Note {
    pub patch: &'static Patch,
    /// Multiplies the parts' pitches. An instrument's parts hold ratios, and this is in hertz; an
    /// effect's parts hold hertz, and this is a ratio.
    pub pitch: f32,
    pub gain: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    /// How long the parts that sustain are held.
    pub length_s: f32,
}

impl Note {
    pub fn plain(patch: &'static Patch) -> Self {
        Self {
            patch,
            pitch: 1.0,
            gain: 1.0,
            pan: 0.0,
            length_s: 0.0,
        }
    }
}

/// One oscillator or noise, with its filter and envelope.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    pub gain: f32,
    /// Without a pitch, the part is noise.
    pub pitch: Option<Contour>,
    /// Without harmonics, a pitched part is a sine.
    pub harmonics: Option<Wave>,
    pub low_pass_hz: Option<Contour>,
    pub band_pass_hz: Option<Contour>,
    /// The filter's Q.
    pub resonance: f32,
    /// How long the contours take. Without it, they last as long as the part.
    pub glide_s: Option<f32>,
    pub attack_s: f32,
    pub hold_s: f32,
    /// Whether it also holds until the end of its note.
    pub sustains: bool,
    /// The time to fall by 60 dB.
    pub decay_s: f32,
    /// Its depth is in semitones.
    pub vibrato: Option<Wobble>,
    /// Its depth is the share of the gain that it takes away.
    pub tremolo: Option<Wobble>,
    /// Each strike plays the part once: `[delay in seconds, semitones up]`.
    pub strikes: Vec<[f32; 2]>,
    /// Added to the note's pan.
    pub pan: f32,
    pub reverb: f32,
}

impl Default for Part {
    fn default() -> Self {
        Self {
            gain: 1.0,
            pitch: None,
            harmonics: None,
            low_pass_hz: None,
            band_pass_hz: None,
            resonance: 0.7,
            glide_s: None,
            attack_s: 0.002,
            hold_s: 0.0,
            sustains: false,
            decay_s: 0.1,
            vibrato: None,
            tremolo: None,
            strikes: vec![[0.0, 0.0]],
            pan: 0.0,
            reverb: 0.2,
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wobble {
    pub hz: f32,
    pub depth: f32,
}

/// Frequencies to glide through at even intervals. They are kept in octaves, as the ear hears them.
#[derive(Deserialize)]
#[serde(try_from = "Vec<f32>")]
pub struct Contour(Vec<f32>);

impl TryFrom<Vec<f32>> for Contour {
    type Error = &'static str;

    fn try_from(points: Vec<f32>) -> Result<Self, Self::Error> {
        if !points.is_empty() && points.iter().all(|&point| point > 0.0) {
            Ok(Self(points.into_iter().map(libm::log2f).collect()))
        } else {
            Err("a contour needs one or more positive numbers")
        }
    }
}

impl Contour {
    /// `progress` runs from 0 to 1, and the last point holds after that.
    pub fn at(&self, progress: f32) -> f32 {
        let last = self.0.len() - 1;
        let place = progress.min(1.0) * last as f32;
        let index = place as usize;
        let (here, next) = (self.0[index], self.0[last.min(index + 1)]);
        libm::exp2f(here + (next - here) * (place - index as f32))
    }
}
