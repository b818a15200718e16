//! Decides what is heard: merges like events, places and tunes them, and keeps the heartbeat.
//! However many events come in, a tick queues only a few sounds.

use super::{
    Chime, Stage, Volumes,
    effects::Effect,
    synth::{Noise, Note, semitones},
};
use crate::sim::{Ambience, Cue, Event, TICKS_PER_SECOND};

const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// Sounds pile up while no device takes them.
const MAX_QUEUED: usize = 32;

/// A sound this far to one side, half the field, is panned as far as any.
const WIDEST_PX: f32 = 640.0;
/// Short of 1, because a sound in one ear alone is tiring on headphones.
const WIDEST_PAN: f32 = 0.8;
const HALF_GAIN_PX: f32 = 1280.0;
const GAIN_PER_DOUBLING: f32 = 0.1;
const MAX_CROWD_GAIN: f32 = 1.4;
/// A cue that keeps repeating grows quieter, so that a long surge does not drown the rest.
const WEAR_PER_PLAY: f32 = 0.09;
const WEAR_RECOVERED_PER_S: f32 = 0.35;
const MAX_WEAR: f32 = 0.55;
/// This many banishes merged into one sound are a crowd.
const CROWD: f32 = 8.0;

/// A run of banishes climbs the score's pentatonic scale, in semitones.
const RUN_STEPS: [f32; 8] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0, 17.0];
/// A longer run circles through this many of the top steps.
const RUN_CIRCLE: usize = 5;
const RUN_ENDS_AFTER_S: f32 = 0.8;
/// A chain climbs the same scale, from an octave lower, and never circles.
const STEPS_PER_OCTAVE: usize = 5;
const TOP_CHAIN_STEP: usize = 15;

const HEART_STARTS_AT_NEARNESS: f32 = 0.1;
const CALM_BEATS_PER_S: f32 = 1.1;
const PANIC_BEATS_PER_S: f32 = 2.6;

/// Being caught stops the score, the hum and the heart for this long, even if play goes on.
const HUSH_S: f32 = 2.5;

/// What the mixer follows from moment to moment.
#[derive(Clone, Copy)]
pub struct Mood {
    pub volumes: Volumes,
    pub stage: Stage,
    pub ambience: Ambience,
}

pub enum Sound {
    Effect(Note),
    Chime(Note),
}

pub struct Director {
    mood: Mood,
    queue: Vec<Sound>,
    tallies: Vec<Tally>,
    pitch_noise: Noise,
    run_step: usize,
    run_left_s: f32,
    /// Of the chain that the latest banishings are part of.
    chain_step: Option<usize>,
    crowd_wait_s: f32,
    beats_to_next: f32,
    hush_left_s: f32,
}

/// The events of one cue that wait for their turn to sound.
struct Tally {
    cue: Cue,
    wait_s: f32,
    /// The share of its gain that repetition has taken away.
    wear: f32,
    count: f32,
    pan_sum: f32,
    nearest_px: f32,
}

impl Tally {
    fn new(cue: Cue, wait_s: f32, wear: f32) -> Self {
        Self {
            cue,
            wait_s,
            wear,
            count: 0.0,
            pan_sum: 0.0,
            nearest_px: f32::MAX,
        }
    }
}

impl Director {
    pub fn new(volumes: Volumes, stage: Stage) -> Self {
        Self {
            mood: Mood {
                volumes: in_range(volumes),
                stage,
                ambience: Ambience::default(),
            },
            queue: Vec::with_capacity(MAX_QUEUED),
            tallies: Vec::new(),
            pitch_noise: Noise::default(),
            run_step: 0,
            run_left_s: 0.0,
            chain_step: None,
            crowd_wait_s: 0.0,
            beats_to_next: 0.0,
            hush_left_s: 0.0,
        }
    }

    pub fn mood(&self) -> Mood {
        let mut mood = self.mood;
        if mood.stage == Stage::Playing && self.hush_left_s > 0.0 {
            mood.stage = Stage::Over;
        }
        mood
    }

    pub fn take_sounds(&mut self) -> impl Iterator<Item = Sound> {
        self.queue.drain(..)
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.mood.volumes = in_range(volumes);
    }

    pub fn set_stage(&mut self, stage: Stage) {
        if stage == self.mood.stage {
            return;
        }
        self.mood.stage = stage;
        self.tallies.clear();
        if matches!(stage, Stage::Menu | Stage::Over) {
            self.hush_left_s = 0.0;
            self.mood.ambience = Ambience {
                // A retry goes on with the same score.
                music: self.mood.ambience.music.filter(|_| stage == Stage::Over),
                ..Ambience::default()
            };
        }
    }

    pub fn chime(&mut self, chime: Chime) {
        if self.mood.stage != Stage::Silent {
            self.enqueue(Sound::Chime(Note::plain(&Effect::of_chime(chime).parts)));
        }
    }

    pub fn tick(&mut self, events: &[Event], ambience: &Ambience) {
        if matches!(self.mood.stage, Stage::Paused | Stage::Silent) {
            return;
        }
        self.mood.ambience = Ambience {
            battery: unit(ambience.battery),
            nearness: unit(ambience.nearness),
            pressure: unit(ambience.pressure),
            ..*ambience
        };
        self.run_left_s -= TICK_S;
        self.crowd_wait_s -= TICK_S;
        self.hush_left_s -= TICK_S;

        for event in events {
            self.count(event);
        }
        for index in 0..self.tallies.len() {
            let tally = &mut self.tallies[index];
            tally.wait_s -= TICK_S;
            tally.wear = (tally.wear - WEAR_RECOVERED_PER_S * TICK_S).max(0.0);
            if tally.count > 0.0 && tally.wait_s <= 0.0 {
                let wear = (tally.wear + WEAR_PER_PLAY).min(MAX_WEAR);
                let next = Tally::new(tally.cue, Effect::of_cue(tally.cue).gap_s, wear);
                let due = std::mem::replace(tally, next);
                self.play(&due);
            }
        }
        self.beat_heart();
    }

    fn count(&mut self, event: &Event) {
        if let Cue::Chained(step) = event.cue {
            self.chain_step = Some(usize::from(step).min(TOP_CHAIN_STEP));
            return;
        }
        let known = self.tallies.iter().position(|tally| tally.cue == event.cue);
        let index = known.unwrap_or_else(|| {
            self.tallies.push(Tally::new(event.cue, 0.0, 0.0));
            self.tallies.len() - 1
        });
        let offset = event.pos - self.mood.ambience.listener;
        // One NaN would stay in the reverb for good.
        if offset.is_finite() {
            let tally = &mut self.tallies[index];
            tally.count += event.count as f32;
            tally.pan_sum += event.count as f32 * (offset.x / WIDEST_PX).clamp(-1.0, 1.0);
            tally.nearest_px = tally.nearest_px.min(offset.length());
        }
    }

    fn play(&mut self, tally: &Tally) {
        let effect = Effect::of_cue(tally.cue);
        let crowd_gain = (1.0 + GAIN_PER_DOUBLING * libm::log2f(tally.count)).min(MAX_CROWD_GAIN);
        let distance_gain = HALF_GAIN_PX / (HALF_GAIN_PX + tally.nearest_px);
        let mut note = Note {
            pitch: semitones(effect.stray_semitones * self.pitch_noise.sample()),
            gain: crowd_gain * distance_gain * (1.0 - tally.wear),
            pan: WIDEST_PAN * tally.pan_sum / tally.count,
            ..Note::plain(&effect.parts)
        };
        match tally.cue {
            Cue::Banished => {
                if tally.count >= CROWD && self.crowd_wait_s <= 0.0 {
                    let crowd = Effect::crowd_banished();
                    self.crowd_wait_s = crowd.gap_s;
                    let patch = &crowd.parts;
                    self.enqueue(Sound::Effect(Note { patch, ..note }));
                }
                note.pitch *= semitones(self.climb_run());
            }
            // The whole house shakes, wherever the lightning struck.
            Cue::SurgeBegan => note.gain = 1.0,
            Cue::Caught => self.hush_left_s = HUSH_S,
            _ => {}
        }
        self.enqueue(Sound::Effect(note));
    }

    fn climb_run(&mut self) -> f32 {
        if let Some(step) = self.chain_step.take() {
            let octaves = (step / STEPS_PER_OCTAVE) as f32 - 1.0;
            return 12.0 * octaves + RUN_STEPS[step % STEPS_PER_OCTAVE];
        }
        self.run_step = if self.run_left_s <= 0.0 {
            0
        } else if self.run_step + 1 < RUN_STEPS.len() {
            self.run_step + 1
        } else {
            RUN_STEPS.len() - RUN_CIRCLE
        };
        self.run_left_s = RUN_ENDS_AFTER_S;
        RUN_STEPS[self.run_step]
    }

    fn beat_heart(&mut self) {
        let nearness = self.mood.ambience.nearness;
        let beats_per_s = CALM_BEATS_PER_S + (PANIC_BEATS_PER_S - CALM_BEATS_PER_S) * nearness;
        self.beats_to_next -= beats_per_s * TICK_S;
        let afraid = nearness > HEART_STARTS_AT_NEARNESS && self.mood().stage == Stage::Playing;
        if afraid && self.beats_to_next <= 0.0 {
            self.beats_to_next = 1.0;
            self.enqueue(Sound::Effect(Note {
                gain: nearness,
                ..Note::plain(&Effect::heartbeat().parts)
            }));
        }
    }

    fn enqueue(&mut self, sound: Sound) {
        if self.queue.len() < MAX_QUEUED {
            self.queue.push(sound);
        }
    }
}

fn in_range(volumes: Volumes) -> Volumes {
    Volumes {
        master: unit(volumes.master),
        music: unit(volumes.music),
        effects: unit(volumes.effects),
    }
}

/// Clamps to 0..=1, and takes NaN for 0.
fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
