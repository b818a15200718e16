//! The `lights` scene: boos that carry lamps and torches through a mansion.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::{
    scene::Scene,
    sim::{Beam, FlashlightRules, Random},
};

/// More would only burn the picture out, so a heavier load draws these again and again.
pub const PER_ROUND: usize = 64;
const BEAMS: usize = 4;
const TORCH: FlashlightRules = FlashlightRules {
    angle_degrees: 32.0,
    depth_px: 300.0,
    halo_px: 0.0,
};
const LAMP_PX: f32 = 150.0;
const COLOURS: [Vec3; 3] = [
    Vec3::new(0.3, 0.14, 0.03),
    Vec3::new(0.03, 0.22, 0.16),
    Vec3::new(0.14, 0.06, 0.32),
];

/// In place of the level's own lights.
pub fn add(scene: &mut Scene, boos: usize, tick: u32) {
    let (view, mut random) = (scene.view().shrunk(60.0), Random::new(1));
    let lighting = &mut scene.lighting;
    lighting.rounds = boos.div_ceil(PER_ROUND);
    (lighting.beams, lighting.lamps, lighting.halos) = Default::default();
    for nth in 0..PER_ROUND {
        let (home, speed) = (
            random.point_in(view.min, view.max),
            random.between(-0.02, 0.02),
        );
        let angle = random.unit() * TAU + (tick % 65_536) as f32 * speed;
        let (outward, frame) = (
            Vec2::from_angle(angle),
            scene.art.flipbooks.boo_chasing.looped(tick + nth as u32),
        );
        let pos = home + outward * 50.0;
        scene.add_actor(frame.facing(nth % 4), pos);
        match nth < BEAMS {
            true => scene.lighting.beams.push(Beam::new(pos, outward, &TORCH)),
            false => scene.add_lamp(pos, LAMP_PX, COLOURS[nth % COLOURS.len()]),
        }
    }
}
