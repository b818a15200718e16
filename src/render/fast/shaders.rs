//! The shortcuts' own shaders, in `shaders/fast/`.

use crate::render::shaders::{Shader, shader};

pub const CULLED: Shader = shader!("fast/culled" using "sprites");
pub const SPRITES: Shader = shader!("fast/sprites" using "material", "dark", "sprites");
pub const LIGHTING: Shader =
    shader!("fast/lighting" using "material", "dark", "torchlight", "lighting");
pub const SEA: Shader = shader!("fast/sea" using "sprites", "sea");
pub const ERASE: Shader = shader!("fast/erase");

#[cfg(test)]
pub const ALL: [Shader; 5] = [CULLED, SPRITES, LIGHTING, SEA, ERASE];
