//! The CPU leaves out the boos that others hide, and poses the rest itself.
//!
//! On llvmpipe it saves 60% of a frame of 10,000 boos, and 99% of one of 1,000,000.
//!
//! In a big swarm nearly every boo is hidden: some six thousand fill the screen, whether there
//! are fifty thousand or fifty million. So the culler walks front to back over a one-bit map of
//! the pixels already covered ([`coverage`]) and keeps only the boos that add one, each trimmed
//! to the box that it adds. Between stretches of that walk it notes where a boo could still show
//! at all ([`openings`]), which dismisses the rest at one lookup each, or ends the walk.

mod coverage;
mod openings;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use glam::{IVec2, UVec2};

use self::{
    coverage::{Coverage, Silhouettes},
    openings::Openings,
};
use super::shaders;
use crate::{
    render::{
        atlas::{Atlas, Quad},
        passes::sprites::Instances,
        pipelines::{VertexStage, instance_layout},
        plan::FramePlan,
        region::Region,
        span,
    },
    scene::{Art, Pose, Poser, Scene, Sheet, palette},
    sim::swarm::{BLOCK, Swarm, set_bits},
};

/// The walk's first stretch. Each later one is as long as all before it.
const FIRST_STRETCH_BLOCKS: usize = 128;

const fn first_three_words_of_quad(nth: u32) -> wgpu::VertexAttribute {
    wgpu::VertexAttribute {
        format: wgpu::VertexFormat::Sint32x3,
        offset: nth as u64 * size_of::<Quad>() as u64,
        shader_location: nth,
    }
}

/// An instance is four boos, because starting an instance costs more than a quad's vertices do.
const PLACE_FOUR_BOOS: VertexStage = VertexStage {
    topology: wgpu::PrimitiveTopology::TriangleList,
    ..VertexStage::quad(shaders::CULLED, "place_four_boos").instanced(
        &instance_layout::<[Quad; 4]>(&[
            first_three_words_of_quad(0),
            first_three_words_of_quad(1),
            first_three_words_of_quad(2),
            first_three_words_of_quad(3),
        ]),
    )
};

/// Returns the culler if it ran. It stays out of a swarm too small to cover the picture once.
pub fn apply<'a>(
    culler: &'a mut Option<Culler>,
    plan: &mut FramePlan,
    scene: &Scene,
    atlas: &Atlas,
) -> Option<&'a Culler> {
    span!("culling");
    let (art, picture) = (scene.art, scene.viewport.picture);
    let boos_to_cover = picture.element_product() / art.boo_size().element_product();
    let view = scene
        .swarm
        .filter(|view| view.swarm.len() > boos_to_cover as usize)?;
    let layer = plan.sprites.first_mut()?.boos.as_mut()?;

    culler.take_if(|culler| culler.art_id != art.id);
    let culler = culler.get_or_insert_with(|| Culler::new(art));
    culler.sheet_origin = atlas.origin(Sheet::Boo).as_ivec2();
    let poser = Poser::new(&view, art, scene.moment.blend);
    culler.cull(view.swarm, &poser, scene.camera, picture);
    plan.boos = culler.kept.len();
    layer.instances = Instances::Quads(culler.kept.iter().rev().copied().collect());
    layer.vertex = PLACE_FOUR_BOOS;
    Some(culler)
}

pub struct Culler {
    art_id: u32,
    level: Level,
    boo_size: IVec2,
    /// Of the sheet of boos, in the atlas.
    sheet_origin: IVec2,
    silhouettes: Silhouettes,
    coverage: Coverage,
    openings: Openings,
    /// A bit for each boo of a stretch that might show.
    candidates: Vec<u64>,
    /// Front to back.
    kept: Vec<Quad>,
}

impl Culler {
    fn new(art: &Art) -> Self {
        Self {
            art_id: art.id,
            level: Level::new(),
            boo_size: art.boo_size().as_ivec2(),
            sheet_origin: IVec2::ZERO,
            silhouettes: Silhouettes::new(art.texels(Sheet::Boo), Sheet::Boo.grid()),
            coverage: Coverage::default(),
            openings: Openings::default(),
            candidates: Vec::new(),
            kept: Vec::new(),
        }
    }

    /// One box around every pixel that no boo covers.
    pub fn gaps(&self) -> Region {
        self.openings.gaps()
    }

    /// Many small boxes around the same pixels.
    pub fn holes(&self) -> impl Iterator<Item = Region> {
        self.coverage.holes()
    }

    fn cull(&mut self, swarm: &Swarm, poser: &Poser, camera: IVec2, picture: UVec2) {
        self.kept.clear();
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
                    self.kept.push(self.quad(pose, visible));
                }
            }
        }
    }

    /// The part of a boo between two corners, which count from its own top left.
    #[inline(always)]
    fn quad(&self, pose: Pose, [min, max]: [IVec2; 2]) -> Quad {
        let columns = Sheet::Boo.grid().x as usize;
        let cell = IVec2::new((pose.cell % columns) as i32, (pose.cell / columns) as i32);
        let (corner, size) = (pose.corner + min, max - min);
        let source = self.sheet_origin + cell * self.boo_size + min;
        Quad {
            place: [
                corner.x as i16,
                corner.y as i16,
                size.x as i16,
                size.y as i16,
            ],
            source: [
                source.x as u16,
                source.y as u16,
                size.x as u16,
                size.y as u16,
            ],
            tint: palette::WHITE,
        }
    }
}
