//! Dust, shards, knocked blocks and rising points: what is left of an event for a moment. No rule
//! reads these, so they are outside the hash and the bot's copies.

use glam::{Vec2, vec2};

use super::{books::BOOKS, heading};
use crate::{
    modes::rooftops::{TILE, cues},
    scene::{Align, Scene, palette},
    sim::{Cue, Event},
};

const LASTS_TICKS: u32 = 48;
const MOST: usize = 96;
const DUST_TICKS: u32 = 16;
const KNOCK_TICKS: u32 = 12;
const COIN_TICKS: u32 = 22;

#[derive(Clone, Copy, Debug)]
struct Trace {
    cue: Cue,
    pos: Vec2,
    age: u32,
    points: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Flourishes(Vec<Trace>);

impl Flourishes {
    /// The `points` of this tick are shown at the last of its events that earns any.
    pub fn step(&mut self, events: &[Event], mut points: u64) {
        self.0.retain_mut(|trace| {
            trace.age += 1;
            trace.age < LASTS_TICKS
        });
        for &Event { cue, pos, .. } in events.iter().rev().take(MOST - self.0.len()) {
            let earns = matches!(
                cue,
                cues::STOMPED | cues::KICKED | cues::GREW | cues::MOONSTONE | cues::CRUMBLED
            );
            let points = if earns {
                std::mem::take(&mut points)
            } else {
                0
            };
            self.0.push(Trace {
                cue,
                pos,
                age: 0,
                points,
            });
        }
    }

    /// Ticks since this last happened, if that was a moment ago.
    pub fn age_of(&self, cue: Cue) -> Option<u32> {
        self.0
            .iter()
            .rfind(|trace| trace.cue == cue)
            .map(|trace| trace.age)
    }

    /// How far a knock has lifted the block with this centre.
    pub fn knock_px(&self, centre: Vec2) -> f32 {
        let knock = self
            .0
            .iter()
            .rfind(|trace| trace.cue == cues::BUMPED && trace.pos == centre);
        knock.map_or(0.0, |knock| {
            (knock.age * KNOCK_TICKS.saturating_sub(knock.age)) as f32 / 4.0
        })
    }

    pub fn draw(&self, scene: &mut Scene) {
        let art = scene.art;
        for &Trace {
            cue,
            pos,
            age,
            points,
        } in &self.0
        {
            let time = age as f32 + scene.moment.blend;
            match cue {
                cues::JUMPED
                | cues::LANDED
                | cues::SKIDDED
                | cues::STOMPED
                | cues::KICKED
                | cues::FIZZLED
                    if age < DUST_TICKS =>
                {
                    scene.props.push(art.sprite(BOOKS.dust.once(age), pos));
                }
                cues::COIN if age < COIN_TICKS => {
                    let pos = pos - Vec2::Y * time * (4.0 - 0.1 * time);
                    let frame = if age < COIN_TICKS / 2 {
                        BOOKS.coin.looped(age * 4)
                    } else {
                        art.flipbooks.sparkle.once(age)
                    };
                    scene.props.push(art.sprite(frame, pos));
                }
                cues::SMASHED | cues::CRACKED => {
                    for way in [
                        vec2(-1.6, -7.0),
                        vec2(1.6, -7.0),
                        vec2(-2.2, -4.0),
                        vec2(2.2, -4.0),
                    ] {
                        let shard = art.sprite(
                            BOOKS.shard.nth(0),
                            pos + (way + Vec2::Y * 0.28 * time) * time,
                        );
                        scene.actors.push(heading(shard, (age / 5 % 2) as i32 - 1));
                    }
                }
                _ => {}
            }
            let words = match cue {
                cues::EXTRA_LIFE => Some(("+1 life".to_owned(), 2 * TILE)),
                _ => (points > 0).then(|| (points.to_string(), TILE)),
            };
            if let Some((words, above_px)) = words.filter(|_| scene.moment.hud) {
                let in_picture =
                    pos - scene.camera.as_vec2() - Vec2::Y * (above_px as f32 + time * 0.6);
                let colour = palette::faded(
                    palette::ACCENT,
                    ((LASTS_TICKS - age) as f32 / 16.0).min(1.0),
                );
                let anchor = scene.viewport.overlay_from_picture(in_picture);
                scene.overlay.label(&words, anchor, Align::Centre, colour);
            }
        }
    }
}
