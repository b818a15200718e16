//! Makes large letters from small ones, so that the page need not carry them.

use glam::{IVec2, ivec2};
use image::{Rgba, RgbaImage};

/// Twice as wide and high. Stairs turn into diagonals and corners stay, just as in the large
/// letters that `tools/art/upscale.py` draws.
pub fn doubled(image: &RgbaImage) -> RgbaImage {
    let texel = |at: IVec2| {
        let inside = image.get_pixel_checked(at.x as u32, at.y as u32);
        inside.copied().unwrap_or(Rgba([0; 4]))
    };
    RgbaImage::from_fn(2 * image.width(), 2 * image.height(), |x, y| {
        let (x, y) = (x as i32, y as i32);
        let at = ivec2(x / 2, y / 2);
        // From the texel's middle toward the corner that this quarter of it lies in.
        let (across, down) = (ivec2(x % 2 * 2 - 1, 0), ivec2(0, y % 2 * 2 - 1));
        let is_ink = texel(at)[3] != 0;
        let is_alike = |offset: IVec2| (texel(at + offset)[3] != 0) == is_ink;
        if is_alike(across) || is_alike(down) || (!is_ink && is_alike(across + down)) {
            return texel(at);
        }
        // Each of the two edges that meet there: the way that it runs, and the way that it faces.
        let edges = [(-across, down), (-down, across)];
        let goes_on = |along: IVec2, out: IVec2| is_alike(along) && !is_alike(along + out);
        let is_step = |(along, out): (IVec2, IVec2)| is_alike(along) && is_alike(along + out);
        let is_two_long = |(along, out)| goes_on(along, out) && !goes_on(2 * along, out);
        let is_bevelled =
            edges.into_iter().any(is_step) && (!is_ink || edges.into_iter().any(is_two_long));
        texel(if is_bevelled { at + across } else { at })
    })
}
