//! Makes the boos as they look from afar out of their own sheet, so that a skin's shrink too.

use glam::{UVec2, Vec3, uvec2};
use image::{Rgba, RgbaImage};

use super::{
    FULL_GLOW, Sheet, material,
    shrunk_sizes::{SHRUNK_WIDTHS_PX, shrunk_cell},
};

/// A texel is an eye if eyes make up this share of it, so they last until a boo is a few px wide.
const LEAST_EYE_SHARE: f32 = 0.3;
/// The farther off, the more a boo has the sea's glow and its colour.
const FARTHEST_GLOW: f32 = 0.4;
const FARTHEST_TINT: Vec3 = Vec3::new(0.50, 0.52, 1.0);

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
