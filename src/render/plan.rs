//! What a frame will do, as plain data: which passes run, and where each writes.

use super::{
    Quality, View,
    atlas::Atlas,
    passes::{
        lighting::LightingPass, parade::ParadePass, screen::ScreenPass, sprites::SpritePass,
        torches::TorchPass,
    },
    span,
};
use crate::scene::{Scene, Specks};

pub struct FramePlan {
    pub quality: Quality,
    pub view: View,
    /// How many are drawn.
    pub boos: usize,
    pub sea: Option<Specks>,
    pub sprites: Vec<SpritePass>,
    pub torches: Option<TorchPass>,
    pub lamps: bool,
    pub bounce: bool,
    pub bloom: bool,
    pub lighting: Option<LightingPass>,
    pub parade: Option<ParadePass>,
    pub screen: ScreenPass,
}

impl FramePlan {
    pub fn new(scene: &Scene, atlas: &Atlas, quality: Quality, view: View) -> Self {
        span!("plan");
        let is_lit = scene.has_world && view != View::Unlit;
        let sprites = || SpritePass::new(scene, atlas, quality);
        let parade = ParadePass::new(scene);
        let marching = scene.parade.map_or(0, |parade| parade.drawn());
        Self {
            quality,
            view,
            boos: scene
                .any_swarm()
                .map_or(marching, |(view, _)| view.swarm.len()),
            sea: scene.specks(),
            sprites: scene.has_world.then(sprites).into_iter().collect(),
            torches: is_lit.then(|| TorchPass::new(scene)),
            lamps: is_lit && quality >= Quality::Medium,
            bounce: is_lit && quality >= Quality::High && !scene.lighting.walls.is_empty(),
            bloom: is_lit && quality >= Quality::High,
            lighting: scene.has_world.then(|| LightingPass::new(scene, view)),
            screen: ScreenPass::new(scene, atlas, view, parade.as_ref()),
            parade,
        }
    }

    /// Whether a pass needs the swarm's records on the GPU.
    pub fn poses_swarm(&self) -> bool {
        self.sea.is_some() || self.sprites.iter().any(SpritePass::poses_swarm)
    }
}
