//! The sprite pass. It draws the world's layers back to front, each as one instanced draw, into
//! a colour target and, above low quality, a target of normals. See `shaders/sprites.wgsl`.
//!
//! A huge swarm goes through one buffer in batches, each in a submission of its own, so that no
//! buffer outgrows the device and no submission trips the driver's watchdog.

use glam::UVec2;
use wgpu::TextureFormat;

use super::{
    FrameCost, Quality,
    instances::{Instances, Layout},
    kit::{Kit, PassPlan, Recipe},
    region::Region,
    shaders,
    swarm::{BooInstance, Packer, Plan},
};
use crate::scene::{Art, Scene, Sprite};

const NORMALS_FORMAT: TextureFormat = TextureFormat::Rg8Unorm;
pub const SPRITE_LAYOUT: Layout = Layout::of::<Sprite>(
    1,
    &wgpu::vertex_attr_array![0 => Sint16x4, 1 => Uint16x4, 2 => Unorm8x4],
);
pub const BOO_LAYOUT: Layout = Layout::of::<BooInstance>(
    4,
    &wgpu::vertex_attr_array![0 => Sint32x3, 1 => Sint32x3, 2 => Sint32x3, 3 => Sint32x3],
);
const MULTIPLY: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::Dst,
    dst_factor: wgpu::BlendFactor::Zero,
    operation: wgpu::BlendOperation::Add,
};

/// What the sprite pass draws into.
pub struct Surfaces {
    pub colours: wgpu::TextureView,
    /// A single texel at low quality, which has no normals.
    pub normals: wgpu::TextureView,
}

impl Surfaces {
    pub fn new(kit: &Kit, picture: UVec2, quality: Quality) -> Self {
        let normals_size = if quality > Quality::Low {
            picture
        } else {
            UVec2::ONE
        };
        Self {
            colours: kit.target("colours", picture, kit.gpu.colour_format()),
            normals: kit.target("normals", normals_size, NORMALS_FORMAT),
        }
    }
}

/// A pipeline, and the atlas that it draws from.
pub struct Brush(pub wgpu::RenderPipeline, pub wgpu::BindGroup);

impl Brush {
    fn paint(&self, pass: &mut wgpu::RenderPass, instances: &Instances) {
        pass.set_bind_group(1, &self.1, &[]);
        instances.draw(pass, &self.0);
    }
}

/// One way of drawing the world's layers.
pub struct Painter {
    pub ground: Brush,
    /// Low quality has no shadows.
    pub shadows: Option<Brush>,
    pub boos: Brush,
    pub sprites: Brush,
}

pub struct Destinations<'a> {
    pub surfaces: &'a Surfaces,
    /// A painter of finished pixels and the picture for them, with the only region in which the
    /// surfaces are then needed.
    pub prelit: Option<(&'a Painter, &'a wgpu::TextureView, Region)>,
    pub timestamps: Option<wgpu::RenderPassTimestampWrites<'a>>,
}

/// The layers that are shared out between the surfaces and a prelit picture.
struct Figures {
    ground: Instances,
    boos: Instances,
    actors: Instances,
}

/// The layers that are small enough to be drawn whole for both.
struct Layers {
    scenery: Instances,
    shadows: Instances,
    props: Instances,
}

pub struct SpritePass {
    painter: Painter,
    target_count: usize,
    packer: Packer,
    layers: Layers,
    /// For the surfaces, and for a prelit picture.
    figures: [Figures; 2],
    shares: [Vec<BooInstance>; 2],
}

impl SpritePass {
    pub fn new(kit: &Kit, art: &Art, atlas: &wgpu::TextureView, quality: Quality) -> Self {
        let has_normals = quality > Quality::Low;
        let target_count = 1 + usize::from(has_normals);
        let atlas = if has_normals {
            let normals = kit.image(
                "atlas normals",
                art.texels.dimensions().into(),
                NORMALS_FORMAT,
            );
            kit.fill(&normals, art.normals().as_flattened());
            kit.bind("atlas", &[atlas, &normals])
        } else {
            kit.bind("atlas", &[atlas])
        };
        let (shader, formats) = (
            kit.shader(shaders::SPRITES),
            [kit.gpu.colour_format(), NORMALS_FORMAT],
        );
        let brush = |vertex, instance, fragment, blend| {
            let recipe = Recipe::covering(&shader, fragment, &formats[..target_count]);
            Brush(
                kit.pipeline(Recipe {
                    vertex,
                    instance,
                    blend,
                    textures: target_count,
                    ..recipe
                }),
                atlas.clone(),
            )
        };
        let [ground, tinted, untinted] = match has_normals {
            true => [
                "paint_untinted_with_normal",
                "paint_sprite_with_normal",
                "paint_untinted_with_normal",
            ],
            false => ["paint_ground", "paint_sprite", "paint_untinted"],
        };
        let multiply = Some(wgpu::BlendState {
            color: MULTIPLY,
            alpha: MULTIPLY,
        });
        Self {
            painter: Painter {
                ground: brush("place_ground", SPRITE_LAYOUT, ground, None),
                shadows: has_normals
                    .then(|| brush("place_sprite", SPRITE_LAYOUT, "paint_shadow", multiply)),
                boos: brush("place_boos", BOO_LAYOUT, untinted, None),
                sprites: brush("place_sprite", SPRITE_LAYOUT, tinted, None),
            },
            target_count,
            packer: Packer::new(art),
            layers: Layers {
                scenery: Instances::new("scenery", SPRITE_LAYOUT),
                shadows: Instances::new("shadows", SPRITE_LAYOUT),
                props: Instances::new("props", SPRITE_LAYOUT),
            },
            figures: [(); 2].map(|()| Figures {
                ground: Instances::new("ground", SPRITE_LAYOUT),
                boos: Instances::new("boos", BOO_LAYOUT),
                actors: Instances::new("actors", SPRITE_LAYOUT),
            }),
            shares: Default::default(),
        }
    }

    /// Every batch but the last is submitted, and `encoder` replaced.
    pub fn draw(
        &mut self,
        kit: &Kit,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        mut to: Destinations,
        may_cull: bool,
        cost: &mut FrameCost,
    ) {
        let plan = FrameCost::time(&mut cost.cull, || self.packer.plan(scene, may_cull));

        self.layers.scenery.upload(&kit.gpu, &scene.scenery);
        self.layers.props.upload(&kit.gpu, &scene.props);
        let lit = to.prelit.map(|(.., lit)| lit);
        let share = |sprites: &[Sprite]| match lit {
            None => [sprites.to_vec(), Vec::new()],
            Some(lit) => {
                let mut shares = Default::default();
                share_out(
                    sprites,
                    |sprite| Region::of_quad(sprite.place, scene.camera),
                    lit,
                    &mut shares,
                );
                shares
            }
        };
        let (ground, actors) = (
            share(self.packer.ground(scene, &plan)),
            share(&scene.actors),
        );
        for (index, figures) in self.figures.iter_mut().enumerate() {
            figures.ground.upload(&kit.gpu, &ground[index]);
            figures.actors.upload(&kit.gpu, &actors[index]);
        }
        if self.painter.shadows.is_some() {
            self.layers
                .shadows
                .upload(&kit.gpu, self.packer.shadows(scene));
        }

        let whole = Region::whole(scene.viewport.picture);
        let surfaces = &[&to.surfaces.colours, &to.surfaces.normals][..self.target_count];
        for batch in 0..plan.batches {
            if batch > 0 {
                kit.gpu
                    .queue
                    .submit([std::mem::replace(encoder, kit.encoder("frame")).finish()]);
            }
            let boos = FrameCost::time(&mut cost.cull, || self.packer.batch(scene, &plan, batch));
            cost.drawn += boos.len();
            let Some((prelit, picture, lit)) = to.prelit else {
                self.figures[0].boos.upload(&kit.gpu, boos);
                let pass = PassPlan {
                    timestamps: to.timestamps.take(),
                    ..PassPlan::fresh("sprites", surfaces).resumed_if(batch > 0)
                };
                self.layers.paint(
                    &mut kit.begin(encoder, pass),
                    &self.painter,
                    &self.figures[0],
                    whole,
                    &plan,
                    batch,
                );
                continue;
            };

            // Clearing the whole target would cost more than drawing this small part of it.
            let is_floored = scene
                .ground
                .iter()
                .any(|ground| Region::of_quad(ground.place, scene.camera).holds(lit));
            share_out(
                boos,
                |boo| Region::of_quad(boo.place, scene.camera),
                lit,
                &mut self.shares,
            );
            self.figures[0].boos.upload(&kit.gpu, &self.shares[0]);
            self.figures[1].boos.upload(&kit.gpu, &self.shares[1]);
            let pass = PassPlan {
                timestamps: to.timestamps.take(),
                ..PassPlan::fresh("sprites near Mario", surfaces)
                    .resumed_if(batch > 0 || is_floored)
            };
            self.layers.paint(
                &mut kit.begin(encoder, pass),
                &self.painter,
                &self.figures[0],
                lit,
                &plan,
                batch,
            );
            let picture = [picture];
            let pass = PassPlan::fresh("prelit sprites", &picture).resumed_if(batch > 0);
            self.layers.paint(
                &mut kit.begin(encoder, pass),
                prelit,
                &self.figures[1],
                whole,
                &plan,
                batch,
            );
        }
    }
}

/// Lists the quads that show inside `region` and those that show outside it. One on its border
/// is in both lists.
fn share_out<Quad: Copy>(
    quads: &[Quad],
    region_of: impl Fn(&Quad) -> Region,
    region: Region,
    [inside, outside]: &mut [Vec<Quad>; 2],
) {
    inside.clear();
    outside.clear();
    for quad in quads {
        if !region_of(quad).within(region).is_empty() {
            inside.push(*quad);
        }
        if !region.holds(region_of(quad)) {
            outside.push(*quad);
        }
    }
}

impl Layers {
    fn paint(
        &self,
        pass: &mut wgpu::RenderPass,
        painter: &Painter,
        figures: &Figures,
        region: Region,
        plan: &Plan,
        batch: usize,
    ) {
        // The floor need reach no further than the gaps that the swarm leaves.
        if batch == 0 && region.within(plan.gaps).confine(pass) {
            painter.ground.paint(pass, &figures.ground);
            painter.sprites.paint(pass, &self.scenery);
            painter
                .shadows
                .iter()
                .for_each(|brush| brush.paint(pass, &self.shadows));
            painter.sprites.paint(pass, &self.props);
        }
        if region.confine(pass) {
            painter.boos.paint(pass, &figures.boos);
            if batch + 1 == plan.batches {
                painter.sprites.paint(pass, &figures.actors);
            }
        }
    }
}
