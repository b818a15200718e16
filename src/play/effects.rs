//! What events look like: particles, lightning, shake, hit-stop and the closing iris. Effects
//! have their own random numbers, and change no game's state.

use glam::{IVec2, Vec2, Vec3};

use crate::{
    scene::{Lamp, Rect, Scene, palette},
    sim::{Cue, Event, Look, Random},
};

/// However many boos go at once, the picture gets no more than this.
const MOST_PUFFS: usize = 40;
const MOST_SPARKS: usize = 120;
const MOST_DROPS: usize = 400;
const DROP_TICKS: u32 = 16;
const PUFF_TICKS: u32 = 24;
const SPARK_TICKS: u32 = 30;
const PUFF_LIGHT: Vec3 = Vec3::new(0.10, 0.30, 0.28);

const LIGHTNING_TICKS: u32 = 70;
const LARGEST_SHAKE_PX: f32 = 7.0;
/// This many boos banished in one tick earn a hit-stop, but only now and then.
const BOOS_FOR_HIT_STOP: u32 = 5;
const HIT_STOP_TICKS: u32 = 3;
const HIT_STOP_REST_TICKS: u32 = 50;
const CAUGHT_HIT_STOP_TICKS: u32 = 8;
const IRIS_TICKS: u32 = 50;
const IRIS_OPEN_PX: f32 = 1100.0;
const IRIS_CLOSED_PX: f32 = 44.0;

#[derive(Clone, Copy)]
struct Particle {
    pos: Vec2,
    velocity: Vec2,
    age: u32,
}

#[derive(Clone)]
pub struct Effects {
    random: Random,
    puffs: Vec<Particle>,
    sparkles: Vec<Particle>,
    sparks: Vec<Particle>,
    drops: Vec<Particle>,
    lightning_age: u32,
    /// From 0 to 1. The shake is its square, so small knocks stay subtle.
    trauma: f32,
    shake: IVec2,
    hit_stop: u32,
    since_hit_stop: u32,
    overtime: u32,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            random: Random::new(0),
            puffs: Vec::with_capacity(MOST_PUFFS),
            sparkles: Vec::with_capacity(MOST_PUFFS),
            sparks: Vec::with_capacity(MOST_SPARKS),
            drops: Vec::with_capacity(MOST_DROPS),
            lightning_age: LIGHTNING_TICKS,
            trauma: 0.0,
            shake: IVec2::ZERO,
            hit_stop: 0,
            since_hit_stop: 0,
            overtime: 0,
        }
    }
}

impl Effects {
    pub fn step(&mut self, events: &[Event], is_overtime: bool) {
        self.overtime += u32::from(is_overtime);
        self.lightning_age = (self.lightning_age + 1).min(LIGHTNING_TICKS);
        self.since_hit_stop = self.since_hit_stop.saturating_add(1);
        self.trauma = (self.trauma - 0.035).max(0.0);
        for (particles, lifetime) in [
            (&mut self.puffs, PUFF_TICKS),
            (&mut self.sparkles, PUFF_TICKS),
            (&mut self.sparks, SPARK_TICKS),
            (&mut self.drops, DROP_TICKS),
        ] {
            particles.retain_mut(|particle| {
                particle.pos += particle.velocity;
                particle.velocity = particle.velocity * 0.9 - Vec2::Y * 0.04;
                particle.age += 1;
                particle.age < lifetime
            });
        }

        for event in events {
            self.show(event);
        }
        let banished = events.iter().filter(|event| event.cue == Cue::Banished);
        if banished.map(|event| event.count).sum::<u32>() >= BOOS_FOR_HIT_STOP
            && self.since_hit_stop > HIT_STOP_REST_TICKS
        {
            (self.hit_stop, self.since_hit_stop) = (HIT_STOP_TICKS, 0);
            self.trauma = self.trauma.max(0.6);
        }
        let shake = self.random.direction() * self.trauma * self.trauma * LARGEST_SHAKE_PX;
        self.shake = shake.round().as_ivec2();
    }

    fn show(&mut self, event: &Event) {
        let still = Particle {
            pos: event.pos,
            velocity: Vec2::ZERO,
            age: 0,
        };
        match event.cue {
            Cue::Banished | Cue::Own(_, Look::Puff) => {
                push_capped(&mut self.puffs, still, MOST_PUFFS);
                self.burst(event.pos, 4);
            }
            Cue::Vanished | Cue::ChargeDropped | Cue::Own(_, Look::Sparkle) => {
                push_capped(&mut self.sparkles, still, MOST_PUFFS)
            }
            Cue::ChargeTaken | Cue::Own(_, Look::Burst) => {
                push_capped(&mut self.sparkles, still, MOST_PUFFS);
                self.burst(event.pos, 18);
            }
            Cue::Own(_, Look::Spray) => {
                for _ in 0..event.count.min(2) {
                    let velocity = self.random.direction() * self.random.between(0.6, 2.6);
                    push_capped(&mut self.drops, Particle { velocity, ..still }, MOST_DROPS);
                }
            }
            Cue::BatteryEmpty | Cue::Own(_, Look::Thud) => self.trauma = self.trauma.max(0.5),
            Cue::SurgeBegan | Cue::Own(_, Look::Lightning) => {
                // A strike during another adds no flashes, or there would be too many.
                self.lightning_age %= LIGHTNING_TICKS;
                self.trauma = self.trauma.max(0.7);
            }
            Cue::Caught | Cue::Own(_, Look::Blow) => {
                (self.hit_stop, self.trauma) = (CAUGHT_HIT_STOP_TICKS, 1.0)
            }
            // The mode's own scene shows these.
            Cue::Own(_, Look::Plain)
            | Cue::Footstep
            | Cue::LightOn
            | Cue::LightOff
            | Cue::LightRefused
            | Cue::BatteryReady
            | Cue::Appearing
            | Cue::Chained(_)
            | Cue::Startled => {}
        }
    }

    fn burst(&mut self, pos: Vec2, sparks: usize) {
        for _ in 0..sparks {
            let velocity = self.random.direction() * self.random.between(1.2, 3.6);
            let age = self.random.below(SPARK_TICKS / 3);
            push_capped(
                &mut self.sparks,
                Particle { pos, velocity, age },
                MOST_SPARKS,
            );
        }
    }

    /// Ticks for which the game should now hold still, once.
    pub fn take_hit_stop(&mut self) -> u32 {
        std::mem::take(&mut self.hit_stop)
    }

    /// Ticks since the game ended.
    pub fn overtime(&self) -> u32 {
        self.overtime
    }

    pub fn iris_has_closed(&self) -> bool {
        self.overtime >= IRIS_TICKS
    }

    /// What to add to the camera. Saved pictures leave it out.
    pub fn shake(&self) -> IVec2 {
        self.shake
    }

    /// The iris closes only on a game that `is_lost`.
    pub fn draw(&self, scene: &mut Scene, is_lost: bool) {
        let (art, rewind) = (scene.art, scene.moment.blend - 1.0);
        let at = |particle: &Particle| particle.pos + particle.velocity * rewind;
        // The mode's own figures stay in front, so that no burst hides Mario.
        let figures = std::mem::take(&mut scene.actors);
        for puff in &self.puffs {
            scene.actors.push(
                art.sprite(art.flipbooks.puff.once(puff.age), at(puff))
                    .glowing(),
            );
            let left = 1.0 - puff.age as f32 / PUFF_TICKS as f32;
            scene.lighting.lamps.push(Lamp {
                pos: puff.pos,
                radius_px: 70.0,
                colour: PUFF_LIGHT * left,
            });
        }
        for sparkle in &self.sparkles {
            scene
                .actors
                .push(art.sprite(art.flipbooks.sparkle.once(sparkle.age), at(sparkle)));
        }
        for spark in &self.sparks {
            let size = if spark.age < SPARK_TICKS * 2 / 3 {
                2.0
            } else {
                1.0
            };
            let dot = art.solid(Rect::around(at(spark), Vec2::splat(size)));
            scene.actors.push(dot.tinted(palette::SPIRIT).glowing());
        }
        for drop in &self.drops {
            let size = if drop.age < DROP_TICKS / 2 { 2.0 } else { 1.0 };
            scene.actors.push(scene.dot(at(drop), size, palette::TEXT));
        }
        scene.actors.extend(figures);

        scene.lighting.lightning = lightning(self.lightning_age, scene.moment.calm);
        if is_lost && self.overtime > 0 {
            let open = 1.0 - (self.overtime as f32 / IRIS_TICKS as f32).min(1.0);
            scene.lighting.iris_radius_px =
                Some(IRIS_CLOSED_PX + (IRIS_OPEN_PX - IRIS_CLOSED_PX) * open * open * open);
        }
    }
}

fn push_capped(particles: &mut Vec<Particle>, particle: Particle, cap: usize) {
    if particles.len() < cap {
        particles.push(particle);
    }
}

/// A strike and its echo, which is two flashes. A calm one is a faint, slow swell.
fn lightning(age: u32, calm: bool) -> f32 {
    let done = age as f32 / LIGHTNING_TICKS as f32;
    let fading = |from_tick: u32, ticks: f32| {
        let left = age
            .checked_sub(from_tick)
            .map_or(0.0, |since| (1.0 - since as f32 / ticks).max(0.0));
        left * left
    };
    match calm {
        true => 0.3 * done * (1.0 - done),
        false => fading(0, 22.0).max(0.6 * fading(22, 44.0)),
    }
}
