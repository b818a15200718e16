//! Sums the score, the effects and the hum, puts them in a room and limits them.

use super::{
    Stage,
    director::{Director, Mood, Sound},
    hum::Hum,
    music::Music,
    score::Score,
    synth::{BLOCK, Bus, Fader, Frame, Limiter, Rate, Reverb, Voices},
};

const EFFECT_VOICES: usize = 40;
const CHIME_VOICES: usize = 16;
/// How long a fade over the whole range takes, for a pause or a volume slider.
const FADE_S: f32 = 0.15;
/// After this much silence the reverb has died away, and the mixer stops working.
const TAIL_S: f32 = 2.5;

pub struct Mixer {
    rate: Rate,
    mood: Mood,
    music: Music,
    effects: Voices,
    chimes: Voices,
    hum: Hum,
    music_volume: Fader,
    effects_volume: Fader,
    chimes_volume: Fader,
    master_volume: Fader,
    reverb: Reverb,
    limiter: Limiter,
    silent_s: f32,
    block: [Frame; BLOCK],
    frames_used: usize,
}

impl Mixer {
    pub fn new(frames_per_s: u32, mood: Mood) -> Self {
        let rate = Rate::new(frames_per_s);
        let gains = Gains::of(mood);
        let fader = |gain| Fader::new(gain, FADE_S, FADE_S, rate);
        Self {
            rate,
            mood,
            music: Music::new(Score::named(mood.ambience.music), rate),
            effects: Voices::new(EFFECT_VOICES, rate),
            chimes: Voices::new(CHIME_VOICES, rate),
            hum: Hum::new(rate),
            music_volume: fader(gains.music),
            effects_volume: fader(gains.effects),
            chimes_volume: fader(gains.chimes),
            master_volume: fader(gains.master),
            reverb: Reverb::new(rate),
            limiter: Limiter::new(rate),
            silent_s: f32::INFINITY,
            block: [[0.0; 2]; BLOCK],
            frames_used: BLOCK,
        }
    }

    /// Takes the director's latest mood, and plays the notes that it has queued.
    pub fn follow(&mut self, director: &mut Director) {
        self.mood = director.mood();
        self.music.change_to(Score::named(self.mood.ambience.music));
        for sound in director.take_sounds() {
            match sound {
                Sound::Effect(note) => self.effects.play(note),
                Sound::Chime(note) => self.chimes.play(note),
            }
        }
    }

    pub fn next_frame(&mut self) -> Frame {
        if self.frames_used == BLOCK {
            self.block = self.mix_block();
            self.frames_used = 0;
        }
        self.frames_used += 1;
        self.block[self.frames_used - 1]
    }

    fn mix_block(&mut self) -> [Frame; BLOCK] {
        let (stage, ambience) = (self.mood.stage, self.mood.ambience);
        let targets = Gains::of(self.mood);
        let music_gain = self.music_volume.toward(targets.music);
        let effects_gain = self.effects_volume.toward(targets.effects);
        let chimes_gain = self.chimes_volume.toward(targets.chimes);
        let master_gain = self.master_volume.toward(targets.master);

        let mut bus = Bus::default();
        // Once faded out, the score keeps its place.
        if !music_gain.is_zero() {
            self.music
                .mix_into(&mut bus, music_gain, stage, ambience.pressure);
        }
        self.effects.mix_into(&mut bus, effects_gain, 1.0);
        self.chimes.mix_into(&mut bus, chimes_gain, 1.0);
        let lit = stage == Stage::Playing && ambience.light_on;
        self.hum
            .mix_into(&mut bus, effects_gain, lit, ambience.battery);

        if bus.in_use {
            self.silent_s = 0.0;
        } else if self.is_asleep() {
            return [[0.0; 2]; BLOCK];
        } else {
            self.silent_s += self.rate.block_s;
        }
        self.reverb.add_to(&mut bus);
        let limited = self.limiter.limit(&bus);
        std::array::from_fn(|frame| limited[frame].map(|sample| sample * master_gain.at(frame)))
    }

    pub fn is_asleep(&self) -> bool {
        self.silent_s > TAIL_S
    }

    #[cfg(test)]
    pub fn effect_voices(&self) -> usize {
        self.effects.sounding()
    }
}

struct Gains {
    music: f32,
    effects: f32,
    chimes: f32,
    master: f32,
}

impl Gains {
    fn of(Mood { volumes, stage, .. }: Mood) -> Self {
        // Squared, because loudness grows about as the square root of gain.
        let gain = |audible: bool, slider: f32| if audible { slider * slider } else { 0.0 };
        let focused = stage != Stage::Silent;
        let running = focused && stage != Stage::Paused;
        Self {
            music: gain(running, volumes.music),
            effects: gain(running, volumes.effects),
            chimes: gain(focused, volumes.effects),
            master: gain(focused, volumes.master),
        }
    }
}
