//! Draws the dust, shards, coins and points that events leave.

use glam::{Vec2, vec2};

use super::BOOKS;
use crate::{
    modes::rooftops::{
        TILE, cues,
        effects::{Effect, Effects, LASTS_TICKS},
    },
    scene::{Scene, palette},
};

const DUST_TICKS: u32 = 16;
const COIN_TICKS: u32 = 22;

pub fn draw(effects: &Effects, scene: &mut Scene) {
    let art = scene.art;
    for effect in &effects.0 {
        let Effect { cue, pos, age, .. } = *effect;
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
                scene.add_prop(BOOKS.dust.once(age), pos);
            }
            cues::COIN if age < COIN_TICKS => {
                let pos = pos - Vec2::Y * time * (4.0 - 0.1 * time);
                let frame = if age < COIN_TICKS / 2 {
                    BOOKS.coin.looped(age * 4)
                } else {
                    art.flipbooks.sparkle.once(age)
                };
                scene.add_prop(frame, pos);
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
                    scene.actors.push(shard.mirrored(age % 10 < 5));
                }
            }
            _ => {}
        }
        let words = match cue {
            cues::EXTRA_LIFE => Some(("+1 life".to_owned(), 2 * TILE)),
            _ => (effect.points > 0).then(|| (effect.points.to_string(), TILE)),
        };
        if let Some((words, above_px)) = words.filter(|_| scene.moment.hud) {
            let in_picture =
                pos - scene.camera.as_vec2() - Vec2::Y * (above_px as f32 + time * 0.6);
            let colour = palette::faded(
                palette::ACCENT,
                ((LASTS_TICKS - age) as f32 / 16.0).min(1.0),
            );
            let anchor = scene.viewport.overlay_from_picture(in_picture);
            scene.overlay.centred(&words, anchor, colour);
        }
    }
}
