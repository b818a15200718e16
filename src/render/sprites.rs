//! The sprite pass. It draws the world's layers back to front, each as one instanced draw. See
//! `shaders/sprites.wgsl`.
//!
//! Only Mario's light needs more than a colour, so the box that it reaches is drawn a second time:
//! for its normals, or at low quality for its unlit colours beside a prelit picture.
//!
//! A huge swarm goes through one buffer in batches, each in a submission of its own, so that no
//! buffer outgrows the device and no submission trips the driver's watchdog.

use glam::UVec2;

use super::{
    FrameCost, Quality,
    instances::{Instances, Layout},
    kit::{Kit, PassPlan, Recipe},
    region::Region,
    shaders,
    swarm::{BooInstance, Packer, Plan},
};
use crate::scene::{Art, Scene, Sprite};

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
    /// Only near Mario, and a single texel at low quality, which has none.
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
            normals: kit.target("normals", normals_size, kit.gpu.colour_format()),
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
    /// All that Mario's light can reach.
    pub near_mario: Region,
    /// A painter of finished pixels, and the picture for them.
    pub prelit: Option<(&'a Painter, &'a wgpu::TextureView)>,
    pub timestamps: Option<wgpu::RenderPassTimestampWrites<'a>>,
}

/// The quads for one of the two times that the world is drawn.
struct Layers {
    ground: Instances,
    scenery: Instances,
    shadows: Instances,
    props: Instances,
    boos: Instances,
    actors: Instances,
}

/// One of those two times.
struct Coat<'a> {
    painter: &'a Painter,
    target: &'a wgpu::TextureView,
    region: Region,
    /// It leaves out the quads that lie wholly in here.
    hole: Region,
    /// Not if the floor covers it and clearing would cost more than it saves.
    needs_clearing: bool,
}

pub struct SpritePass {
    colours: Painter,
    normals: Option<Painter>,
    packer: Packer,
    layers: [Layers; 2],
    kept_sprites: Vec<Sprite>,
    kept_boos: Vec<BooInstance>,
}

impl SpritePass {
    /// Low quality has no atlas of `normals`.
    pub fn new(
        kit: &Kit,
        art: &Art,
        colours: &wgpu::TextureView,
        normals: Option<&wgpu::TextureView>,
    ) -> Self {
        let shader = kit.shader(shaders::SPRITES);
        let painter = |atlas: &wgpu::TextureView,
                       format,
                       [ground, untinted, tinted]: [&str; 3],
                       shadow: Option<&str>| {
            let atlas = kit.bind("atlas", &[atlas]);
            let brush = |vertex, instance, fragment, blend| {
                let pipeline = kit.pipeline(Recipe {
                    vertex,
                    instance,
                    blend,
                    ..Recipe::covering(&shader, fragment, &[format])
                });
                Brush(pipeline, atlas.clone())
            };
            let multiply = wgpu::BlendState {
                color: MULTIPLY,
                alpha: MULTIPLY,
            };
            Painter {
                ground: brush("place_ground", SPRITE_LAYOUT, ground, None),
                shadows: shadow
                    .map(|fragment| brush("place_sprite", SPRITE_LAYOUT, fragment, Some(multiply))),
                boos: brush("place_boos", BOO_LAYOUT, untinted, None),
                sprites: brush("place_sprite", SPRITE_LAYOUT, tinted, None),
            }
        };
        let (format, is_plain) = (kit.gpu.colour_format(), normals.is_none());
        let normals = normals.map(|normals| {
            painter(
                normals,
                format,
                ["paint_ground", "paint_untinted", "paint_normal"],
                None,
            )
        });
        Self {
            colours: painter(
                colours,
                format,
                ["paint_ground", "paint_untinted", "paint_sprite"],
                (!is_plain).then_some("paint_shadow"),
            ),
            normals,
            packer: Packer::new(art),
            layers: [(); 2].map(|()| Layers {
                ground: Instances::new("ground", SPRITE_LAYOUT),
                scenery: Instances::new("scenery", SPRITE_LAYOUT),
                shadows: Instances::new("shadows", SPRITE_LAYOUT),
                props: Instances::new("props", SPRITE_LAYOUT),
                boos: Instances::new("boos", BOO_LAYOUT),
                actors: Instances::new("actors", SPRITE_LAYOUT),
            }),
            kept_sprites: Vec::new(),
            kept_boos: Vec::new(),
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
        let coats = to.coats(
            &self.colours,
            self.normals.as_ref(),
            scene,
            kit.gpu.summary.software,
        );

        for (coat, layers) in coats.iter().flatten().zip(&mut self.layers) {
            let mut upload = |instances: &mut Instances, sprites: &[Sprite]| {
                instances.upload(
                    &kit.gpu,
                    coat.keep(
                        sprites,
                        |sprite| sprite.place,
                        scene,
                        &mut self.kept_sprites,
                    ),
                );
            };
            upload(&mut layers.ground, self.packer.ground(scene, &plan));
            upload(&mut layers.scenery, &scene.scenery);
            upload(&mut layers.props, &scene.props);
            upload(&mut layers.actors, &scene.actors);
            if coat.painter.shadows.is_some() {
                upload(&mut layers.shadows, self.packer.shadows(scene));
            }
        }

        for batch in 0..plan.batches {
            if batch > 0 {
                kit.gpu
                    .queue
                    .submit([std::mem::replace(encoder, kit.encoder("frame")).finish()]);
            }
            let boos = FrameCost::time(&mut cost.cull, || self.packer.batch(scene, &plan, batch));
            cost.drawn += boos.len();
            for (coat, layers) in coats.iter().flatten().zip(&mut self.layers) {
                layers.boos.upload(
                    &kit.gpu,
                    coat.keep(boos, |boo| boo.place, scene, &mut self.kept_boos),
                );
                let target = [coat.target];
                let pass = PassPlan {
                    timestamps: to.timestamps.take(),
                    ..PassPlan::fresh("sprites", &target)
                        .resumed_if(batch > 0 || !coat.needs_clearing)
                };
                layers.paint(
                    &mut kit.begin(encoder, pass),
                    coat.painter,
                    coat.region,
                    &plan,
                    batch,
                );
            }
        }
    }
}

impl<'a> Destinations<'a> {
    /// Near Mario, if that is needed, and then everywhere.
    fn coats(
        &self,
        colours: &'a Painter,
        normals: Option<&'a Painter>,
        scene: &Scene,
        is_software: bool,
    ) -> [Option<Coat<'a>>; 2] {
        let is_floored = |region: Region| {
            let quads = scene
                .ground
                .iter()
                .map(|ground| Region::of_quad(ground.place, scene.camera));
            quads.map(|quad| quad.within(region).area()).sum::<i32>() == region.area()
        };
        let whole = Region::whole(scene.viewport.picture);
        let everywhere = Coat {
            painter: colours,
            target: &self.surfaces.colours,
            region: whole,
            hole: Region::default(),
            needs_clearing: !(is_software && is_floored(whole)),
        };
        let near = Coat {
            region: self.near_mario,
            ..everywhere
        };
        match self.prelit {
            Some((painter, target)) => [
                Some(Coat {
                    needs_clearing: !is_floored(near.region),
                    ..near
                }),
                Some(Coat {
                    painter,
                    target,
                    hole: near.region,
                    ..everywhere
                }),
            ],
            // Where nothing is drawn the colour is black, and so any normal will do.
            None => [
                normals.map(|painter| Coat {
                    painter,
                    target: &self.surfaces.normals,
                    needs_clearing: false,
                    ..near
                }),
                Some(everywhere),
            ],
        }
    }
}

impl Coat<'_> {
    /// The quads that can show in it.
    fn keep<'q, Quad: Copy>(
        &self,
        quads: &'q [Quad],
        place: impl Fn(&Quad) -> [i16; 4],
        scene: &Scene,
        kept: &'q mut Vec<Quad>,
    ) -> &'q [Quad] {
        let is_whole = self.region == Region::whole(scene.viewport.picture);
        let region_of = |quad: &Quad| Region::of_quad(place(quad), scene.camera);
        kept.clear();
        match (is_whole, self.hole.is_empty()) {
            (true, true) => return quads,
            (true, false) => kept.extend(
                quads
                    .iter()
                    .filter(|quad| !self.hole.holds(region_of(quad))),
            ),
            (false, _) => kept.extend(
                quads
                    .iter()
                    .filter(|quad| !region_of(quad).within(self.region).is_empty()),
            ),
        }
        kept
    }
}

impl Layers {
    fn paint(
        &self,
        pass: &mut wgpu::RenderPass,
        painter: &Painter,
        region: Region,
        plan: &Plan,
        batch: usize,
    ) {
        // The floor need reach no further than the gaps that the swarm leaves.
        if batch == 0 && region.within(plan.gaps).confine(pass) {
            painter.ground.paint(pass, &self.ground);
            painter.sprites.paint(pass, &self.scenery);
            painter
                .shadows
                .iter()
                .for_each(|brush| brush.paint(pass, &self.shadows));
            painter.sprites.paint(pass, &self.props);
        }
        if region.confine(pass) {
            painter.boos.paint(pass, &self.boos);
            if batch + 1 == plan.batches {
                painter.sprites.paint(pass, &self.actors);
            }
        }
    }
}
