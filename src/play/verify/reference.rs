//! `low`, `medium` and `high`: a frame against the one that lavapipe drew, in `assets/verify/`.
//! After a change to the scenes, the shaders or the common sheets, `BOO_BLESS=1 cargo test --lib
//! verify` makes those anew.
//!
//! Both are compared as the means of blocks of pixels, which keeps a reference to a few kB and
//! evens out the dither. What a sound driver may still do differently:
//!
//! | It may | Which moves a block | So |
//! |---|---|---|
//! | Round either way into each target, and filter with four bits of weight | By a level or two, and by more in the dark, where a step of the 10-bit light is three levels | A block is wrong past [`ROUNDING`], and the mean past [`MOST_MEAN`] |
//! | Snap corners to a sixteenth of a pixel, and take a sine to 11 bits | Further, but only where a mote of dust, a ray of the bounce or a texel at a shadow's edge tips over | Up to [`MOST_WRONG`] blocks may be wrong, but none past [`FAR_OFF`] |
//!
//! A wrong pixel or two go unnoticed here. `beam`, `shortcuts` and `repeat` look at each one.

use anyhow::{Context, Result, ensure};
use image::{Rgb, RgbImage};

use super::check::{Check, difference, distance};
use crate::assets;

const BLOCK_PX: u32 = 6;
const ROUNDING: u8 = 10;
const MOST_MEAN: f32 = 2.5;
/// One in 200.
const MOST_WRONG: usize = 12;
const FAR_OFF: u8 = 48;

pub fn path(name: &str) -> String {
    format!("verify/{name}.png")
}

pub fn blocks_of(picture: &RgbImage) -> RgbImage {
    const PIXELS: u32 = BLOCK_PX * BLOCK_PX;
    let (width, height) = picture.dimensions();
    RgbImage::from_fn(width / BLOCK_PX, height / BLOCK_PX, |x, y| {
        let pixel = |nth| picture[(x * BLOCK_PX + nth % BLOCK_PX, y * BLOCK_PX + nth / BLOCK_PX)];
        let sum = |channel: usize| (0..PIXELS).map(move |nth| u32::from(pixel(nth)[channel]));
        Rgb([0, 1, 2].map(|channel| ((sum(channel).sum::<u32>() + PIXELS / 2) / PIXELS) as u8))
    })
}

pub fn embedded(name: &str) -> Result<RgbImage> {
    let png = assets::file(&path(name)).with_context(|| format!("{name} has no reference"))?;
    Ok(image::load_from_memory_with_format(png, image::ImageFormat::Png)?.into_rgb8())
}

pub fn check(name: &'static str, picture: &RgbImage) -> Result<Check> {
    let (drawn, expected) = (blocks_of(picture), embedded(name)?);
    ensure!(
        drawn.dimensions() == expected.dimensions(),
        "the reference of {name} has another size"
    );
    let offs = (drawn.pixels().zip(expected.pixels())).map(|(a, b)| distance(a, b));
    let wrong = offs.clone().filter(|&off| off > ROUNDING).count();
    let mean = offs.clone().map(f32::from).sum::<f32>() / offs.len() as f32;
    let most = offs.max().unwrap_or_default();
    let is_right_in_parts = wrong <= MOST_WRONG && most <= FAR_OFF;
    let passed = is_right_in_parts && mean <= MOST_MEAN;

    let show = || {
        let block = |x, y| (x / BLOCK_PX, y / BLOCK_PX);
        let (width, height) = picture.dimensions();
        let enlarged = RgbImage::from_fn(width, height, |x, y| expected[block(x, y)]);
        let limit = if is_right_in_parts {
            MOST_MEAN as u8
        } else {
            ROUNDING
        };
        difference([picture, &enlarged], |x, y| {
            distance(&drawn[block(x, y)], &expected[block(x, y)]) > limit
        })
    };
    Ok(Check {
        name,
        passed,
        detail: format!(
            "blocks off by over {ROUNDING}/255: {wrong} (limit {MOST_WRONG}); \
             worst {most} ({FAR_OFF}); mean {mean:.1} ({MOST_MEAN})"
        ),
        difference: (!passed).then(show),
    })
}
