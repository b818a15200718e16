//! A user's PNG, as skins and tilesets bring them.

use std::io::Cursor;

use anyhow::{Result, anyhow, ensure};
use glam::UVec2;
use image::{
    DynamicImage, GenericImageView, ImageDecoder, Rgba, RgbaImage, codecs::png::PngDecoder,
};

pub const MAX_PIXELS: u64 = 36_000_000;

fn unreadable(error: image::ImageError) -> anyhow::Error {
    anyhow!("not a readable PNG ({error}); save it as PNG again")
}

/// From the header alone.
pub fn size_of(png: &[u8]) -> Result<UVec2> {
    let decoder = PngDecoder::new(Cursor::new(png)).map_err(unreadable)?;
    Ok(decoder.dimensions().into())
}

pub fn decode(png: &[u8]) -> Result<RgbaImage> {
    let decoder = PngDecoder::new(Cursor::new(png)).map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    ensure!(
        u64::from(width) * u64::from(height) <= MAX_PIXELS,
        "the picture is {width}x{height}, and the limit is {MAX_PIXELS} pixels"
    );
    let image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    Ok(image.into_rgba8())
}

/// A sprite is opaque or a hole, with nothing between.
pub fn is_hole(texel: Rgba<u8>) -> bool {
    texel[3] < 128
}

/// Each new pixel is the mean of the area that it covers. Pixel art so stays exact at a whole
/// multiple or a whole part of its size, and a hole lends its edge no colour, which `image`'s
/// filters promise neither of.
pub fn resized(old: &impl GenericImageView<Pixel = Rgba<u8>>, size: UVec2) -> RgbaImage {
    // Along one axis: the old pixels under a new one, each with how much of it is.
    let covered = |at: u32, old: u32, new: u32| {
        let [at, old, new] = [at, old, new].map(u64::from);
        let (start, end) = (at * old, (at + 1) * old);
        let share = move |nth: u64| end.min((nth + 1) * new) - start.max(nth * new);
        (start / new..end.div_ceil(new)).map(move |nth| (nth as u32, share(nth)))
    };
    let (width, height) = old.dimensions();
    RgbaImage::from_fn(size.x, size.y, |x, y| {
        let (mut colour, mut ink) = ([0; 3], 0);
        for (old_y, down) in covered(y, height, size.y) {
            for (old_x, across) in covered(x, width, size.x) {
                let Rgba(texel) = old.get_pixel(old_x, old_y);
                let weight = across * down * u64::from(texel[3]);
                for (sum, channel) in colour.iter_mut().zip(texel) {
                    *sum += weight * u64::from(channel);
                }
                ink += weight;
            }
        }
        let [red, green, blue] = colour.map(|sum| (sum / ink.max(1)) as u8);
        let alpha = ink / (u64::from(width) * u64::from(height)).max(1);
        Rgba([red, green, blue, alpha as u8])
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Random;

    #[test]
    fn a_whole_multiple_and_back_changes_nothing_and_a_hole_lends_no_colour() {
        let mut random = Random::new(1);
        for times in 2..6 {
            let size = UVec2::new(1 + random.below(9), 1 + random.below(9));
            let art = RgbaImage::from_fn(size.x, size.y, |_, _| {
                Rgba((random.below(1 << 24) | 255 << 24).to_le_bytes())
            });
            let large = resized(&art, size * times);
            assert!(
                large
                    .enumerate_pixels()
                    .all(|(x, y, it)| *it == art[(x / times, y / times)])
            );
            assert_eq!(resized(&large, size), art);
        }
        let edge = RgbaImage::from_raw(2, 1, vec![9, 9, 9, 255, 255, 0, 255, 0]).unwrap();
        assert_eq!(resized(&edge, UVec2::ONE)[(0, 0)].0, [9, 9, 9, 127]);
    }
}
