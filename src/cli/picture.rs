//! The options for a saved picture, and the camera that takes it.

use std::{io::Cursor, path::PathBuf, time::Instant};

use anyhow::{Context, Result};
use glam::UVec2;
use image::RgbImage;

use crate::{
    files::disk,
    platform::GraphicsChoice,
    play::Game,
    render::{AdapterSummary, FrameCost, Gpu, Offscreen, Quality, RenderOptions, Shortcuts, View},
    scene::{Art, Display, Moment, Scene, Viewport},
    words,
};

const LARGEST_SIDE_PX: u32 = 8192;
const DEFAULT_SIZE: UVec2 = UVec2::new(1280, 720);

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureArgs {
    /// Save the last tick as a PNG
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// The picture's size [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = |typed: &str| words::size(typed, 1, LARGEST_SIDE_PX))]
    pub size: Option<UVec2>,
    /// final, beam for the beam's mask alone, or one pass's output: unlit, normals, torchlight, lamplight or bloom
    #[arg(long, default_value = "final", value_parser = |typed: &str| words::one_of(typed, &View::NAMES))]
    pub view: View,
    /// low, medium or high [default: high, and low for stress]
    #[arg(long, value_parser = |typed: &str| words::one_of(typed, &Quality::NAMES))]
    pub quality: Option<Quality>,
    /// Draw with every shortcut off, culling included
    #[arg(long)]
    pub plain: bool,
}

impl PictureArgs {
    pub fn size(&self) -> UVec2 {
        self.size.unwrap_or(DEFAULT_SIZE)
    }

    pub fn options(&self) -> RenderOptions {
        RenderOptions {
            view: self.view,
            shortcuts: Shortcuts::NONE.with(Shortcuts::ALL, !self.plain),
            ..RenderOptions::at(self.quality.unwrap_or(Quality::High))
        }
    }

    /// Saves the game as it stands, if `--png` was given.
    pub fn save(&self, game: &Game, art: impl FnOnce() -> Art) -> Result<()> {
        let Some(path) = &self.png else { return Ok(()) };
        let mut camera = Camera::open(&GraphicsChoice::default(), self.size(), art())?;
        camera.draw(game, &self.options())?;
        camera.save(path)
    }
}

pub fn headless_instance(choice: &GraphicsChoice) -> wgpu::Instance {
    wgpu::Instance::new(
        choice.narrow(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
    )
}

/// Draws games with no window.
pub struct Camera {
    offscreen: Offscreen,
    viewport: Viewport,
    art: Art,
    pub adapter: AdapterSummary,
}

impl Camera {
    pub fn open(choice: &GraphicsChoice, size: UVec2, art: Art) -> Result<Self> {
        let gpu = pollster::block_on(Gpu::open(
            &headless_instance(choice),
            None,
            choice.adapter.as_deref(),
        ))?;
        Ok(Self {
            adapter: gpu.summary.clone(),
            offscreen: Offscreen::new(gpu, size)?,
            viewport: Viewport::new(Display::plain(size)),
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
        self.offscreen.read()
    }

    pub fn save(&self, path: &std::path::Path) -> Result<()> {
        let mut png = Cursor::new(Vec::new());
        self.read()?
            .write_to(&mut png, image::ImageFormat::Png)
            .with_context(|| format!("cannot make {}", path.display()))?;
        disk::write(path, png.get_ref())
    }
}
