//! A chain in the world: the circle that it would clear, its burst, and the circle falling to
//! pieces when it is lost.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use crate::{
    modes::survival::{
        chain::{BURST_TICKS, Burst, Loss},
        game::Survival,
    },
    scene::{Scene, palette},
    sim::{Beam, Random},
};

const DASH_EVERY_PX: f32 = 16.0;
/// A burst is a fan of this many beams.
const RAYS: u32 = 28;
const AFTERGLOW_TICKS: u32 = 40;
const CRUMBLE_TICKS: u32 = 45;

pub fn draw(game: &Survival, tick: u32, mario: Vec2, scene: &mut Scene) {
    let Some((chain, rules)) = game.chain.as_ref().zip(game.rules.chains()) else {
        return;
    };
    if let Some(radius_px) = rules.burst_radius_px(chain.length).filter(|_| !game.caught) {
        draw_promise(mario, radius_px, tick, scene);
    }
    if let Some(burst) = chain.burst {
        draw_burst(burst, tick, scene);
    }
    if let Some(loss) = chain.loss {
        let radius_px = rules.burst_radius_px(loss.length).unwrap_or(0.0);
        draw_crumbling(loss, radius_px, tick, scene);
    }
}

/// Evenly spaced directions, for a circle of this radius.
fn around(radius_px: f32, every_px: f32, turned: f32) -> impl Iterator<Item = Vec2> {
    let count = (TAU * radius_px / every_px).ceil().max(1.0);
    (0..count as u32).map(move |nth| Vec2::from_angle(turned + nth as f32 / count * TAU))
}

fn draw_promise(centre: Vec2, radius_px: f32, tick: u32, scene: &mut Scene) {
    let (colour, turned) = (scene.looks.torch().ring, (tick % 3600) as f32 * TAU / 900.0);
    // As many dashes at any size, so that they spread and never jump.
    for way in around(100.0, DASH_EVERY_PX, turned) {
        for along in [-2.0, 0.0, 2.0] {
            let pos = centre + way * radius_px + way.perp() * along;
            scene.props.push(scene.dot(pos, 2.0, colour));
        }
    }
}

fn draw_burst(burst: Burst, tick: u32, scene: &mut Scene) {
    let (age, centre) = (tick.wrapping_sub(burst.began_at), burst.centre);
    if age >= AFTERGLOW_TICKS {
        return;
    }
    let (look, gentleness) = (
        scene.looks.torch(),
        if scene.moment.calm { 0.2 } else { 1.0 },
    );
    let left = 1.0 - age as f32 / AFTERGLOW_TICKS as f32;
    let glow = look.beam * left * left * gentleness;
    scene.add_lamp(centre, burst.radius_px * 2.4, glow);

    if let Some(reach_px) = burst.reach_px(tick) {
        let share = (1.0 - 0.85 * age as f32 / BURST_TICKS as f32) * gentleness;
        let corner = |ray: u32| {
            centre + Vec2::from_angle((ray % RAYS) as f32 / RAYS as f32 * TAU) * reach_px
        };
        for ray in 0..RAYS {
            let beam = Beam([centre, corner(ray), corner(ray + 1)]);
            let share = share * if ray % 2 == 0 { 1.0 } else { 0.55 };
            scene.lighting.dim_beams.push((beam, share));
        }
        let width = 2.0 + (4.0 * (1.0 - age as f32 / BURST_TICKS as f32)).round();
        for (colour, inset) in [(look.ring, width - 1.0), (palette::WHITE, 0.0)] {
            for way in around(reach_px, width * 0.6, 0.0) {
                scene
                    .actors
                    .push(scene.dot(centre + way * (reach_px - inset), width, colour));
            }
        }
    }
    // Sparks fly on from the rim, slow down and go out one by one.
    let mut random = Random::new(burst.began_at.into());
    let flown = 1.0 - left * left * left;
    for way in around(burst.radius_px, 9.0, 0.0) {
        let (range, life) = (random.between(0.85, 1.5), random.between(0.0, 0.6));
        let head = burst.radius_px * (0.4 + (range - 0.4) * flown);
        for (nth, colour) in [palette::WHITE, look.ring, look.ring, look.ring]
            .into_iter()
            .enumerate()
        {
            if left > life + 0.1 * nth as f32 {
                let pos = centre + way * (head - 2.0 * nth as f32);
                scene.actors.push(scene.dot(pos, 2.0, colour));
            }
        }
    }
}

fn draw_crumbling(loss: Loss, radius_px: f32, tick: u32, scene: &mut Scene) {
    let age = tick.wrapping_sub(loss.at);
    if age >= CRUMBLE_TICKS {
        return;
    }
    let (mut random, done) = (
        Random::new(loss.at.into()),
        age as f32 / CRUMBLE_TICKS as f32,
    );
    let size_px = if loss.is_forfeit { 4.0 } else { 2.0 };
    for way in around(100.0, DASH_EVERY_PX, 0.0) {
        let fall = vec2(
            random.between(-14.0, 14.0) * done,
            random.between(30.0, 80.0) * done * done,
        );
        if done < random.between(0.5, 1.0) {
            let pos = loss.pos + way * radius_px + fall;
            scene.props.push(scene.dot(pos, size_px, palette::DIM));
        }
    }
}
