//! Checks on the mixed samples, from events to frames.

use std::sync::{Arc, Mutex};

use glam::Vec2;

use super::{
    Audio, Chime, Stage, Volumes, director::Director, mixer::Mixer, score::Score, synth::Frame,
};
use crate::sim::{Ambience, Cue, Event, TICKS_PER_SECOND};

const FRAMES_PER_S: u32 = 48_000;
const FULL: Volumes = volumes(1.0, 1.0, 1.0);
const EFFECTS_ONLY: Volumes = volumes(1.0, 0.0, 1.0);
const MUSIC_ONLY: Volumes = volumes(1.0, 1.0, 0.0);

const CUES: [Cue; 14] = [
    Cue::Footstep,
    Cue::LightOn,
    Cue::LightOff,
    Cue::LightRefused,
    Cue::BatteryEmpty,
    Cue::BatteryReady,
    Cue::Appearing,
    Cue::Startled,
    Cue::Banished,
    Cue::Vanished,
    Cue::ChargeDropped,
    Cue::ChargeTaken,
    Cue::SurgeBegan,
    Cue::Caught,
];

const fn volumes(master: f32, music: f32, effects: f32) -> Volumes {
    Volumes {
        master,
        music,
        effects,
    }
}

struct Rig {
    director: Director,
    mixer: Mixer,
    ambience: Ambience,
    frames_per_s: u32,
}

impl Rig {
    fn new(volumes: Volumes) -> Self {
        Self::at_rate(volumes, FRAMES_PER_S)
    }

    fn at_rate(volumes: Volumes, frames_per_s: u32) -> Self {
        let director = Director::new(volumes, Stage::Playing);
        Self {
            mixer: Mixer::new(frames_per_s, director.mood()),
            director,
            ambience: Ambience::default(),
            frames_per_s,
        }
    }

    fn tick(&mut self, events: &[Event]) -> Vec<Frame> {
        self.director.tick(events, &self.ambience);
        self.mixer.follow(&mut self.director);
        let frames = 0..self.frames_per_s / TICKS_PER_SECOND;
        frames.map(|_| self.mixer.next_frame()).collect()
    }

    fn listen(&mut self, seconds: f32) -> Vec<Frame> {
        let ticks = (seconds * TICKS_PER_SECOND as f32) as u32;
        (0..ticks).flat_map(|_| self.tick(&[])).collect()
    }

    fn hear(&mut self, event: Event) -> Vec<Frame> {
        [self.tick(&[event]), self.listen(0.3)].concat()
    }
}

fn event(cue: Cue, x: f32, count: u32) -> Event {
    let pos = Vec2::new(x, 0.0);
    Event { cue, pos, count }
}

fn peak(frames: &[Frame]) -> f32 {
    let samples = frames.as_flattened();
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples.iter().fold(0.0, |peak, s| s.abs().max(peak))
}

fn side_level(frames: &[Frame], side: usize) -> f32 {
    let energy: f32 = frames.iter().map(|frame| frame[side] * frame[side]).sum();
    (energy / frames.len() as f32).sqrt()
}

fn level(frames: &[Frame]) -> f32 {
    0.5 * (side_level(frames, 0) + side_level(frames, 1))
}

/// The amplitude of one frequency in the left channel.
fn strength_at(frames: &[Frame], hz: f32) -> f32 {
    let step = std::f32::consts::TAU * hz / FRAMES_PER_S as f32;
    let turned = (frames.iter().enumerate())
        .map(|(index, frame)| frame[0] * Vec2::from_angle(step * index as f32));
    2.0 * turned.sum::<Vec2>().length() / frames.len() as f32
}

#[test]
fn every_cue_is_audible_distinct_and_ends() {
    let mut heard = Vec::new();
    for cue in CUES {
        let mut rig = Rig::new(EFFECTS_ONLY);
        let frames = rig.hear(event(cue, 0.0, 1));
        assert!(peak(&frames) > 0.02, "{cue:?} is too quiet");
        assert!(!heard.contains(&frames), "{cue:?} sounds like another");
        heard.push(frames);
        rig.listen(5.0);
        assert_eq!(rig.mixer.effect_voices(), 0, "{cue:?} never ends");
    }
}

#[test]
fn effects_stand_above_the_music_and_frequent_ones_stay_back() {
    let Volumes { music, effects, .. } = Volumes::default();
    let mut rig = Rig::new(volumes(1.0, music, 0.0));
    rig.ambience.pressure = 1.0;
    let music_level = level(&rig.listen(5.0));
    let cue_level = |cue| level(&Rig::new(volumes(1.0, 0.0, effects)).hear(event(cue, 0.0, 1)));
    for cue in [
        Cue::Banished,
        Cue::ChargeTaken,
        Cue::BatteryEmpty,
        Cue::Caught,
    ] {
        assert!(cue_level(cue) > 1.3 * music_level, "{cue:?}");
    }
    for cue in [Cue::Footstep, Cue::Appearing] {
        assert!(cue_level(cue) < 0.3 * cue_level(Cue::Banished), "{cue:?}");
    }
}

#[test]
fn sounds_come_from_their_side_of_the_listener() {
    let right_over_left = |listener_x| {
        let mut rig = Rig::new(EFFECTS_ONLY);
        rig.ambience.listener.x = listener_x;
        let frames = rig.hear(event(Cue::Banished, 640.0, 1));
        side_level(&frames, 1) / side_level(&frames, 0)
    };
    assert!(right_over_left(0.0) > 2.0);
    assert!((0.85..1.15).contains(&right_over_left(640.0)));
    assert!(right_over_left(1280.0) < 0.5);
}

#[test]
fn a_quick_run_of_banishes_rises_and_a_break_resets_it() {
    let mut rig = Rig::new(EFFECTS_ONLY);
    let banish = event(Cue::Banished, 0.0, 1);
    for hz in [587.3, 698.5, 784.0, 880.0] {
        assert!(strength_at(&rig.hear(banish), hz) > 0.02, "{hz}");
    }
    rig.listen(1.0);
    assert!(strength_at(&rig.hear(banish), 587.3) > 0.02);
}

#[test]
fn a_chain_rings_at_its_step_of_the_scale() {
    let mut rig = Rig::new(EFFECTS_ONLY);
    for (step, hz) in [(0, 293.7), (3, 440.0), (7, 784.0), (15, 2349.3)] {
        let events = [Cue::Banished, Cue::Chained(step)].map(|cue| event(cue, 0.0, 1));
        let frames = [rig.tick(&events), rig.listen(0.3)].concat();
        assert!(strength_at(&frames, hz) > 0.015, "{hz}");
    }
}

#[test]
fn a_thousand_banishes_a_tick_neither_clip_nor_take_many_voices() {
    let many = (0..1000).map(|x| event(Cue::Banished, x as f32 - 500.0, 1));
    let everything = CUES.map(|cue| event(cue, 0.0, u32::MAX));
    for (events, most_voices) in [
        (vec![event(Cue::Banished, 0.0, 1000)], 24),
        (many.collect(), 24),
        (everything.to_vec(), 40),
    ] {
        let mut rig = Rig::new(FULL);
        (rig.ambience.pressure, rig.ambience.nearness) = (1.0, 1.0);
        let mut loudest = 0.0_f32;
        for _ in 0..180 {
            loudest = loudest.max(peak(&rig.tick(&events)));
            assert!(rig.mixer.effect_voices() <= most_voices);
        }
        assert!((0.3..0.96).contains(&loudest), "{loudest}");
    }
}

#[test]
fn a_cue_that_keeps_repeating_wears_down_and_recovers() {
    let mut rig = Rig::new(EFFECTS_ONLY);
    let click = event(Cue::LightOn, 0.0, 1);
    let fresh = level(&rig.hear(click));
    for _ in 0..60 {
        rig.tick(&[click]);
    }
    rig.listen(0.3);
    assert!(level(&rig.hear(click)) < 0.75 * fresh);
    rig.listen(2.0);
    assert!(level(&rig.hear(click)) > 0.85 * fresh);
}

#[test]
fn the_torch_hums_while_lit_and_sags_when_low() {
    let hum = |light_on, battery| {
        let mut rig = Rig::new(EFFECTS_ONLY);
        (rig.ambience.light_on, rig.ambience.battery) = (light_on, battery);
        rig.listen(0.3);
        rig.listen(0.5)
    };
    assert_eq!(peak(&hum(false, 1.0)), 0.0);
    assert!(strength_at(&hum(true, 1.0), 146.8) > 0.015);
    assert!(strength_at(&hum(true, 0.0), 146.8) < 0.003);
    assert!(strength_at(&hum(true, 0.0), 110.0) > 0.015);
}

#[test]
fn the_heart_beats_harder_and_faster_as_a_boo_nears() {
    let heart = |nearness| {
        let mut rig = Rig::new(EFFECTS_ONLY);
        rig.ambience.nearness = nearness;
        let frames = rig.listen(4.0);
        let loudest = peak(&frames);
        let beating = frames.chunks(800).filter(|tick| peak(tick) > 0.3 * loudest);
        (loudest, beating.count())
    };
    assert_eq!(heart(0.0), (0.0, 0));
    let (far, near) = (heart(0.3), heart(1.0));
    assert!(near.0 > 2.0 * far.0 && near.1 > far.1 * 5 / 4);
}

#[test]
fn layers_come_and_go_with_pressure() {
    let music = |stage, early_pressure, pressure| {
        let mut rig = Rig::new(MUSIC_ONLY);
        rig.director.set_stage(stage);
        rig.ambience.pressure = early_pressure;
        rig.listen(2.0);
        rig.ambience.pressure = pressure;
        rig.listen(6.0);
        level(&rig.listen(2.0))
    };
    let levels = [0.0, 0.28, 0.52, 1.0].map(|pressure| music(Stage::Playing, 0.0, pressure));
    assert!(levels[0] > 0.02);
    assert!(levels.is_sorted_by(|a, b| *b > 1.04 * a), "{levels:?}");
    assert!((music(Stage::Playing, 1.0, 0.0) / levels[0] - 1.0).abs() < 0.01);
    assert_eq!(music(Stage::Menu, 1.0, 1.0), levels[0]);
}

#[test]
fn the_score_loops_in_time() {
    // A low rate keeps this quick, and shows that the tempo does not depend on the rate.
    const RATE: usize = 12_000;
    let length_s = Score::named(None).length_s;
    let frames = Rig::at_rate(MUSIC_ONLY, RATE as u32).listen(length_s as f32 + 4.1);
    let second_time = &frames[(length_s * RATE as f64) as usize..];
    let tenths = |frames: &[Frame]| frames.chunks(RATE / 10).map(level).collect::<Vec<_>>();
    let (first, second) = (tenths(&frames[..4 * RATE]), tenths(second_time));
    let difference: f32 = first.iter().zip(&second).map(|(a, b)| (a - b).abs()).sum();
    assert!(difference < 0.12 * first.iter().sum::<f32>());
}

#[test]
fn volumes_taper_and_zero_is_silent() {
    let heard = |volumes| level(&Rig::new(volumes).hear(event(Cue::Banished, 0.0, 1)));
    for (half, full) in [
        (volumes(0.5, 1.0, 1.0), FULL),
        (volumes(1.0, 0.5, 0.0), MUSIC_ONLY),
        (volumes(1.0, 0.0, 0.5), EFFECTS_ONLY),
    ] {
        assert!((heard(half) / heard(full) - 0.25).abs() < 0.01);
    }
    assert!(heard(volumes(1.0, 0.0, 0.0)) < 1e-9);

    let mut rig = Rig::new(FULL);
    rig.director.set_volumes(volumes(0.0, 1.0, 1.0));
    rig.listen(0.2);
    assert_eq!(peak(&rig.listen(0.2)), 0.0);
}

#[test]
fn pausing_fades_out_sleeps_and_resumes() {
    for stage in [Stage::Paused, Stage::Silent] {
        let mut rig = Rig::new(FULL);
        rig.ambience.light_on = true;
        rig.hear(event(Cue::SurgeBegan, 0.0, 1));
        rig.director.set_stage(stage);
        assert!(peak(&rig.tick(&[])) > 0.01, "it fades rather than cuts");
        rig.listen(3.0);
        assert!(rig.mixer.is_asleep());
        assert_eq!(peak(&rig.hear(event(Cue::Banished, 0.0, 1))), 0.0);

        for chime in [Chime::Move, Chime::Select, Chime::Back, Chime::NewBest] {
            rig.director.chime(chime);
            assert_eq!(peak(&rig.listen(0.5)) > 0.1, stage == Stage::Paused);
        }
        rig.listen(3.0);
        rig.director.set_stage(Stage::Playing);
        assert!(level(&rig.listen(1.0)) > 0.02);
    }
}

#[test]
fn the_score_falls_away_when_caught_and_returns_on_a_retry() {
    let mut rig = Rig::new(MUSIC_ONLY);
    rig.listen(1.0);
    rig.hear(event(Cue::Caught, 0.0, 1));
    rig.listen(1.2);
    assert!(peak(&rig.listen(0.2)) < 0.005);
    rig.director.set_stage(Stage::Over);
    rig.listen(3.0);
    assert!(rig.mixer.is_asleep());
    rig.director.set_stage(Stage::Playing);
    assert!(level(&rig.listen(0.2)) > 0.02);
}

#[test]
fn repeating_a_stage_changes_no_sample() {
    let (mut plain, mut nagged) = (Rig::new(FULL), Rig::new(FULL));
    let events = CUES.map(|cue| event(cue, 200.0, 2));
    for _ in 0..30 {
        nagged.director.set_stage(Stage::Playing);
        assert!(plain.tick(&events) == nagged.tick(&events));
    }
}

#[test]
fn nonsense_leaves_the_mix_sound() {
    for bad in [f32::NAN, f32::INFINITY, -f32::MAX] {
        let mut rig = Rig::new(volumes(1.0, bad, 9.0));
        rig.ambience.light_on = true;
        (
            rig.ambience.battery,
            rig.ambience.nearness,
            rig.ambience.pressure,
        ) = (bad, bad, bad);
        rig.tick(&[event(Cue::Startled, bad, 1), event(Cue::Vanished, 0.0, 0)]);
        assert!((0.1..0.96).contains(&peak(&rig.hear(event(Cue::Banished, 0.0, 1)))));
    }
}

#[test]
fn any_device_rate_sounds_about_the_same() {
    let heard = |rate| level(&Rig::at_rate(FULL, rate).hear(event(Cue::Banished, 0.0, 1)));
    for rate in [8_000, 44_100, 192_000] {
        assert!(
            (0.7..1.3).contains(&(heard(rate) / heard(FRAMES_PER_S))),
            "{rate}"
        );
    }
}

#[test]
fn each_call_of_the_game_reaches_the_mixer() {
    let heard_after = |call: &dyn Fn(&mut Audio)| {
        let director = Arc::new(Mutex::new(Director::new(EFFECTS_ONLY, Stage::Playing)));
        let mut mixer = Mixer::new(FRAMES_PER_S, director.lock().unwrap().mood());
        call(&mut Audio {
            director: Some(Arc::clone(&director)),
            ..Audio::silent()
        });
        mixer.follow(&mut director.lock().unwrap());
        let frames: Vec<Frame> = (0..FRAMES_PER_S / 2).map(|_| mixer.next_frame()).collect();
        level(&frames)
    };
    let catch = |audio: &mut Audio| audio.tick(&[event(Cue::Caught, 0.0, 1)], &Ambience::default());
    let loud = heard_after(&catch);
    assert!(loud > 0.01 && heard_after(&|audio| audio.chime(Chime::Select)) > 0.003);
    assert!(heard_after(&|_| {}) < 1e-5);
    let hushed = heard_after(&|audio| {
        audio.set_stage(Stage::Silent);
        catch(audio);
    });
    let turned_down = heard_after(&|audio| {
        audio.set_volumes(volumes(0.2, 0.0, 1.0));
        catch(audio);
    });
    assert!(hushed < loud / 10.0 && turned_down < loud / 2.0);
}
