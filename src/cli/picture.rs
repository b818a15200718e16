//! The options for a saved picture.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use glam::UVec2;

use crate::{
    files::disk,
    play::{Game, Headless, LARGEST_SIDE_PX},
    render::{GraphicsChoice, Quality, RenderOptions, Shortcuts, View},
    scene::{Art, Skin},
    words,
};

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
    pub fn save(&self, game: &Game, skin: Skin) -> Result<()> {
        let Some(path) = &self.png else { return Ok(()) };
        let art = Art::with_skin(skin);
        let mut headless = Headless::open(&GraphicsChoice::default(), self.size(), art)?;
        headless.draw(game, &self.options())?;
        save_png(&headless.read()?, path)
    }
}

pub fn save_png(picture: &image::RgbImage, path: &Path) -> Result<()> {
    let mut png = Cursor::new(Vec::new());
    let made = picture.write_to(&mut png, image::ImageFormat::Png);
    made.with_context(|| format!("cannot make {}", path.display()))?;
    disk::write(path, png.get_ref())
}
