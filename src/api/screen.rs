//! A game's picture, as bytes.

use super::{Error, Game};
use crate::{
    play::{Headless, LARGEST_SIDE_PX},
    render::{GraphicsChoice, Quality, RenderOptions},
    scene::{Art, ArtOptions},
};

/// Draws games as `--png` does, on a graphics adapter and with no window. It takes a moment to
/// open, so keep one for many pictures. The web build has none.
pub struct Screen(Headless);

impl Screen {
    /// Fails if there is no adapter, or unless the width and height are from 1 to 8,192 pixels.
    pub fn new(size: [u32; 2]) -> Result<Self, Error> {
        if !size.iter().all(|side| (1..=LARGEST_SIDE_PX).contains(side)) {
            return Err(Error(format!(
                "the size is {size:?}, but each side must be from 1 to {LARGEST_SIDE_PX}"
            )));
        }
        let art = Art::new(&ArtOptions::default());
        let opened = Headless::open(&GraphicsChoice::default(), size.into(), art);
        opened.map(Self).map_err(Error::of)
    }

    /// The latest tick in sRGB: red, green, blue and alpha for each pixel, row by row from the
    /// top. Fails if the graphics device does.
    pub fn draw(&mut self, game: &Game) -> Result<Vec<u8>, Error> {
        let drawn = self.0.draw(&game.game, &RenderOptions::at(Quality::High));
        let rgb = drawn.and_then(|_| self.0.read()).map_err(Error::of)?;
        Ok(image::DynamicImage::from(rgb).into_rgba8().into_raw())
    }
}
