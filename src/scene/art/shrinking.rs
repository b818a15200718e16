//! Makes the boos as they look from afar out of their own sheet, so that a skin's shrink too.

use glam::{UVec2, Vec3, uvec2};
use image::{Rgba, RgbaImage};

use super::{FULL_GLOW, Sheet, material};

pub const SHRUNK_WIDTHS_PX: [u32; 10] = [23, 19, 16, 13, 11, 9, 7, 6, 5, 4];
const FULL_SIZE_PX: UVec2 = uvec2(28, 24);
/// A texel is an eye if eyes make up this share of it, so they last until a boo is a few px wide.
const LEAST_EYE_SHARE: f32 = 0.3;
/// The farther off, the more a boo has the sea's glow and its colour.
const FARTHEST_GLOW: f32 = 0.4;
const FARTHEST_TINT: Vec3 = Vec3::new(0.50, 0.52, 1.0);

pub fn shrunk_cell(nth: u8) -> UVec2 {
    let width = SHRUNK_WIDTHS_PX[usize::from(nth)];
    uvec2(width, (width * FULL_SIZE_PX.y).div_ceil(FULL_SIZE_PX.x))
}

impl Sheet {
    /// The boos that are nearest to this width. `None` if they would be too small to have a shape.
    pub fn of_boos(width_px: f32) -> Option<Self> {
        let shrunk = (0..).map(Self::ShrunkBoo).zip(SHRUNK_WIDTHS_PX);
        let mut sheets = [(Self::Boo, FULL_SIZE_PX.x)].into_iter().chain(shrunk);
        let found = sheets.find(|&(_, width)| width_px > 0.9 * width as f32);
        found.map(|(sheet, _)| sheet)
    }
}

/// `boos` has its materials.
pub fn shrunk(boos: &RgbaImage, nth: u8) -> RgbaImage {
    let (from, size) = (
        UVec2::from(boos.dimensions()),
        shrunk_cell(nth) * Sheet::Boo.grid(),
    );
    let farness = (f32::from(nth) + 1.0) / SHRUNK_WIDTHS_PX.len() as f32;
    let glow = Sheet::Boo.glow() + FARTHEST_GLOW * farness * farness.sqrt();
    RgbaImage::from_fn(size.x, size.y, |x, y| {
        let first = uvec2(x, y) * from / size;
        let end = (uvec2(x + 1, y + 1) * from / size).max(first + 1);
        let area = (end - first).element_product() as f32;
        let (mut body, mut eyes) = (Blend::default(), Blend::default());
        for row in first.y..end.y {
            for column in first.x..end.x {
                match boos.get_pixel(column, row) {
                    Rgba([.., 0]) => {}
                    texel @ Rgba([.., FULL_GLOW]) => eyes.add(texel),
                    texel => body.add(texel),
                }
            }
        }
        if eyes.texels >= LEAST_EYE_SHARE * area {
            eyes.texel(Vec3::ONE, FULL_GLOW)
        } else if 2.0 * (body.texels + eyes.texels) >= area {
            body.texel(
                Vec3::ONE.lerp(FARTHEST_TINT, farness),
                material::glowing(glow),
            )
        } else {
            Rgba([0; 4])
        }
    })
}

#[derive(Default)]
struct Blend {
    sum: Vec3,
    texels: f32,
}

impl Blend {
    fn add(&mut self, &Rgba([red, green, blue, _]): &Rgba<u8>) {
        self.sum += Vec3::from([red, green, blue].map(f32::from));
        self.texels += 1.0;
    }

    fn texel(&self, tint: Vec3, material: u8) -> Rgba<u8> {
        let colour = self.sum / self.texels * tint;
        Rgba([colour.x as u8, colour.y as u8, colour.z as u8, material])
    }
}
