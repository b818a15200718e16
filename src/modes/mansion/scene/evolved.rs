//! What there is to see of the evolutions, beside their triangles of light.

use glam::{Vec2, Vec3};

use super::BOOKS;
use crate::{
    modes::mansion::game::Mansion,
    scene::{Scene, palette},
    sim::scramble,
};

const LIGHTHOUSE_LIGHT: Vec3 = Vec3::new(0.7, 0.5, 0.2);
/// From a lighthouse's lamp, where its beams start, to the middle of its picture.
const BELOW_LAMP: Vec2 = Vec2::new(0.0, 10.0);
const KINK_EVERY_PX: f32 = 16.0;
const KINK_PX: f32 = 7.0;
const SHARD_PX: u32 = 5;

pub fn draw_lighthouses(game: &Mansion, tick: u32, scene: &mut Scene) {
    for pos in game.lighthouses() {
        scene.add_prop(BOOKS.lighthouse.looped(tick), pos + BELOW_LAMP);
        scene.add_lamp(pos, 110.0, LIGHTHOUSE_LIGHT);
    }
}

pub fn draw_sparks(game: &Mansion, tick: u32, scene: &mut Scene) {
    let Some(build) = game.build.as_ref().filter(|_| scene.moment.overtime == 0) else {
        return;
    };
    for &pos in &build.lights.glints {
        scene.add_actor(scene.art.flipbooks.sparkle.looped(tick), pos);
    }
    for bolt in &build.lights.bolts {
        draw_arc(bolt.from, bolt.to, scene);
    }
    for shard in &build.lights.shards {
        let way = (shard.to - shard.from).normalize_or_zero();
        let tip = shard.from.lerp(shard.to, (shard.flown() * 1.5).min(1.0));
        for nth in 0..SHARD_PX {
            let colour = if nth < 2 {
                palette::WHITE
            } else {
                palette::SPIRIT
            };
            let size = 2.0 + nth.min(SHARD_PX - 1 - nth) as f32;
            let dot = scene.dot(tip - way * 3.0 * nth as f32, size, colour);
            scene.actors.push(dot);
        }
    }
}

/// A crooked line, the same for as long as its ends are.
fn draw_arc(from: Vec2, to: Vec2, scene: &mut Scene) {
    let kinks = (from.distance(to) / KINK_EVERY_PX) as u32;
    let across = (to - from).normalize_or_zero().perp();
    let mut pen = from;
    for nth in 1..=kinks {
        let luck = (scramble(to.x.to_bits() ^ nth) % 256) as f32 / 255.0;
        let side = if nth % 2 == 0 { luck } else { -luck } * f32::from(nth < kinks);
        let next = from.lerp(to, nth as f32 / kinks as f32) + across * side * KINK_PX;
        for along in (0..pen.distance(next) as u32).step_by(2) {
            let dot = scene.dot(pen.move_towards(next, along as f32), 3.0, palette::SPIRIT);
            scene.actors.push(dot);
        }
        pen = next;
    }
}
