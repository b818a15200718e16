//! Low quality's short cut. Away from Mario, a texel's pixel there depends on nothing but the
//! texel, so a copy of the atlas is lit once, and sprites drawn from it are finished as they land.
//! Only the box around Mario still needs the sprite pass's surfaces and the lighting pass.

use glam::UVec2;

use super::{
    kit::{Kit, PassPlan, Recipe, draw_one_quad},
    region::Region,
    shaders,
    sprites::{BOO_LAYOUT, Brush, Painter, SPRITE_LAYOUT},
};
use crate::scene::Lighting;

pub struct Prelit {
    painter: Painter,
    prelight: Brush,
    lit_atlas: wgpu::TextureView,
    /// The ambient light that the copy was lit by.
    lit_by: Option<f32>,
    /// How many of the atlas's filled parts it has.
    parts_lit: usize,
}

impl Prelit {
    pub fn new(kit: &Kit, atlas: &wgpu::TextureView, picture_format: wgpu::TextureFormat) -> Self {
        let (shader, atlas_format) = (kit.shader(shaders::SPRITES), atlas.texture().format());
        let size = UVec2::new(atlas.texture().width(), atlas.texture().height());
        let lit_atlas = kit.target("prelit atlas", size, atlas_format);
        let brush = |vertex, instance, fragment, atlas| {
            let pipeline = kit.pipeline(Recipe {
                vertex,
                instance,
                ..Recipe::covering(&shader, fragment, &[picture_format])
            });
            Brush(pipeline, kit.bind(fragment, &[atlas]))
        };
        Self {
            painter: Painter {
                ground: brush("place_ground", SPRITE_LAYOUT, "paint_ground", &lit_atlas),
                shadows: None,
                boos: brush("place_boos", BOO_LAYOUT, "paint_untinted", &lit_atlas),
                sprites: brush("place_sprite", SPRITE_LAYOUT, "paint_in_the_dark", atlas),
            },
            prelight: Brush(
                kit.pipeline(Recipe::covering(&shader, "prelight", &[atlas_format])),
                kit.bind("atlas", &[atlas]),
            ),
            lit_atlas,
            lit_by: None,
            parts_lit: 0,
        }
    }

    /// `None` while the dark changes from frame to frame.
    pub fn painter_for(
        &mut self,
        kit: &Kit,
        encoder: &mut wgpu::CommandEncoder,
        lighting: &Lighting,
        filled: &[Region],
    ) -> Option<&Painter> {
        if !lighting.is_steady() {
            return None;
        }
        if self.lit_by.replace(lighting.ambient) != Some(lighting.ambient) {
            self.parts_lit = 0;
        }
        if let new @ [_, ..] = &filled[std::mem::replace(&mut self.parts_lit, filled.len())..] {
            let mut pass = kit.begin(
                encoder,
                PassPlan::fresh("prelight", &[&self.lit_atlas]).resumed_if(true),
            );
            for part in new {
                part.confine(&mut pass);
                draw_one_quad(&mut pass, &self.prelight.0, &self.prelight.1);
            }
        }
        Some(&self.painter)
    }
}
