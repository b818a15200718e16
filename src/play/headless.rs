//! Pictures of a game, with no window.

use std::time::Instant;

use anyhow::Result;
use glam::UVec2;
use image::RgbImage;

use super::Game;
use crate::{
    render::{AdapterSummary, FrameCost, Gpu, GraphicsChoice, Offscreen, RenderOptions},
    scene::{Art, Display, Moment, Scene, Viewport},
    sim::memory,
};

pub const LARGEST_SIDE_PX: u32 = 8192;
/// The GPU's copy for reading, the picture, and the file that is made of it.
const READING_BYTES_PER_PIXEL: usize = 12;

pub struct Headless {
    offscreen: Offscreen,
    size: UVec2,
    viewport: Viewport,
    art: Art,
    pub adapter: AdapterSummary,
}

impl Headless {
    pub fn open(choice: &GraphicsChoice, size: UVec2, art: Art) -> Result<Self> {
        let instance = choice.headless_instance();
        let gpu = pollster::block_on(Gpu::open(&instance, None, choice.adapter.as_deref()))?;
        check_room_for_picture(size)?;
        Ok(Self {
            adapter: gpu.summary.clone(),
            offscreen: Offscreen::new(gpu, size)?,
            viewport: Viewport::new(Display::plain(size)),
            size,
            art,
        })
    }

    /// Returns once the GPU has finished.
    pub fn draw(&mut self, game: &Game, options: &RenderOptions) -> Result<FrameCost> {
        self.draw_with(game, options, |_| {})
    }

    pub fn draw_with(
        &mut self,
        game: &Game,
        options: &RenderOptions,
        change: impl FnOnce(&mut Scene),
    ) -> Result<FrameCost> {
        let start = Instant::now();
        let mut scene = Scene::new(&self.art, self.viewport, Moment::LATEST_TICK);
        game.draw(&mut scene);
        change(&mut scene);
        Ok(FrameCost {
            scene: start.elapsed(),
            ..self.offscreen.draw(&scene, options)?
        })
    }

    pub fn read(&self) -> Result<RgbImage> {
        check_room_for_picture(self.size)?;
        self.offscreen.read()
    }
}

fn check_room_for_picture(size: UVec2) -> Result<()> {
    let bytes = size.element_product() as usize * READING_BYTES_PER_PIXEL;
    let what = format_args!("a picture of {}x{}", size.x, size.y);
    Ok(memory::check_room(bytes, what)?)
}
