//! What a texel is made of. Every texel is either a hole or opaque, which frees its alpha to say
//! how it takes the light. `shaders/lighting.wgsl` reads these numbers back:
//!
//! | Alpha      | Meaning                                       |
//! |------------|-----------------------------------------------|
//! | 0          | a hole                                        |
//! | 1          | it is a light, which no blackout hides        |
//! | 2 to 127   | it glows, the more the lower the number       |
//! | 129 to 254 | moonlight falls on it, the more the lower     |
//! | 255        | plain                                         |

use image::{Rgba, RgbaImage};

use super::{Finish, Sheet};
use crate::scene::palette::{self, Colour};

pub const FULL_GLOW: u8 = 1;
/// As good as a full glow, but a blackout hides it far from Mario.
const EYES: u8 = 2;
const OUTLINE_GLOW: u8 = 30;
const PLAIN: u8 = 255;

/// The material that gives off this share of its own colour.
pub fn glowing(glow: f32) -> u8 {
    match glow {
        0.0 => PLAIN,
        glow => ((1.0 - glow.sqrt()) * 127.5).round().max(FULL_GLOW.into()) as u8,
    }
}

/// Rewrites the alpha of a sheet as its materials.
pub fn assign(sheet: Sheet, image: &mut RgbaImage) {
    let is_lit = sheet.finish() != Finish::Overlay;
    let material = glowing(sheet.glow());
    for Rgba(texel) in image.pixels_mut() {
        let [red, green, blue, alpha] = *texel;
        if alpha < 128 && sheet != Sheet::Room {
            *texel = [0; 4];
        } else if is_lit && palette::GLOWING.contains(&[red, green, blue, 255]) {
            texel[3] = if sheet == Sheet::Boo { EYES } else { FULL_GLOW };
        } else {
            texel[3] = material;
        }
    }
}

pub fn add_moonlight(room: &mut RgbaImage, moonlight: &RgbaImage) {
    for (texel, moon) in room.pixels_mut().zip(moonlight.pixels()) {
        if texel[3] == PLAIN {
            texel[3] -= (moon[1] / 2).min(126);
        }
    }
}

/// Makes the rim of every shape glow in `colour`, for players who need the contrast.
pub fn outline(image: &mut RgbaImage, cell: glam::UVec2, [red, green, blue, _]: Colour) {
    let shapes = image.clone();
    let is_hole = |x: u32, y: u32| shapes.get_pixel(x, y)[3] == 0;
    for (x, y, texel) in image.enumerate_pixels_mut() {
        let on_cell_edge =
            [0, cell.x - 1].contains(&(x % cell.x)) || [0, cell.y - 1].contains(&(y % cell.y));
        let on_rim = on_cell_edge
            || is_hole(x - 1, y)
            || is_hole(x + 1, y)
            || is_hole(x, y - 1)
            || is_hole(x, y + 1);
        if on_rim && texel[3] > EYES {
            *texel = Rgba([red, green, blue, OUTLINE_GLOW]);
        }
    }
}
