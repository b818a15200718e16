//! The verdict of one check, and the picture that shows where it failed.

use image::{Rgb, RgbImage};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Check {
    pub name: &'static str,
    pub passed: bool,
    /// One line, with the difference that was measured.
    pub detail: String,
    /// Only of a failure: what was drawn, what was expected, and in red where they differ.
    #[serde(skip)]
    pub difference: Option<RgbImage>,
}

/// The largest difference in any channel.
pub fn distance(a: &Rgb<u8>, b: &Rgb<u8>) -> u8 {
    let channels = a.0.into_iter().zip(b.0);
    channels.fold(0, |most, (a, b)| most.max(a.abs_diff(b)))
}

/// Both pictures side by side, and then the expected one in grey, with red where it `is_wrong`.
pub fn difference(
    [drawn, expected]: [&RgbImage; 2],
    is_wrong: impl Fn(u32, u32) -> bool,
) -> RgbImage {
    let (width, height) = drawn.dimensions();
    RgbImage::from_fn(3 * width, height, |x, y| match (x / width, x % width) {
        (0, x) => drawn[(x, y)],
        (1, x) => expected[(x, y)],
        (_, x) if is_wrong(x, y) => Rgb([255, 0, 0]),
        (_, x) => Rgb([expected[(x, y)][1] / 3; 3]),
    })
}
