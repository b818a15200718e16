//! Beams and halos reach a tenth of the picture, so only the boxes around them get normals,
//! torchlight, and the part of the lighting shader that needs those.
//!
//! On llvmpipe it saves 28% of survival's frame at medium or high quality.

use glam::Vec2;

use super::shaders;
use crate::{
    render::{
        atlas::Atlas,
        encoder::Load,
        passes::{
            lighting,
            sprites::{COLOURS, Fragments},
        },
        pipelines::FragmentStage,
        plan::FramePlan,
        region::Region,
        targets::Target,
    },
    scene::Scene,
};

pub const LIGHT_FAR: FragmentStage =
    FragmentStage::new(shaders::LIGHTING, "light_far", lighting::TEXTURES);
/// With the atlas of normals bound in place of the colours.
const NORMALS: Fragments = Fragments {
    sprite: FragmentStage::new(shaders::SPRITES, "paint_normal", 1),
    ..COLOURS
};

/// Another box costs about as much as lighting this many pixels does.
const BOX_COST_PX: i32 = 12_000;
const MOST_BOXES: usize = 8;

pub fn apply(plan: &mut FramePlan, scene: &Scene, atlas: &Atlas) {
    let reach = Reach::of_torches(scene);
    let near = reach.bounds();
    if let (Some(normals), [everywhere]) = (&atlas.normals, &mut plan.sprites[..])
        && everywhere.targets.contains(&Target::Normals)
    {
        let mut nearby = everywhere.within(near, scene);
        nearby.paint_with(NORMALS, &normals.reads_alone);
        // Where nothing is drawn the colour is black, and so any normal will do.
        (nearby.targets, nearby.load, nearby.shadows) = (&[Target::Normals], Load::Load, None);
        everywhere.paint_with(COLOURS, &atlas.reads_colours);
        everywhere.targets = &[Target::Colours];
        plan.sprites.insert(0, nearby);
    }
    // The bounce reads all of the torchlight.
    if let Some(torches) = plan.torches.as_mut().filter(|_| !plan.bounce) {
        torches.scissor = near;
    }
    if let Some(lighting) = &mut plan.lighting {
        let (in_full, _) = lighting.draws[0];
        let near = reach.near.iter().map(|&region| (in_full, region));
        let far = reach.far.iter().map(|&region| (LIGHT_FAR, region));
        lighting.draws = near.chain(far).collect();
    }
}

/// The picture, cut into boxes that the halos and the beams can light, and boxes that they cannot.
pub struct Reach {
    pub near: Vec<Region>,
    pub far: Vec<Region>,
}

impl Reach {
    pub fn of_torches(scene: &Scene) -> Self {
        let (lighting, whole) = (&scene.lighting, Region::whole(scene.viewport.picture));
        let box_of =
            |&centre: &Vec2| [-1.0, 1.0].map(|side| centre + side * lighting.halo_radius_px);
        let beams = lighting.all_beams().map(|(beam, _)| beam.bounds());
        let in_picture = |[min, max]: [Vec2; 2]| {
            Region {
                min: min.floor().as_ivec2() - scene.camera,
                max: max.ceil().as_ivec2() - scene.camera,
            }
            .within(whole)
        };
        let lights = lighting
            .halos
            .iter()
            .map(box_of)
            .chain(beams)
            .map(in_picture);

        let mut boxes: Vec<Region> = Vec::new();
        for light in lights.filter(|light| !light.is_empty()) {
            let is_full = boxes.len() == MOST_BOXES;
            let waste = |other: &Region| other.around(light).area() - other.area() - light.area();
            match boxes.iter_mut().min_by_key(|other| waste(other)) {
                Some(other) if is_full || waste(other) < BOX_COST_PX => {
                    *other = other.around(light)
                }
                _ => boxes.push(light),
            }
        }
        let mut reach = Self {
            near: Vec::new(),
            far: vec![whole],
        };
        for lit in boxes {
            for part in std::mem::take(&mut reach.far) {
                reach
                    .near
                    .extend(Some(part.within(lit)).filter(|near| !near.is_empty()));
                reach
                    .far
                    .extend(part.without(lit).into_iter().filter(|far| !far.is_empty()));
            }
        }
        reach
    }

    /// One box around all the near ones.
    pub fn bounds(&self) -> Region {
        self.near
            .iter()
            .copied()
            .reduce(Region::around)
            .unwrap_or_default()
    }
}
