//! From the swarm to the GPU's instances, leaving out the boos that others hide.
//!
//! In a big swarm nearly every boo is hidden: some six thousand fill the screen, whether there
//! are fifty thousand or fifty million. So the packer walks front to back over a one-bit map of
//! the pixels already covered ([`coverage`]) and keeps only the boos that add one, each trimmed
//! to the box that it adds. Between stretches of that walk it notes where a boo could still show
//! at all ([`openings`]), which dismisses the rest at one lookup each, or ends the walk.

mod coverage;
mod openings;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, dispatch};
use glam::{IVec2, UVec2, Vec2};

use self::{
    coverage::{Coverage, Silhouettes},
    openings::Openings,
};
use super::region::Region;
use crate::{
    scene::{Art, Frame, Pose, Poser, Rect, Scene, Sheet, Sprite},
    sim::swarm::{BLOCK, Swarm, set_bits},
};

/// Culling pays once the boos' quads would cover the picture this many times over.
const LEAST_OVERDRAW_TO_CULL: usize = 1;
/// One batch is at most this many boos, and at most this many pixels of them.
const BATCH_BOOS: usize = 1 << 18;
const BATCH_PIXELS: usize = 1 << 28;
/// The walk's first stretch. Each later one is as long as all before it.
const FIRST_STRETCH_BLOCKS: usize = 128;
/// A quad costs about as much as this many pixels do.
const QUAD_COST_PX: i32 = 200;
/// Beyond this many boos there is no floor left for shadows to fall on.
const MOST_SHADOWS: usize = 4000;
const SHADOW_DROP: Vec2 = Vec2::new(0.0, 17.0);

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct BooInstance {
    /// Left, top, width and height in the world.
    pub place: [i16; 4],
    /// Left and top in the atlas.
    source: [u16; 2],
}

/// How a frame's swarm will be drawn.
pub struct Plan {
    /// At least 1.
    pub batches: usize,
    /// Around every pixel that no boo covers.
    pub gaps: Region,
    is_culled: bool,
    /// Around the boos that can show, in the world. Without culling, all of it.
    reach: Rect,
}

pub struct Packer {
    level: Level,
    boo_size: IVec2,
    /// Where each cell of the sheet of boos starts in the atlas.
    cell_sources: Vec<IVec2>,
    silhouettes: Silhouettes,
    coverage: Coverage,
    openings: Openings,
    /// A bit for each boo of a stretch that might show.
    candidates: Vec<u64>,
    instances: Vec<BooInstance>,
    shadows: Vec<Sprite>,
    ground: Vec<Sprite>,
}

impl Packer {
    pub fn new(art: &Art) -> Self {
        let grid = Sheet::Boo.grid();
        let source = |cell: u32| {
            let [u, v, ..] = art.source(Frame {
                sheet: Sheet::Boo,
                column: cell % grid.x,
                row: cell / grid.x,
            });
            IVec2::new(u.into(), v.into())
        };
        let cell_sources: Vec<IVec2> = (0..grid.element_product()).map(source).collect();
        Self {
            level: Level::new(),
            boo_size: art.boo_size().as_ivec2(),
            silhouettes: Silhouettes::new(art.texels(Sheet::Boo), grid),
            cell_sources,
            coverage: Coverage::default(),
            openings: Openings::default(),
            candidates: Vec::new(),
            instances: Vec::new(),
            shadows: Vec::new(),
            ground: Vec::new(),
        }
    }

    fn batch_len(&self) -> usize {
        BATCH_BOOS.min(BATCH_PIXELS / self.boo_size.element_product() as usize)
    }

    fn reach(&self, scene: &Scene) -> Rect {
        scene
            .view()
            .shrunk(-self.boo_size.max_element() as f32 - SHADOW_DROP.y)
    }

    pub fn plan(&mut self, scene: &Scene, may_cull: bool) -> Plan {
        let picture = scene.viewport.picture;
        let boos = scene.swarm.map_or(0, |view| view.swarm.len());
        let boos_to_cover =
            picture.element_product() as usize / self.boo_size.element_product() as usize;
        let culled = scene
            .swarm
            .filter(|_| may_cull && boos > boos_to_cover * LEAST_OVERDRAW_TO_CULL);
        let (kept, gaps) = match culled {
            Some(view) => {
                self.cull(
                    view.swarm,
                    &Poser::new(&view, scene.art, scene.moment.blend),
                    scene.camera,
                    picture,
                );
                (self.instances.len(), self.openings.gaps())
            }
            None => (boos, Region::whole(picture)),
        };
        Plan {
            batches: kept.div_ceil(self.batch_len()).max(1),
            gaps,
            is_culled: culled.is_some(),
            reach: match may_cull {
                true => self.reach(scene),
                false => Rect {
                    min: Vec2::MIN,
                    max: Vec2::MAX,
                },
            },
        }
    }

    /// One batch of the plan, back to front.
    pub fn batch(&mut self, scene: &Scene, plan: &Plan, batch: usize) -> &[BooInstance] {
        let batch_len = self.batch_len();
        let within = |len: usize| batch * batch_len..len.min((batch + 1) * batch_len);
        if plan.is_culled {
            return &self.instances[within(self.instances.len())];
        }
        self.instances.clear();
        if let Some(view) = &scene.swarm {
            let poser = Poser::new(view, scene.art, scene.moment.blend);
            let whole = [IVec2::ZERO, self.boo_size];
            let boos = within(view.swarm.len()).map(|index| view.swarm.get(index));
            let poses = boos
                .filter(|boo| plan.reach.contains(boo.pos))
                .map(|boo| poser.pose(&boo));
            self.instances
                .extend(poses.map(|pose| instance(pose, whole, &self.cell_sources)));
        }
        &self.instances
    }

    /// The ground, cut down to the holes in the swarm if that is cheaper than drawing it whole.
    pub fn ground<'a>(&'a mut self, scene: &'a Scene, plan: &Plan) -> &'a [Sprite] {
        // Tiles would take longer to cut than to draw.
        if !plan.is_culled || scene.ground.len() > 1 {
            return &scene.ground;
        }
        self.ground.clear();
        let mut cost = 0;
        for hole in self.coverage.holes() {
            cost += hole.area() + QUAD_COST_PX;
            if cost > plan.gaps.area() {
                return &scene.ground;
            }
            self.ground.extend(
                scene
                    .ground
                    .iter()
                    .filter_map(|sprite| cut(sprite, hole, scene.camera)),
            );
        }
        &self.ground
    }

    /// The scene's own shadows and one for each boo.
    pub fn shadows(&mut self, scene: &Scene) -> &[Sprite] {
        self.shadows.clone_from(&scene.shadows);
        if let Some(view) = scene.swarm.filter(|view| view.swarm.len() <= MOST_SHADOWS) {
            let poser = Poser::new(&view, scene.art, scene.moment.blend);
            let shadow = scene.art.flipbooks.boo_shadow.nth(0);
            let reach = self.reach(scene);
            let solid = view
                .swarm
                .iter()
                .filter(|boo| !boo.mood.is_appearing() && reach.contains(boo.pos));
            self.shadows.extend(
                solid.map(|boo| scene.art.sprite(shadow, poser.centre(&boo) + SHADOW_DROP)),
            );
        }
        &self.shadows
    }

    fn cull(&mut self, swarm: &Swarm, poser: &Poser, camera: IVec2, picture: UVec2) {
        self.instances.clear();
        self.coverage.reset(picture);
        let reach = (self.boo_size + 1) / 2 + poser.stray_px;
        let blocks = swarm.len().div_ceil(BLOCK);
        let mut walked = 0;
        while self.openings.survey(self.level, &self.coverage, reach) && walked < blocks {
            let end = blocks - walked;
            let stretch = end.saturating_sub(walked.max(FIRST_STRETCH_BLOCKS))..end;
            walked += stretch.len();
            self.openings.find_candidates(
                self.level,
                swarm,
                camera,
                stretch.clone(),
                &mut self.candidates,
            );
            dispatch!(self.level, simd => self.keep_visible(simd, swarm, poser, camera, stretch));
        }
        self.instances.reverse();
    }

    #[inline(always)]
    fn keep_visible<S: Simd>(
        &mut self,
        simd: S,
        swarm: &Swarm,
        poser: &Poser,
        camera: IVec2,
        stretch: Range<usize>,
    ) {
        for (block, word) in stretch.zip(&self.candidates).rev() {
            for from_end in set_bits(word.reverse_bits()) {
                let pose = poser.pose(&swarm.get((block + 1) * BLOCK - 1 - from_end));
                let silhouette = self.silhouettes.of(pose.cell);
                if let Some(visible) = self.coverage.claim(simd, pose.corner - camera, silhouette) {
                    self.instances
                        .push(instance(pose, visible, &self.cell_sources));
                }
            }
        }
    }
}

/// The part of an unstretched sprite that lies in `region`.
fn cut(sprite: &Sprite, region: Region, camera: IVec2) -> Option<Sprite> {
    let whole = Region::of_quad(sprite.place, camera);
    let part = whole.within(region);
    let (corner, inset, size) = (part.min + camera, part.min - whole.min, part.max - part.min);
    (!part.is_empty()).then(|| Sprite {
        place: [corner.x, corner.y, size.x, size.y].map(|value| value as i16),
        source: [
            sprite.source[0] + inset.x as u16,
            sprite.source[1] + inset.y as u16,
            size.x as u16,
            size.y as u16,
        ],
        ..*sprite
    })
}

/// The part of a boo between two corners, which count from its own top left.
#[inline(always)]
fn instance(pose: Pose, [min, max]: [IVec2; 2], cell_sources: &[IVec2]) -> BooInstance {
    let (corner, size, source) = (pose.corner + min, max - min, cell_sources[pose.cell] + min);
    BooInstance {
        place: [
            corner.x as i16,
            corner.y as i16,
            size.x as i16,
            size.y as i16,
        ],
        source: [source.x as u16, source.y as u16],
    }
}
