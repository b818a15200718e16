//! Plays a score in a loop. One clock drives every layer, so they cannot drift apart, and notes
//! ring on over the loop point as over any other bar line.

use super::{
    Stage,
    score::Score,
    synth::{Bus, Fader, Ramp, Rate, Voices, semitones},
};

const VOICES_PER_LAYER: usize = 16;
/// Layers answer a surge quickly and outlast a short lull.
const LAYER_IN_S: f32 = 1.5;
const LAYER_OUT_S: f32 = 4.0;
/// When the player is caught, the score sinks like a gramophone running down.
const FALL_S: f32 = 0.7;
/// It does so faster to make way for another.
const CHANGE_S: f32 = 0.2;
const FALL_SEMITONES: f32 = 9.0;

pub struct Music {
    score: &'static Score,
    rate: Rate,
    layers: Vec<LayerPlayer>,
    /// In double precision, so that adding a block's length keeps the tempo late in the loop.
    position_s: f64,
    next_note: usize,
    /// How far the score has fallen away, from 0 to 1.
    fall: f32,
    /// What takes over once this score has fallen away.
    next_score: &'static Score,
}

struct LayerPlayer {
    voices: Voices,
    level: Fader,
}

impl Music {
    pub fn new(score: &'static Score, rate: Rate) -> Self {
        let layers = score.layers.iter().map(|layer| LayerPlayer {
            voices: Voices::new(VOICES_PER_LAYER, rate),
            level: Fader::new(layer.level(0.0), LAYER_IN_S, LAYER_OUT_S, rate),
        });
        Self {
            score,
            rate,
            layers: layers.collect(),
            position_s: 0.0,
            next_note: 0,
            fall: 0.0,
            next_score: score,
        }
    }

    pub fn change_to(&mut self, score: &'static Score) {
        self.next_score = score;
    }

    pub fn mix_into(&mut self, bus: &mut Bus, gain: Ramp, stage: Stage, pressure: f32) {
        let from = self.gain();
        // A fall that has begun runs to its end, or a quick retry would cut it off with a click.
        let is_changing = !std::ptr::eq(self.score, self.next_score);
        if stage == Stage::Over || is_changing || self.fall > 0.0 {
            let fall_s = if is_changing { CHANGE_S } else { FALL_S };
            self.fall = (self.fall + self.rate.block_s / fall_s).min(1.0);
        } else {
            self.advance();
        }
        if from == 0.0 {
            match stage {
                Stage::Menu | Stage::Playing if is_changing => {
                    *self = Self::new(self.next_score, self.rate)
                }
                Stage::Menu | Stage::Playing => self.resume_at_next_section(),
                _ => {}
            }
            return;
        }
        let to = self.gain();
        let gain = gain * Ramp { from, to };
        let bend = semitones(-FALL_SEMITONES * self.fall);
        let pressure = if stage == Stage::Menu { 0.0 } else { pressure };
        for (player, layer) in self.layers.iter_mut().zip(&self.score.layers) {
            let level = player.level.toward(layer.level(pressure));
            player.voices.mix_into(bus, gain * level, bend);
        }
    }

    fn gain(&self) -> f32 {
        (1.0 - self.fall) * (1.0 - self.fall)
    }

    fn advance(&mut self) {
        self.position_s += f64::from(self.rate.block_s);
        while let Some(next) = self.score.notes.get(self.next_note)
            && next.start_s < self.position_s
        {
            self.layers[next.layer].voices.play(next.note);
            self.next_note += 1;
        }
        if self.position_s >= self.score.length_s {
            self.position_s -= self.score.length_s;
            self.next_note = 0;
        }
    }

    /// Short runs would otherwise only ever hear the opening bars.
    fn resume_at_next_section(&mut self) {
        let mut starts = self.score.section_starts_s.iter().copied();
        self.position_s = starts.find(|&s| s > self.position_s).unwrap_or(0.0);
        let notes = &self.score.notes;
        self.next_note = notes.partition_point(|note| note.start_s < self.position_s);
        self.fall = 0.0;
        for (player, layer) in self.layers.iter_mut().zip(&self.score.layers) {
            player.voices.stop();
            player.level.jump_to(layer.level(0.0));
        }
    }
}
