//! `shortcuts` and `repeat`: two frames from one adapter that should be alike, pixel by pixel.
//!
//! Both have the same rasteriser and filters, so only rounding may differ: a shortcut has shaders
//! of its own, and a driver may swap a shader for a better-optimised one at any time.

use image::RgbImage;

use super::check::{Check, difference, distance};

/// In the dark, one step of the 10-bit soft light is over three levels of the picture.
const ROUNDING: u8 = 4;
/// The dither picks a pixel's texel of lamplight, and in another shader a tie may go the other way.
const MOST_TIES: usize = 8;

/// Each pair is drawn with shortcuts, and then plainly.
pub fn check_shortcuts(pairs: [[&RgbImage; 2]; 4]) -> Check {
    let worst = pairs.into_iter().max_by_key(|&pair| measure(pair));
    check("shortcuts", worst.unwrap_or(pairs[0]), MOST_TIES)
}

/// A single stray pixel fails it, since that is how failing memory and overheating first show.
pub fn check_repeat(pair: [&RgbImage; 2]) -> Check {
    check("repeat", pair, 0)
}

/// How many pixels differ by more than rounding, and the largest difference.
fn measure([a, b]: [&RgbImage; 2]) -> (usize, u8) {
    let distances = a.pixels().zip(b.pixels()).map(|(a, b)| distance(a, b));
    distances.fold((0, 0), |(wrong, most), off| {
        (wrong + usize::from(off > ROUNDING), most.max(off))
    })
}

fn check(name: &'static str, pair @ [a, b]: [&RgbImage; 2], limit: usize) -> Check {
    let (wrong, most) = measure(pair);
    let is_wrong = |x, y| distance(&a[(x, y)], &b[(x, y)]) > ROUNDING;
    Check {
        name,
        passed: wrong <= limit,
        detail: format!(
            "pixels off by over {ROUNDING}/255: {wrong} (limit {limit}); worst {most}/255"
        ),
        difference: (wrong > limit).then(|| difference(pair, is_wrong)),
    }
}
